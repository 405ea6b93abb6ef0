// The squares of a quadtree over the lattice. No tree is stored: a piece belongs to every square that holds it.
import { after, type Point, type Ring } from './ring.js';

/** Its size is a power of two, and its least corner is at a multiple of that. */
export interface Square extends Point {
  readonly size: number;
}

/** The largest square that holds pieces. Within it, a product of two lengths is exact. */
export const MAX_SIZE = 0x200_0000;

/** The smallest. */
export const MIN_SIZE = 0x400;

/** The square of this size that `point` is in. */
export function squareAt({ x, y }: Point, size: number): Square {
  return { x: Math.floor(x / size) * size, y: Math.floor(y / size) * size, size };
}

/** Whether a point is in a square or on its border. */
export function holds({ x, y, size }: Square, point: Point): boolean {
  return point.x >= x && point.x <= x + size && point.y >= y && point.y <= y + size;
}

/** Whether the edge from `a` to `b` lies along a square's border. With `a` for both, whether that point is on it. */
export function isOnBorder({ x, y, size }: Square, a: Point, b: Point): boolean {
  return (a.x === b.x && (a.x === x || a.x === x + size)) || (a.y === b.y && (a.y === y || a.y === y + size));
}

/** The part of some rings that is in a square. */
export function crop(rings: Ring[], { x, y, size }: Square): Ring[] {
  const column = keepSide(keepSide(rings, 'x', x, 1), 'x', x + size, -1);
  return keepSide(keepSide(column, 'y', y, 1), 'y', y + size, -1);
}

/** The quarters of a square that have a part of the rings in it, each with that part. */
export function quarter(rings: Ring[], { x, y, size: whole }: Square): [Square, Ring[]][] {
  const size = whole / 2;
  return [-1, 1].flatMap((sideX) => {
    const column = keepSide(rings, 'x', x + size, sideX);
    return [-1, 1].flatMap((sideY): [Square, Ring[]][] => {
      const part = keepSide(column, 'y', y + size, sideY);
      return part.length > 0
        ? [[{ x: sideX > 0 ? x + size : x, y: sideY > 0 ? y + size : y, size }, part]]
        : [];
    });
  });
}

/**
 * What lies above (`side` 1) or below (-1) a level on one axis, by the method of Sutherland and Hodgman. Both sides get
 * the same lattice point where an edge crosses. A concave ring may come out with edges that run to and fro along the cut.
 */
function keepSide(rings: Ring[], axis: 'x' | 'y', level: number, side: number): Ring[] {
  const heightOf = (point: Point): number => side * ((axis === 'x' ? point.x : point.y) - level);
  const kept: Ring[] = [];
  for (const ring of rings) {
    if (!ring.some((point) => heightOf(point) > 0)) continue;
    const part: Ring = [];
    ring.forEach((from, i) => {
      const to = after(ring, i);
      if (heightOf(from) >= 0) part.push(from);
      if (heightOf(from) * heightOf(to) >= 0) return;
      const share = heightOf(from) / (heightOf(from) - heightOf(to));
      part.push({
        x: axis === 'x' ? level : Math.round(from.x + share * (to.x - from.x)),
        y: axis === 'y' ? level : Math.round(from.y + share * (to.y - from.y)),
      });
    });
    kept.push(part);
  }
  return kept;
}
