import type { Vec2 } from 'carom';
import type { TiledMap } from 'carom/tiled';

/** The size of the canvas, in pixels. */
export const VIEW: Vec2 = [800, 448];

/** The top left corner of a view that is centred on `target`, as far as the map's edges let it be. */
export function findCorner({ bounds: { min, max }, infinite }: TiledMap, [x, y]: Vec2): Vec2 {
  // An infinite map's bounds end at its highest tile, and the hero can stand on that.
  const top = min[1] - (infinite ? VIEW[1] / 2 : 0);
  return [follow(x, min[0], max[0], VIEW[0]), follow(y, top, max[1], VIEW[1])];
}

function follow(target: number, start: number, end: number, size: number): number {
  return Math.round(Math.max(Math.min(target - size / 2, end - size), start));
}
