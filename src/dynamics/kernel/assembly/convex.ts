// Takes the place of src/shapes/convex.ts in the files that the kernel shares.

import { ROUNDING } from '../../../math/limits';
import { Vertex } from '../../../shapes/convex';
import { ShapeField } from '../../state/shape-records';
import { ContactTable } from '../subjects/contacts';
import { get, getInt, set, setInt, table } from './memory';
import { Doubles, Pose } from './portable';

export { Vertex };

/** A record of {@link ShapeField}s. */
@unmanaged
export class Convex {
  get count(): i32 {
    return getInt(changetype<usize>(this), 2 * ShapeField.Count);
  }

  get radius(): f64 {
    return get(changetype<usize>(this), ShapeField.Radius);
  }

  get minX(): f64 {
    return get(changetype<usize>(this), ShapeField.MinX);
  }

  get minY(): f64 {
    return get(changetype<usize>(this), ShapeField.MinY);
  }

  get maxX(): f64 {
    return get(changetype<usize>(this), ShapeField.MaxX);
  }

  get maxY(): f64 {
    return get(changetype<usize>(this), ShapeField.MaxY);
  }

  get rounding(): f64 {
    return get(changetype<usize>(this), ShapeField.Rounding);
  }

  get innerRadius(): f64 {
    return get(changetype<usize>(this), ShapeField.InnerRadius);
  }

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
    const record = changetype<usize>(this);
    const placedX = cos * middleX - sin * middleY + x;
    const placedY = sin * middleX + cos * middleY + y;
    set(record, ShapeField.MinX, placedX);
    set(record, ShapeField.MaxX, placedX);
    set(record, ShapeField.MinY, placedY);
    set(record, ShapeField.MaxY, placedY);
    setInt(record, 2 * ShapeField.Count, source.count);
    set(record, ShapeField.Radius, source.radius);
    set(record, ShapeField.Rounding, source.rounding + ROUNDING * (abs(x) + abs(y)));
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
