/**
 * Layout of an axis-aligned box in a Float64Array. The box of `id` starts at `id * Box.Size`.
 * Boxes that only touch count as overlapping.
 */
export const enum Box {
  MinX,
  MinY,
  MaxX,
  MaxY,
  Size,
}

/** Copies the box at `from[fromAt]` to `to[toAt]`. */
export function copyBox(from: Float64Array, fromAt: number, to: Float64Array, toAt: number): void {
  to[toAt + Box.MinX] = from[fromAt + Box.MinX];
  to[toAt + Box.MinY] = from[fromAt + Box.MinY];
  to[toAt + Box.MaxX] = from[fromAt + Box.MaxX];
  to[toAt + Box.MaxY] = from[fromAt + Box.MaxY];
}

/**
 * A box in 32-bit floats. With the upper bounds negated, the box around several is the least of them in every field,
 * and an empty box is all Infinity.
 */
export const enum FloatBox {
  MinX,
  MinY,
  NegatedMaxX,
  NegatedMaxY,
  Size,
}
