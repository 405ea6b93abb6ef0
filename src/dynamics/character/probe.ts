// A character's shape, tried out at places in the world. Nothing here changes the world.
import { Pose } from '../../math/pose.js';
import { cos } from '../../math/trigonometry.js';
import { magnitude, type Vec2 } from '../../math/vector.js';
import { collide } from '../../narrowphase/collide.js';
import { LinearSweep } from '../../narrowphase/linear-sweep.js';
import { Manifold, ManifoldPoint } from '../../narrowphase/manifold.js';
import { searchBox } from '../../query/candidates.js';
import { Convex, Vertex } from '../../shapes/convex.js';
import { BodyField } from '../state/body-store.js';
import type { Collider } from '../api/collider.js';
import { mayCollide } from '../contacts/should-collide.js';
import { ColliderCandidates } from '../queries/collider-candidates.js';
import { NO_FILTER } from '../api/query-filter.js';
import type { Simulation } from '../simulation.js';
import { ONE_WAY_COSINE } from '../state/tuning.js';
import type { CharacterController } from '../api/character-controller.js';
import { gapOverFace, heightOver, roundCorners } from './hull.js';

/** Where the shape meets a collider. */
export interface Touch {
  readonly collider: Collider;
  readonly point: Vec2;
  /** Out of the collider. */
  readonly normal: Vec2;
  /** The share of the cast that was travelled. */
  readonly fraction: number;
  readonly depth: number;
  /** The normal of the ground, if this bears the character. On the edge of a step, it is that of the tread. */
  footing: Vec2 | undefined;
}

/** Chooses colliders. */
export type Choice = (collider: Collider) => boolean;

/** Lets a slope of exactly `maxSlope` be walked, and keeps a wall from being one. */
const SLOPE_TOLERANCE = 1e-6;

const sweep = /* @__PURE__ */ new LinearSweep();
const manifold = /* @__PURE__ */ new Manifold();
const placed = /* @__PURE__ */ new Convex();
const pose = /* @__PURE__ */ new Pose();

export function dot(a: Readonly<Vec2>, b: Readonly<Vec2>): number {
  return a[0] * b[0] + a[1] * b[1];
}

/** `a + b * factor`. */
export function along(a: Readonly<Vec2>, b: Readonly<Vec2>, factor: number): Vec2 {
  return [a[0] + b[0] * factor, a[1] + b[1] * factor];
}

export class Probe {
  /** Where the character's origin is being tried. */
  position: Readonly<Vec2>;
  /** Zero where there is no up. */
  readonly up: Readonly<Vec2>;
  /** What may stop it, of all that its filters allow. */
  choice: Choice | undefined = undefined;
  readonly sim: Simulation;
  /** Its own collider. */
  readonly collider: Collider;
  /** Overlap no deeper than this is touching. */
  readonly tolerance: number;
  /** The least `dot(normal, up)` of ground. */
  readonly flatness: number;
  private readonly hull = new Convex();

  constructor(readonly character: CharacterController) {
    const { body } = character;
    const { settings } = (this.sim = body.sim);
    this.position = body.position;
    this.up = character.up ?? [0, 0];
    this.collider = body.colliderList[0];
    this.tolerance = settings.impactTolerance;
    this.flatness = Math.max(cos(character.maxSlope) - SLOPE_TOLERANCE, SLOPE_TOLERANCE);
    pose.x = pose.y = 0;
    pose.cos = body.read(BodyField.Cos);
    pose.sin = body.read(BodyField.Sin);
    this.hull.place(this.collider.geometry.convex, pose);
    roundCorners(this.hull, Math.min(settings.slop, this.collider.geometry.innerRadius) / 5);
  }

  /** The level of its lowest point along `up`. */
  get foot(): number {
    return heightOver(this.place(this.position), this.up[0], this.up[1]);
  }

  /** The first thing that a move would run into. Of two at once, ground wins, and then the older. */
  cast(move: Readonly<Vec2>): Touch | undefined {
    const tie = this.tolerance / magnitude(move[0], move[1]);
    let first: Touch | undefined;
    const touches = this.gather(move, (target, collider) => {
      if (!this.sweeps(target, move, true)) return;
      const fraction = Math.max(sweep.time, 0);
      if ((fraction - 1) * dot([sweep.normalX, sweep.normalY], move) <= this.tolerance) return;
      return this.measure(target, collider, along(this.position, move, fraction), fraction);
    });
    for (const touch of touches) {
      const lead = first ? first.fraction - touch.fraction : Infinity;
      if (lead > tie || (lead >= -tie && touch.footing && !first?.footing)) first = touch;
    }
    return first;
  }

  /** Moves until something stops it, and returns that. */
  advance(move: Readonly<Vec2>): Touch | undefined {
    const touch = this.cast(move);
    this.position = along(this.position, move, touch ? touch.fraction : 1);
    return touch;
  }

  /** What it overlaps, deepest first. */
  overlaps(): Touch[] {
    return this.gather([0, 0], (target, collider) => this.measure(target, collider, this.position, 0))
      .filter(({ depth }) => depth > 2 * this.tolerance)
      .sort((a, b) => b.depth - a.depth);
  }

