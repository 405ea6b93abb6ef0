import type { Body, Vec2 } from '../index.js';

/** A tween may take a scale through zero, and a shape must have a size. */
const LEAST_SCALE = 0.01;

/** Moves a body's shapes within its frame. */
export function shiftShapes(body: Body, [x, y]: Vec2): void {
  if (x === 0 && y === 0) return;
  for (const collider of body.colliders) {
    const shape = collider.getLocalShape();
    collider.setShape(shape.setTransform({ position: [shape.position[0] + x, shape.position[1] + y] }));
  }
}

/** Gives a body the scale of its picture. With a round shape it takes the lesser size on both axes, and stays inside. */
export function scaleBody(body: Body, scale: Vec2): void {
  const sizes = scale.map((factor) => Math.max(Math.abs(factor), LEAST_SCALE));
  if (sizes[0] !== sizes[1] && isRound(body)) sizes.fill(Math.min(...sizes));
  body.scale = [scale[0] < 0 ? -sizes[0] : sizes[0], scale[1] < 0 ? -sizes[1] : sizes[1]];
}

function isRound({ colliders }: Body): boolean {
  return colliders
    .map((collider) => collider.getLocalShape())
    .some((shape) => 'radius' in shape && shape.radius > 0);
}
