import { FLOAT_ROUNDING, ROUNDING } from '../math/limits.js';
import { clamp, magnitude, turn, type Vec2 } from '../math/vector.js';

/** Tidying never moves an outline by more than this share of its thickness. */
const MAX_DISTORTION = 1e-5;

/** The area inside a closed outline: positive if it runs counter-clockwise. */
export function signedArea(points: readonly Vec2[]): number {
  let sum = 0;
  for (let i = 2; i < points.length; i++) sum += turn(points[0], points[i - 1], points[i]);
  return sum / 2;
}

/** The distance from `point` to the segment from `a` to `b`. */
export function distanceToSegment(point: Vec2, a: Vec2, b: Vec2): number {
  const x = point[0] - a[0];
  const y = point[1] - a[1];
  const dx = b[0] - a[0];
  const dy = b[1] - a[1];
  const share = clamp((x * dx + y * dy) / (dx * dx + dy * dy), 0, 1);
  return magnitude(x - share * dx, y - share * dy);
}

/**
 * Makes a closed outline run counter-clockwise, and drops its repeated points and those in the middle of
 * a straight edge, in place. It repeats until nothing changes, so tidying twice is the same as once.
 */
export function tidyOutline(points: Vec2[]): Vec2[] {
  for (let before = 0; before !== points.length && points.length > 2;) {
    before = points.length;
    if (signedArea(points) < 0) points.reverse();
    let reach = 0;
    let extent = 0;
    for (const [x, y] of points) {
      reach = Math.max(reach, Math.abs(x), Math.abs(y));
      extent = Math.max(extent, magnitude(x - points[0][0], y - points[0][1]));
    }
    const thickness = signedArea(points) / extent;
    const tolerance = clamp(MAX_DISTORTION * thickness, ROUNDING * reach, FLOAT_ROUNDING * reach);
    for (let i = before - 1; i >= 0 && points.length > 2; i--) {
      const previous = points[(i || points.length) - 1];
      const next = points[(i + 1) % points.length];
      if (distanceToSegment(points[i], previous, next) <= tolerance) points.splice(i, 1);
    }
  }
  return points;
}

/** A corner at which a counter-clockwise outline is not convex, if it has one. */
export function findConcaveCorner(points: readonly Vec2[]): Vec2 | undefined {
  // A star turns left at every corner too, but it has more than one lowest point.
  let troughs = 0;
  return points.find((point, i) => {
    const previous = points[(i || points.length) - 1];
    const next = points[(i + 1) % points.length];
    if (previous[1] > point[1] && next[1] >= point[1]) troughs++;
    return troughs > 1 || turn(previous, point, next) <= 0;
  });
}

/** The convex hull of `points`, counter-clockwise, by Andrew's monotone chain. Reorders `points`. */
export function convexHull(points: Vec2[]): Vec2[] {
  const halfHull = (sorted: Vec2[]): Vec2[] => {
    const chain: Vec2[] = [];
    for (const point of sorted) {
      while (chain.length > 1 && turn(chain[chain.length - 2], chain[chain.length - 1], point) <= 0)
        chain.pop();
      chain.push(point);
    }
    return chain.slice(0, -1);
  };
  points.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return [...halfHull(points), ...halfHull(points.reverse())];
}
