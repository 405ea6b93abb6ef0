// Each check returns the value it was given, or throws an error that names the argument, its value and the remedy.
import { MAX_MAGNITUDE, MAX_POINTS, MIN_SIZE } from './limits.js';
import { normalize, type Vec2 } from './vector.js';

/** A short rendering of any value, for an error message. */
export function describe(value: unknown, nested = false): string {
  if (typeof value === 'string') return `'${value.slice(0, 40)}'`;
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  const isList = Array.isArray(value);
  if (nested) return isList ? '[...]' : '{...}';
  const type = (value.constructor as { name?: string } | undefined)?.name ?? 'Object';
  if (!isList && type !== 'Object') return `an instance of ${type}`;
  const parts = isList
    ? value.slice(0, 5).map((item) => describe(item, true))
    : Object.entries(value)
        .slice(0, 5)
        .map(([key, item]) => `${key}: ${describe(item, true)}`);
  if (parts.length > 4) parts[4] = '...';
  return isList ? `[${parts.join(', ')}]` : `{${parts.join(', ')}}`;
}

/** Throws "`name` must be `expected`, but is `value`", as a TypeError unless another type is given. */
export function refuse(value: unknown, name: string, expected: string, Type = TypeError): never {
  throw new Type(`${name} must be ${expected}, but is ${describe(value)}`);
}

function refuseNumber(value: unknown, name: string, expected: string, min: number, max: number): never {
  const [from, to] = [min, max].map((limit) =>
    Math.abs(limit) === MAX_MAGNITUDE ? limit.toExponential() : limit,
  );
  refuse(value, name, `${expected} ${from} to ${to}`, typeof value === 'number' ? RangeError : TypeError);
}

/** A number from `min` to `max`, both included. Either may be infinite. */
export function checkRange(value: unknown, name: string, min: number, max: number): number {
  if (typeof value === 'number' && value >= min && value <= max) return value;
  refuseNumber(value, name, 'a number from', min, max);
}

/** A finite number within the magnitude limit. */
export function checkNumber(value: unknown, name: string): number {
  return checkRange(value, name, -MAX_MAGNITUDE, MAX_MAGNITUDE);
}

/** A finite number above zero. */
export function checkPositive(value: unknown, name: string): number {
  if (typeof value === 'number' && value > 0 && value <= MAX_MAGNITUDE) return value;
  refuseNumber(value, name, 'a positive number, from above', 0, MAX_MAGNITUDE);
}

/** A finite number, zero or more. */
export function checkNonNegative(value: unknown, name: string): number {
  return checkRange(value, name, 0, MAX_MAGNITUDE);
}

/** A radius, width, height or length of a shape. */
export function checkSize(value: unknown, name: string): number {
  return checkRange(value, name, MIN_SIZE, MAX_MAGNITUDE);
}

/** A whole number from `min` to `max`, both included. */
export function checkInteger(value: unknown, name: string, min: number, max: number): number {
  if (Number.isInteger(value) && (value as number) >= min && (value as number) <= max) return value as number;
  refuseNumber(value, name, 'an integer from', min, max);
}

/** `true` or `false`. */
export function checkBoolean(value: unknown, name: string): boolean {
  return typeof value === 'boolean' ? value : refuse(value, name, 'true or false');
}

/** A function. */
export function checkFunction<T>(value: T, name: string): NonNullable<T> {
  return typeof value === 'function' ? value : refuse(value, name, 'a function');
}

/** Whether `value` is a Float32Array or a Float64Array. Unlike `instanceof`, it knows those of other realms. */
export function isFloatArray(value: unknown): value is Float32Array | Float64Array {
  return isFloat64Array(value) || typedArrayName(value) === 'Float32Array';
}

/** Whether `value` is a Float64Array of any realm. */
export function isFloat64Array(value: unknown): value is Float64Array {
  return typedArrayName(value) === 'Float64Array';
}

function typedArrayName(value: unknown): string | false {
  return ArrayBuffer.isView(value) && (value as Float64Array)[Symbol.toStringTag];
}

/** One of `choices`. */
export function checkChoice<T>(value: unknown, name: string, choices: readonly T[]): T {
  if (choices.includes(value as T)) return value as T;
  const expected = `one of ${choices.map((choice) => describe(choice)).join(', ')}`;
  refuse(value, name, expected, typeof value === typeof choices[0] ? RangeError : TypeError);
}

