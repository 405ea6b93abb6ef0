import { Box } from './box.js';

/** Half the perimeter of a box, to which the chance that a ray meets it is proportional. */
export function girth(boxes: Float64Array, at: number): number {
  return boxes[at + Box.MaxX] - boxes[at + Box.MinX] + (boxes[at + Box.MaxY] - boxes[at + Box.MinY]);
}

/** The cost of adding a box to a node: the girth that it gains, with ties going to the smaller node. */
export function costOfAdding(bounds: Float64Array, to: number, boxes: Float64Array, at: number): number {
  const width =
    Math.max(bounds[to + Box.MaxX], boxes[at + Box.MaxX]) -
    Math.min(bounds[to + Box.MinX], boxes[at + Box.MinX]);
  const height =
    Math.max(bounds[to + Box.MaxY], boxes[at + Box.MaxY]) -
    Math.min(bounds[to + Box.MinY], boxes[at + Box.MinY]);
  return width + height - 0.99 * girth(bounds, to);
}

/**
 * Reorders `ids[from..to)` so that those whose boxes' centres lie in the lower half of the longer axis
 * come first. Returns twice the index of the first in the upper half, plus 1 if that axis is y.
 */
export function splitAtMidpoint(ids: Int32Array, from: number, to: number, boxes: Float64Array): number {
  // Centres are left doubled, which changes no comparison.
  let minX = Infinity;
  let minY = Infinity;
  let maxX = -Infinity;
  let maxY = -Infinity;
  for (let i = from; i < to; i++) {
    const at = ids[i] * Box.Size;
    const x = boxes[at + Box.MinX] + boxes[at + Box.MaxX];
    const y = boxes[at + Box.MinY] + boxes[at + Box.MaxY];
    if (x < minX) minX = x;
    if (y < minY) minY = y;
    if (x > maxX) maxX = x;
    if (y > maxY) maxY = y;
  }
  const axis = +(maxY - minY > maxX - minX);
  const midpoint = 0.5 * (axis === 0 ? minX + maxX : minY + maxY);
  let middle = from;
  for (let i = from; i < to; i++) {
    const id = ids[i];
    const at = id * Box.Size + axis;
    ids[i] = ids[middle];
    ids[middle] = id;
    middle += +(boxes[at + Box.MinX] + boxes[at + Box.MaxX] < midpoint);
  }
  return 2 * middle + axis;
}
