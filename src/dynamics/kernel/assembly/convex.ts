// Takes the place of src/shapes/convex.ts in the files that the kernel shares.

import { ROUNDING } from '../../../math/limits';
import { ShapeField } from '../../state/shape-records';
import { Vertex } from '../../../shapes/convex';
import { ContactTable } from '../subjects/contacts';
import { getInt, table } from './memory';
import { Doubles, Pose } from './portable';

export { Vertex };

/** A record of {@link ShapeField}s. */
@unmanaged
export class Convex {
  count: i32;
  radius: f64;
  minX: f64;
  minY: f64;
  maxX: f64;
  maxY: f64;
  rounding: f64;
  innerRadius: f64;

  @inline
  get vertices(): Doubles {
    return changetype<Doubles>(changetype<usize>(this) + ShapeField.Vertices * 8);
  }

  place(source: Convex, pose: Pose): void {
    const x = pose.x;
    const y = pose.y;
    const cos = pose.cos;
    const sin = pose.sin;
    const from = source.vertices;
    const to = this.vertices;
    for (let at = 0, end = source.count * Vertex.Size; at < end; at += Vertex.Size) {
      const vertexX = from[at + Vertex.X];
      const vertexY = from[at + Vertex.Y];
      const normalX = from[at + Vertex.NormalX];
      const normalY = from[at + Vertex.NormalY];
      to[at + Vertex.X] = cos * vertexX - sin * vertexY + x;
      to[at + Vertex.Y] = sin * vertexX + cos * vertexY + y;
      to[at + Vertex.NormalX] = cos * normalX - sin * normalY;
      to[at + Vertex.NormalY] = sin * normalX + cos * normalY;
    }
    // `collide` reads the bounds only for their middle.
    const middleX = (source.minX + source.maxX) * 0.5;
    const middleY = (source.minY + source.maxY) * 0.5;
    this.minX = this.maxX = cos * middleX - sin * middleY + x;
    this.minY = this.maxY = sin * middleX + cos * middleY + y;
    this.count = source.count;
    this.radius = source.radius;
    this.rounding = source.rounding + ROUNDING * (abs(x) + abs(y));
  }
}

export function roundingError(convex: Convex): f64 {
  return convex.rounding;
}

/** A collider's shape, in its body's frame. */
export function shapeOf(collider: i32): Convex {
  return changetype<Convex>(
    table(ContactTable.Shapes) + getInt(table(ContactTable.ShapeOffsets), collider) * 8,
  );
}
