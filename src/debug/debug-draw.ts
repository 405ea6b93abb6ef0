import type { Collider } from '../dynamics/api/collider.js';
import type { Raycaster } from '../dynamics/api/raycaster.js';
import type { World } from '../dynamics/api/world.js';
import { checkFunction, checkObject, refuse } from '../math/checks.js';
import { checkShape, Shape } from '../shapes/shape.js';
import { drawBounds, drawConvex } from './draw-convex.js';
import { drawWorld } from './draw-world.js';
import type { Drawer } from './drawer.js';
import { type DebugDrawOptions, readSettings } from './options.js';

/** What can be drawn: a world, or shapes that have none. */
export type Drawable = World | Shape | Iterable<Shape>;

/** What the filter is asked about when `Source` is drawn. */
export type DrawnItem<Source extends Drawable> = Source extends World ? Collider | Raycaster : Shape;

/** Shows what the engine sees, by calling `drawer` in world coordinates. It changes nothing. */
export function debugDraw<Source extends Drawable>(
  source: Source,
  drawer: Drawer,
  options?: DebugDrawOptions<DrawnItem<Source>>,
): void;
export function debugDraw(source: Drawable, drawer: Drawer, options: DebugDrawOptions<never> = {}): void {
  checkObject(drawer, 'drawer');
  for (const method of ['polygon', 'circle', 'line', 'point'] as const)
    checkFunction(drawer[method], `drawer.${method}`);
  const anyOptions = options as DebugDrawOptions<unknown>;
  if (isWorld(source)) return drawWorld(source, drawer, readSettings(anyOptions, source.unitsPerMeter));

  const { shapes, bounds, colors, filter } = readSettings(anyOptions, 1);
  const chosen = readShapes(source).filter((shape) => filter(shape));
  if (shapes) for (const { convex } of chosen) drawConvex(convex, drawer, colors.awake, true);
  if (bounds) for (const { convex } of chosen) drawBounds(convex, drawer, colors.bounds);
}

/** `instanceof` would bring the whole solver into a program that draws only shapes. */
function isWorld(source: Drawable): source is World {
  return typeof (source as World | undefined)?.createBody === 'function';
}

function readShapes(source: Shape | Iterable<Shape>): Shape[] {
  if (source instanceof Shape) return [source];
  if (typeof source?.[Symbol.iterator] !== 'function')
    refuse(source, 'source', 'a World, a shape or a list of shapes');
  return Array.from(source, (shape, i) => checkShape(shape, `source[${i}]`));
}
