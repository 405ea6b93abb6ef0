import { checkInteger, checkPositive } from '../math/checks.js';
import { MAX_VERTICES } from '../math/limits.js';
import type { Vec2 } from '../math/vector.js';
import { Capsule } from './capsule.js';
import { Circle } from './circle.js';
import { Polygon } from './polygon.js';
import { Rectangle } from './rectangle.js';
import { scaleShape } from './scale.js';
import { Segment } from './segment.js';
import type { Placement, Shape } from './shape.js';

/** The layout of an encoded shape. Snapshots store it, so kinds may be added but never changed. */
const enum ShapeRecord {
  Kind,
  X,
  Y,
  Rotation,
  ScaleX,
  ScaleY,
  /** The rest of the record, which depends on the kind. */
  Sizes,
}

/** The kinds of shape, each with the sizes that end its record. */
const enum ShapeKind {
  /** Radius. */
  Circle,
  /** Width, height. */
  Rectangle,
  /** The x and y of each vertex, counter-clockwise. */
  Polygon,
  /** Length, radius. */
  Capsule,
  /** The x and y of `from`, then of `to`. */
  Segment,
  /** Width, height, radius. */
  RoundedRectangle,
  /** The x and y of each vertex, and then the radius. */
  RoundedPolygon,
  /** A shape on a scaled body. This kind is followed by the body's scale, and then by the whole record of the unscaled shape. */
  Scaled,
}

/** Where the unscaled shape begins in a `Scaled` record. */
const UNSCALED = 3;

/** A shape as plain numbers, without its `userData`. Equal shapes give equal records. */
export function encodeShape(shape: Shape): number[] {
  const { x, y, angle } = shape.pose;
  const [scaleX, scaleY] = shape.scaling;
  const radius = shape.coreRadius;
  if (shape instanceof Circle) return [ShapeKind.Circle, x, y, angle, scaleX, scaleY, radius];
  if (shape instanceof Capsule) return [ShapeKind.Capsule, x, y, angle, scaleX, scaleY, shape.length, radius];
  const isRounded = radius > 0;
  const record = [isRounded ? ShapeKind.RoundedPolygon : ShapeKind.Polygon, x, y, angle, scaleX, scaleY];
  if (shape instanceof Rectangle) {
    record[ShapeRecord.Kind] = isRounded ? ShapeKind.RoundedRectangle : ShapeKind.Rectangle;
    record.push(shape.width, shape.height);
  } else {
    if (shape instanceof Segment) record[ShapeRecord.Kind] = ShapeKind.Segment;
    for (const corner of shape.core) record.push(corner[0], corner[1]);
  }
  if (isRounded) record.push(radius);
  return record;
}

/** The record of the same shape on a body of this scale, in the place of any that it had. */
export function rescaleRecord(record: readonly number[], [x, y]: Readonly<Vec2>): readonly number[] {
  const unscaled = record[ShapeRecord.Kind] === ShapeKind.Scaled ? record.slice(UNSCALED) : record;
  return x === 1 && y === 1 ? unscaled : [ShapeKind.Scaled, x, y, ...unscaled];
}

/** The shape that `record` encodes, bit for bit. Throws if it encodes none. */
export function decodeShape(record: ArrayLike<number>): Shape {
  return record[ShapeRecord.Kind] === ShapeKind.Scaled
    ? scaleShape(decodeUnscaled(Array.from(record).slice(UNSCALED)), record[1], record[2])
    : decodeUnscaled(record);
}

function decodeUnscaled(record: ArrayLike<number>): Shape {
  const kind: ShapeKind = checkInteger(
    record[ShapeRecord.Kind],
    'shape kind',
    ShapeKind.Circle,
    ShapeKind.RoundedPolygon,
  );
  const fixedCount = [1, 2, 0, 2, 4, 2, 0][kind];
  const isRounded = kind >= ShapeKind.RoundedRectangle;
  const end = record.length - +isRounded;
  const radius = isRounded ? checkPositive(record[end], 'radius') : 0;
  const count = end - ShapeRecord.Sizes;
  checkInteger(count, 'the count of shape sizes', fixedCount, fixedCount || 2 * MAX_VERTICES);
  const placement: Placement = {
    position: [record[ShapeRecord.X], record[ShapeRecord.Y]],
    rotation: record[ShapeRecord.Rotation],
    scale: [record[ShapeRecord.ScaleX], record[ShapeRecord.ScaleY]],
  };
  const first = record[ShapeRecord.Sizes];
  if (kind === ShapeKind.Circle) return new Circle({ radius: first, ...placement });
  const second = record[ShapeRecord.Sizes + 1];
  if (kind === ShapeKind.Rectangle || kind === ShapeKind.RoundedRectangle)
    return new Rectangle({ width: first, height: second, radius, ...placement });
  if (kind === ShapeKind.Capsule) return new Capsule({ length: first, radius: second, ...placement });
  const vertices: Vec2[] = [];
  for (let at: number = ShapeRecord.Sizes; at < end; at += 2)
    vertices.push([record[at], at + 1 < end ? record[at + 1] : NaN]);
  if (kind === ShapeKind.Segment) return new Segment({ from: vertices[0], to: vertices[1], ...placement });
  return new Polygon({ vertices, radius, ...placement });
}
