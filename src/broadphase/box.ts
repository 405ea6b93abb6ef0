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
