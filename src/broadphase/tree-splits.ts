import { Box } from './box.js';

/** Just under 1, so that of two nodes that would grow alike the smaller costs less. */
const GIRTH_REFUND = 0.99;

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

/**
 * Reorders `ids[from..to)` so that those that would stretch the node at `bounds[first]` less than its sibling
 * come first. Returns the index of the first of the others.
 */
export function splitByCost(
  ids: Int32Array,
  from: number,
  to: number,
  boxes: Float64Array,
  bounds: Float64Array,
  first: number,
): number {
  let middle = from;
  for (let i = from; i < to; i++) {
    const id = ids[i];
    let preference = 0;
    for (let axis = 0; axis < 2; axis++) {
      const min = boxes[id * Box.Size + axis + Box.MinX];
      const max = boxes[id * Box.Size + axis + Box.MaxX];
      const a = first + axis;
      const b = a + Box.Size;
      preference += cost(bounds[b + Box.MinX], bounds[b + Box.MaxX], min, max);
      preference -= cost(bounds[a + Box.MinX], bounds[a + Box.MaxX], min, max);
    }
    ids[i] = ids[middle];
    ids[middle] = id;
    middle += +(preference > 0);
  }
  return middle;
}

/** How much a node's interval grows to take in another, plus a little for its size. */
function cost(nodeMin: number, nodeMax: number, min: number, max: number): number {
  return Math.max(nodeMax, max) - Math.min(nodeMin, min) - GIRTH_REFUND * (nodeMax - nodeMin);
}
