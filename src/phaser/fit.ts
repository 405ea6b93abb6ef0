import { type Body, Polygon, type Shape, type Vec2 } from '../index.js';

/** A tween may take a scale through zero, and a shape must have a size. */
const LEAST_SCALE = 0.01;

/** Keeps a body's shapes at the scale of its picture, and at its place about the origin. */
export class Fit {
  private readonly shapes;

  constructor(body: Body) {
    this.shapes = body.colliders.map((collider) => ({ collider, shape: collider.getLocalShape() }));
  }

  /** Moves the first shapes by `offset`, and then scales them. Round ones take the lesser scale on both axes. */
  apply(offset: Vec2, scale: Vec2): void {
    const sizes = scale.map((factor) => Math.max(Math.abs(factor), LEAST_SCALE));
    const isRound = this.shapes.some(({ shape }) => 'radius' in shape && shape.radius > 0);
    const [x, y] = sizes.map(
      (size, axis) => (scale[axis] < 0 ? -1 : 1) * (isRound ? Math.min(...sizes) : size),
    );
    for (const { collider, shape } of this.shapes)
      if (!collider.removed) collider.setShape(transform(shape, offset, [x, y]));
  }
}

function transform(shape: Shape, offset: Vec2, [x, y]: Vec2): Shape {
  const place = ([u, v]: Vec2): Vec2 => [(u + offset[0]) * x, (v + offset[1]) * y];
  const { userData } = shape;
  if (shape.rotation !== 0 && Math.abs(x) !== Math.abs(y) && 'getVertices' in shape)
    return Polygon.hull(shape.getVertices().map(place), { userData });
  const { type, ...fields } = shape.toJSON();
  return new (shape.constructor as new (options: object) => Shape)({
    ...fields,
    userData,
    position: place(shape.position),
    rotation: shape.rotation * Math.sign(x * y),
    scale: [shape.scale[0] * x, shape.scale[1] * y],
  });
}
