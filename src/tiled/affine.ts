// Affine transforms in double precision, for placing what is drawn in a map.
import { cos, sin } from '../math/trigonometry.js';
import type { Vec2 } from '../math/vector.js';

/** Takes (u, v) to (a u + c v + x, b u + d v + y), as in a canvas. */
export type Affine = readonly [a: number, b: number, c: number, d: number, x: number, y: number];

/** The transform that changes nothing. */
export const IDENTITY: Affine = [1, 0, 0, 1, 0, 0];

/** A move. */
export function translation(x: number, y: number): Affine {
  return [1, 0, 0, 1, x, y];
}

/** A stretch along the axes. */
export function scaling(x: number, y: number): Affine {
  return [x, 0, 0, y, 0, 0];
}

/** A turn by `angle` radians, from x towards y. */
export function rotation(angle: number): Affine {
  const [cosine, sine] = [cos(angle), sin(angle)];
  return [cosine, sine, -sine, cosine, 0, 0];
}

/** The product of `transforms`. The last is applied first. */
export function compose(...transforms: Affine[]): Affine {
  return transforms.reduce(([a, b, c, d, x, y], inner) => [
    a * inner[0] + c * inner[1],
    b * inner[0] + d * inner[1],
    a * inner[2] + c * inner[3],
    b * inner[2] + d * inner[3],
    a * inner[4] + c * inner[5] + x,
    b * inner[4] + d * inner[5] + y,
  ]);
}

/** Where `transform` takes the point (u, v). */
export function apply([a, b, c, d, x, y]: Affine, u: number, v: number): Vec2 {
  return [a * u + c * v + x + 0, b * u + d * v + y + 0];
}

/** `transform` without its move. */
export function linearPart([a, b, c, d]: Affine): Affine {
  return [a, b, c, d, 0, 0];
}
