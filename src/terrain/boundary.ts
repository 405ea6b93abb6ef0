// Clipper may leave polygons apart that only abut, and goes wrong where a horizontal edge doubles back. Here such
// edges cancel exactly, before it sees them.
import { PointIndex } from './point-index.js';
import { after, isSame, type Point, type Ring } from './ring.js';

/** One end of an edge. */
interface End {
  readonly at: Point;
  /** The way along the edge towards greater x, or else greater y. */
  readonly dx: number;
  readonly dy: number;
  readonly slope: number;
  /** 1 where the edge starts and -1 where it stops, so the sum along a line counts the edges that run that way. */
  readonly change: number;
}

type Edge = readonly [from: Point, to: Point];

/** Rings that enclose the same as `rings`, with no stretch of an edge that another runs back along. */
export function boundaryOf(rings: readonly Ring[]): Ring[] {
  const ends: End[] = [];
  for (const ring of rings) {
    ring.forEach((from, i) => {
      const to = after(ring, i);
      const sign = Math.sign(to.x - from.x || to.y - from.y);
      if (sign === 0) return;
      const dx = Math.abs(to.x - from.x);
      const dy = sign * (to.y - from.y);
      const slope = dy / dx;
      ends.push({ at: from, dx, dy, slope, change: 1 }, { at: to, dx, dy, slope, change: -1 });
    });
  }
  ends.sort(byLineAndPlace);

  const edges: Edge[] = [];
  let count = 0;
  ends.forEach(({ at, change }, i) => {
    count += change;
    if (count === 0 || isSame(at, ends[i + 1].at)) return;
    const edge: Edge = count > 0 ? [at, ends[i + 1].at] : [ends[i + 1].at, at];
    for (let copy = Math.abs(count); copy > 0; copy--) edges.push(edge);
  });
  return chain(edges);
}

function byLineAndPlace(a: End, b: End): number {
  if (a.slope !== b.slope) return a.slope < b.slope ? -1 : 1;
  const x = a.at.x - b.at.x;
  const y = a.at.y - b.at.y;
  return a.dx * y - a.dy * x || x || y;
}

/** Joins edges into rings. As many leave each point as arrive, so a walk can stop only where it began. */
function chain(edges: Edge[]): Ring[] {
  const exits = new PointIndex(edges, ([from]) => from);
  const leave = (point: Point): Point | undefined => exits.take(point)?.[1];
  const rings: Ring[] = [];
  for (const [from] of edges) {
    const ring: Ring = [];
    for (let point = leave(from); point; point = leave(point)) ring.push(point);
    if (ring.length > 0) rings.push(ring);
  }
  return rings;
}
