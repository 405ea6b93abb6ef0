// Reads the fields of a parsed file. XML gives every value as text, so each reader takes text too.
import { checkInteger, checkObject, checkRange, refuse } from '../math/checks.js';
import { checkLimit, MAX_COORDINATE, MAX_ELEMENTS } from './limits.js';

/** A map, layer, object or the like, with the field names of Tiled's JSON format. */
export type Fields = Readonly<Record<string, unknown>>;

const DECIMAL = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;

const NOT_FINITE = new Map([
  ['inf', Infinity],
  ['-inf', -Infinity],
  ['nan', NaN],
]);

/** The number that `value` spells, or else `value` as it is. */
export function parseNumber(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  return DECIMAL.test(value.trim()) ? Number(value) : (NOT_FINITE.get(value) ?? value);
}

/** A field that is required unless it has a `fallback`. */
export function readNumber(fields: Fields, key: string, fallback?: number): number {
  return checkRange(parseNumber(fields[key] ?? fallback), key, -MAX_COORDINATE, MAX_COORDINATE);
}

/** A whole number of at least `min`, which is required unless it has a `fallback`. */
export function readInteger(fields: Fields, key: string, min: number, fallback?: number): number {
  return checkInteger(parseNumber(fields[key] ?? fallback), key, min, MAX_COORDINATE);
}

/** A string, empty by default. */
export function readText(fields: Fields, key: string): string {
  const value = fields[key] ?? '';
  return typeof value === 'string' ? value : refuse(value, key, 'text');
}

/** `true` or `false`, in any of the ways that Tiled writes them. */
export function toBoolean(value: unknown, name: string): boolean {
  const word = typeof value === 'object' ? '' : String(value).trim().toLowerCase();
  if (word === 'true' || word === '1') return true;
  return word === 'false' || word === '0' ? false : refuse(value, name, 'true or false');
}

/** `value`, if it is a record. */
export function toFields(value: unknown, name: string): Fields {
  return checkObject(value, name) as Fields;
}

/** A record, empty by default. */
export function readFields(fields: Fields, key: string): Fields {
  return toFields(fields[key] ?? {}, key);
}

/** A list of records, empty by default. */
export function readList(fields: Fields, key: string): Fields[] {
  const list = fields[key] ?? [];
  if (!Array.isArray(list)) refuse(list, key, 'a list');
  checkLimit(list.length, MAX_ELEMENTS, key);
  return list.map((item) => toFields(item, `each of ${key}`));
}

/** The class of a tile or an object. Tiled 1.9 alone saves it as `class`. */
export function readClassName(fields: Fields): string {
  return readText(fields, 'type') || readText(fields, 'class');
}

/** Throws `cause` again, with `place` before its message. */
export function failAt(place: string, cause: unknown): never {
  const message = (cause as { message?: string } | null)?.message ?? String(cause);
  throw new Error(`${place}: ${message}`, { cause });
}

/** Runs `task`, and puts `place` before the message of any error. */
export function within<T>(place: string, task: () => T): T {
  try {
    return task();
  } catch (error) {
    failAt(place, error);
  }
}

/** `within`, for a task that waits. */
export function withinAsync<T>(place: string, task: () => Promise<T>): Promise<T> {
  return task().catch((error: unknown) => failAt(place, error));
}
