// Small formulas on lanes.

import { add, gather, greatest, Lane, LANE_BYTES, least, mul, read, size, splat, sub, write } from './lanes';
import { fieldAt, setting } from './memory';

export function negate(x: Lane): Lane {
  return sub(splat(0), x);
}

export function dot(ax: Lane, ay: Lane, bx: Lane, by: Lane): Lane {
  return add(mul(ax, bx), mul(ay, by));
}

export function cross(ax: Lane, ay: Lane, bx: Lane, by: Lane): Lane {
  return sub(mul(ax, by), mul(ay, bx));
}

export function sizes(x: Lane, y: Lane): Lane {
  return add(size(x), size(y));
}

/** `x`, kept within ±`bound`. */
export function within(x: Lane, bound: Lane): Lane {
  return greatest(least(x, bound), negate(bound));
}

export function increase(at: usize, field: i32, change: Lane): void {
  write(at, field, add(read(at, field), change));
}

/** Sets a field, and returns by how much it changed. */
export function replace(at: usize, field: i32, value: Lane): Lane {
  const change = sub(value, read(at, field));
  write(at, field, value);
  return change;
}

export function clearFields(start: usize, count: i32): void {
  for (let at = start; at < fieldAt(start, count); at += LANE_BYTES) write(at, 0, splat(0));
}

/** One float of each of the records whose addresses are at `records`. */
export function gatherWord(records: usize, word: i32): Lane {
  return gather(records, word & ~3, word & 3);
}

export function settingLane(field: i32): Lane {
  return splat(<f32>setting(field));
}
