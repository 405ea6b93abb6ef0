import { Pose } from '../../math/pose.js';
import { magnitude, type MassData } from '../../math/vector.js';
import { Convex, Vertex } from '../../shapes/convex.js';
import { encodeShape } from '../../shapes/encoding.js';
import type { Shape } from '../../shapes/shape.js';
import { ShapeRecords } from './shape-records.js';
import { NONE } from './slots.js';

/** A shape as its body holds it, and what follows from it. It never changes, so equal colliders share one. */
export class Geometry {
  /** In the body's frame. */
  readonly convex = new Convex();
  /** At a density of one for each square unit. */
  readonly massData: MassData;
  /** The radius of the largest circle about the centroid that fits inside. */
  readonly innerRadius: number = NaN;
  /** How many colliders have it. */
  users = 0;
  /** The offset of its record in the world's `ShapeRecords`, while it has users. */
  offset = NONE;

  constructor(
    shape: Shape,
    /** What `encodeShape` made of the shape. */
    readonly record: readonly number[],
    readonly key: number,
  ) {
    const { convex } = this;
    convex.place(shape.convex, Object.assign(new Pose(), { x: 0, y: 0, cos: 1, sin: 0 }));
    const { vertices, count, radius } = convex;
    this.massData = shape.computeMass(1);
    const [x, y] = this.massData.centroid;
    let inner = count > 2 ? Infinity : 0;
    for (let at = 0; count > 2 && at < count * Vertex.Size; at += Vertex.Size) {
      const distance =
        (vertices[at + Vertex.X] - x) * vertices[at + Vertex.NormalX] +
        (vertices[at + Vertex.Y] - y) * vertices[at + Vertex.NormalY];
      inner = Math.min(inner, distance);
    }
    this.innerRadius = Math.max(inner, 0) + radius;
  }

  /** Whether `record` is its own. */
  encodes(record: ArrayLike<number>): boolean {
    return this.record.length === record.length && this.record.every((value, i) => value === record[i]);
  }

  /** The distance from a point to the farthest vertex. */
  reachFrom(x: number, y: number): number {
    const { vertices, count } = this.convex;
    let reach = 0;
    for (let at = 0; at < count * Vertex.Size; at += Vertex.Size) {
      reach = Math.max(reach, magnitude(vertices[at + Vertex.X] - x, vertices[at + Vertex.Y] - y));
    }
    return reach;
  }
}

// For reading a double's bits. Made in each call of `keyOf`, they take it from 70 ns to 540 ns.
const double = /* @__PURE__ */ new Float64Array(1);
const words = /* @__PURE__ */ new Int32Array(/* @__PURE__ */ (() => double.buffer)());

/** The geometries in use in one world. */
export class GeometryTable {
  readonly records = new ShapeRecords();
  /** By a hash of the record. Where two collide, the second is simply not shared. */
  private readonly shared = new Map<number, Geometry>();
  /** The last one found. Bodies are often made in runs of one shape. */
  private last: Geometry | undefined = undefined;

  /** The geometry of `shape`: one in use, or a new one. */
  find(shape: Shape): Geometry {
    const record = encodeShape(shape);
    return this.lookUp(record) ?? new Geometry(shape, record, keyOf(record));
  }

  /** The geometry in use that has this record, if any. */
  lookUp(record: ArrayLike<number>): Geometry | undefined {
    if (this.last?.users && this.last.encodes(record)) return this.last;
    const known = this.shared.get(keyOf(record));
    return known?.encodes(record) ? (this.last = known) : undefined;
  }

  /** Makes room to retain their geometries, so that doing so needs no memory. */
  reserve(colliders: readonly { readonly geometry: Geometry }[]): void {
    let records = 0;
    let vertices = 0;
    for (const { geometry } of colliders) {
      if (geometry.users > 0) continue;
      records++;
      vertices += geometry.convex.count;
    }
    this.records.reserve(records, vertices);
  }

  retain(geometry: Geometry): void {
    if (geometry.users++ > 0) return;
    geometry.offset = this.records.add(geometry.convex, geometry.innerRadius);
    if (!this.shared.has(geometry.key)) this.shared.set(geometry.key, geometry);
  }

  release(geometry: Geometry): void {
    if (--geometry.users > 0) return;
    this.records.release(geometry.offset);
    if (this.shared.get(geometry.key) === geometry) this.shared.delete(geometry.key);
  }
}

/** A hash of what `encodeShape` made of a shape. */
export function keyOf(record: ArrayLike<number>): number {
  let key = 0;
  for (let i = 0; i < record.length; i++) {
    double[0] = record[i];
    key = Math.imul(key ^ words[0] ^ (key >>> 15), 0x9e3779b1) + Math.imul(words[1], 0x85ebca6b);
    key = (key ^ (key >>> 16)) >> 2;
  }
  return key;
}
