// The engine keeps a position by the centre of mass, and an anchor or an axis in its body's frame. Turning one
// back leaves noise in the last digits. Of the numbers that are that near, a scene has those that load as the very
// same bits, and the shortest if there is a choice: what was typed as 0.3 is written as 0.3.
import { clamp, type Vec2 } from '../../math/vector.js';

/** Few enough to be clear of the noise of several operations. */
const DIGITS = 14;

/** `value`, less the noise of arithmetic on numbers as large as `operands`. */
export function round(value: number, operands: readonly number[]): number {
  const largest = Math.max(...operands.map(Math.abs));
  const exponent = Number(largest.toExponential().split('e')[1]);
  return Number(value.toFixed(clamp(DIGITS - 1 - exponent, 0, 100))) + 0;
}

/** The same for a point that has been worked out from `origin`. */
export function roundPoint(point: Vec2, origin: Vec2): Vec2 {
  const operands = [...point, ...origin];
  return [round(point[0], operands), round(point[1], operands)];
}

/** The first of `candidates` that is exact, or else the first. */
export function choose<T>(candidates: readonly T[], isExact: (candidate: T) => boolean): T {
  return candidates.find(isExact) ?? candidates[0];
}

/** A vector of any length along `unit`, such as `[1, 2]`. */
export function chooseDirection(unit: Vec2, isExact: (direction: Vec2) => boolean): Vec2 {
  const sizes = unit.map(Math.abs);
  const over = (size: number): Vec2 => roundPoint([unit[0] / size, unit[1] / size], [1, 1]);
  const [least, most] = [Math.min(...sizes), Math.max(...sizes)];
  const whole = least > most / 100 ? [over(least)] : [];
  const exact = [over(1), ...whole, over(most), unit].filter(isExact);
  return exact.sort((a, b) => a.join().length - b.join().length)[0] ?? over(most);
}
