// Covers solids with convex pieces. Squares are small where there is detail, so an edit has little to redo at any scale.
import { unite } from './clip.js';
import { convexPieces } from './convex-pieces.js';
import type { Ring, Solid } from './ring.js';
import { isOnBorder, MAX_SIZE, MIN_SIZE, quarter, type Square } from './square.js';

/** A square with more corners than this inside it is quartered. More make edits slower, and fewer make more colliders. */
const MAX_INNER_CORNERS = 24;

/** Its quarters are squares of the quadtree, and hold all that a terrain can reach. */
const EVERYWHERE: Square = { x: -0x1_0000_0000, y: -0x1_0000_0000, size: 0x2_0000_0000 };

/** The pieces of a whole map, whose rings may overlap or abut. */
export function tileAll(rings: Ring[]): Ring[] {
  return tileQuarters(rings, EVERYWHERE);
}

/** The pieces of solids that lie in a square. */
export function tileSolids(solids: Solid[], square: Square): Ring[] {
  const rings = solids.flat();
  if (isCrowded(rings, square)) return tileQuarters(rings, square);
  return solids.flatMap((solid) => convexPieces(solid, square.size));
}

function tileRings(rings: Ring[], square: Square): Ring[] {
  return isCrowded(rings, square) ? tileQuarters(rings, square) : tileSolids(unite(rings), square);
}

function tileQuarters(rings: Ring[], square: Square): Ring[] {
  return quarter(rings, square).flatMap(([part, within]) => tileRings(within, part));
}

function isCrowded(rings: Ring[], square: Square): boolean {
  let corners = 0;
  for (const ring of rings) for (const point of ring) if (!isOnBorder(square, point, point)) corners++;
  return square.size > MAX_SIZE || (square.size > MIN_SIZE && corners > MAX_INNER_CORNERS);
}
