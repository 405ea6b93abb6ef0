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

/** Whether the box at `a[atA]` overlaps or touches the box at `b[atB]`. */
export function boxesTouch(a: Float64Array, atA: number, b: Float64Array, atB: number): boolean {
  // Which comparison fails is unpredictable, so four comparisons cost less than four branches.
  return (
    (+(a[atA + Box.MinX] <= b[atB + Box.MaxX]) &
      +(b[atB + Box.MinX] <= a[atA + Box.MaxX]) &
      +(a[atA + Box.MinY] <= b[atB + Box.MaxY]) &
      +(b[atB + Box.MinY] <= a[atA + Box.MaxY])) !==
    0
  );
}

/** Copies the box at `from[fromAt]` to `to[toAt]`. */
export function copyBox(from: Float64Array, fromAt: number, to: Float64Array, toAt: number): void {
  to[toAt + Box.MinX] = from[fromAt + Box.MinX];
  to[toAt + Box.MinY] = from[fromAt + Box.MinY];
  to[toAt + Box.MaxX] = from[fromAt + Box.MaxX];
  to[toAt + Box.MaxY] = from[fromAt + Box.MaxY];
}
