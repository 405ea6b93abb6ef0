// The nearest wall in each direction from the origin, found by merging halves as a merge sort does.
import { atan2 } from '../../math/trigonometry.js';
import type { Vec2 } from '../../math/vector.js';

/** The line `normal · point = height`, where `height` is minus its distance from the origin. */
export interface Wall {
  normal: Vec2;
  height: number;
}

/** A direction: the point that it aims at, and its angle from the start of the view, from 0 to a full turn. */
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

/** Where a bearing meets `wall`. */
export function pointOn({ normal, height }: Wall, { point: [x, y] }: Bearing): Vec2 {
  const reach = height && Math.abs(height / (normal[0] * x + normal[1] * y));
  return [x * reach, y * reach];
}

/** The envelope of the walls of all `parts`, in a view that ends at `end`. There is at least one part. */
export function mergeAll(parts: Envelope[], end: Bearing): Envelope {
  if (parts.length === 1) return parts[0];
  const half = parts.length >> 1;
  const first = mergeAll(parts.slice(0, half), end);
  const second = mergeAll(parts.slice(half), end);
  const start = first[0][0];
  const merged: Envelope = [];
  for (let i = 0, j = 0, from = start; from.angle < end.angle;) {
    const a = first[i][1];
    const b = second[j][1];
    const nextA = i + 1 < first.length ? first[i + 1][0] : end;
    const nextB = j + 1 < second.length ? second[j + 1][0] : end;
    let to = nextA.angle <= nextB.angle ? nextA : nextB;
    if (to.angle >= end.angle) to = end;
    if (to === nextA) i++;
    else j++;
    if (to.angle === from.angle) continue;
    if (a?.height && b?.height) addNearer(merged, a, b, from, to, start);
    else add(merged, from, a && b?.height !== 0 ? a : b);
    from = to;
  }
  return merged;
}

function add(envelope: Envelope, bearing: Bearing, wall: Wall | null): void {
  if (envelope.length === 0 || envelope[envelope.length - 1][1] !== wall) envelope.push([bearing, wall]);
}

/** Adds whichever of two walls is nearer between two bearings. Being straight, they cross at most once. */
function addNearer(envelope: Envelope, a: Wall, b: Wall, from: Bearing, to: Bearing, start: Bearing): void {
  // `a` is the nearer in the directions that have a positive dot product with (x, y).
  const x = a.normal[0] * b.height - b.normal[0] * a.height;
  const y = a.normal[1] * b.height - b.normal[1] * a.height;
  const before = x * from.point[0] + y * from.point[1];
  const after = x * to.point[0] + y * to.point[1];
  if (before * after < 0) {
    const crossing = bearingOf(before > 0 ? [-y, x] : [y, -x], start);
    if (crossing.angle > from.angle && crossing.angle < to.angle) {
      crossing.point = pointOn(a, crossing);
      add(envelope, from, before > 0 ? a : b);
      return add(envelope, crossing, after > 0 ? a : b);
    }
  }
  add(envelope, from, before + after > 0 ? a : b);
}
