import { NO_DOUBLES } from '../../math/buffers.js';
import { type Convex, roundingError, Vertex } from '../../shapes/convex.js';
import { resized } from './slots.js';

/** A shape in its body's frame, as the kernel reads it. */
export const enum ShapeField {
  /** The number of vertices, as a 32-bit integer in the first half of this double. */
  Count,
  Radius,
  MinX,
  MinY,
  MaxX,
  MaxY,
  Rounding,
  InnerRadius,
  /** `Vertex` records, to the end. */
  Vertices,
}

/** A double from this up to twice this has its integer part, less this, in its low bits. */
const INTEGER_BASE = 4_503_599_627_370_496;

/** The records of the shapes in use in one world, each named by its offset in `data`. */
export class ShapeRecords {
  data = NO_DOUBLES;
  private end = 0;
  /** The offsets of the records that have been released, by their number of vertices. */
  private readonly free: number[][] = [];

  /** Makes room for this many more records, with this many vertices in all. */
  reserve(records: number, vertices: number): void {
    const end = this.end + records * ShapeField.Vertices + vertices * Vertex.Size;
    if (end > this.data.length) this.data = resized(this.data, Math.max(end, this.end + (this.end >> 1)));
  }

  /** Makes a record, and returns its offset. */
  add(convex: Convex, innerRadius: number): number {
    const { count, vertices } = convex;
    let at = this.free[count]?.pop();
    if (at === undefined) {
      this.reserve(1, count);
      at = this.end;
      this.end += ShapeField.Vertices + count * Vertex.Size;
    }
    const { data } = this;
    data[at + ShapeField.Count] = INTEGER_BASE + count;
    data[at + ShapeField.Radius] = convex.radius;
    data[at + ShapeField.MinX] = convex.minX;
    data[at + ShapeField.MinY] = convex.minY;
    data[at + ShapeField.MaxX] = convex.maxX;
    data[at + ShapeField.MaxY] = convex.maxY;
    data[at + ShapeField.Rounding] = roundingError(convex);
    data[at + ShapeField.InnerRadius] = innerRadius;
    for (let i = 0; i < count * Vertex.Size; i++) data[at + ShapeField.Vertices + i] = vertices[i];
    return at;
  }

  /** Copies a record into `convex`. */
  read(at: number, convex: Convex): void {
    const { data } = this;
    const { vertices } = convex;
    const count = (convex.count = (data[at + ShapeField.Count] - INTEGER_BASE) | 0);
    convex.radius = data[at + ShapeField.Radius];
    convex.minX = data[at + ShapeField.MinX];
    convex.minY = data[at + ShapeField.MinY];
    convex.maxX = data[at + ShapeField.MaxX];
    convex.maxY = data[at + ShapeField.MaxY];
    for (let i = 0; i < count * Vertex.Size; i++) vertices[i] = data[at + ShapeField.Vertices + i];
  }

  release(at: number): void {
    (this.free[this.data[at + ShapeField.Count] - INTEGER_BASE] ??= []).push(at);
  }
}
