// Small formulas on lanes.

import { Lane, add, greatest, least, mul, read, splat, sub, write } from './lanes';

export function negate(x: Lane): Lane {
  return sub(splat(0), x);
}

export function dot(ax: Lane, ay: Lane, bx: Lane, by: Lane): Lane {
  return add(mul(ax, bx), mul(ay, by));
}

export function cross(ax: Lane, ay: Lane, bx: Lane, by: Lane): Lane {
  return sub(mul(ax, by), mul(ay, bx));
}

export function size(x: Lane): Lane {
  return greatest(x, negate(x));
}

export function sizes(x: Lane, y: Lane): Lane {
  return add(size(x), size(y));
}

/** `x`, kept within ±`bound`. */
export function within(x: Lane, bound: Lane): Lane {
  return greatest(least(x, bound), negate(bound));
}

export function increase(at: usize, word: i32, change: Lane): void {
  write(at, word, add(read(at, word), change));
}

/** Sets a field, and returns by how much it changed. */
export function replace(at: usize, word: i32, value: Lane): Lane {
  const change = sub(value, read(at, word));
  write(at, word, value);
  return change;
}
