import { toInt } from './portable.js';
import type { Pose } from './pose.js';

/** A quarter turn, in radians. */
export const HALF_PI = 1.5707963267948966;
// A quarter turn in three parts. The first two are short, so their products with a count of turns are exact.
const HALF_PI_HIGH = 1.5707963705062866;
const HALF_PI_MIDDLE = -4.371139006309477e-8;
const HALF_PI_LOW = 6.123233995736766e-17;
/** Beyond this angle those products round, and a remainder is as accurate as the angle itself. */
const HUGE_ANGLE = 8e8;

/** Sets `pose.cos` and `pose.sin` from `pose.angle`. They are exact at multiples of `Math.PI / 2`. */
export function setRotation(pose: Pose): void {
  let angle = pose.angle;
  // Whole turns are taken off a huge angle.
  while (Math.abs(angle) > HUGE_ANGLE) angle -= 4 * HALF_PI * Math.floor(angle / (4 * HALF_PI));
  const quarters = Math.floor(angle * (1 / HALF_PI) + 0.5);
  let cosine = 1.0;
  let sine = 0.0;
  if (angle !== quarters * HALF_PI) {
    const r = angle - quarters * HALF_PI_HIGH - quarters * HALF_PI_MIDDLE - quarters * HALF_PI_LOW;
    // Taylor series. Within an eighth of a turn, the first term left out is below rounding.
    const z = r * r;
    const zz = z * z;
    const sineTail: number =
      1 / 362880 - z * (1 / 39916800) + zz * (1 / 6227020800 - z * (1 / 1307674368000));
    const cosineTail: number = 1 / 40320 - z * (1 / 3628800) + zz * (1 / 479001600 - z * (1 / 87178291200));
    sine = r - r * z * (1 / 6 - z * (1 / 120 - z * (1 / 5040 - z * sineTail)));
    cosine =
      1 - z * (1 / 2 - z * (1 / 24 - z * (1 / 720 - z * (cosineTail + zz * zz * (1 / 20922789888000)))));
  }
  const quadrant = toInt(quarters);
  // Choices by quadrant would be branches that are hard to predict. Adding zero leaves no negative zero.
  const odd: number = quadrant & 1;
  const sign: number = 1 - (quadrant & 2);
  pose.cos = sign * ((1 - odd) * cosine - odd * sine) + 0;
  pose.sin = sign * ((1 - odd) * sine + odd * cosine) + 0;
}
