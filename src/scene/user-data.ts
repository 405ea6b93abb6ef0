import { describe } from '../math/checks.js';
import { isPlain, mapFields, withoutUndefined } from './format.js';

/** How deep one `userData` may nest. */
const MAX_DEPTH = 64;

/** The values in one `userData`. Objects that share parts could otherwise unfold without end. */
const MAX_VALUES = 1_000_000;

/** A copy of `userData`. Throws unless JSON would give it back as it is, less any keys that are undefined. */
export function copyUserData(userData: unknown, remedy = ''): unknown {
  const parents: unknown[] = [];
  const keys: (string | number)[] = [];
  let values = 0;

  function refuseValue(found: string): never {
    const steps = keys.map((key) => (/^[a-z_$][\w$]*$/i.test(`${key}`) ? `.${key}` : `[${describe(key)}]`));
    throw new TypeError(`userData${steps.join('')} must be JSON, but is ${found}${remedy}`);
  }

  function copyPart(value: unknown, key: string | number): unknown {
    keys.push(key);
    const copied = copy(value);
    keys.pop();
    return copied;
  }

  function copy(value: unknown): unknown {
    if (++values > MAX_VALUES) throw new RangeError(`userData has more than ${MAX_VALUES} values`);
    if (value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value))
      return value;
    if (!Array.isArray(value) && !isPlain(value)) refuseValue(describe(value));
    if (parents.includes(value)) refuseValue('an object that contains itself');
    if (parents.push(value) > MAX_DEPTH) throw new RangeError(`userData has more than ${MAX_DEPTH} levels`);
    const copied = Array.isArray(value)
      ? Array.from(value, copyPart)
      : mapFields(withoutUndefined(value), copyPart);
    parents.pop();
    return copied;
  }

  return userData === undefined ? undefined : copy(userData);
}
