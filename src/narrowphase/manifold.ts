/** The record of one point in {@link Manifold.points}. */
export const enum ManifoldPoint {
  /** Midway between the two surfaces. */
  X,
  Y,
  /** The gap at this point. Negative in overlap. */
  Separation,
  /** Names the features that meet here, so that a point can be followed from step to step. Below 2^20. */
  Id,
  Size,
}

/** A face of one core, measured against another core. Edges and vertices are offsets into `vertices`. */
export class Face {
  /** Input: a search stops at the first face that separates by more than this. */
  limit = NaN;
  edge = 0;
  /** The other core's lowest vertex, seen from this face. */
  support = 0;
  /** The height of that vertex above this face. */
  separation = NaN;
}

/** What `collide` is asked, and what it answers, about two convex shapes A and B. */
export class Manifold {
  /** Input: `collide` may give up, with no points, once it knows that the shapes are further apart than this. */
  margin = Infinity;
  /** Input: of two facing edges, B's gives the normal only if it beats A's by this much. 0 for exact answers. With Infinity it never does, facing or not. */
  bias = 0;
  /** How many records of `points` are in use: 0, 1 or 2. With 0, the other outputs mean nothing. */
  count = 0;
  /** The unit normal, from A to B. */
  normalX = NaN;
  normalY = NaN;
  /** The distance between the shapes, or minus the depth of their overlap. */
  separation = NaN;
  readonly points = new Float64Array(2 * ManifoldPoint.Size);
  /** Scratch for the search: the best face of each shape. */
  readonly faceA = new Face();
  readonly faceB = new Face();
}
