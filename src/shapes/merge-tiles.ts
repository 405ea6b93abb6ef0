import { checkFunction, checkInteger, checkOptions, checkSize, checkVector, refuse } from '../math/checks.js';
import type { Vec2Like } from '../math/vector.js';
import { Rectangle } from './rectangle.js';

/** What `mergeTiles` takes. */
export interface MergeTilesOptions<Cell = number> {
  /** The size of a cell: a number, or its width and height. Default: 1. */
  tileSize?: number | Vec2Like;
  /** Whether a cell is solid. Default: those above 0, so that both 0 and -1 are empty. */
  isSolid?: (cell: Cell, column: number, row: number) => unknown;
  /** The number of cells in a row of a flat grid. */
  width?: number;
}

/** The most cells in one grid: 16,384 by 16,384. Each takes a byte while it is merged. */
const MAX_CELLS = 268_435_456;

/**
 * A few rectangles that cover the solid cells of a grid exactly, with no overlap. The grid is an array of
 * rows, or a flat array with a `width`. Its first cell spans from the origin to `tileSize`, and y grows with the row.
 */
export function mergeTiles<Cell = number>(
  rows: readonly ArrayLike<Cell>[],
  options?: MergeTilesOptions<Cell>,
): Rectangle[];
export function mergeTiles<Cell = number>(
  cells: ArrayLike<Cell>,
  options: MergeTilesOptions<Cell> & { width: number },
): Rectangle[];
export function mergeTiles(grid: ArrayLike<unknown>, options: MergeTilesOptions<unknown> = {}): Rectangle[] {
  const { tileSize = 1, isSolid, width } = checkOptions(options, 'options', ['tileSize', 'isSolid', 'width']);
  const [tileWidth, tileHeight] = (
    typeof tileSize === 'object' ? checkVector(tileSize, 'tileSize') : [tileSize, tileSize]
  ).map((size) => checkSize(size, 'tileSize'));
  const test = isSolid === undefined ? isAboveZero : checkFunction(isSolid, 'isSolid');
  const { solid, stride } = readGrid(grid, width, test);

  const rectangles: Rectangle[] = [];
  for (let first = solid.indexOf(1); first >= 0; first = solid.indexOf(1, first)) {
    const columns = solid.indexOf(0, first) - first;
    let rows = 0;
    do solid.fill(0, first + rows * stride, first + rows * stride + columns);
    while (canExtend(solid, first + ++rows * stride, columns));
    rectangles.push(
      new Rectangle({
        width: columns * tileWidth,
        height: rows * tileHeight,
        position: [
          ((first % stride) + columns / 2) * tileWidth,
          (Math.floor(first / stride) + rows / 2) * tileHeight,
        ],
      }),
    );
  }
  return rectangles;
}

/** Whether a rectangle should take the cells from `at` on: they are solid, and taking them does not split a longer run in two. */
function canExtend(solid: Uint8Array, at: number, columns: number): boolean {
  for (let i = 0; i < columns; i++) if (!solid[at + i]) return false;
  return !(solid[at - 1] && solid[at + columns]);
}

function isAboveZero(cell: unknown, column: number, row: number): boolean {
  if (typeof cell === 'number') return cell > 0;
  // Splitting the text of a CSV file gives strings.
  const value = typeof cell === 'string' || typeof cell === 'boolean' ? Number(cell) : NaN;
  if (Number.isNaN(value))
    refuse(cell, `the cell in column ${column} of row ${row}`, 'a number, unless isSolid is given');
  return value > 0;
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}

function isRow(value: unknown): value is ArrayLike<unknown> {
  return isList(value) || typeof value === 'string';
}

/** A 1 for each solid cell, in rows of `stride`. An empty column ends each row, and an empty row ends the grid. */
function readGrid(
  grid: ArrayLike<unknown>,
  width: number | undefined,
  isSolid: NonNullable<MergeTilesOptions<unknown>['isSolid']>,
): { solid: Uint8Array; stride: number } {
  const expected = 'an array of rows, or a flat array with the option width';
  if (!isList(grid)) refuse(grid, 'grid', expected);
  const isFlat = width !== undefined && !isList(grid[0]);
  let columns = width === undefined ? 0 : checkInteger(width, 'width', 1, MAX_CELLS);
  const rows = isFlat ? grid.length / columns : grid.length;
  if (rows % 1 !== 0) refuse(grid.length, 'grid.length', `a multiple of width, ${columns}`, RangeError);
  for (let row = 0; !isFlat && row < rows; row++) {
    const cells = grid[row];
    if (!isRow(cells)) refuse(grid, 'grid', expected);
    columns = Math.max(columns, cells.length);
  }
  checkInteger(columns * rows, 'the number of cells', 0, MAX_CELLS);

  const stride = columns + 1;
  const solid = new Uint8Array(stride * (rows + 1));
  for (let row = 0; row < rows; row++) {
    const cells = isFlat ? grid : (grid[row] as ArrayLike<unknown>);
    const start = isFlat ? row * columns : 0;
    const count = isFlat ? columns : cells.length;
    for (let column = 0; column < count; column++)
      if (isSolid(cells[start + column], column, row)) solid[row * stride + column] = 1;
  }
  return { solid, stride };
}
