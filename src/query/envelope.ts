// The nearest wall in each direction from the origin, found by merging halves as a merge sort does.
import { atan2 } from '../math/trigonometry.js';
import type { Vec2 } from '../math/vector.js';

/** The line `normal · point = height`, where `height` is minus its distance from the origin. */
export interface Wall {
  normal: Vec2;
  height: number;
}

/** A direction: any point along it, and its angle from the start of the view, from 0 to a full turn. */
export interface Bearing {
  point: Vec2;
  angle: number;
}

/** From each bearing to the next, the nearest wall, or null for none. The first bearing is the start. */
export type Envelope = [bearing: Bearing, wall: Wall | null][];

/** In radians. */
export const FULL_TURN = 6.283185307179586;

/** The bearing of `point` in a view that begins at `start`. */
export function bearingOf(point: Vec2, { point: start }: Bearing): Bearing {
  const angle = atan2(start[0] * point[1] - start[1] * point[0], start[0] * point[0] + start[1] * point[1]);
  return { point, angle: angle < 0 ? angle + FULL_TURN : angle };
}

/** How far away `wall` is, in multiples of `point`. */
export function reachOf({ normal, height }: Wall, point: Vec2): number {
  return height && Math.abs(height / (normal[0] * point[0] + normal[1] * point[1]));
}

/** The envelope of the walls of all `parts`, in a view that ends at `end`. There is at least one part. */
export function mergeAll(parts: Envelope[], end: Bearing): Envelope {
  if (parts.length === 1) return parts[0];
  const half = parts.length >> 1;
  const first = mergeAll(parts.slice(0, half), end);
  const second = mergeAll(parts.slice(half), end);
  const merged: Envelope = [];
  const add = (bearing: Bearing, wall: Wall | null): void => {
    if (merged.at(-1)?.[1] !== wall) merged.push([bearing, wall]);
  };
  for (let i = 0, j = 0, from = first[0][0]; from.angle < end.angle;) {
    const a = first[i][1];
    const b = second[j][1];
    const nextA = first[i + 1]?.[0] ?? end;
    const nextB = second[j + 1]?.[0] ?? end;
    let to = nextA.angle <= nextB.angle ? nextA : nextB;
    if (to.angle >= end.angle) to = end;
    if (to === nextA) i++;
    else j++;
    if (to.angle === from.angle) continue;
    if (a && b) {
      // Two lines cross at most once. The difference of their nearnesses is linear in the point, which finds where.
      const [p, q] = [from.point, to.point];
      const x = a.normal[0] * b.height - b.normal[0] * a.height;
      const y = a.normal[1] * b.height - b.normal[1] * a.height;
      const before = x * p[0] + y * p[1];
      const after = x * q[0] + y * q[1];
      add(from, (before || after) > 0 ? a : b);
      if (before * after < 0) {
        const crossing = bearingOf(before > 0 ? [-y, x] : [y, -x], first[0][0]);
        if (crossing.angle >= from.angle && crossing.angle < to.angle) add(crossing, after > 0 ? a : b);
        else if (Math.abs(before) < Math.abs(after)) add(from, after > 0 ? a : b);
      }
    } else {
      add(from, a ?? b);
    }
    from = to;
  }
  return merged;
}
