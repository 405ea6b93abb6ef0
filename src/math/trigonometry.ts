// Engines differ in the last bits of Math.sin, Math.cos and Math.atan2. These use arithmetic only.
import { Pose } from './pose.js';

const HALF_PI = 1.5707963267948966;
// A quarter turn in three parts. The first two are short, so their products with a count of turns are exact.
const HALF_PI_HIGH = 1.5707963705062866;
const HALF_PI_MIDDLE = -4.371139006309477e-8;
const HALF_PI_LOW = 6.123233995736766e-17;
/** Beyond this angle those products round, and a remainder is as accurate as the angle itself. */
const HUGE_ANGLE = 8e8;
const TAN_EIGHTH_PI = 0.41421356237309503;

/** Sets `pose.cos` and `pose.sin` from `pose.angle`. They are exact at multiples of `Math.PI / 2`. */
export function setRotation(pose: Pose): void {
  let angle = pose.angle;
  let quarters = Math.floor(angle * (1 / HALF_PI) + 0.5);
  let cosine = 1;
  let sine = 0;
  if (angle !== quarters * HALF_PI) {
    if (Math.abs(angle) > HUGE_ANGLE) {
      angle %= 4 * HALF_PI;
      quarters = Math.floor(angle * (1 / HALF_PI) + 0.5);
    }
    const r = angle - quarters * HALF_PI_HIGH - quarters * HALF_PI_MIDDLE - quarters * HALF_PI_LOW;
    // Taylor series. Within an eighth of a turn, the first term left out is below rounding.
    const z = r * r;
    const zz = z * z;
    const sineTail = 1 / 362880 - z * (1 / 39916800) + zz * (1 / 6227020800 - z * (1 / 1307674368000));
    const cosineTail = 1 / 40320 - z * (1 / 3628800) + zz * (1 / 479001600 - z * (1 / 87178291200));
    sine = r - r * z * (1 / 6 - z * (1 / 120 - z * (1 / 5040 - z * sineTail)));
    cosine =
      1 - z * (1 / 2 - z * (1 / 24 - z * (1 / 720 - z * (cosineTail + zz * zz * (1 / 20922789888000)))));
  }
  // Subtracting from zero negates without making a negative zero.
  const x = quarters & 1 ? 0 - sine : cosine;
  const y = quarters & 1 ? cosine : sine;
  pose.cos = quarters & 2 ? 0 - x : x;
  pose.sin = quarters & 2 ? 0 - y : y;
}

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
