// What a one-way collider stops. src/math/portable.ts has the rules for this file, which the kernel shares.
import { ONE_WAY_COSINE } from './tuning.js';

/** The dot product of (x, y) and a collider's solid side, once its body's cosine and sine have turned that side. */
export function alongSide(
  cos: number,
  sin: number,
  sideX: number,
  sideY: number,
  x: number,
  y: number,
): number {
  return (cos * sideX - sin * sideY) * x + (sin * sideX + cos * sideY) * y;
}

/**
 * Whether a shape is stopped. `facing` is `alongSide` of the normal out of the collider. A shape that is deeper than
 * the contact margin can only have come in through an open side, and passes.
 */
export function isStopped(facing: number, depth: number, contactMargin: number): boolean {
  return depth <= contactMargin && facing >= ONE_WAY_COSINE;
}
