// How far a map reaches.
import { vec2 } from 'gl-matrix';
import type { AABB } from '../index.js';
import { type Affine, apply, compose, translation } from './affine.js';
import type { Grid } from './grid.js';
import type { Layer } from './layer.js';
import { locate } from './tile-data.js';

/** The box around `columns` by `rows` of `grid`, and around the filled cells and the objects of `layers`. */
export function findBounds(layers: readonly Layer[], grid: Grid, columns: number, rows: number): AABB {
  const box: AABB = { min: [Infinity, Infinity], max: [-Infinity, -Infinity] };
  const addPoint = (point: Readonly<[number, number]>): void => {
    vec2.min(box.min, box.min, point);
    vec2.max(box.max, box.max, point);
  };
  const addRectangle = (transform: Affine, width: number, height: number): void => {
    for (const x of [0, width]) for (const y of [0, height]) addPoint(apply(transform, x, y));
  };

  if (columns * rows > 0) addRectangle(grid.cellsToPixels, columns, rows);
  // A layer with parallax lies elsewhere for each place of the camera.
  for (const layer of layers.filter(({ parallax }) => parallax.every((factor) => factor === 1))) {
    for (const chunk of layer.chunks) {
      for (let start = 0; start < chunk.gids.length; start += chunk.width) {
        const line = chunk.gids.subarray(start, start + chunk.width);
        const first = line.findIndex(Boolean);
        if (first < 0) continue;
        let end = line.length;
        while (line[end - 1] === 0) end--;
        addRectangle(
          compose(layer.cellsToPixels, translation(...locate(chunk, start + first))),
          end - first,
          1,
        );
      }
    }
    for (const object of layer.objects) {
      const { width, height } = object.tile?.frame ?? object;
      addRectangle(object.transform, width, height);
      object.points.forEach(addPoint);
    }
  }
  return box.min[0] <= box.max[0] ? box : { min: [0, 0], max: [0, 0] };
}
