import type { TreeCast } from '../broadphase/bounds-tree.js';
import { checkDirection, checkRange, readVector } from '../math/checks.js';
import { magnitude, type Vec2, type Vec2Like } from '../math/vector.js';
import { ConvexRay, Start } from '../narrowphase/convex-ray.js';
import type { Convex } from '../shapes/convex.js';
import type { Candidates, HitGeometry, HitMaker } from './candidates.js';

/** A ray on its way through some candidates. It keeps the nearest hit, unless `onHit` takes them. */
export class RaySearch<T> implements TreeCast {
  originX = NaN;
  originY = NaN;
  directionX = NaN;
  directionY = NaN;
  readonly halfWidth = 0;
  readonly halfHeight = 0;
  /** The ray's length, and then the distance of the nearest hit. */
  limit = NaN;
  /** What that hit is on. */
  member: T | null = null;
  /** Holds that hit, while `ray` tries the next candidate. */
  best = new ConvexRay();
  rank = 0;
  onHit: ((convex: Convex) => void) | null = null;
  private ray = new ConvexRay();
  private readonly point: Vec2 = [NaN, NaN];
  private readonly unit: Vec2 = [NaN, NaN];
  private candidates: Candidates<T> | null = null;

  /** Checks the arguments of a ray query, and takes them. */
  aim(origin: Vec2Like, direction: Vec2Like, maxDistance: number): void {
    const point = readVector(this.point, origin, 'origin');
    const unit = checkDirection(direction, 'direction', this.unit);
    this.limit = checkRange(maxDistance, 'maxDistance', 0, Infinity);
    this.originX = point[0];
    this.originY = point[1];
    this.directionX = unit[0];
    this.directionY = unit[1];
  }

  run(candidates: Candidates<T>): void {
    this.member = null;
    this.candidates = candidates;
    candidates.search(this);
    this.candidates = this.onHit = null;
  }

  visit(id: number): void {
    const { ray } = this;
    const candidates = this.candidates as Candidates<T>;
    const convex = candidates.select(id);
    if (!convex) return;
    ray.originX = this.originX;
    ray.originY = this.originY;
    ray.directionX = this.directionX;
    ray.directionY = this.directionY;
    if (!ray.hits(convex) || ray.distance > this.limit) return;
    if (!candidates.stops(id, ray.start === Start.Inside ? null : ray)) return;
    const rank = candidates.rank(id);
    if (!this.onHit && this.member && ray.distance === this.limit && rank > this.rank) return;
    this.ray = this.best;
    this.best = ray;
    this.rank = rank;
    this.member = candidates.member(id);
    if (this.onHit) this.onHit(convex);
    else this.limit = ray.distance;
  }

  /** The hit in `best`, on a ray of length `maxDistance`. */
  report<H>(makeHit: HitMaker<T, H>, maxDistance: number): H {
    const { pointX, pointY, normalX, normalY, distance } = this.best;
    return makeHit(
      this.member as T,
      [pointX + 0, pointY + 0],
      [normalX + 0, normalY + 0],
      distance + 0,
      distance / maxDistance || 0,
    );
  }
}

/** Searches are reused. A filter may start one query inside another, so there can be several. */
const idle: RaySearch<unknown>[] = [];

/** An idle search. Hand it back with `releaseRaySearch`. */
export function takeRaySearch<T>(): RaySearch<T> {
  return (idle.pop() ?? new RaySearch()) as RaySearch<T>;
}

/** Lets another query use `search`. */
export function releaseRaySearch<T>(search: RaySearch<T>): void {
  search.member = null;
  idle.push(search);
}

/** The nearest hit of a ray. */
export function findRayHit<T, H>(
  origin: Vec2Like,
  direction: Vec2Like,
  maxDistance: number,
  candidates: Candidates<T>,
  makeHit: HitMaker<T, H>,
): H | null {
  const search = takeRaySearch<T>();
  search.aim(origin, direction, maxDistance);
  search.run(candidates);
  const hit = search.member === null ? null : search.report(makeHit, maxDistance);
  releaseRaySearch(search);
  return hit;
}

/** Every hit of a ray, nearest first. */
export function findRayHits<T, H extends HitGeometry>(
  origin: Vec2Like,
  direction: Vec2Like,
  maxDistance: number,
  candidates: Candidates<T>,
  makeHit: HitMaker<T, H>,
): H[] {
  const search = takeRaySearch<T>();
  const hits: [hit: H, rank: number][] = [];
  search.aim(origin, direction, maxDistance);
  search.onHit = () => hits.push([search.report(makeHit, maxDistance), search.rank]);
  search.run(candidates);
  releaseRaySearch(search);
  return hits.sort((a, b) => a[0].distance - b[0].distance || a[1] - b[1]).map(([hit]) => hit);
}

/** Whether nothing lies between two checked points, but for surfaces that `to` is on. */
export function isSightClear<T>(
  from: Readonly<Vec2>,
  to: Readonly<Vec2>,
  candidates: Candidates<T>,
): boolean {
  const search = takeRaySearch<T>();
  const length = magnitude(to[0] - from[0], to[1] - from[1]);
  search.originX = from[0];
  search.originY = from[1];
  search.directionX = length > 0 ? (to[0] - from[0]) / length : 1;
  search.directionY = length > 0 ? (to[1] - from[1]) / length : 0;
  search.limit = length;
  search.onHit = (convex) => {
    // Look back from the far end. Distances would not do: rounding moves a shallow hit a long way.
    const { best } = search;
    best.originX = to[0];
    best.originY = to[1];
    best.directionX *= -1;
    best.directionY *= -1;
    if (length > 0 ? best.classify(convex) < Start.Along : best.start === Start.Inside) search.limit = -1;
  };
  search.run(candidates);
  releaseRaySearch(search);
  return search.limit >= 0;
}
