import {
  checkInteger,
  checkNonNegative,
  checkOptions,
  checkPoints,
  checkSize,
  describe,
} from '../math/checks.js';
import { MAX_VERTICES } from '../math/limits.js';
import { cos, sin } from '../math/trigonometry.js';
import type { Vec2, Vec2Like } from '../math/vector.js';
import { convexHull, findConcaveCorner, tidyOutline } from './outline.js';
import { BaseShape, type Placement, shapeKeys } from './shape.js';

/** What `new Polygon` takes. */
export interface PolygonOptions extends Placement {
  /** A convex outline in the shape's own frame, in either winding. Repeated and collinear points are dropped. */
  vertices: readonly Vec2Like[];
  /** Grows the outline by this much all round, which rounds its corners. Default: 0. */
  radius?: number;
}

const KEYS = /* @__PURE__ */ shapeKeys('polygon');

/** A convex polygon. Its vertices are not re-centred. For a concave outline, see `decomposePolygon`. */
export class Polygon extends BaseShape<'polygon'> {
  constructor(options: PolygonOptions) {
    const { radius = 0 } = checkOptions(options, 'Polygon options', KEYS);
    super('polygon', checkConvex(options.vertices), checkNonNegative(radius, 'radius') + 0, options);
  }

  /** The smallest convex polygon that holds all of `points`. */
  static hull(points: readonly Vec2Like[], placement: Omit<PolygonOptions, 'vertices'> = {}): Polygon {
    checkOptions(placement, 'placement', KEYS.slice(1));
    const vertices = checkArea(convexHull(checkPoints(points, 'points', 3)), 'points');
    return new Polygon({ ...placement, vertices });
  }

  /** The corners in the shape's own frame, counter-clockwise. */
  get vertices(): Vec2[] {
    return this.core.map(([x, y]) => [x, y]);
  }
  set vertices(value: readonly Vec2Like[]) {
    this.reshape(checkConvex(value));
  }

  /** How far the outline is grown, with round corners, before scaling. */
  get radius(): number {
    return this.coreRadius;
  }
  set radius(value: number) {
    this.reshape(this.core, checkNonNegative(value, 'radius') + 0);
  }

  /** The corners as placed, counter-clockwise. `radius` does not move them. */
  getVertices(): Vec2[] {
    return this.placedCorners();
  }
}

/** The corners of a regular polygon, `radius` from the origin, counter-clockwise from the +x axis. */
export function regularPolygonVertices(sides: number, radius: number): Vec2[] {
  checkInteger(sides, 'sides', 3, MAX_VERTICES);
  checkSize(radius, 'radius');
  return Array.from({ length: sides }, (_, i) => {
    const angle = (i / sides) * 2 * Math.PI;
    return [radius * cos(angle), radius * sin(angle)];
  });
}

/** Tidies a closed outline in place, and throws if nothing is left of it. */
export function checkArea(points: Vec2[], name: string): Vec2[] {
  if (tidyOutline(points).length > 2) return points;
  throw new RangeError(
    `${name} must enclose an area, but all lie on one line, through ${describe(points[0])}`,
  );
}

function checkConvex(vertices: unknown): Vec2[] {
  const points = checkArea(checkPoints(vertices, 'vertices', 3), 'vertices');
  const corner = findConcaveCorner(points);
  if (corner) {
    throw new RangeError(
      `vertices must be convex, but are concave or cross at ${describe(corner)}. Use decomposePolygon or Polygon.hull`,
    );
  }
  checkInteger(points.length, 'vertices.length', 3, MAX_VERTICES);
  return points;
}
