import type { Vec2 } from 'carom';

/** A point or a direction that is only read, such as a body's position. */
export type Vector = Readonly<Vec2>;

/** The vector from one point to another. */
export function offset(from: Vector, to: Vector): Vec2 {
  return [to[0] - from[0], to[1] - from[1]];
}

/** A vector times a number. */
export function scaled([x, y]: Vector, factor: number): Vec2 {
  return [x * factor, y * factor];
}

/** The length of a vector. Unlike `Math.hypot`, it has the same bits on every JavaScript engine. */
export function magnitude([x, y]: Vector): number {
  return Math.sqrt(x * x + y * y);
}

/** The distance between two points. */
export function distance(from: Vector, to: Vector): number {
  return magnitude(offset(from, to));
}

/** The unit vector from one point toward another, or zero if they are the same. */
export function direction(from: Vector, to: Vector): Vec2 {
  return scaled(offset(from, to), 1 / (distance(from, to) || 1));
}

/** The dot product. */
export function dot(a: Vector, b: Vector): number {
  return a[0] * b[0] + a[1] * b[1];
}

/** The cross product: positive if `b` lies counter-clockwise of `a`. */
export function cross(a: Vector, b: Vector): number {
  return a[0] * b[1] - a[1] * b[0];
}

/** The nearest number to `value` from `min` to `max`. */
export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}
