// Turns shapes into the straight walls that block an eye. Every point here is relative to the eye.
import { atan2 } from '../../math/trigonometry.js';
import { clamp, magnitude, type Vec2 } from '../../math/vector.js';
import { ConvexRay, Start } from '../../narrowphase/convex-ray.js';
import { type Convex, Vertex } from '../../shapes/convex.js';
import { convexHull } from '../../shapes/outline.js';
import { type Candidates, searchBox } from '../candidates.js';
import { arc, polar } from './arcs.js';
import { type Bearing, bearingOf, type Envelope, type Wall } from './envelope.js';

/** A view that has been checked. */
export interface Eye {
  origin: Readonly<Vec2>;
  range: number;
  tolerance: number;
  /** The angle of `start` from +x. */
  firstAngle: number;
  start: Bearing;
  end: Bearing;
}

/** A wall at no distance, which hides everything behind it. */
const BLINDFOLD: Wall = { normal: [0, 0], height: 0 };

/** One envelope for each wall that `eye` may see. */
export function findWalls<T>(eye: Eye, candidates: Candidates<T>): Envelope[] {
  const { origin, range, firstAngle, start, end } = eye;
  const walls: Envelope[] = [];
  const ray = new ConvexRay();
  [ray.originX, ray.originY] = origin;
  [ray.directionX, ray.directionY] = [1, 0];
  const margin = range / 16;
  const rim = arc(firstAngle, firstAngle + end.angle, range, margin);
  const [[minX, maxX], [minY, maxY]] = [0, 1].map((axis) =>
    [Math.min, Math.max].map((extreme) => origin[axis] + extreme(0, ...rim.map((point) => point[axis]))),
  );

  searchBox(candidates, { minX, minY, maxX, maxY }, margin, (convex, id) => {
    ray.hits(convex);
    if (ray.start === Start.Inside) {
      if (candidates.stops(id, null)) walls.push([[start, BLINDFOLD]]);
    } else if (ray.start === Start.Outside) {
      // An edge that faces the eye runs clockwise around it.
      forEachEdge(outlineOf(convex, eye), (a, b, wall) => {
        const {
          normal: [normalX, normalY],
          height,
        } = wall;
        if (height >= -ray.slack || height <= -range || !candidates.stops(id, { normalX, normalY })) return;
        addWall(walls, wall, clipToRange(b, wall, range), clipToRange(a, wall, range), start);
      });
    } else if (candidates.stops(id, ray)) {
      // From a surface, the shape hides every direction in which its far edges lie. A curve hides half a turn.
      const tangent = atan2(ray.normalX, -ray.normalY);
      const outline =
        convex.radius > 0 ? arc(tangent, tangent + Math.PI, range, range) : outlineOf(convex, eye);
      forEachEdge(outline, (a, b, { height }) => {
        if (height > ray.slack) addWall(walls, BLINDFOLD, a, b, start);
      });
    }
  });
  return walls;
}

function forEachEdge(outline: Vec2[], visit: (a: Vec2, b: Vec2, wall: Wall) => void): void {
  outline.forEach((a, i) => {
    const b = outline[(i + 1) % outline.length];
    const length = magnitude(b[0] - a[0], b[1] - a[1]);
    const normal: Vec2 = [(b[1] - a[1]) / length, (a[0] - b[0]) / length];
    visit(a, b, { normal, height: normal[0] * a[0] + normal[1] * a[1] });
  });
}

/** The nearest point of `wall` to `point` that is within `range`. */
function clipToRange(point: Vec2, { normal: [x, y], height }: Wall, range: number): Vec2 {
  const halfChord = Math.sqrt(range * range - height * height);
  const along = point[1] * x - point[0] * y;
  const kept = clamp(along, -halfChord, halfChord);
  return kept === along ? point : [x * height - y * kept, y * height + x * kept];
}

/** Adds a wall that runs counter-clockwise from `a` to `b`, perhaps across the start of the view. */
function addWall(walls: Envelope[], wall: Wall, a: Vec2, b: Vec2, start: Bearing): void {
  const from = bearingOf(a, start);
  const to = bearingOf(b, start);
  // A wall spans at most half a turn. Any other sweep means that rounding has swapped the ends of a tiny one.
  const sweep = to.angle - from.angle;
  if (sweep > 0 && sweep < 4)
    walls.push([
      [start, null],
      [from, wall],
      [to, null],
    ]);
  else if (sweep < -2)
    walls.push([
      [start, wall],
      [to, null],
      [from, wall],
    ]);
}

/** A polygon that looks like `convex` to `eye`. Its tangents and straight edges are exact. */
function outlineOf({ vertices, count, radius }: Convex, { origin, range, tolerance }: Eye): Vec2[] {
  const corners: Vec2[] = [];
  for (let at = 0; at < count * Vertex.Size; at += Vertex.Size) {
    const x = vertices[at + Vertex.X] - origin[0];
    const y = vertices[at + Vertex.Y] - origin[1];
    if (radius === 0) {
      corners.push([x, y]);
      continue;
    }
    // Only the arc between the tangents can be seen, and of a huge one only the part in range.
    const toEye = atan2(-y, -x);
    const tangentLength = Math.sqrt(Math.max(0, x * x + y * y - radius * radius));
    const half = Math.min(atan2(tangentLength, radius), (2 * range) / radius);
    const offsets = arc(toEye - half, toEye + half, radius, tolerance);
    const side = count > 1 ? atan2(vertices[at + Vertex.NormalY], vertices[at + Vertex.NormalX]) : toEye;
    offsets.push(polar(side, radius), polar(side, -radius));
    if (count > 2) {
      const before = (at || count * Vertex.Size) - Vertex.Size;
      offsets.push([radius * vertices[before + Vertex.NormalX], radius * vertices[before + Vertex.NormalY]]);
    }
    for (const offset of offsets) corners.push([x + offset[0], y + offset[1]]);
  }
  return radius > 0 ? convexHull(corners) : corners;
}
