// Affine transforms, for placing what is drawn in a map. gl-matrix writes each result to a new plain array: its own
// `create` would round them to single precision.
import { mat2d, vec2 } from 'gl-matrix';
import { cos, sin } from '../math/trigonometry.js';
import type { Vec2 } from '../math/vector.js';

type Matrix = [a: number, b: number, c: number, d: number, x: number, y: number];

/** A `mat2d`. It takes (u, v) to (a u + c v + x, b u + d v + y), as in a canvas. */
export type Affine = Readonly<Matrix>;

/** The transform that changes nothing. */
export const IDENTITY: Affine = [1, 0, 0, 1, 0, 0];

const create = (): Matrix => [1, 0, 0, 1, 0, 0];

/** A move. */
export function translation(x: number, y: number): Affine {
  return mat2d.fromTranslation(create(), [x, y]) as Matrix;
}

/** A stretch along the axes. */
export function scaling(x: number, y: number): Affine {
  return mat2d.fromScaling(create(), [x, y]) as Matrix;
}

/** A turn by `angle` radians, from x towards y. `mat2d.fromRotation` would give other bits on other engines. */
export function rotation(angle: number): Affine {
  const [cosine, sine] = [cos(angle), sin(angle)];
  return mat2d.set(create(), cosine, sine, -sine, cosine, 0, 0) as Matrix;
}

/** The product of `transforms`. The last is applied first. */
export function compose(...transforms: Affine[]): Affine {
  return transforms.reduce((outer, inner) => mat2d.multiply(create(), outer, inner) as Matrix);
}

/** Where `transform` takes the point (u, v). Neither coordinate is -0. */
export function apply(transform: Affine, u: number, v: number): Vec2 {
  const point: Vec2 = [u, v];
  vec2.transformMat2d(point, point, transform);
  return vec2.add(point, point, [0, 0]) as Vec2;
}

/** `transform` without its move. */
export function linearPart([a, b, c, d]: Affine): Affine {
  return [a, b, c, d, 0, 0];
}
