// An edit takes up the pieces in the squares round its shape, clips their outline, and lays them again.
import { boundaryOf } from './boundary.js';
import { subtract, unite } from './clip.js';
import type { Ground, Piece } from './ground.js';
import { areaOf, boundsOf, powerOfTwoAbove, type Ring } from './ring.js';
import { crop, holds, MAX_SIZE, MIN_SIZE, type Square, squareAt } from './square.js';
import { tileSolids } from './tile.js';
import { dropSpecks, weld } from './weld.js';

/** A thin shape is covered by small squares, but by no more than this many along its length. */
const MAX_SQUARES_ALONG = 32;

/** A square that no piece reaches out of, and the pieces in it. */
interface Patch {
  readonly square: Square;
  readonly pieces: Piece[];
}

/** Adds (`sign` 1) or removes (-1) a convex ring. Returns the area that came or went, in square steps of the lattice. */
export function edit(ground: Ground, shape: Ring, sign: 1 | -1): number {
  const stale: Piece[][] = [];
  const fresh: Ring[][] = [];
  let total = 0;
  for (const { square, pieces } of findPatches(ground, shape)) {
    const outline = boundaryOf(pieces.map(({ ring }) => ring));
    const part = crop([shape], square);
    const [old, tool] = [weld(outline, part, square), weld(part, outline, square)];
    const solids = dropSpecks(sign > 0 ? unite([...old, ...tool]) : subtract(old, tool));
    const area = sign * (areaOf(solids.flat()) - areaOf(old));
    if (area === 0) continue;
    total += area;
    stale.push(pieces);
    fresh.push(tileSolids(solids, square));
  }
  ground.replace(stale.flat(), fresh.flat());
  return Math.max(total, 0);
}

/** Patches that cover a shape and do not overlap. Each starts at about the shape's size, and doubles until it holds its pieces. */
function findPatches(ground: Ground, shape: Ring): Patch[] {
  const patches = new Map<string, Patch>();
  const keyOf = ({ x, y, size }: Square): string => `${x} ${y} ${size}`;
  const isInPatch = (square: Square, leastSize: number): boolean =>
    leastSize <= MAX_SIZE &&
    (patches.has(keyOf(squareAt(square, leastSize))) || isInPatch(square, 2 * leastSize));

  for (let square of cover(shape)) {
    if (isInPatch(square, square.size)) continue;
    let pieces = ground.read(ground.find(square));
    for (let whole = enclose(square, pieces); whole !== square; whole = enclose(square, pieces)) {
      square = whole;
      const known = new Set(pieces.map(({ collider }) => collider));
      pieces = pieces.concat(ground.read(ground.find(square).filter((collider) => !known.has(collider))));
    }
    patches.set(keyOf(square), { square, pieces });
  }
  return [...patches.values()].filter(({ square }) => !isInPatch(square, 2 * square.size));
}

/** The least square that holds this one and `pieces`. */
function enclose(square: Square, pieces: Piece[]): Square {
  for (const { ring } of pieces) {
    for (const point of ring)
      while (!holds(square, point) && square.size < MAX_SIZE) square = squareAt(square, 2 * square.size);
  }
  return square;
}

/** The squares of one size that a convex ring reaches into. */
function cover(shape: Ring): Square[] {
  const [min, max] = boundsOf(shape);
  const length = Math.max(max.x - min.x, max.y - min.y);
  const wanted = Math.max(Math.sqrt(Math.abs(areaOf([shape]))) / 2, length / MAX_SQUARES_ALONG, MIN_SIZE);
  const first = squareAt(min, Math.min(powerOfTwoAbove(wanted), MAX_SIZE));
  const { size } = first;
  const squares: Square[] = [];
  for (let y = first.y; y < max.y; y += size) {
    for (let x = first.x; x < max.x; x += size)
      if (crop([shape], { x, y, size }).length > 0) squares.push({ x, y, size });
  }
  return squares;
}
