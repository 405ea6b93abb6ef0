// Merges the cells of a tile layer that are solid throughout into a few large shapes.
import { mergeTiles, type Shape } from '../index.js';
import { type Affine, apply, compose, translation } from './affine.js';
import { planShapes } from './figures.js';
import { MAX_CELLS } from './limits.js';
import type { Chunk } from './tile-data.js';

/** Chunks are joined into one grid unless that would be this many times their own size. */
const MAX_PADDING = 16;

/** A rectangle of cells, each of which holds the number of its material, or 0 if it is not to be merged. */
export type Block = Omit<Chunk, 'gids'> & { materials: Uint32Array };

/** Joins blocks that lie near each other, so that merged shapes can cross the borders between them. */
export function joinBlocks(blocks: Block[]): Block[] {
  if (blocks.length < 2) return blocks;
  let [left, top, right, bottom, cells] = [Infinity, Infinity, -Infinity, -Infinity, 0];
  for (const { column, row, width, height } of blocks) {
    [left, right] = [Math.min(left, column), Math.max(right, column + width)];
    [top, bottom] = [Math.min(top, row), Math.max(bottom, row + height)];
    cells += width * height;
  }
  const [width, height] = [right - left, bottom - top];
  if (width * height > Math.min(MAX_PADDING * cells, MAX_CELLS)) {
    const axis = width > height ? 'column' : 'row';
    const sorted = [...blocks].sort((a, b) => a[axis] - b[axis]);
    // Cut at the widest gap, among the middle ones so that the halves stay comparable.
    const gapBefore = (i: number): number => sorted[i][axis] - sorted[i - 1][axis];
    let cut = sorted.length >> 1;
    for (let i = (sorted.length >> 3) + 1; i < sorted.length - (sorted.length >> 3); i++)
      if (gapBefore(i) > gapBefore(cut)) cut = i;
    return [...joinBlocks(sorted.slice(0, cut)), ...joinBlocks(sorted.slice(cut))];
  }

  const materials = new Uint32Array(width * height);
  for (const block of blocks) {
    for (let y = 0; y < block.height; y++) {
      const line = block.materials.subarray(y * block.width, (y + 1) * block.width);
      materials.set(line, (block.row - top + y) * width + block.column - left);
    }
  }
  return [{ column: left, row: top, width, height, materials }];
}

/** The top left corners of the solid regions. Each begins a shape, so there are at least this many. */
export function countCorners({ width, materials }: Block): number {
  let count = 0;
  for (let i = 0; i < materials.length; i++) {
    const material = materials[i];
    if (material === 0 || (i >= width && materials[i - width] === material)) continue;
    if (i % width === 0 || materials[i - 1] !== material) count++;
  }
  return count;
}

/** The merged shapes of each material in `block`. `transform` takes columns and rows to where they belong. */
export function mergeBlock(block: Block, transform: Affine): Map<number, Shape[]> {
  const { width, materials } = block;
  // Each material is merged over the rows that have it.
  const spans = new Map<number, { first: number; last: number }>();
  for (let i = 0; i < materials.length; i++) {
    const material = materials[i];
    if (material === 0 || (i % width > 0 && material === materials[i - 1])) continue;
    const row = Math.floor(i / width);
    const span = spans.get(material);
    if (span) span.last = row;
    else spans.set(material, { first: row, last: row });
  }

  const shapes = new Map<number, Shape[]>();
  for (const [material, { first, last }] of spans) {
    const cells = materials.subarray(first * width, (last + 1) * width);
    const placed = compose(transform, translation(block.column, block.row + first));
    shapes.set(material, mergeCells(cells, width, material, placed));
  }
  return shapes;
}

function mergeCells(cells: Uint32Array, width: number, material: number, transform: Affine): Shape[] {
  const [a, b, c, d, x, y] = transform;
  const options = { width, isSolid: (cell: number) => cell === material };
  if (b !== 0 || c !== 0) {
    return mergeTiles(cells, options).flatMap(({ position, width, height }) => {
      const corner = translation(position[0] - width / 2, position[1] - height / 2);
      return planShapes({ kind: 'rectangle', width, height }, compose(transform, corner)).map((make) =>
        make(0, 0),
      );
    });
  }
  const rectangles = mergeTiles(cells, { ...options, tileSize: [Math.abs(a), Math.abs(d)] });
  const rest: Affine = [Math.sign(a), 0, 0, Math.sign(d), x, y];
  if (a < 0 || d < 0 || x !== 0 || y !== 0)
    for (const rectangle of rectangles) rectangle.position = apply(rest, ...rectangle.position);
  return rectangles;
}
