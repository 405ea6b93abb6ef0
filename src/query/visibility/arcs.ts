import { cos, sin } from '../../math/trigonometry.js';
import type { Vec2 } from '../../math/vector.js';

/** The point at `angle` and `radius` from the origin. */
export function polar(angle: number, radius: number): Vec2 {
  return [radius * cos(angle), radius * sin(angle)];
}

/** Points along an arc about the origin, both ends included, whose chords stay within `tolerance` of it. */
export function arc(from: number, to: number, radius: number, tolerance: number): Vec2[] {
  // A chord over an angle θ strays by less than radius × θ² / 8.
  const chords = Math.ceil((to - from) / Math.min(1, Math.sqrt((8 * tolerance) / radius))) || 1;
  const points: Vec2[] = [];
  for (let i = 0; i <= chords; i++) points.push(polar(from + ((to - from) * i) / chords, radius));
  return points;
}
