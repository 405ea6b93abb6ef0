import { checkDirection, checkOptions, checkPositive, checkRange, checkVector } from '../math/checks.js';
import { ROUNDING } from '../math/limits.js';
import { atan2, cos, sin } from '../math/trigonometry.js';
import { clamp, magnitude, type Vec2, type Vec2Like } from '../math/vector.js';
import { Beam, Start } from '../narrowphase/beam.js';
import { type Convex, Vertex } from '../shapes/convex.js';
import { convexHull, distanceToSegment } from '../shapes/outline.js';
import { type Candidates, searchBox } from './candidates.js';
import { type Bearing, bearingOf, type Envelope, FULL_TURN, mergeAll, reachOf } from './envelope.js';
import { ShapeCandidates, type ShapeFilter, type Targets } from './targets.js';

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
  return findVisible(
    checkVector(checkView(view).origin, 'origin'),
    view,
    new ShapeCandidates(targets, filter),
  );
}

/** Checks the keys of a view. */
export function checkView<Origin>(view: View<Origin>): View<Origin> {
  return checkOptions(view, 'view', VIEW_KEYS);
}

/** The visibility polygon from a checked `origin`. All the work is relative to that. */
export function findVisible<T>(
  origin: Readonly<Vec2>,
  view: View<unknown>,
  candidates: Candidates<T>,
): Vec2[] {
  const range = checkPositive(view.range, 'range');
  const { direction = [1, 0], fieldOfView = FULL_TURN, tolerance = range / 1000 } = view;
  const [facingX, facingY] = checkDirection(direction, 'direction');
  const isCone =
    checkRange(checkPositive(fieldOfView, 'fieldOfView'), 'fieldOfView', 0, FULL_TURN) < FULL_TURN;
  checkRange(tolerance, 'tolerance', range / 1e8, Infinity);
  const middle = isCone ? atan2(facingY, facingX) : 0;
  const firstAngle = middle - fieldOfView / 2;
  const start: Bearing = { point: polar(firstAngle, 1), angle: 0 };
  const end: Bearing = { point: polar(middle + fieldOfView / 2, 1), angle: fieldOfView };
  const rounding = 4 * ROUNDING * (Math.abs(origin[0]) + Math.abs(origin[1]) + range);

  const parts: Envelope[] = [[[start, null]]];
  const beam = new Beam();
  [beam.originX, beam.originY] = origin;
  [beam.directionX, beam.directionY] = start.point;
  searchBox(candidates, origin, range, range, (convex, id) => {
    beam.hits(convex);
    const touches = beam.start !== Start.Outside;
    if (touches && !candidates.stops(id, beam.start === Start.Inside ? null : beam)) return;
    // From inside nothing is seen, and from a surface nothing on the shape's side.
    if (beam.start === Start.Inside) return void parts.push([[start, { normal: [0, 0], height: 0 }]]);
    const tangent = touches ? atan2(beam.normalX, -beam.normalY) : 0;
    const corners =
      touches && convex.radius > 0
        ? arc(tangent, tangent + Math.PI, range, range)
        : outlineOf(convex, origin, range, tolerance);
    corners.forEach((a, i) => {
      // The edge runs from `a` to `b`. Seen from outside, that is clockwise.
      const b = corners[(i + 1) % corners.length];
      const length = magnitude(b[0] - a[0], b[1] - a[1]);
      const normalX = (b[1] - a[1]) / length;
      const normalY = (a[0] - b[0]) / length;
      const height = normalX * a[0] + normalY * a[1];
      if (
        touches ? height <= beam.slack : height >= -beam.slack || !candidates.stops(id, { normalX, normalY })
      )
        return;
      const halfChord = touches ? Infinity : Math.sqrt(range * range - height * height);
      const [from, to] = (touches ? [a, b] : [b, a]).map((point) => {
        const along = point[1] * normalX - point[0] * normalY;
        const kept = clamp(along, -halfChord, halfChord);
        return bearingOf(
          kept === along ? point : [normalX * height - normalY * kept, normalY * height + normalX * kept],
          start,
        );
      });
      const wall = { normal: [normalX, normalY] as Vec2, height: touches ? 0 : height };
      // An edge spans less than half a turn, unless it is out of range or its ends are swapped by rounding.
      if (from.angle < to.angle && to.angle - from.angle < 4)
        parts.push([
          [start, null],
          [from, wall],
          [to, null],
        ]);
      else if (from.angle - to.angle > 2)
        parts.push([
          [start, wall],
          [to, null],
          [from, wall],
        ]);
    });
  });

  const points: Vec2[] = [];
  const add = (point: Vec2): void => {
    while (
      points.length > 1 &&
      distanceToSegment(points[points.length - 1], points[points.length - 2], point) <= rounding
    )
      points.pop();
    if (points.length !== 1 || distanceToSegment(point, points[0], points[0]) > rounding) points.push(point);
  };
  const envelope = mergeAll(parts, end);
  envelope.forEach(([from, wall], i) => {
    const to = envelope[i + 1]?.[0] ?? end;
    // Between corners that are one but for rounding, no ray slips through.
    const nearer = Math.min(
      ...[from, to].map((bearing) =>
        bearing === start || bearing === end ? range : magnitude(...bearing.point),
      ),
    );
    if ((to.angle - from.angle) * nearer <= rounding && envelope.length > 1) return;
    if (wall)
      for (const { point } of [from, to])
        add([point[0] * reachOf(wall, point), point[1] * reachOf(wall, point)]);
    else
      for (const point of arc(firstAngle + from.angle, firstAngle + to.angle, range, tolerance)) add(point);
  });
  // Going all round, the two ends meet, perhaps in the middle of an edge.
  if (!isCone && points.length > 2) {
    if (distanceToSegment(points[0], points[points.length - 1], points[1]) <= rounding) points.shift();
    if (distanceToSegment(points[points.length - 1], points[points.length - 2], points[0]) <= rounding)
      points.pop();
  }
  if (isCone && (points.length === 0 || magnitude(...points[0]) > 0)) points.unshift([0, 0]);
  return points.map(([x, y]) => [origin[0] + x, origin[1] + y]);
}

