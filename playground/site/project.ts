import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Files of the site, by their paths from its root. */
export type Files = Map<string, string | Uint8Array>;

/** The absolute path of a file of the project. */
export const inProject = (path: string): string => join(import.meta.dirname, '../..', path);

/** The text of a file of the project. */
export const readText = (path: string): string => readFileSync(inProject(path), 'utf8');

/** These sheets of playground/styles, as one. */
export const readStyles = (...names: string[]): string =>
  names.map((name) => readText(`playground/styles/${name}.css`)).join('\n');

/** Gives `write` an empty folder, and returns the files that it leaves there. */
export async function collect(write: (folder: string) => unknown): Promise<Files> {
  const folder = mkdtempSync(join(tmpdir(), 'carom-site-'));
  try {
    await write(folder);
    const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' });
    const files = paths.filter((path) => statSync(join(folder, path)).isFile());
    return new Map(files.map((path) => [path.replaceAll('\\', '/'), readFileSync(join(folder, path))]));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
