// Makes objects of tiles that were painted in tile layers, such as crates and coins.
import { BLANK } from './drawing.js';
import { within } from './fields.js';
import { Flip, type FlippedTile } from './global-ids.js';
import type { Layer } from './layer.js';
import { checkLimit, MAX_ELEMENTS } from './limits.js';
import { MapObject } from './map-object.js';
import { splitTransform } from './pictures.js';
import { locate } from './tile-data.js';
import type { TiledTile } from './types.js';

/** Whether a tile has a class or a `bodyType`. */
export function isThing({ className, properties }: TiledTile): boolean {
  return Boolean(className || properties.bodyType);
}

/** Empties each cell whose tile passes `test`, and gives its layer an object in the same place. */
export function liftTiles(layers: readonly Layer[], test: (tile: TiledTile) => unknown): void {
  let count = 0;
  for (const layer of layers) {
    within(`layer '${layer.path}'`, () => {
      for (const chunk of layer.chunks) {
        chunk.gids.forEach((gid, index) => {
          const found = layer.tiles.find(gid);
          if (!found || !test(found.tile)) return;
          checkLimit(++count, MAX_ELEMENTS, 'tiles that are objects');
          layer.objects.push(createObject(layer, found, ...locate(chunk, index)));
          chunk.gids[index] = 0;
        });
      }
    });
  }
}

function createObject(layer: Layer, found: FlippedTile, column: number, row: number): MapObject {
  const { tile } = found;
  const transform = layer.placeInCell(found, column, row);
  const { scale, rotation } = splitTransform(transform);
  const drawing = {
    ...BLANK,
    kind: 'tile' as const,
    // Objects are drawn in the order of their y.
    y: layer.grid.isIsometric ? row + column : row,
    width: Math.abs(scale[0]) * tile.frame.width,
    height: Math.abs(scale[1]) * tile.frame.height,
    degrees: (rotation / Math.PI) * 180,
    flippedTile: { tile, flips: (scale[0] < 0 ? Flip.X : 0) | (scale[1] < 0 ? Flip.Y : 0) },
  };
  return new MapObject(0, drawing, layer, transform);
}
