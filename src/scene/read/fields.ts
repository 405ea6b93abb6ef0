// From the values of a file to those that the engine takes. The engine then checks them.
import { MAX_BODIES } from '../../dynamics/state/limits.js';
import { checkInteger, checkOptions, refuse } from '../../math/checks.js';
import { type Fields, isPlain, mapFields } from '../format.js';
import { copyUserData } from '../user-data.js';

/** The keys whose values have a reader of their own. */
const NESTED = ['shape', 'colliders', 'controller', 'filter', 'ignore'];

/** No option nests deeper than `fluid.velocity[0]`. */
const OPTION_DEPTH = 2;

/** A copy of one object of a scene, with infinities as numbers. With `keys`, it may have no others. */
export function readFields(value: unknown, keys?: readonly string[]): Fields {
  if (!isPlain(value)) refuse(value, 'options', 'a plain object');
  if (keys) checkOptions(value, 'options', keys);
  return mapFields(value, (item, key) => {
    if (key === 'userData') return copyUserData(item);
    return NESTED.includes(key) ? item : readValue(item, key, 0);
  });
}

/** A list of entries, which may be left out. */
export function readList(value: unknown, name: string): readonly unknown[] {
  if (value === undefined) return [];
  if (!Array.isArray(value)) refuse(value, name, 'an array');
  checkInteger(value.length, `${name}.length`, 0, MAX_BODIES);
  return value;
}

/** The engine reads two parts of a vector and ignores any more. In a file a third is a slip, such as `[1,5, 2]`. */
function readValue(value: unknown, name: string, depth: number): unknown {
  if (value === 'Infinity' || value === '-Infinity') return Number(value);
  if (typeof value !== 'object' || depth === OPTION_DEPTH) return value;
  if (Array.isArray(value)) {
    if (value.length > 2 && typeof value[0] === 'number')
      throw new TypeError(`${name} has ${value.length} numbers in a row, but only pairs are allowed`);
    return readList(value, name).map((item, i) => readValue(item, `${name}[${i}]`, depth + 1));
  }
  if (!isPlain(value)) return value;
  if ('x' in value && 'y' in value) checkOptions(value, name, ['x', 'y']);
  return mapFields(value, (item, key) => readValue(item, `${name}.${key}`, depth + 1));
}
