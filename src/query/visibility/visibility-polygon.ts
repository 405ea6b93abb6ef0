import { checkDirection, checkOptions, checkPositive, checkRange, checkVector } from '../../math/checks.js';
import { ROUNDING } from '../../math/limits.js';
import { atan2 } from '../../math/trigonometry.js';
import { magnitude, type Vec2, type Vec2Like } from '../../math/vector.js';
import { distanceToSegment } from '../../shapes/outline.js';
import type { Candidates } from '../candidates.js';
import { ShapeCandidates, type ShapeFilter, type Targets } from '../targets.js';
import { arc, polar } from './arcs.js';
import { type Envelope, FULL_TURN, mergeAll, pointOn } from './envelope.js';
import { type Eye, findWalls } from './walls.js';

/** Where an eye is, and how far and how wide it sees. */
export interface View<Origin = Vec2Like> {
  origin: Origin;
  range: number;
  /** The middle of a cone, as a vector of any length. Default: +x. */
  direction?: Vec2Like;
  /** The full angle of the cone, in radians. Default: all round. */
  fieldOfView?: number;
  /** How far a chord may stray from its arc. At least `range / 1e8`. Default: `range / 1000`. */
  tolerance?: number;
}

const VIEW_KEYS = ['origin', 'range', 'direction', 'fieldOfView', 'tolerance'];

/** The outline of all that can be seen, by increasing angle, after the origin for a cone. */
export function visibilityPolygon(view: View, targets: Targets, filter?: ShapeFilter): Vec2[] {
  const origin = checkVector(checkView(view).origin, 'origin');
  return findVisible(origin, view, new ShapeCandidates(targets, filter));
}

/** Checks the keys of a view. */
export function checkView<Origin>(view: View<Origin>): View<Origin> {
  return checkOptions(view, 'view', VIEW_KEYS);
}

/** The visibility polygon from a checked `origin`. */
export function findVisible<T>(
  origin: Readonly<Vec2>,
  view: View<unknown>,
  candidates: Candidates<T>,
): Vec2[] {
  const range = checkPositive(view.range, 'range');
  const { direction = [1, 0], fieldOfView = FULL_TURN, tolerance = range / 1000 } = view;
  const [facingX, facingY] = checkDirection(direction, 'direction');
  checkRange(checkPositive(fieldOfView, 'fieldOfView'), 'fieldOfView', 0, FULL_TURN);
  checkRange(tolerance, 'tolerance', range / 1e8, Infinity);
  const firstAngle = (fieldOfView < FULL_TURN ? atan2(facingY, facingX) : 0) - fieldOfView / 2;
  const start = { point: polar(firstAngle, range), angle: 0 };
  const end = { point: polar(firstAngle + fieldOfView, range), angle: fieldOfView };
  const eye: Eye = { origin, range, tolerance, firstAngle, start, end };
  const envelope = mergeAll([[[start, null]], ...findWalls(eye, candidates)], end);
  return trace(envelope, eye).map(([x, y]) => [origin[0] + x, origin[1] + y]);
}

/** The corners of `envelope`, relative to the eye, with none repeated or in the middle of an edge. */
function trace(envelope: Envelope, { origin, range, tolerance, firstAngle, end }: Eye): Vec2[] {
  const rounding = 4 * ROUNDING * (Math.abs(origin[0]) + Math.abs(origin[1]) + range);
  const points: Vec2[] = [];
  const isBetween = (middle: number, before: number, after: Vec2): boolean =>
    distanceToSegment(points.at(middle) as Vec2, points.at(before) as Vec2, after) <= rounding;
  const add = (point: Vec2): void => {
    while (points.length > 1 && isBetween(-1, -2, point)) points.pop();
    if (points.length !== 1 || distanceToSegment(point, points[0], points[0]) > rounding) points.push(point);
  };
  envelope.forEach(([from, wall], i) => {
    const to = envelope[i + 1]?.[0] ?? end;
    // No light slips between corners that are one but for rounding.
    const width = (to.angle - from.angle) * Math.min(magnitude(...from.point), magnitude(...to.point));
    if (width <= rounding && envelope.length > 1) return;
    if (wall) [pointOn(wall, from), pointOn(wall, to)].forEach(add);
    else arc(firstAngle + from.angle, firstAngle + to.angle, range, tolerance).forEach(add);
  });
  if (end.angle < FULL_TURN) {
    if (points.length === 0 || magnitude(...points[0]) > 0) points.unshift([0, 0]);
  } else if (points.length > 2) {
    // Going all round, the two ends meet, perhaps in the middle of an edge.
    if (isBetween(0, -1, points[1])) points.shift();
    if (isBetween(-1, -2, points[0])) points.pop();
  }
  return points;
}
