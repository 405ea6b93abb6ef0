import type { TreeCast } from '../broadphase/bounds-tree.js';
import { checkBoolean, readVector } from '../math/checks.js';
import { ROUNDING } from '../math/limits.js';
import { Pose } from '../math/pose.js';
import { magnitude, type Vec2, type Vec2Like } from '../math/vector.js';
import { collide } from '../narrowphase/collide.js';
import { LinearSweep } from '../narrowphase/linear-sweep.js';
import { Manifold, ManifoldPoint } from '../narrowphase/manifold.js';
import { Convex, roundingError } from '../shapes/convex.js';
import type { Shape } from '../shapes/shape.js';
import type { Candidates, HitMaker } from './candidates.js';

/** What a sweep's filter takes besides the keys of any filter. */
export interface SweepOptions {
  /** Skips a shape that is overlapped at the start, if the move goes no deeper into it. Default: false. */
  ignoreInitialOverlap?: boolean;
}

/** How often a hit may be moved back. Each try goes twice as far as the last. */
const MAX_RETREATS = 6;

const pose = /* @__PURE__ */ new Pose();
const arrived = /* @__PURE__ */ new Convex();
const manifold = /* @__PURE__ */ new Manifold();

/** Shapes on their way through some candidates. It keeps the earliest hit, or the deepest starting overlap. */
class SweepSearch<T> implements TreeCast {
  originX = NaN;
  originY = NaN;
  directionX = NaN;
  directionY = NaN;
  halfWidth = NaN;
  halfHeight = NaN;
  limit = NaN;
  readonly move: Vec2 = [NaN, NaN];
  readonly sweep = new LinearSweep();
  private candidates: Candidates<T> | null = null;
  private mover: Shape | null = null;

  // The best hit so far.
  private hitter: Shape | null = null;
  private readonly target = new Convex();
  private member: T | null = null;
  private rank = 0;
  private time = NaN;
  private normalX = NaN;
  private normalY = NaN;
  private pointX = NaN;
  private pointY = NaN;
  /** Whether it can be reported as it is. If not, `target` is a copy of what was hit. */
  private isSettled = false;

  run<H>(movers: readonly Shape[], candidates: Candidates<T>, makeHit: HitMaker<T, H>): H | null {
    const { move } = this;
    this.candidates = candidates;
    this.sweep.moveX = this.directionX = move[0];
    this.sweep.moveY = this.directionY = move[1];
    this.time = this.limit = 1;
    for (const mover of movers) {
      const { minX, minY, maxX, maxY } = mover.convex;
      this.originX = (minX + maxX) / 2;
      this.originY = (minY + maxY) / 2;
      this.halfWidth = (maxX - minX) / 2;
      this.halfHeight = (maxY - minY) / 2;
      this.mover = mover;
      candidates.search(this);
    }
    let hit: H | null = null;
    if (this.hitter) {
      if (!this.isSettled) this.settle(this.hitter);
      const point: Vec2 = [this.pointX + 0, this.pointY + 0];
      const normal: Vec2 = [this.normalX + 0, this.normalY + 0];
      hit = makeHit(this.member as T, point, normal, this.limit * magnitude(move[0], move[1]), this.limit);
    }
    this.candidates = this.mover = this.hitter = this.member = null;
    return hit;
  }

