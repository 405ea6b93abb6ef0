import { magnitude, type MassData, type Vec2 } from '../../math/vector.js';
import { Convex, Vertex } from '../../shapes/convex.js';
import { decodeShape, encodeShape, rescaleRecord } from '../../shapes/encoding.js';
import type { Shape } from '../../shapes/shape.js';
import { ShapeRecords } from './shape-records.js';
import { NONE } from './slots.js';

/** What {@link Geometry.peek} returns for a geometry that has no `Convex` of its own. */
const peeked = /* @__PURE__ */ new Convex();

/**
 * A shape as its body holds it, and what follows from it. It never changes, so equal colliders share one. A level may
 * have a million that differ, so it keeps its outline in the world's `ShapeRecords`, and makes objects only on demand.
 */
export class Geometry {
  readonly vertexCount: number;
  /** What the core is grown by. */
  readonly radius: number = NaN;
  /** The radius of the largest circle about the centroid that fits inside. */
  readonly innerRadius: number = NaN;
  /** How many colliders have it. */
  users = 0;
  /** The offset of its record in `records`, while it has users. */
  offset = NONE;
  private ownConvex: Convex | undefined = undefined;
  private ownMassData: MassData | undefined = undefined;

  constructor(
    /** The user's shape, which is let go when the first collider takes this. */
    private source: Shape | undefined,
    /** What `encodeShape` made of the shape. */
    readonly record: readonly number[],
    readonly key: number,
    private readonly records: ShapeRecords,
  ) {
    const { vertices, count, radius } = this.shape.convex;
    let inner = 0;
    if (count > 2) {
      const { centroid } = this.shape.computeMass(1);
      inner = Infinity;
      for (let at = 0; at < count * Vertex.Size; at += Vertex.Size) {
        const distance =
          (vertices[at + Vertex.X] - centroid[0]) * vertices[at + Vertex.NormalX] +
          (vertices[at + Vertex.Y] - centroid[1]) * vertices[at + Vertex.NormalY];
        inner = Math.min(inner, distance);
      }
    }
    this.vertexCount = count;
    this.radius = radius;
    this.innerRadius = Math.max(inner, 0) + radius;
  }

  /** In the body's frame. */
  get convex(): Convex {
    return (this.ownConvex ??= this.read(new Convex()));
  }

  /** At a density of one for each square unit. */
  get massData(): MassData {
    return (this.ownMassData ??= this.shape.computeMass(1));
  }

  /** Like `convex`, but the next call on any geometry may reuse the object. */
  peek(): Convex {
    return this.users > 1 ? this.convex : (this.ownConvex ?? this.read(peeked));
  }

  /** Gives it a record in `records`, for its first user. */
  store(): void {
    this.offset = this.records.add(this.peek(), this.innerRadius);
    this.source = undefined;
  }

  /** Whether `record` is its own. */
  encodes(record: ArrayLike<number>): boolean {
    return this.record.length === record.length && this.record.every((value, i) => value === record[i]);
  }

  /** The distance from a point to the farthest vertex. */
  reachFrom(x: number, y: number): number {
    const { vertices, count } = this.peek();
    let reach = 0;
    for (let at = 0; at < count * Vertex.Size; at += Vertex.Size) {
      reach = Math.max(reach, magnitude(vertices[at + Vertex.X] - x, vertices[at + Vertex.Y] - y));
    }
    return reach;
  }

  private get shape(): Shape {
    return this.source ?? decodeShape(this.record);
  }

  private read(out: Convex): Convex {
    if (this.users > 0) this.records.read(this.offset, out);
    else out.shift(this.shape.convex, 0, 0);
    return out;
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

  /** The geometry of `shape`, on a body of this scale: one in use, or a new one. */
  find(shape: Shape, scale?: Readonly<Vec2>): Geometry {
    const record = encodeShape(shape);
    const scaled = scale ? rescaleRecord(record, scale) : record;
    if (scaled !== record) return this.decode(scaled);
    // The copy has no spare capacity.
    return this.lookUp(record) ?? new Geometry(shape, record.slice(), keyOf(record), this.records);
  }

  /** The same for a record. Throws if it encodes no shape. */
  decode(record: ArrayLike<number>): Geometry {
    return (
      this.lookUp(record) ??
      new Geometry(decodeShape(record), Array.from(record), keyOf(record), this.records)
    );
  }

  /** The geometry in use that has this record, if any. */
  private lookUp(record: ArrayLike<number>): Geometry | undefined {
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
      vertices += geometry.vertexCount;
    }
    this.records.reserve(records, vertices);
  }

  retain(geometry: Geometry): void {
    if (geometry.users === 0) {
      geometry.store();
      if (!this.shared.has(geometry.key)) this.shared.set(geometry.key, geometry);
    }
    geometry.users++;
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
