// Cutting a convex shape along a line.
import { checkVector, refuse } from '../math/checks.js';
import { atan2, cos, sin } from '../math/trigonometry.js';
import { along, magnitude, turn, type Vec2, type Vec2Like } from '../math/vector.js';
import { Vertex } from './convex.js';
import { Polygon } from './polygon.js';
import { Segment } from './segment.js';
import { checkShape, type Shape } from './shape.js';

/** Two distinct points. */
export type Line = readonly [Vec2, Vec2];

/** A whole turn of a round outline becomes about this many edges. */
const ROUND_EDGES = 48;

/** A line that cuts off less than this share of a shape's width misses it. */
const LEAST_SHARE = 1e-6;

/** So does one that cuts off less than this length, which leaves the parts well above the least size of a shape. */
const LEAST_DEPTH = 1e-7;

/**
 * The parts of a shape on each side of the line through `a` and `b`: first the one on the left when y points up. They have its
 * `userData`, and no placement of their own. Round outlines become polygons of the same area. A miss gives `[shape]`.
 */
export function splitShape(shape: Shape, a: Vec2Like, b: Vec2Like): Shape[] {
  return cutShape(checkShape(shape, 'shape'), checkLine(a, b), LEAST_DEPTH).filter((part) => !!part);
}

/** Checks the two points of a cut. */
export function checkLine(a: Vec2Like, b: Vec2Like): Line {
  const line = [checkVector(a, 'a'), checkVector(b, 'b')] as const;
  return line[0].join() === line[1].join() ? refuse(b, 'b', 'a different point than a', RangeError) : line;
}

/**
 * The parts on the left and on the right. If the line misses, or cuts off less than `leastDepth`, one of them is `shape` and the
 * other is undefined.
 */
export function cutShape(shape: Shape, [a, b]: Line, leastDepth: number): (Shape | undefined)[] {
  const outline = outlineOf(shape);
  const heights = outline.map((point) => turn(a, b, point));
  const top = Math.max(...heights);
  const bottom = Math.min(...heights);
  const least = Math.max(LEAST_SHARE * (top - bottom), leastDepth * magnitude(...along(b, a, -1)));
  if (top <= least || bottom >= -least) return top + bottom >= 0 ? [shape, undefined] : [undefined, shape];
  return [1, -1].map((side) => {
    const points = outline.flatMap((point, i) => {
      const next = (i + 1) % outline.length;
      const edge = along(outline[next], point, -1);
      return [
        ...(side * heights[i] >= 0 ? [point] : []),
        ...(heights[i] * heights[next] < 0
          ? [along(point, edge, heights[i] / (heights[i] - heights[next]))]
          : []),
      ];
    });
    const { userData } = shape;
    return outline.length > 2
      ? Polygon.hull(points, { userData })
      : new Segment({ from: points[0], to: points[1], userData });
  });
}

/** The corners of a shape as placed. Each arc becomes chords that enclose the area of its sector. */
function outlineOf({ convex: { vertices, count, radius } }: Shape): Vec2[] {
  const points: Vec2[] = [];
  const angleOf = (at: number): number => atan2(vertices[at + Vertex.NormalY], vertices[at + Vertex.NormalX]);
  for (
    let at = 0, before = (count - 1) * Vertex.Size;
    at < count * Vertex.Size;
    before = at, at += Vertex.Size
  ) {
    const corner: Vec2 = [vertices[at + Vertex.X], vertices[at + Vertex.Y]];
    const start = angleOf(before);
    const sweep = (angleOf(at) - start + 2 * Math.PI) % (2 * Math.PI) || 2 * Math.PI;
    const chords = radius > 0 ? 1 + Math.ceil((sweep * ROUND_EDGES) / (2 * Math.PI)) : 0;
    const width = sweep / chords;
    // The arc's ends stay, and the corners between them go out by this factor, the root of a quadratic.
    const fan = sweep / sin(width);
    const bulge = fan / (1 + Math.sqrt(1 + (chords - 2) * fan));
    points.push(along(corner, [cos(start), sin(start)], radius));
    for (let i = 1; i <= chords; i++)
      points.push(
        along(corner, [cos(start + i * width), sin(start + i * width)], i < chords ? radius * bulge : radius),
      );
  }
  return points;
}