  visit(id: number): void {
    const { sweep } = this;
    const mover = this.mover as Shape;
    const candidates = this.candidates as Candidates<T>;
    const target = candidates.select(id);
    sweep.limit = this.limit;
    if (!target || !sweep.hits(mover.convex, target) || sweep.time > this.time) return;
    const rank = candidates.rank(id);
    if (sweep.time === this.time && (!this.hitter || rank > this.rank)) return;
    if (!candidates.stops(id, sweep, sweep.time < 0 ? -sweep.time : 0)) return;
    this.hitter = mover;
    // Unless the numbers on the way are larger than those at the end, rounding cannot leave the shape too deep.
    const scale = Math.max(
      Math.abs(mover.pose.x),
      Math.abs(mover.pose.y),
      Math.abs(sweep.moveX),
      Math.abs(sweep.moveY),
    );
    this.isSettled = sweep.isCorner && ROUNDING * scale <= 2 * roundingError(target);
    if (this.isSettled) {
      this.pointX = sweep.pointX;
      this.pointY = sweep.pointY;
    } else {
      this.target.shift(target, 0, 0);
    }
    this.member = candidates.member(id);
    this.rank = rank;
    this.time = sweep.time;
    this.normalX = sweep.normalX;
    this.normalY = sweep.normalY;
    this.limit = sweep.time > 0 ? sweep.time : 0;
  }

  /**
   * Puts the shape where the caller will, to find the point. A long move has more rounding error than its
   * end is allowed, so a hit that lands too deep is moved back.
   */
  private settle(hitter: Shape): void {
    const { directionX, directionY, normalX, normalY, target } = this;
    let fraction = this.limit;
    let slack: number;
    pose.cos = hitter.pose.cos;
    pose.sin = hitter.pose.sin;
    for (let retreat = 0; ; retreat++) {
      pose.x = hitter.pose.x + directionX * fraction;
      pose.y = hitter.pose.y + directionY * fraction;
      arrived.place(hitter.scaled, pose);
      collide(target, arrived, manifold);
      slack = roundingError(arrived) + roundingError(target);
      // A segment that overshoots a parallel one is apart from it, but on the far side.
      const isPast = manifold.normalX * normalX + manifold.normalY * normalY < 0;
      const gap = isPast ? -Math.abs(manifold.separation) : manifold.separation;
      if (fraction === 0 || gap > -slack / 4 || retreat === MAX_RETREATS) break;
      const excess = gap / (normalX * directionX + normalY * directionY);
      fraction = Math.max(0, fraction - Math.max(excess, fraction * Number.EPSILON) * (1 << retreat));
    }

    // On a curve the normal depends on where the shape ends up, and the next sweep will see this one.
    if (
      arrived.radius + target.radius > 0 &&
      manifold.normalX * directionX + manifold.normalY * directionY < 0
    ) {
      this.normalX = manifold.normalX;
      this.normalY = manifold.normalY;
    }

    // Faces that meet flat give the middle of where they touch.
    const { points } = manifold;
    const tilt = points[ManifoldPoint.Size + ManifoldPoint.Separation] - points[ManifoldPoint.Separation];
    const first = manifold.count > 1 && tilt < -slack ? ManifoldPoint.Size : 0;
    const last = manifold.count > 1 && tilt <= slack ? ManifoldPoint.Size : 0;
    const depth = this.time < 0 ? -this.time : 0;
    this.pointX =
      (points[first + ManifoldPoint.X] + points[last + ManifoldPoint.X] + this.normalX * depth) / 2;
    this.pointY =
      (points[first + ManifoldPoint.Y] + points[last + ManifoldPoint.Y] + this.normalY * depth) / 2;
    this.limit = fraction;
  }
}

/** Searches are reused. A filter may start one query inside another, so there can be several. */
const idle: SweepSearch<unknown>[] = [];

/** The first hit of `movers` as they move together by `translation`. */
export function findSweepHit<T, H>(
  movers: readonly Shape[],
  translation: Vec2Like,
  options: SweepOptions | undefined,
  candidates: Candidates<T>,
  makeHit: HitMaker<T, H>,
): H | null {
  const ignoring = options?.ignoreInitialOverlap;
  const search = (idle.pop() ?? new SweepSearch()) as SweepSearch<T>;
  readVector(search.move, translation, 'translation');
  search.sweep.ignoreInitialOverlap =
    ignoring !== undefined && checkBoolean(ignoring, 'filter.ignoreInitialOverlap');
  const hit = search.run(movers, candidates, makeHit);
  idle.push(search);
  return hit;
}
