// Takes the place of src/math/portable.ts and src/math/pose.ts in the files that the kernel shares.

import { bodyMetaAt, get, getInt, set, setInt } from './memory';

export { greater, lesser } from './memory';

export type int = i32;

/** Gives 0 for a number that is out of range, where a plain conversion would trap. */
export function toInt(value: f64): int {
  return abs(value) < 2147483648.0 ? <i32>value : 0;
}

/** Doubles at an address, indexed as an array is. */
@unmanaged
export class Doubles {
  @operator('[]')
  get(index: i32): f64 {
    return get(changetype<usize>(this), index);
  }

  @operator('[]=')
  set(index: i32, value: f64): void {
    set(changetype<usize>(this), index, value);
  }
}

/** The same for integers. */
@unmanaged
export class Ints {
  @operator('[]')
  get(index: i32): i32 {
    return getInt(changetype<usize>(this), index);
  }

  @operator('[]=')
  set(index: i32, value: i32): void {
    setInt(changetype<usize>(this), index, value);
  }
}

/** What `BodyStore.meta` is to the TypeScript. */
export function bodyMetas(): Ints {
  return changetype<Ints>(bodyMetaAt(0));
}

@unmanaged
export class Pose {
  x: f64;
  y: f64;
  angle: f64;
  cos: f64;
  sin: f64;
}
