// Takes the place of src/broadphase/sweep-space.ts. Only the SIMD build sweeps.

export { PairSink } from './swept-pairs';

/** Floats at an address, indexed as an array is. */
@unmanaged
export class Floats {
  @inline
  @operator('[]')
  get(index: i32): f32 {
    return load<f32>(changetype<usize>(this) + index * 4);
  }

  @inline
  @operator('[]=')
  set(index: i32, value: f32): void {
    store<f32>(changetype<usize>(this) + index * 4, value);
  }
}

export function touchesAmongFour(
  columns: Floats,
  at: i32,
  stride: i32,
  maxX: f32,
  minY: f32,
  negatedMaxY: f32,
): i32 {
  const first = changetype<usize>(columns) + at * 4;
  const alongX = f32x4.le(v128.load(first), f32x4.splat(maxX));
  const below = f32x4.le(v128.load(first + stride * 4), f32x4.splat(-negatedMaxY));
  const above = f32x4.le(v128.load(first + stride * 8), f32x4.splat(-minY));
  return i32x4.bitmask(v128.and(alongX, v128.and(below, above)));
}
