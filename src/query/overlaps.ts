import { magnitude, type Vec2 } from '../math/vector.js';
import { ConvexRay } from '../narrowphase/convex-ray.js';
import { collide } from '../narrowphase/collide.js';
import { Manifold, ManifoldPoint } from '../narrowphase/manifold.js';
import { shapesOverlap } from '../narrowphase/separating-axes.js';
import { type Convex, roundingError, Vertex } from '../shapes/convex.js';
import { checkShape, type Shape } from '../shapes/shape.js';
import { collect } from './candidates.js';
import { ShapeCandidates, type ShapeFilter, type Targets } from './targets.js';

/** How two shapes overlap. */
export interface CollisionInfo {
  /** A unit vector out of the second shape. Moving the first by `normal * depth` frees it. */
  normal: Vec2;
  depth: number;
  /** One or two contact points, midway between the two surfaces. */
  points: Vec2[];
}

/** The nearest points of two shapes. Where they touch or overlap, both are one point that the shapes share. */
export interface ClosestPoints {
  distance: number;
  pointA: Vec2;
  pointB: Vec2;
}

const manifold = /* @__PURE__ */ new Manifold();
const ray = /* @__PURE__ */ new ConvexRay();

/** Whether two shapes overlap. Touching, to within rounding error, is not overlapping. */
export function overlaps(a: Shape, b: Shape): boolean {
  return shapesOverlap(checkShape(a, 'a'), checkShape(b, 'b'), manifold);
}

/** The targets that `shape` overlaps, other than itself. */
export function findOverlaps(shape: Shape, targets: Targets, filter?: ShapeFilter): Shape[] {
  const candidates = new ShapeCandidates(targets, filter, [checkShape(shape, 'shape')]);
  return collect(candidates, shape.convex, (_, other) => shapesOverlap(shape, other, manifold));
}

/** The shortest move that frees `a` from `b`, or null if they do not overlap. */
export function getCollisionInfo(a: Shape, b: Shape): CollisionInfo | null {
  if (!overlaps(a, b)) return null;
  collide(b.convex, a.convex, manifold);
  const points: Vec2[] = [];
  for (let at = 0; at < manifold.count * ManifoldPoint.Size; at += ManifoldPoint.Size) {
    if (at === deepest() || manifold.points[at + ManifoldPoint.Separation] < 0) points.push(pointAt(at, 0));
  }
  return { normal: [manifold.normalX + 0, manifold.normalY + 0], depth: -manifold.separation, points };
}

/** The distance between two shapes, and the point of each that is nearest to the other. */
export function closestPoints(a: Shape, b: Shape): ClosestPoints {
  const first = checkShape(a, 'a').convex;
  const second = checkShape(b, 'b').convex;
  manifold.margin = Infinity;
  collide(first, second, manifold);
  const { separation } = manifold;
  if (separation > roundingError(first) + roundingError(second)) {
    return {
      distance: separation,
      pointA: pointAt(deepest(), -separation / 2),
      pointB: pointAt(deepest(), separation / 2),
    };
  }
  // While the cores are apart, the way from one to the other lies in both shapes where it leaves the first.
  const point =
    separation + first.radius + second.radius >= -roundingError(first) - roundingError(second)
      ? pointAt(deepest(), Math.min(-separation / 2, second.radius + separation / 2))
      : findSharedPoint(first, second);
  return { distance: 0, pointA: point, pointB: [...point] };
}

/** The offset of the manifold's point with the least separation. */
function deepest(): number {
  const { points, count } = manifold;
  const isSecond =
    count > 1 && points[ManifoldPoint.Size + ManifoldPoint.Separation] < points[ManifoldPoint.Separation];
  return isSecond ? ManifoldPoint.Size : 0;
}

/** A point of the manifold, moved along the normal by `offset`. */
function pointAt(at: number, offset: number): Vec2 {
  const { points, normalX, normalY } = manifold;
  return [
    points[at + ManifoldPoint.X] + normalX * offset + 0,
    points[at + ManifoldPoint.Y] + normalY * offset + 0,
  ];
}

/** Where cores overlap, the outline of the first meets the second shape, or else the first holds all of it. */
function findSharedPoint({ vertices, count }: Convex, second: Convex): Vec2 {
  for (let at = 0, end = count * Vertex.Size; at < end; at += Vertex.Size) {
    ray.originX = vertices[at + Vertex.X];
    ray.originY = vertices[at + Vertex.Y];
    ray.directionX = count > 1 ? -vertices[at + Vertex.NormalY] : 1;
    ray.directionY = vertices[at + Vertex.NormalX];
    const next = (at + Vertex.Size) % end;
    const length = magnitude(
      vertices[next + Vertex.X] - ray.originX,
      vertices[next + Vertex.Y] - ray.originY,
    );
    if (ray.hits(second) && ray.distance <= length) return [ray.pointX, ray.pointY];
  }
  return [second.vertices[Vertex.X], second.vertices[Vertex.Y]];
}