function polar(angle: number, radius: number): Vec2 {
  return [radius * cos(angle), radius * sin(angle)];
}

/** Points along an arc, both ends included. A chord over an angle θ strays by less than radius × θ² / 8. */
function arc(from: number, to: number, radius: number, tolerance: number): Vec2[] {
  const chords = Math.ceil((to - from) / Math.min(1, Math.sqrt((8 * tolerance) / radius))) || 1;
  return Array.from({ length: chords + 1 }, (_, i) => polar(from + ((to - from) * i) / chords, radius));
}

/** A polygon, relative to `origin`, that looks like `convex` from there: its tangents and straight edges are exact. */
function outlineOf(
  { vertices, count, radius }: Convex,
  origin: Readonly<Vec2>,
  range: number,
  tolerance: number,
): Vec2[] {
  const corners: Vec2[] = [];
  for (let at = 0; at < count * Vertex.Size; at += Vertex.Size) {
    const x = vertices[at + Vertex.X] - origin[0];
    const y = vertices[at + Vertex.Y] - origin[1];
    let offsets: Vec2[] = [[0, 0]];
    if (radius > 0) {
      const toEye = atan2(-y, -x);
      const tangent = Math.sqrt(Math.max(0, x * x + y * y - radius * radius));
      const half = Math.min(atan2(tangent, radius), (2 * range) / radius);
      const side = count > 1 ? atan2(vertices[at + Vertex.NormalY], vertices[at + Vertex.NormalX]) : toEye;
      offsets = [
        ...arc(toEye - half, toEye + half, radius, tolerance),
        polar(side, radius),
        polar(side, -radius),
        polar(toEye + 2, radius),
        polar(toEye - 2, radius),
      ];
    }
    for (const offset of offsets) corners.push([x + offset[0], y + offset[1]]);
  }
  return radius > 0 ? convexHull(corners) : corners;
}
