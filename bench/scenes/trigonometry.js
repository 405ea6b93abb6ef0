/**
 * JavaScript engines round `Math.sin` and `Math.cos` differently. These use arithmetic alone, so that a scene
 * has the same bits, and so the same hash, everywhere. They are within 1e-12 for angles up to 1,000 radians.
 */

/** Enough to bring the next term under 1e-17 for angles up to π. */
const TERMS = 15;

/** The Taylor series of the cosine (`lowestPower` 0) or the sine (1), by Horner's rule. */
function series(angle, lowestPower) {
  const reduced = angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI));
  let total = 1;
  for (let power = 2 * TERMS + lowestPower; power > 1; power -= 2) {
    total = 1 - (total * reduced * reduced) / (power * (power - 1));
  }
  return lowestPower === 1 ? total * reduced : total;
}

export const cos = (angle) => series(angle, 0);
export const sin = (angle) => series(angle, 1);

/** The length of a vector. `Math.sqrt` rounds alike everywhere, and `Math.hypot` does not. */
export const hypot = (x, y) => Math.sqrt(x * x + y * y);

/** From a quarter turn away, four corrections reach full precision. */
const CORRECTIONS = 5;

/** The direction of a vector, from -π/2 to 3π/2. Each correction adds the sine of the remaining error. */
export function directionOf(x, y) {
  let angle = x < 0 ? Math.PI : 0;
  for (let pass = 0; pass < CORRECTIONS; pass++) angle += (y * cos(angle) - x * sin(angle)) / hypot(x, y);
  return angle;
}
