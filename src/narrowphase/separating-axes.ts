import { ROUNDING } from '../math/limits.js';
import { type Convex, roundingError, Vertex } from '../shapes/convex.js';
import type { Shape } from '../shapes/shape.js';
import { collide } from './collide.js';
import { findSupport } from './faces.js';
import type { Manifold } from './manifold.js';

/**
 * The record of one axis in `Shape.axes`. It names vertices, not numbers, so it holds through any move,
 * rotation or stretch: placing the shape transforms the axis and its two extremes with it.
 */
const enum Axis {
  /** The edge whose normal is the axis. The shape reaches furthest along the axis there. */
  Edge,
  /** The vertex that reaches furthest the other way. */
  Opposite,
  Size,
}

/** Two unit axes are parallel if the sine of the angle between them is no more than this. */
const PARALLEL = ROUNDING;

/** Whether two convex shapes overlap by more than rounding error. `manifold` is scratch. */
export function convexesOverlap(a: Convex, b: Convex, manifold: Manifold): boolean {
  manifold.margin = 0;
  collide(a, b, manifold);
  return manifold.count > 0 && manifold.separation < -roundingError(a) - roundingError(b);
}

/** The same for shapes, which is quicker: bounds first, and then each distinct axis of two polygons once. */
export function shapesOverlap(shapeA: Shape, shapeB: Shape, manifold: Manifold): boolean {
  const a = shapeA.convex;
  const b = shapeB.convex;
  if (a.maxX <= b.minX || b.maxX <= a.minX || a.maxY <= b.minY || b.maxY <= a.minY) return false;
  if (a.radius + b.radius > 0) return convexesOverlap(a, b, manifold);
  const depth = Math.min(a.maxX - b.minX, b.maxX - a.minX, a.maxY - b.minY, b.maxY - a.minY);
  if (depth <= roundingError(a) + roundingError(b)) return false;
  const axesA = (shapeA.axes ??= findAxes(a));
  const axesB = (shapeB.axes ??= findAxes(b));
  return !separates(a, axesA, b, null) && !separates(b, axesB, a, axesA);
}

/** One axis for each edge, with parallel edges counted once. */
function findAxes(convex: Convex): number[] {
  const axes: number[] = [];
  for (let edge = 0; edge < convex.count * Vertex.Size; edge += Vertex.Size) {
    if (!hasAxis(convex, axes, convex, edge)) axes.push(edge, findSupport(convex, edge, convex, edge));
  }
  return axes;
}

/** Whether any of the `axes` of `owner` is parallel to the normal of an `edge` of `other`. */
function hasAxis({ vertices }: Convex, axes: number[], other: Convex, edge: number): boolean {
  const x = other.vertices[edge + Vertex.NormalX];
  const y = other.vertices[edge + Vertex.NormalY];
  for (let i = 0; i < axes.length; i += Axis.Size) {
    const at = axes[i + Axis.Edge];
    if (Math.abs(vertices[at + Vertex.NormalX] * y - vertices[at + Vertex.NormalY] * x) <= PARALLEL)
      return true;
  }
  return false;
}

/** Whether one of the `axes` of `owner` separates it from `other`, whose own axes may be `tested` already. */
function separates(owner: Convex, axes: number[], other: Convex, tested: number[] | null): boolean {
  const { vertices } = owner;
  const others = other.vertices;
  const end = other.count * Vertex.Size;
  const rounding = roundingError(owner) + roundingError(other);
  for (let i = 0; i < axes.length; i += Axis.Size) {
    const edge = axes[i + Axis.Edge];
    const axisX = vertices[edge + Vertex.NormalX];
    const axisY = vertices[edge + Vertex.NormalY];
    // The bounds have covered the x and y axes.
    if (Math.abs(axisX * axisY) <= PARALLEL || (tested && hasAxis(other, tested, owner, edge))) continue;
    const opposite = axes[i + Axis.Opposite];
    const top = vertices[edge + Vertex.X] * axisX + vertices[edge + Vertex.Y] * axisY - rounding;
    const bottom = vertices[opposite + Vertex.X] * axisX + vertices[opposite + Vertex.Y] * axisY + rounding;
    let belowTop = 0;
    let aboveBottom = 0;
    for (let at = 0; at < end && (belowTop & aboveBottom) === 0; at += Vertex.Size) {
      const height = others[at + Vertex.X] * axisX + others[at + Vertex.Y] * axisY;
      belowTop |= +(height < top);
      aboveBottom |= +(height > bottom);
    }
    if ((belowTop & aboveBottom) === 0) return true;
  }
  return false;
}
