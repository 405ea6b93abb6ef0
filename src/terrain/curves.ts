// Curves as chords, by arithmetic that every engine rounds alike.
import { vec2 } from 'gl-matrix';
import { HALF_PI } from '../math/rotation.js';
import { atan2, cos, sin } from '../math/trigonometry.js';
import { magnitude, type Vec2 } from '../math/vector.js';

/** A curve from `at(0)` to `at(1)`. */
export interface Curve {
  at(share: number): Vec2;
  /** The greatest size of the second derivative of `at`. Each of n chords strays by at most `bend / 8n²`. */
  readonly bend: number;
}

/** How many chords follow a curve with this `bend` to within `tolerance`. */
export function countChords(bend: number, tolerance: number): number {
  return Math.max(1, Math.ceil(Math.sqrt(bend / (8 * tolerance))));
}

/** The Bézier curve with these control points, ends included. With two, it is a line. */
export function bezier(points: Vec2[]): Curve {
  const degree = points.length - 1;
  const edges = points.slice(1).map((point, i) => vec2.subtract([0, 0], point, points[i]));
  const squares = edges.slice(1).map((edge, i) => vec2.squaredDistance(edge, edges[i]));
  return {
    bend: degree * (degree - 1) * Math.sqrt(Math.max(0, ...squares)),
    at(share) {
      let row = points;
      while (row.length > 1) {
        const last = row;
        row = last.slice(1).map((point, i) => vec2.lerp([0, 0], last[i], point, share) as Vec2);
      }
      return row[0];
    },
  };
}

/**
 * SVG's elliptical arc. `tilt` is in degrees. Radii that are too small to span the ends are scaled up, and an arc with
 * no radius is a line, as the implementation notes of SVG say.
 */
export function ellipticalArc(
  from: Vec2,
  to: Vec2,
  [radiusX, radiusY, tilt, isLarge, isPositive]: readonly number[],
): Curve {
  const [c, s] = [cos((tilt / 90) * HALF_PI), sin((tilt / 90) * HALF_PI)];
  const chord = vec2.subtract([0, 0], to, from);
  // Half the chord, in the frame in which the ellipse is a unit circle.
  const [givenU, givenV] = vec2.divide(chord, vec2.transformMat2(chord, chord, [c, -s, s, c]), [
    2 * radiusX,
    2 * radiusY,
  ]);
  const span = magnitude(givenU, givenV);
  if (!(span > 0 && span < Infinity)) return bezier([from, to]);
  const growth = Math.max(1, span);
  const [a, b] = [radiusX * growth, radiusY * growth];
  const [u, v, half] = [givenU / growth, givenV / growth, span / growth];

  const depth = (isLarge ? -1 : 1) * Math.sqrt(1 - half * half);
  const way = isPositive ? 1 : -1;
  const sweep = way * 2 * atan2(half, depth);
  // From the centre to the start.
  const [startU, startV] = [(way * depth * v) / half - u, (-way * depth * u) / half - v];
  return {
    bend: Math.max(a, b) * sweep * sweep,
    at(share) {
      const [along, across] = [cos(share * sweep) - 1, sin(share * sweep)];
      const point = vec2.transformMat2([0, 0], [startU, startV], [along, across, -across, along]);
      return vec2.transformMat2d(point, vec2.multiply(point, point, [a, b]), [c, s, -s, c, ...from]) as Vec2;
    },
  };
}
