// Curves as chords, by arithmetic that every engine rounds alike.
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
  const differences = points
    .slice(2)
    .map(([x, y], i) =>
      magnitude(x - 2 * points[i + 1][0] + points[i][0], y - 2 * points[i + 1][1] + points[i][1]),
    );
  return {
    bend: degree * (degree - 1) * Math.max(0, ...differences),
    at(share) {
      let row = points;
      while (row.length > 1) {
        const last = row;
        row = last
          .slice(1)
          .map(([x, y], i) => [last[i][0] + share * (x - last[i][0]), last[i][1] + share * (y - last[i][1])]);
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
  const [halfX, halfY] = [(to[0] - from[0]) / 2, (to[1] - from[1]) / 2];
  // Half the chord, in the frame in which the ellipse is a unit circle.
  const givenU = (c * halfX + s * halfY) / radiusX;
  const givenV = (c * halfY - s * halfX) / radiusY;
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
      const x = a * (along * startU - across * startV);
      const y = b * (along * startV + across * startU);
      return [from[0] + c * x - s * y, from[1] + s * x + c * y];
    },
  };
}
