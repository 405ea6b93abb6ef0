import { Polygon } from './polygon.js';
import { Segment } from './segment.js';
import type { Shape } from './shape.js';

/** Scales a placed shape about the origin, and returns it or another in its place. A round one refuses an uneven scale. */
export function scaleShape(shape: Shape, x: number, y: number): Shape {
  // A placement has no shear, so the rotation goes into the corners.
  if (Math.abs(x) !== Math.abs(y) && shape.rotation !== 0 && shape.coreRadius === 0) {
    const vertices = (shape as Polygon).getVertices();
    shape =
      vertices.length > 2 ? new Polygon({ vertices }) : new Segment({ from: vertices[0], to: vertices[1] });
  }
  const { position, rotation, scale } = shape;
  return shape.setTransform({
    position: [position[0] * x, position[1] * y],
    rotation: rotation * Math.sign(x * y),
    scale: [scale[0] * x, scale[1] * y],
  });
}
