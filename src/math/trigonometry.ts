// Engines differ in the last bits of Math.sin, Math.cos and Math.atan2. These use arithmetic only.
import { Pose } from './pose.js';
import { HALF_PI, setRotation } from './rotation.js';

export { setRotation };

const TAN_EIGHTH_PI = 0.41421356237309503;

const scratch = /* @__PURE__ */ new Pose();

/** The sine of an angle in radians, with the same bits on every engine. */
export function sin(angle: number): number {
  scratch.angle = angle;
  setRotation(scratch);
  return scratch.sin;
}

/** The cosine of an angle in radians, with the same bits on every engine. */
export function cos(angle: number): number {
  scratch.angle = angle;
  setRotation(scratch);
  return scratch.cos;
}

/** The angle of the vector (x, y), in (-π, π], with the same bits on every engine. 0 for a zero vector. */
export function atan2(y: number, x: number): number {
  const small = Math.min(Math.abs(x), Math.abs(y));
  const large = Math.max(Math.abs(x), Math.abs(y));
  if (large === 0) return 0;
  // Measure from the axis or from the diagonal, whichever is nearer, so that the series converges quickly.
  const fromDiagonal = small > TAN_EIGHTH_PI * large;
  const tangent = fromDiagonal ? (small - large) / (small + large) : small / large;
  let series = 0;
  for (let power = 41; power > 0; power -= 2) series = 1 / power - tangent * tangent * series;
  let angle = tangent * series + (fromDiagonal ? HALF_PI / 2 : 0);
  if (Math.abs(y) > Math.abs(x)) angle = HALF_PI - angle;
  if (x < 0) angle = 2 * HALF_PI - angle;
  return y < 0 ? -angle : angle;
}