/** A `Vec2Like` within the magnitude limit, as a fresh tuple with no negative zero. It may be `name[index]`. */
export function checkVector(value: unknown, name: string, index = -1): Vec2 {
  return readVector([NaN, NaN], value, name, index);
}

/** Like `checkVector`, but fills `out`, for calls that are too frequent to allocate. */
export function readVector(out: Vec2, value: unknown, name: string, index = -1): Vec2 {
  if (typeof value === 'object' && value !== null) {
    const vector = value as { 0?: unknown; 1?: unknown; x?: unknown; y?: unknown };
    const isList = Array.isArray(value) || vector.x === undefined;
    const x = isList ? vector[0] : vector.x;
    const y = isList ? vector[1] : vector.y;
    if (
      typeof x === 'number' &&
      typeof y === 'number' &&
      Math.abs(x) <= MAX_MAGNITUDE &&
      Math.abs(y) <= MAX_MAGNITUDE
    ) {
      out[0] = x + 0;
      out[1] = y + 0;
      return out;
    }
  }
  refuseVector(value, index < 0 ? name : `${name}[${index}]`);
}

function refuseVector(value: unknown, name: string): never {
  const vector = Object(value) as Record<string, unknown>;
  const parts = [vector.x ?? vector[0], vector.y ?? vector[1]];
  if (parts.some((part) => typeof part !== 'number')) refuse(value, name, 'a vector, [x, y] or {x, y}');
  refuse(parts, name, `finite and within ±${MAX_MAGNITUDE.toExponential()}`, RangeError);
}

/** A vector of any length but zero, as a unit vector: a fresh one, unless `out` is given. */
export function checkDirection(value: unknown, name: string, out: Vec2 = [NaN, NaN]): Vec2 {
  const direction = readVector(out, value, name);
  if (direction[0] === 0 && direction[1] === 0) refuse(direction, name, 'a non-zero vector', RangeError);
  return normalize(direction);
}

/** An array of at least `least` vectors, as fresh tuples. */
export function checkPoints(value: unknown, name: string, least: number): Vec2[] {
  if (!Array.isArray(value)) refuse(value, name, 'an array of points');
  checkInteger(value.length, `${name}.length`, least, MAX_POINTS);
  return [...(value as unknown[])].map((point, i) => checkVector(point, name, i));
}

/** An object that is not an array. */
export function checkObject<T>(value: T, name: string): NonNullable<T> {
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value;
  refuse(value, name, 'an object');
}

/** An object with no keys but `allowedKeys`. */
export function checkOptions<T>(value: T, name: string, allowedKeys: readonly string[]): NonNullable<T> {
  const options = checkObject(value, name);
  for (const key in options) {
    // Keys are interned, so this loop compares pointers.
    let i = 0;
    while (i < allowedKeys.length && allowedKeys[i] !== key) i++;
    if (i === allowedKeys.length) refuseKey(key, name, allowedKeys);
  }
  return options;
}

/** For some of carom's keys, the words that other engines use and that are not spelt much like them. */
const OTHER_WORDS: Record<string, RegExp> = {
  rotation: /^angle/,
  position: /^[xy]$|translation/,
  type: /^isStatic|^static|ynamic|inematic/,
  velocity: /^lin.*vel/i,
  restitution: /bounc|elastic/,
  linearDamping: /Air|drag/,
  sensor: /Trigger/,
  mask: /^mask/,
};

function refuseKey(key: string, name: string, allowedKeys: readonly string[]): never {
  // Likeness is the share of letter pairs that two words have in common.
  const pairs = (word: string): string[] =>
    Array.from(` ${word}`, (_, i) => ` ${word} `.slice(i, i + 2).toLowerCase());
  const given = pairs(key.slice(0, 40));
  let advice = '';
  let best = 0.2;
  for (const allowed of allowedKeys) {
    const likeness = OTHER_WORDS[allowed]?.test(key)
      ? 1
      : pairs(allowed).filter((pair) => given.includes(pair)).length / (key.length + allowed.length);
    if (likeness > best) [best, advice] = [likeness, `Did you mean '${allowed}'? `];
  }
  throw new TypeError(
    `${name} has an unknown key ${describe(key)}. ${advice}It takes ${allowedKeys.join(', ')}`,
  );
}
