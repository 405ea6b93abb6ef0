import { checkInteger, checkPoints, describe, refuse } from '../../math/checks.js';
import { MAX_POINTS, MAX_VERTICES, MIN_SIZE } from '../../math/limits.js';
import type { Vec2, Vec2Like } from '../../math/vector.js';
import { convexHull, tidyOutline } from '../outline.js';
import { checkArea, Polygon } from '../polygon.js';
import { findBoundary } from './boundary.js';
import { cutAtCorners } from './corner-cuts.js';
import { cutVertically } from './vertical-cuts.js';

/** Up to this many corners, it is worth quadratic time to search for the best cuts. */
const MAX_SEARCHED_CORNERS = 5000;

/**
 * Cuts an outline, of either winding and with any holes, into a few convex polygons that stay where they were
 * drawn. Outlines may touch themselves and each other, as those traced from bitmaps do, and whiskers
 * are dropped. Throws if they cross, or if a hole is not in the solid. It takes 100,000 corners in all.
 */
export function decomposePolygon(
  outline: readonly Vec2Like[],
  holes: readonly (readonly Vec2Like[])[] = [],
): Polygon[] {
  if (!Array.isArray(holes)) refuse(holes, 'holes', 'an array of outlines');
  let corners = 0;
  const outlines = [outline, ...(holes as Vec2Like[][])].map((points, i) => {
    const name = i > 0 ? `holes[${i - 1}]` : 'outline';
    const ring = checkPoints(points, name, 3);
    checkArea(convexHull([...ring]), name);
    checkInteger((corners += ring.length), 'the number of corners', 3, MAX_POINTS);
    return ring;
  });
  const boundary = findBoundary(outlines);
  const polygons = (corners > MAX_SEARCHED_CORNERS ? cutVertically : cutAtCorners)(boundary)
    .flatMap((points) => limitCorners(convexHull(points)))
    .filter((vertices) => hasArea(tidyOutline(vertices)))
    .map((vertices) => new Polygon({ vertices }));
  if (polygons.length > 0) return polygons;
  throw new RangeError(
    `outline must enclose an area, but the one through ${describe(outlines[0][0])} has none`,
  );
}

/** Cuts caps off a convex outline that has more corners than a polygon may. The last part is what they leave. */
function limitCorners(hull: Vec2[]): Vec2[][] {
  if (hull.length <= MAX_VERTICES) return [hull];
  const caps: Vec2[][] = [];
  hull.push(hull[0]);
  for (let first = 0; first < hull.length - 1; first += MAX_VERTICES - 1)
    caps.push(hull.slice(first, first + MAX_VERTICES));
  return [...caps, caps.map(([corner]) => corner)];
}

/** Whether a piece is large enough to be a polygon. */
function hasArea(vertices: Vec2[]): boolean {
  const spans = (axis: number): boolean =>
    vertices.some((vertex) => Math.abs(vertex[axis] - vertices[0][axis]) >= MIN_SIZE);
  return vertices.length > 2 && spans(0) && spans(1);
}
