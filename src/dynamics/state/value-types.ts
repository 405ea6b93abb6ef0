// The types of value that options of bodies and colliders have.
import {
  checkBoolean,
  checkChoice,
  checkDirection,
  checkInteger,
  checkNonNegative,
  checkNumber,
} from '../../math/checks.js';
import type { Vec2 } from '../../math/vector.js';
import { Storage, type ValueType } from './option-table.js';

const MIN_INT = -0x8000_0000;
const MAX_INT = 0x7fff_ffff;
const ALL_BITS = 0xffff_ffff;

/** Checks 32 bits, signed or unsigned, since bitwise operators give the first. Returns them signed. */
export function checkBits(value: unknown, name: string): number {
  return checkInteger(value, name, MIN_INT, ALL_BITS) | 0;
}

/** A finite number. */
export const NUMBER: ValueType<number> = {
  storage: Storage.Double,
  min: -1e12,
  max: 1e12,
  encode: checkNumber,
  decode: (value) => value,
};

/** A finite number, zero or more. */
export const NON_NEGATIVE: ValueType<number> = {
  storage: Storage.Double,
  min: 0,
  max: 1e12,
  encode: checkNonNegative,
  decode: (value) => value,
};

/** Zero or more, up to infinity. */
export const THRESHOLD: ValueType<number> = {
  storage: Storage.Double,
  min: 0,
  max: Infinity,
  encode: (value, name) => (value === Infinity ? value : checkNonNegative(value, name)),
  decode: (value) => value,
};

/** A signed 32-bit integer. */
export const INTEGER: ValueType<number> = {
  storage: Storage.Word,
  min: MIN_INT,
  max: MAX_INT,
  encode: (value, name) => checkInteger(value, name, MIN_INT, MAX_INT),
  decode: (value) => value,
};

/** 32 bits, which read back unsigned. */
export const BITS: ValueType<number> = {
  storage: Storage.Word,
  min: MIN_INT,
  max: MAX_INT,
  encode: checkBits,
  decode: (value) => value >>> 0,
};

/** A 32-bit integer, signed or unsigned, which reads back as it was given. */
export const TAG: ValueType<number> = {
  storage: Storage.Double,
  min: MIN_INT,
  max: ALL_BITS,
  encode: checkTag,
  decode: (value) => value,
};

/** Checks a `tag`. */
export function checkTag(value: unknown, name: string): number {
  return checkInteger(value, name, MIN_INT, ALL_BITS) + 0;
}

/** A boolean in a word of its own. */
export const BOOLEAN: ValueType<boolean> = {
  storage: Storage.Word,
  min: 0,
  max: 1,
  encode: (value, name) => +checkBoolean(value, name),
  decode: (value) => value !== 0,
};

/** A boolean in a bit of the record's flags. */
export const FLAG: ValueType<boolean> = /* @__PURE__ */ (() => ({ ...BOOLEAN, storage: Storage.Flag }))();

/** A unit vector, or none, which is stored as zero. */
export const DIRECTION: ValueType<Vec2 | undefined> = {
  storage: Storage.Double,
  suffixes: ['X', 'Y'],
  min: -1.001,
  max: 1.001,
  encode: (value, name) => (value == null ? [0, 0] : checkDirection(value, name)),
  decode: (x, y) => (x === 0 && y === 0 ? undefined : [x, y]),
};

/** One of `choices`, stored as its place from 1, or none, which is stored as zero. */
export function choiceOf<Choice>(choices: readonly Choice[]): ValueType<Choice | undefined> {
  return {
    storage: Storage.Word,
    min: 0,
    max: choices.length,
    encode: (value, name) =>
      value === undefined ? 0 : choices.indexOf(checkChoice(value, name, choices)) + 1,
    decode: (place) => (place > 0 ? choices[place - 1] : undefined),
  };
}
