import type { TreeCast } from '../broadphase/bounds-tree.js';
import { checkRange, checkVector } from '../math/checks.js';
import { MAX_MAGNITUDE } from '../math/limits.js';
import type { Vec2, Vec2Like } from '../math/vector.js';
import { collide } from '../narrowphase/collide.js';
import { Manifold } from '../narrowphase/manifold.js';
import { Convex, convexPoint, roundingError } from '../shapes/convex.js';
import type { Candidates, HitMaker } from './candidates.js';
import { type Hit, makeHit, ShapeCandidates, type ShapeFilter, type Targets } from './targets.js';

/** A box with more candidates than this is given up for a smaller one... */
const MAX_CROWD = 32;
/** ...but only this often, since any number of bounds may hold the point itself. */
const MAX_SHRINKS = 16;

const manifold = /* @__PURE__ */ new Manifold();

/** A box about a point, which closes in on the nearest candidate as it meets them. */
class NearestSearch<T> implements TreeCast {
  readonly directionX = 0;
  readonly directionY = 0;
  halfWidth = NaN;
  halfHeight = NaN;
  limit = NaN;
  /** The nearest candidate so far, and the way from it to the point. */
  member: T | null = null;
  normal: Vec2 = [NaN, NaN];
  /** How many candidates the box has met, selected or not. */
  meetings = 0;
  private rank = Infinity;
  private visitsLeft = NaN;
  private readonly dot: Convex;

  constructor(
    readonly originX: number,
    readonly originY: number,
    /** How far to look, and then the distance of `member`. */
    public distance: number,
    private readonly candidates: Candidates<T>,
  ) {
    this.dot = convexPoint(originX, originY);
  }

  /** Tries the candidates within `reach`. Returns false if it gave up after `maxVisits` of them. */
  look(reach: number, maxVisits: number): boolean {
    this.halfWidth = this.halfHeight = reach;
    this.limit = 0;
    this.visitsLeft = maxVisits;
    this.candidates.search(this);
    return this.limit === 0;
  }

  visit(id: number): void {
    const { candidates } = this;
    const convex = candidates.select(id);
    this.meetings++;
    if (!convex) return;
    if (--this.visitsLeft < 0) this.limit = -1;
    collide(convex, this.dot, manifold);
    const distance = manifold.separation > roundingError(convex) ? manifold.separation : 0;
    const rank = candidates.rank(id);
    if ((distance - this.distance || rank - this.rank) >= 0) return;
    this.member = candidates.member(id);
    this.normal = [manifold.normalX + 0, manifold.normalY + 0];
    this.rank = rank;
    this.distance = distance;
    this.halfWidth = this.halfHeight = Math.min(this.halfWidth, distance);
  }
}

/**
 * The nearest candidate to a checked `point`, within `maxDistance`. Ties go to the lowest rank.
 *
 * A world lists all that a box meets before it visits any, so a large box is slow there. It gives a `firstReach`, from
 * which the box grows until it holds a candidate, or has had `maxMeetings` and may as well take in everything.
 */
export function findNearestHit<T, H>(
  [x, y]: Readonly<Vec2>,
  maxDistance: number,
  candidates: Candidates<T>,
  report: HitMaker<T, H>,
  firstReach = 0,
  maxMeetings = 0,
): H | null {
  const limit = Math.min(checkRange(maxDistance, 'maxDistance', 0, Infinity), 100 * MAX_MAGNITUDE);
  const search = new NearestSearch(x, y, limit, candidates);
  for (; firstReach < search.distance && search.meetings++ < maxMeetings; firstReach *= 2)
    search.look(firstReach, MAX_CROWD);
  let reach = search.distance;
  // A tree does not give the nearest first. So the box shrinks until it holds few, and grows until it holds the best.
  for (let shrinks = 0; !search.look(reach, shrinks < MAX_SHRINKS ? MAX_CROWD : Infinity); shrinks++)
    reach = Math.min(reach, search.distance) / 4;
  while (reach < search.distance) {
    reach = Math.min(2 * reach, search.distance);
    search.look(reach, Infinity);
  }
  const { member, normal, distance } = search;
  if (member === null) return null;
  const point: Vec2 = [x - normal[0] * distance, y - normal[1] * distance];
  return report(member, point, normal, distance, distance / maxDistance || 0);
}

/**
 * The target that is nearest to `point`, within `maxDistance`, which may be Infinity. The hit has the target's
 * nearest point. A target that contains `point` is at distance 0, and its normal is the shortest way out.
 */
export function findNearest(
  point: Vec2Like,
  maxDistance: number,
  targets: Targets,
  filter?: ShapeFilter,
): Hit | null {
  return findNearestHit(
    checkVector(point, 'point'),
    maxDistance,
    new ShapeCandidates(targets, filter),
    makeHit,
  );
}
