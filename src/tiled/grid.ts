import { type Affine, compose, IDENTITY, scaling } from './affine.js';

/** The grid of a map, or the one-cell grid on which a tile's collision shapes are drawn. */
export class Grid {
  /** Takes columns and rows to pixels. */
  readonly cellsToPixels: Affine;
  /** Takes the coordinates that objects are saved in to pixels. */
  readonly objectsToPixels: Affine;

  constructor(
    readonly isIsometric: boolean,
    readonly cellWidth: number,
    readonly cellHeight: number,
    rows: number,
  ) {
    // Isometric columns run down to the right and rows down to the left, where the last row ends at x = 0.
    // Objects measure both of those axes in cell heights.
    const [x, y] = [cellWidth / 2, cellHeight / 2];
    this.cellsToPixels = isIsometric ? [x, y, -x, y, rows * x, 0] : scaling(cellWidth, cellHeight);
    this.objectsToPixels = isIsometric
      ? compose(this.cellsToPixels, scaling(1 / cellHeight, 1 / cellHeight))
      : IDENTITY;
  }
}
