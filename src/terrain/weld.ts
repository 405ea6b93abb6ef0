// Edges that should lie along each other are a few lattice steps apart once each has been cut and rounded. Clipping
// them so would leave a wall that is too thin to see, and that stops a body all the same.
import { after, cross, distance, type Point, type Ring, type Solid, widthOf } from './ring.js';
import { isOnBorder, type Square } from './square.js';

/** Features this many lattice steps apart are in one place. */
export const WELD_DISTANCE = 16;

/** Bends each edge of `rings` through the corners of `others` that all but touch it. The border of `square` stays straight. */
export function weld(rings: Ring[], others: Ring[], square: Square): Ring[] {
  return rings.map((ring) => {
    const welded: Ring = [];
    ring.forEach((from, i) => {
      const to = after(ring, i);
      welded.push(from);
      if (!isOnBorder(square, from, to)) welded.push(...findNear(from, to, others));
    });
    return welded;
  });
}

/** The corners of `rings` that are beside an edge, in order along it. */
function findNear(from: Point, to: Point, rings: Ring[]): Point[] {
  const along = ({ x, y }: Point): number => (x - from.x) * (to.x - from.x) + (y - from.y) * (to.y - from.y);
  const reach = WELD_DISTANCE * distance(from, to);
  const near: Point[] = [];
  for (const ring of rings) {
    for (const point of ring)
      if (Math.abs(cross(from, to, point)) <= reach && along(point) > 0 && along(point) < along(to))
        near.push(point);
  }
  return near.sort((a, b) => along(a) - along(b));
}

/** Leaves out the solids and holes that are thinner than a weld. */
export function dropSpecks(solids: Solid[]): Solid[] {
  const isWide = (ring: Ring): boolean => widthOf(ring) > WELD_DISTANCE;
  return solids.filter(([outline]) => isWide(outline)).map((solid) => solid.filter(isWide));
}
