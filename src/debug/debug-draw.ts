import { checkFunction, checkObject, refuse } from '../math/checks.js';
import { checkShape, Shape } from '../shapes/shape.js';
import { drawBounds, drawConvex } from './draw-convex.js';
import type { Drawer } from './drawer.js';
import { type DebugDrawOptions, readSettings } from './options.js';

/** Draws shapes that have no world. */
export function debugDraw(
  source: Shape | Iterable<Shape>,
  drawer: Drawer,
  options: DebugDrawOptions<Shape> = {},
): void {
  checkObject(drawer, 'drawer');
  for (const method of ['polygon', 'circle', 'line', 'point'] as const)
    checkFunction(drawer[method], `drawer.${method}`);
  const settings = readSettings(options, 1);
  const shapes = readShapes(source).filter((shape) => settings.filter(shape));
  if (settings.shapes)
    for (const { convex } of shapes) drawConvex(convex, drawer, settings.colors.awake, true);
  if (settings.bounds) for (const { convex } of shapes) drawBounds(convex, drawer, settings.colors.bounds);
}

function readShapes(source: Shape | Iterable<Shape>): Shape[] {
  if (source instanceof Shape) return [source];
  if (typeof source?.[Symbol.iterator] !== 'function')
    refuse(source, 'source', 'a World, a shape or a list of shapes');
  return Array.from(source, (shape, i) => checkShape(shape, `source[${i}]`));
}
