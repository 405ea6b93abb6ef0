import { ROUNDING } from '../math/limits.js';
import { Pose } from '../math/pose.js';
import type { Vec2 } from '../math/vector.js';

/** The record of one vertex in {@link Convex.vertices}. */
export const enum Vertex {
  X,
  Y,
  /** The outward unit normal of the edge from this vertex to the next. Zero for a lone vertex. */
  NormalX,
  NormalY,
  Size,
}

const unturned = /* @__PURE__ */ (() => Object.assign(new Pose(), { cos: 1, sin: 0 }))();

/**
 * What every shape is to the geometric routines: a convex core, counter-clockwise, grown by a radius.
 * A circle has one vertex, and a capsule or a segment has two, with an edge each way.
 */
export class Convex {
  /** How many records of `vertices` are in use. */
  count = 0;
  radius = NaN;
  /** The bounds, radius included. */
  minX = NaN;
  minY = NaN;
  maxX = NaN;
  maxY = NaN;
  /** Starts with a NaN so that the engine stores it as unboxed doubles from the first. */
  readonly vertices: number[] = [NaN];

  /** Becomes `source`, moved by (x, y). */
  shift(source: Convex, x: number, y: number): void {
    unturned.x = x;
    unturned.y = y;
    this.place(source, unturned);
  }

  /** Becomes `source`, rotated and moved by `pose`. */
  place(source: Convex, pose: Pose): void {
    const { x, y, cos, sin } = pose;
    const { count, radius, vertices: from } = source;
    const to = this.vertices;
    let minX = Infinity;
    let minY = Infinity;
    let maxX = -Infinity;
    let maxY = -Infinity;
    for (let at = 0; at < count * Vertex.Size; at += Vertex.Size) {
      const placedX = cos * from[at + Vertex.X] - sin * from[at + Vertex.Y] + x;
      const placedY = sin * from[at + Vertex.X] + cos * from[at + Vertex.Y] + y;
      to[at + Vertex.X] = placedX;
      to[at + Vertex.Y] = placedY;
      to[at + Vertex.NormalX] = cos * from[at + Vertex.NormalX] - sin * from[at + Vertex.NormalY];
      to[at + Vertex.NormalY] = sin * from[at + Vertex.NormalX] + cos * from[at + Vertex.NormalY];
      minX = placedX < minX ? placedX : minX;
      minY = placedY < minY ? placedY : minY;
      maxX = placedX > maxX ? placedX : maxX;
      maxY = placedY > maxY ? placedY : maxY;
    }
    this.count = count;
    this.radius = radius;
    this.minX = minX - radius;
    this.minY = minY - radius;
    this.maxX = maxX + radius;
    this.maxY = maxY + radius;
  }
}

/** How far rounding may have moved the outline of `convex`. Overlap no deeper than this is touching. */
export function roundingError(convex: Convex): number {
  const x = convex.maxX > -convex.minX ? convex.maxX : -convex.minX;
  const y = convex.maxY > -convex.minY ? convex.maxY : -convex.minY;
  return ROUNDING * (x > y ? x : y);
}

/** The level of a shape's lowest point along the unit vector (x, y). */
export function heightOver({ vertices, count, radius }: Convex, x: number, y: number): number {
  let lowest = Infinity;
  for (let at = 0; at < count * Vertex.Size; at += Vertex.Size) {
    lowest = Math.min(lowest, vertices[at + Vertex.X] * x + vertices[at + Vertex.Y] * y);
  }
  return lowest - radius;
}

/** The outward normal of the edge that starts at the vertex whose record is at `at`. */
export function normalAt({ vertices }: Convex, at: number): Vec2 {
  return [vertices[at + Vertex.NormalX] + 0, vertices[at + Vertex.NormalY] + 0];
}

/** A single point. */
export function convexPoint(x: number, y: number): Convex {
  const point = new Convex();
  point.count = 1;
  point.radius = 0;
  point.minX = point.maxX = x;
  point.minY = point.maxY = y;
  point.vertices.splice(0, 1, x, y, 0, 0);
  return point;
}
