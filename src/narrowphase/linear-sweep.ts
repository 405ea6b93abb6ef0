import { type Convex, roundingError, Vertex } from '../shapes/convex.js';
import { collide } from './collide.js';
import { ConvexRay } from './convex-ray.js';
import { findSupport } from './faces.js';

/** An edge that is closer to a face than the angle with this cosine may meet it with either end. */
const FLAT_COSINE = -0.999999;

/** One convex shape moving in a straight line, without turning, against another that stands still. */
export class LinearSweep {
  /** The translation. */
  moveX = NaN;
  moveY = NaN;
  /** Hits later than this share of the translation need not be found. */
  limit = NaN;
  /** Whether to skip a shape that is overlapped at the start, if the move goes no deeper into it. */
  ignoreInitialOverlap = false;

  /** The share of the translation travelled at the hit. For a start in overlap, minus the depth. */
  time = NaN;
  /** A unit vector out of the target. */
  normalX = NaN;
  normalY = NaN;
  /** Whether one sharp corner meets a face, and if so where. Other hits leave the point to `collide`. */
  isCorner = false;
  pointX = NaN;
  pointY = NaN;

  /** Overlap no deeper than this is touching. */
  private slack = NaN;
  /** Over the faces tried: the greatest gap at the start, and the greatest that lasts the whole move. */
  private startGap = NaN;
  private lastingGap = NaN;
  private readonly ray = new ConvexRay();

  /** Whether `mover` overlaps `target` at some point of the move. */
  hits(mover: Convex, target: Convex): boolean {
    const slack = (this.slack = roundingError(mover) + roundingError(target));
    if (this.misses(mover, target)) return false;
    const isRound = mover.radius + target.radius > 0;
    if (!isRound) {
      this.time = this.startGap = this.lastingGap = -Infinity;
      if (!this.hitsFaces(target, mover, 1) || !this.hitsFaces(mover, target, -1)) return false;
      if (this.startGap >= -slack) return true;
      if (this.ignoreInitialOverlap && this.lastingGap >= this.startGap - slack) return false;
    }
    this.isCorner = false;
    const { manifold } = this.ray;
    manifold.margin = slack;
    collide(target, mover, manifold);
    if (manifold.count === 0 || manifold.separation > slack) return this.hitsRound(mover, target);
    const overlaps = manifold.separation < -slack;
    this.time = overlaps ? manifold.separation : 0;
    this.normalX = manifold.normalX;
    this.normalY = manifold.normalY;
    const closing = -(this.normalX * this.moveX + this.normalY * this.moveY);
    return closing > slack || (overlaps && !this.ignoreInitialOverlap);
  }

  /** The axis across the move: no motion changes the projections on it, and it catches every graze. */
  private misses(mover: Convex, target: Convex): boolean {
    const { moveX, moveY } = this;
    let left = 0;
    let right = 0;
    for (let sign = 1; sign >= -1; sign -= 2) {
      const { vertices, count } = sign > 0 ? mover : target;
      let min = Infinity;
      let max = -Infinity;
      for (let at = 0; at < count * Vertex.Size; at += Vertex.Size) {
        const side = sign * (moveX * vertices[at + Vertex.Y] - moveY * vertices[at + Vertex.X]);
        min = side < min ? side : min;
        max = side > max ? side : max;
      }
      left += max;
      right -= min;
    }
    const reach = (mover.radius + target.radius - this.slack) * Math.sqrt(moveX * moveX + moveY * moveY);
    return left + reach < 0 || right + reach < 0;
  }

  /**
   * Swept SAT on the faces of `owner`, which is the target if `sign` is 1 and the mover if it is -1. The last
   * gap to close gives the hit. Returns false at a gap that does not close in time.
   */
  private hitsFaces(owner: Convex, other: Convex, sign: number): boolean {
    const { vertices } = owner;
    const others = other.vertices;
    const { moveX, moveY, slack } = this;
    let support = 0;
    for (let at = 0; at < owner.count * Vertex.Size; at += Vertex.Size) {
      support = findSupport(owner, at, other, support);
      const normalX = vertices[at + Vertex.NormalX];
      const normalY = vertices[at + Vertex.NormalY];
      const dx = others[support + Vertex.X] - vertices[at + Vertex.X];
      const dy = others[support + Vertex.Y] - vertices[at + Vertex.Y];
      const gap = dx * normalX + dy * normalY;
      const closing = -sign * (moveX * normalX + moveY * normalY);
      const lastingGap = closing > 0 ? gap - closing : gap;
      if (lastingGap >= -slack) return false;
      if (lastingGap > this.lastingGap) this.lastingGap = lastingGap;
      if (gap > this.startGap) this.startGap = gap;
      if (gap < -slack || (gap > slack ? gap : 0) <= this.time * closing) continue;

      // Not normalised, but scaled so that one part is ±1, a diagonal axis is exact too.
      const larger = Math.max(Math.abs(normalX), Math.abs(normalY));
      const axisX = normalX / larger;
      const axisY = normalY / larger;
      const time = gap > slack ? (dx * axisX + dy * axisY) / (-sign * (moveX * axisX + moveY * axisY)) : 0;
      if (time > this.limit) return false;
      this.time = time;
      this.normalX = sign * normalX;
      this.normalY = sign * normalY;
      const previous = (support || other.count * Vertex.Size) - Vertex.Size;
      this.isCorner =
        others[support + Vertex.NormalX] * normalX + others[support + Vertex.NormalY] * normalY >
          FLAT_COSINE &&
        others[previous + Vertex.NormalX] * normalX + others[previous + Vertex.NormalY] * normalY >
          FLAT_COSINE;
      this.pointX = others[support + Vertex.X] + (sign > 0 ? moveX * time : 0);
      this.pointY = others[support + Vertex.Y] + (sign > 0 ? moveY * time : 0);
    }
    return true;
  }

  /** Shapes that start apart first meet where a vertex of one core enters the other, grown by both radii. */
  private hitsRound(mover: Convex, target: Convex): boolean {
    const length = Math.sqrt(this.moveX * this.moveX + this.moveY * this.moveY);
    if (length === 0) return false;
    const { ray } = this;
    let nearest = length;
    ray.radius = mover.radius + target.radius;
    ray.slack = 0;
    for (let sign = 1; sign >= -1; sign -= 2) {
      const source = sign > 0 ? mover : target;
      const other = sign > 0 ? target : mover;
      // A circle's own ray finds every contact that it can make.
      if (other.count === 1 && (source.count > 1 || sign < 0)) continue;
      ray.directionX = (sign * this.moveX) / length;
      ray.directionY = (sign * this.moveY) / length;
      for (let at = 0; at < source.count * Vertex.Size; at += Vertex.Size) {
        ray.originX = source.vertices[at + Vertex.X];
        ray.originY = source.vertices[at + Vertex.Y];
        if (!ray.enter(other) || ray.distance >= nearest) continue;
        nearest = ray.distance;
        this.normalX = sign * ray.normalX;
        this.normalY = sign * ray.normalY;
      }
    }
    this.time = nearest / length;
    return (this.time - 1) * (this.normalX * this.moveX + this.normalY * this.moveY) > this.slack;
  }
}
