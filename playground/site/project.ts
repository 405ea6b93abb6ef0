import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Files of the site, by their paths from its root. */
export type Files = Map<string, string | Uint8Array>;

/** The absolute path of a file of the project. */
export const inProject = (path: string): string => join(import.meta.dirname, '../..', path);

/** The text of a file of the project. */
export const readText = (path: string): string => readFileSync(inProject(path), 'utf8');
