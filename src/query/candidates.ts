import type { TreeCast } from '../broadphase/bounds-tree.js';
import type { Vec2 } from '../math/vector.js';
import type { Convex } from '../shapes/convex.js';

/** A unit vector out of a candidate, where something meets it. */
export interface Facing {
  readonly normalX: number;
  readonly normalY: number;
}

/** Where a query's candidates come from: a list, an index or a world. `T` is what it reports. */
export interface Candidates<T> {
  /** Calls `cast.visit` with the id of each candidate whose bounds the cast may meet. */
  search(cast: TreeCast): void;
  /**
   * The candidate's geometry, good until the next call, or null if the filter leaves it out.
   * It may run user code, and so other queries.
   */
  select(id: number): Convex | null;
  /** What to report for a selected candidate. */
  member(id: number): T;
  /** Orders lists and breaks ties, for the candidate last selected. The lowest comes first. */
  rank(id: number): number;
  /**
   * Whether the candidate last selected is solid to what meets it at this normal, or, for null, starts inside it.
   * A sweep that starts in overlap also gives the depth.
   */
  stops(id: number, facing: Facing | null, depth?: number): boolean;
}

/** Where a ray or a swept shape meets something. */
export interface HitGeometry {
  /** On the surface that was hit. */
  point: Vec2;
  /** A unit vector out of the shape that was hit. */
  normal: Vec2;
  /** How far the ray or the shape travelled. */
  distance: number;
  /** `distance` as a share of the whole way, or 0 if that is infinite. */
  fraction: number;
}

/** Builds the hit that a query returns. */
export type HitMaker<T, H> = (member: T, point: Vec2, normal: Vec2, distance: number, fraction: number) => H;

/** An axis-aligned box. */
export type Bounds = Pick<Convex, 'minX' | 'minY' | 'maxX' | 'maxY'>;

/** Calls `visit` for each selected candidate that may come within `margin` of `bounds`. */
export function searchBox<T>(
  candidates: Candidates<T>,
  { minX, minY, maxX, maxY }: Bounds,
  margin: number,
  visit: (convex: Convex, id: number) => void,
): void {
  candidates.search({
    originX: (minX + maxX) / 2,
    originY: (minY + maxY) / 2,
    directionX: 0,
    directionY: 0,
    halfWidth: (maxX - minX) / 2 + margin,
    halfHeight: (maxY - minY) / 2 + margin,
    limit: 0,
    visit(id) {
      const convex = candidates.select(id);
      if (convex) visit(convex, id);
    },
  });
}

/** The selected candidates near `bounds` that pass `test`, in order of rank. */
export function collect<T>(
  candidates: Candidates<T>,
  bounds: Bounds,
  test: (convex: Convex, member: T) => boolean,
): T[] {
  const found: [rank: number, member: T][] = [];
  searchBox(candidates, bounds, 0, (convex, id) => {
    const member = candidates.member(id);
    if (test(convex, member)) found.push([candidates.rank(id), member]);
  });
  return found.sort((a, b) => a[0] - b[0]).map(([, member]) => member);
}
