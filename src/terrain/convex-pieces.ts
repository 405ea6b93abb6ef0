// `decomposePolygon` adds corners that are off the lattice. These pieces have only the corners of their solid, so
// they add up to it again exactly.
import earcut, { refine } from 'earcut';
import { after, before, cross, fromLeast, type Ring, type Solid } from './ring.js';

/** `Polygon` drops a corner that stands out by under 2.4e-7 of its size, which would leave a crack. None is made under this. */
const LEAST_BULGE = 1e-6;

/** Cuts a solid into convex rings: Delaunay triangles, joined wherever they stay convex, after Hertel and Mehlhorn. */
export function convexPieces(solid: Solid, size: number): Ring[] {
  const points: Ring = [];
  const coordinates: number[] = [];
  const holeStarts: number[] = [];
  for (const ring of solid) {
    if (points.length > 0) holeStarts.push(points.length);
    for (const point of fromLeast(ring)) {
      points.push(point);
      coordinates.push(point.x - solid[0][0].x, point.y - solid[0][0].y);
    }
  }
  const corners = earcut(coordinates, holeStarts);
  refine(corners, coordinates);

  // Each of `corners` stands for the edge that leaves it too. `next` links those of one piece.
  const next = corners.map((_, i) => (i % 3 === 2 ? i - 2 : i + 1));
  const walk = (from: number, until: number): number[] => {
    const edges: number[] = [];
    for (let edge = from; edges.length === 0 || edge !== until; edge = next[edge]) edges.push(edge);
    return edges;
  };
  const ringOf = (edges: number[]): Ring =>
    edges
      .map((edge) => points[corners[edge]])
      .filter((point, i, ring) => cross(before(ring, i), point, after(ring, i)) !== 0);

  const isGone = corners.map(() => false);
  for (const [edge, twin] of findDiagonals(corners, next, points.length)) {
    const [first, second] = [walk(next[edge], edge), walk(next[twin], twin)];
    if (!isConvex(ringOf(first.concat(second)), LEAST_BULGE * size)) continue;
    next[first[first.length - 1]] = second[0];
    next[second[second.length - 1]] = first[0];
    isGone[edge] = isGone[twin] = true;
  }

  const pieces: Ring[] = [];
  for (let start = 0; start < corners.length; start++) {
    if (isGone[start]) continue;
    const edges = walk(start, start);
    for (const edge of edges) isGone[edge] = true;
    const ring = ringOf(edges);
    if (isConvex(ring, 0)) pieces.push(fromLeast(ring));
  }
  return pieces;
}

/** The pairs of edges that two triangles share. */
function findDiagonals(corners: number[], next: number[], count: number): [number, number][] {
  const seen = new Map<number, number>();
  const diagonals: [number, number][] = [];
  corners.forEach((from, edge) => {
    const to = corners[next[edge]];
    const twin = seen.get(to * count + from);
    if (twin === undefined) seen.set(from * count + to, edge);
    else diagonals.push([edge, twin]);
  });
  return diagonals;
}

/** Whether each corner stands out from the line between its neighbours by more than `bulge`. */
function isConvex(ring: Ring, bulge: number): boolean {
  return (
    ring.length > 2 &&
    ring.every((point, i) => {
      const [a, b] = [before(ring, i), after(ring, i)];
      return cross(a, point, b) > bulge * (Math.abs(b.x - a.x) + Math.abs(b.y - a.y));
    })
  );
}
