// From the values of the engine to those of a file.
import { type Fields, isPlain, mapFields, withoutUndefined } from '../format.js';

/** Whether two values of options are alike, part by part. */
export function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return false;
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length &&
    keys.every((key) => isSame((a as Fields)[key], (b as Fields)[key]))
  );
}

/** A copy of `fields` as JSON, less what is undefined or as in `defaults`. */
export function writeFields(fields: object, defaults: object = {}): Fields {
  const written: Fields = {};
  for (const [key, value] of Object.entries(fields))
    if (value !== undefined && !isSame(value, (defaults as Fields)[key])) written[key] = writeValue(value);
  return written;
}

/** JSON has no infinity and no negative zero. */
function writeValue(value: unknown): unknown {
  if (typeof value === 'number') return Number.isFinite(value) ? value + 0 : `${value}`;
  if (Array.isArray(value)) return value.map(writeValue);
  return isPlain(value) ? mapFields(withoutUndefined(value), writeValue) : value;
}
