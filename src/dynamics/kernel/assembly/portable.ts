// Takes the place of src/math/portable.ts and src/math/pose.ts in the files that the kernel shares.

export { greater, lesser } from './memory';

export type int = i32;

/** Gives 0 for a number that is out of range, where a plain conversion would trap. */
export function toInt(value: f64): int {
  return abs(value) < 2147483648.0 ? <i32>value : 0;
}

/** Doubles at an address, indexed as an array is. */
@unmanaged
export class Doubles {
  @inline
  @operator('[]')
  get(index: i32): f64 {
    return load<f64>(changetype<usize>(this) + index * 8);
  }

  @inline
  @operator('[]=')
  set(index: i32, value: f64): void {
    store<f64>(changetype<usize>(this) + index * 8, value);
  }
}

@unmanaged
export class Pose {
  x: f64;
  y: f64;
  angle: f64;
  cos: f64;
  sin: f64;
}
