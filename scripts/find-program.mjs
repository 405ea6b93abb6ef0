import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The path that an environment variable gives, or else that of the first of these names on PATH. */
export function findProgram(variable, names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env[variable] ?? candidates.find((path) => existsSync(path));
  if (!path) throw new Error(`Found no ${names[0]} on PATH. Install it, or set ${variable} to its path.`);
  return path;
}
