import { MAX_VERTICES } from '../math/limits.js';
import type { int } from '../math/portable.js';
import { type Convex, roundingError, Vertex } from '../shapes/convex.js';
import { findIncidentEdge } from './faces.js';
import { type Face, type Manifold, ManifoldPoint } from './manifold.js';

/** Two edges lie flat on each other if their normals are within about 11 degrees of opposite. */
const FLAT_COSINE = -0.98;

/**
 * Fills `manifold` by clipping the incident edge of `other` to the sides of `face`, which belongs to `owner`.
 * `flipped` says that `owner` is B. With `flatOnly` it declines, and returns false, unless the two edges lie
 * flat on each other. It leaves `manifold.separation` as it is unless the nearest features are two corners.
 */
export function clipFace(
  owner: Convex,
  other: Convex,
  face: Face,
  flipped: boolean,
  flatOnly: boolean,
  manifold: Manifold,
): boolean {
  // The face runs from `start` to `end`. The incident edge runs the other way, from `high` to `low`.
  const vertices = owner.vertices;
  const others = other.vertices;
  const start = face.edge;
  const end = start + Vertex.Size === owner.count * Vertex.Size ? 0 : start + Vertex.Size;
  const high = findIncidentEdge(owner, other, face);
  const low = high + Vertex.Size === other.count * Vertex.Size ? 0 : high + Vertex.Size;

  // Work in the frame of the face: how far along it from its start, and how high above it.
  const x = vertices[start + Vertex.X];
  const y = vertices[start + Vertex.Y];
  let normalX = vertices[start + Vertex.NormalX];
  let normalY = vertices[start + Vertex.NormalY];
  const length = (vertices[end + Vertex.Y] - y) * normalX - (vertices[end + Vertex.X] - x) * normalY;
  const lowX = others[low + Vertex.X] - x;
  const lowY = others[low + Vertex.Y] - y;
  const highX = others[high + Vertex.X] - x;
  const highY = others[high + Vertex.Y] - y;
  const lowAlong = lowY * normalX - lowX * normalY;
  const highAlong = highY * normalX - highX * normalY;
  const lowHeight = lowX * normalX + lowY * normalY;
  const highHeight = highX * normalX + highY * normalY;
  const span = highAlong - lowAlong;
  const rise = highHeight - lowHeight;
  const isFlat =
    highAlong > 0 &&
    lowAlong < length &&
    others[high + Vertex.NormalX] * normalX + others[high + Vertex.NormalY] * normalY < FLAT_COSINE;
  if (flatOnly && !isFlat) return false;

  // The part of the incident edge that lies over the face. Where none does, both ends become the nearest one.
  const rounding = roundingError(owner) + roundingError(other);
  const canClip = span > rounding;
  const lowShare = lowAlong < 0 && canClip ? Math.min(1, -lowAlong / span) : 0;
  const highShare = highAlong > length && canClip ? Math.min(1, (highAlong - length) / span) : 0;
  const radii = owner.radius + other.radius;
  const points = manifold.points;
  // Points are ordered along A's edge and named for a vertex of each shape, whichever owns the face.
  const lowAt = flipped ? ManifoldPoint.Size : 0;
  const highAt = ManifoldPoint.Size - lowAt;
  for (let side = 0; side < 2; side++) {
    const at = side === 0 ? lowAt : highAt;
    const along = side === 0 ? lowAlong + lowShare * span : highAlong - highShare * span;
    const separation = (side === 0 ? lowHeight + lowShare * rise : highHeight - highShare * rise) - radii;
    const middle = owner.radius + separation / 2;
    points[at + ManifoldPoint.X] = x + normalX * middle - normalY * along;
    points[at + ManifoldPoint.Y] = y + normalY * middle + normalX * along;
    points[at + ManifoldPoint.Separation] = separation;
  }
  points[lowAt + ManifoldPoint.Id] = flipped ? featureId(low, start) : featureId(start, low);
  points[highAt + ManifoldPoint.Id] = flipped ? featureId(high, end) : featureId(end, high);
  manifold.count = 2;

  // If the lowest vertex is off to one side, the face's corner on that side may be nearer than the face.
  // Cores that overlap have it there only by rounding.
  const lowestAlong = face.support === low ? lowAlong : highAlong;
  const slack = face.separation < 0 ? rounding - face.separation : rounding;
  if (!flatOnly && (lowestAlong < -slack || lowestAlong > length + slack)) {
    const corner = lowestAlong < 0 ? start : end;
    const cornerX = vertices[corner + Vertex.X];
    const cornerY = vertices[corner + Vertex.Y];
    const edgeX = others[high + Vertex.NormalY];
    const edgeY = -others[high + Vertex.NormalX];
    const beforeLow = (others[low + Vertex.X] - cornerX) * edgeX + (others[low + Vertex.Y] - cornerY) * edgeY;
    const pastHigh =
      (cornerX - others[high + Vertex.X]) * edgeX + (cornerY - others[high + Vertex.Y]) * edgeY;
    const nearest = beforeLow >= 0 ? low : high;
    const dx = others[nearest + Vertex.X] - cornerX;
    const dy = others[nearest + Vertex.Y] - cornerY;
    const distance = Math.sqrt(dx * dx + dy * dy);
    if ((beforeLow >= 0 || pastHigh >= 0) && distance > rounding) {
      normalX = dx / distance;
      normalY = dy / distance;
      // Edges that lie flat keep their far point, or one capsule would rock on another.
      const at = !isFlat ? 0 : corner === start ? lowAt : highAt;
      const middle = owner.radius + (distance - radii) / 2;
      points[at + ManifoldPoint.X] = cornerX + normalX * middle;
      points[at + ManifoldPoint.Y] = cornerY + normalY * middle;
      points[at + ManifoldPoint.Separation] = manifold.separation = distance - radii;
      points[at + ManifoldPoint.Id] = flipped ? featureId(nearest, corner) : featureId(corner, nearest);
      if (!isFlat) manifold.count = 1;
    }
  }
  manifold.normalX = flipped ? -normalX : normalX;
  manifold.normalY = flipped ? -normalY : normalY;
  return true;
}

function featureId(vertexA: int, vertexB: int): int {
  return (vertexA * MAX_VERTICES + vertexB) / Vertex.Size;
}
