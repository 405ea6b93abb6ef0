import type { ReadonlyVec2 } from 'gl-matrix';

/** A vector as carom returns it: a fresh tuple of doubles, which gl-matrix takes as it is. */
export type Vec2 = [x: number, y: number];

/** A vector as carom takes it: a tuple, a typed array, or anything with `x` and `y`. */
export type Vec2Like = ReadonlyVec2 | { readonly x: number; readonly y: number };

/** An axis-aligned bounding box. */
export interface AABB {
  min: Vec2;
  max: Vec2;
}

/** How mass is spread over a shape or a body. */
export interface MassData {
  mass: number;
  /** The moment of inertia about the centroid. */
  inertia: number;
  /** The centre of mass, as placed. */
  centroid: Vec2;
}

/** Twice the area of the triangle `a`, `b`, `c`: positive if it turns counter-clockwise. */
export function turn(a: Vec2, b: Vec2, c: Vec2): number {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

/** The length of the vector (x, y). Unlike `Math.hypot`, it has the same bits on every engine. */
export function magnitude(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

/** Makes a non-zero vector a unit vector, in place, and returns it. */
export function normalize(vector: Vec2): Vec2 {
  // Dividing by the larger part first keeps the squares of tiny vectors from vanishing.
  const larger = Math.max(Math.abs(vector[0]), Math.abs(vector[1]));
  const x = vector[0] / larger;
  const y = vector[1] / larger;
  const length = Math.sqrt(x * x + y * y);
  vector[0] = x / length;
  vector[1] = y / length;
  return vector;
}

/** The nearest number to `value` from `min` to `max`. NaN gives `min`. */
export function clamp(value: number, min: number, max: number): number {
  return value > min ? (value < max ? value : max) : min;
}

/** The zero vector. */
export const ZERO: Readonly<Vec2> = [0, 0];

/** The dot product. */
export function dot(a: Readonly<Vec2>, b: Readonly<Vec2>): number {
  return a[0] * b[0] + a[1] * b[1];
}

/** `a + b * factor`. */
export function along(a: Readonly<Vec2>, b: Readonly<Vec2>, factor: number): Vec2 {
  return [a[0] + b[0] * factor, a[1] + b[1] * factor];
}