  /** The sensors that a move would overlap, in the order in which it would enter them. */
  sense(move: Readonly<Vec2>): Collider[] {
    const visit = (target: Convex, collider: Collider): [number, Collider] | undefined => {
      // Sliding along a sensor's outline is not entering it.
      target.radius -= 4 * this.tolerance;
      return this.sweeps(target, move, false) ? [sweep.time, collider] : undefined;
    };
    return this.gather(move, visit, true)
      .sort((a, b) => a[0] - b[0])
      .map(([, collider]) => collider);
  }

  /** What `visit` makes of the solid colliders, or else the sensors, near the path of a move. In id order. */
  gather<T>(
    [x, y]: Readonly<Vec2>,
    visit: (target: Convex, collider: Collider) => T | undefined,
    sensors = false,
  ): T[] {
    const { sim, character, choice } = this;
    const { minX, minY, maxX, maxY } = this.place(this.position);
    const bounds = {
      minX: minX + Math.min(x, 0),
      minY: minY + Math.min(y, 0),
      maxX: maxX + Math.max(x, 0),
      maxY: maxY + Math.max(y, 0),
    };
    const filter = sensors ? NO_FILTER : character.filter;
    const test = (other: Collider): boolean =>
      other.body !== character.body &&
      sim.colliders.isSensor(other.slot) === sensors &&
      sim.colliders.passFilters(this.collider.slot, other.slot) &&
      (sensors || !choice || choice(other)) &&
      (!filter.test || filter.test(other)) &&
      mayCollide(sim, this.collider, other);
    const found: [id: number, result: T][] = [];
    searchBox(new ColliderCandidates(sim, { ...filter, sensors, test }), bounds, 0, (target, slot) => {
      const collider = sim.colliders.handle(slot);
      const result = visit(target, collider);
      if (result) found.push([collider.id, result]);
    });
    return found.sort((a, b) => a[0] - b[0]).map(([, result]) => result);
  }

  private sweeps(target: Convex, move: Readonly<Vec2>, ignoreInitialOverlap: boolean): boolean {
    sweep.moveX = move[0];
    sweep.moveY = move[1];
    sweep.limit = 1;
    sweep.ignoreInitialOverlap = ignoreInitialOverlap;
    return sweep.hits(this.place(this.position), target);
  }

  /** How the shape meets `target` from `position`, unless that is an open side of a one-way collider. */
  private measure(
    target: Convex,
    collider: Collider,
    position: Readonly<Vec2>,
    fraction: number,
  ): Touch | undefined {
    const { settings } = this.sim;
    const hull = this.place(position);
    collide(target, hull, manifold);
    const { points, count, normalX, normalY, separation } = manifold;
    const normal: Vec2 = [normalX + 0, normalY + 0];
    const { oneWay, body } = collider;
    if (oneWay) {
      const side = along(body.toWorld(oneWay), body.position, -1);
      const gap = Math.min(separation, gapOverFace(hull, target, side));
      if (gap < -settings.contactMargin || dot(normal, side) < ONE_WAY_COSINE) return;
    }

    // Faces that meet flat give the middle of where they touch.
    const tilt = points[ManifoldPoint.Size + ManifoldPoint.Separation] - points[ManifoldPoint.Separation];
    const first = count > 1 && tilt < -this.tolerance ? ManifoldPoint.Size : 0;
    const last = count > 1 && tilt <= this.tolerance ? ManifoldPoint.Size : 0;
    const point: Vec2 = [
      (points[first + ManifoldPoint.X] + points[last + ManifoldPoint.X]) / 2,
      (points[first + ManifoldPoint.Y] + points[last + ManifoldPoint.Y]) / 2,
    ];
    const { up, flatness } = this;
    let footing = dot(normal, up) >= flatness ? normal : undefined;
    // A round foot meets the edge of a step at a steep angle, yet stands on the tread.
    const isUnderfoot =
      dot(normal, up) > SLOPE_TOLERANCE &&
      dot(point, up) - heightOver(hull, up[0], up[1]) <= this.character.stepHeight + settings.touchDistance;
    const { vertices } = target;
    for (let at = 0; isUnderfoot && !footing && at < target.count * Vertex.Size; at += Vertex.Size) {
      const face: Vec2 = [vertices[at + Vertex.NormalX] + 0, vertices[at + Vertex.NormalY] + 0];
      const height = dot(along(point, [vertices[at + Vertex.X], vertices[at + Vertex.Y]], -1), face);
      if (dot(face, up) >= flatness && height > target.radius - settings.touchDistance) footing = face;
    }
    return { collider, point, normal, fraction, depth: -separation, footing };
  }

  /** The shape at a position, in an object that the next call reuses. */
  private place(position: Readonly<Vec2>): Convex {
    pose.x = position[0];
    pose.y = position[1];
    pose.cos = 1;
    pose.sin = 0;
    placed.place(this.hull, pose);
    return placed;
  }
}
