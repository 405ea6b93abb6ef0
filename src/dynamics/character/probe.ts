// A character's shape, tried out at places in the world. Nothing here changes the world.
import { Pose } from '../../math/pose.js';
import { cos } from '../../math/trigonometry.js';
import { along, dot, magnitude, normalize, type Vec2, ZERO } from '../../math/vector.js';
import { collide } from '../../narrowphase/collide.js';
import { LinearSweep } from '../../narrowphase/linear-sweep.js';
import { Manifold, ManifoldPoint } from '../../narrowphase/manifold.js';
import type { Bounds } from '../../query/candidates.js';
import { Convex, heightOver, normalAt, Vertex } from '../../shapes/convex.js';
import { searchColliders } from '../queries/collider-candidates.js';
import { BodyField, BodyFlag } from '../state/body-store.js';
import type { Geometry } from '../state/geometry.js';
import { alongSolidSide, oneWayStops } from '../state/one-way.js';
import { type CharacterRecord, NO_FILTER } from '../state/query-records.js';
import type { Settings } from '../state/settings.js';
import { NONE } from '../state/slots.js';
import type { State } from '../state/state.js';
import { gapOverFace, roundCorners } from './hull.js';

/** Where the shape meets a collider. */
export interface Touch {
  /** Its slot, and that of its body. */
  readonly collider: number;
  readonly body: number;
  readonly point: Vec2;
  /** Out of the collider. */
  readonly normal: Vec2;
  /** The share of the cast that was travelled. */
  readonly fraction: number;
  readonly depth: number;
  /** The normal of the ground, if this bears the character. On the edge of a step, it is that of the tread. */
  footing: Vec2 | undefined;
}

/** Chooses colliders, by slot. */
export type Choice = (collider: number) => boolean;

/** The user's say in whether `own`, a collider of a character or of what it lifts, meets another. It may throw. */
export type CharacterFilter = (character: CharacterRecord, own: number, other: number) => boolean;

/** The scratch objects of probes. They carry nothing across a call of the user's filter. */
export class ProbeScratch {
  readonly sweep = new LinearSweep();
  readonly manifold = new Manifold();
  readonly placed = new Convex();
  readonly pose = new Pose();
}

/** Lets a slope of exactly `maxSlope` be walked, and keeps a wall from being one. */
const SLOPE_TOLERANCE = 1e-6;

/** The unit vector that a character takes for up, or null if there is none. */
export function upOf({ up }: CharacterRecord, { gravityX, gravityY }: Settings): Vec2 | null {
  if (up) return [...up];
  return gravityX === 0 && gravityY === 0 ? null : normalize([0 - gravityX, 0 - gravityY]);
}

/** Whether a character's body has a collider, and the type that the controller gave it. */
export function canMove({ bodies }: State, { body, hasMass }: CharacterRecord): boolean {
  const types = hasMass ? BodyFlag.Movable : BodyFlag.Kinematic;
  return (bodies.flags(body) & types) !== 0 && bodies.firstCollider(body) !== NONE;
}

/** Casts a character's shape, whose body must have a collider, and finds what it overlaps. */
export class Probe {
  /** Where the character's origin is being tried. */
  position: Readonly<Vec2>;
  /** Zero where there is no up. */
  readonly up: Readonly<Vec2>;
  /** What may stop it, of all that its filters allow. */
  choice: Choice | undefined = undefined;
  /** The slot of its own collider, the oldest of its body. */
  readonly collider: number;
  readonly geometry: Geometry;
  /** Overlap no deeper than this is touching. */
  readonly tolerance: number;
  /** The least `dot(normal, up)` of ground. */
  readonly flatness: number;
  /** In kilograms, or Infinity if it has none. */
  readonly mass: number;
  /** Bodies that are taken to be higher than they are, by slot, and by how much. */
  lifts: ReadonlyMap<number, number> | undefined = undefined;
  private readonly hull = new Convex();

  constructor(
    readonly state: State,
    readonly character: CharacterRecord,
    private readonly scratch: ProbeScratch,
    readonly filter: CharacterFilter,
  ) {
    const { bodies, colliders, settings } = state;
    const { body } = character;
    const { pose } = scratch;
    let collider = bodies.firstCollider(body);
    while (colliders.next(collider) !== NONE) collider = colliders.next(collider);
    this.collider = collider;
    this.geometry = colliders.geometries[collider];
    this.position = bodies.position(body);
    this.up = upOf(character, settings) ?? [0, 0];
    this.tolerance = settings.impactTolerance;
    this.flatness = Math.max(cos(character.maxSlope) - SLOPE_TOLERANCE, SLOPE_TOLERANCE);
    this.mass = bodies.isDynamic(body) ? bodies.read(body, BodyField.Mass) : Infinity;
    bodies.readPose(body, pose);
    pose.x = pose.y = 0;
    this.hull.place(this.geometry.convex, pose);
    roundCorners(this.hull, Math.min(settings.slop, this.geometry.innerRadius) / 5);
  }

  get hasMass(): boolean {
    return this.mass < Infinity;
  }

  /** Whether a collider is on a dynamic body. */
  isDynamic(collider: number): boolean {
    return this.state.bodies.isDynamic(this.state.colliders.body(collider));
  }

  /** The level of its lowest point along `up`. */
  get foot(): number {
    return heightOver(this.place(this.position), this.up[0], this.up[1]);
  }

  /** The first thing that a move would run into. Of two at once, ground wins, and then the older. */
  cast(move: Readonly<Vec2>): Touch | undefined {
    const tie = this.tolerance / magnitude(move[0], move[1]);
    let first: Touch | undefined;
    for (const touch of this.castAll(move)) {
      const lead = first ? first.fraction - touch.fraction : Infinity;
      if (lead > tie || (lead >= -tie && touch.footing && !first?.footing)) first = touch;
    }
    return first;
  }

  /** All that lies in the way of a move, in id order. */
  castAll(move: Readonly<Vec2>): Touch[] {
    const { sweep } = this.scratch;
    return this.gather(move, (target, collider) => {
      if (!this.sweeps(target, move, true)) return;
      const fraction = Math.max(sweep.time, 0);
      if ((fraction - 1) * dot([sweep.normalX, sweep.normalY], move) <= this.tolerance) return;
      return this.measure(target, collider, along(this.position, move, fraction), fraction);
    });
  }

  /** Moves until something stops it, and returns that. */
  advance(move: Readonly<Vec2>): Touch | undefined {
    const touch = this.cast(move);
    this.position = along(this.position, move, touch ? touch.fraction : 1);
    return touch;
  }

  /** What it overlaps, deepest first. */
  overlaps(): Touch[] {
    return this.touches(-2 * this.tolerance).sort((a, b) => b.depth - a.depth);
  }

  /** What is nearer to it than `gap`, which is no more than the contact margin. In id order. */
  touches(gap: number): Touch[] {
    const reach = along(ZERO, this.up, -Math.max(gap, 0));
    return this.gather(reach, (target, collider) => this.measure(target, collider, this.position, 0)).filter(
      ({ depth }) => depth > -gap,
    );
  }

  /** The sensors that a move would overlap, in the order in which it would enter them. */
  sense(move: Readonly<Vec2>): number[] {
    const visit = (target: Convex, collider: number): [number, number] | undefined => {
      // Sliding along a sensor's outline is not entering it.
      target.radius -= 4 * this.tolerance;
      return this.sweeps(target, move, false) ? [this.scratch.sweep.time, collider] : undefined;
    };
    return this.gather(move, visit, true)
      .sort((a, b) => a[0] - b[0])
      .map(([, collider]) => collider);
  }

  /** What `visit` makes of the solid colliders, or else the sensors, near the path of a move. In id order. */
  gather<T>(
    [x, y]: Readonly<Vec2>,
    visit: (target: Convex, collider: number) => T | undefined,
    sensors = false,
  ): T[] {
    const { state, character, choice } = this;
    const { minX, minY, maxX, maxY } = this.place(this.position);
    const bounds: Bounds = {
      minX: minX + Math.min(x, 0),
      minY: minY + Math.min(y, 0),
      maxX: maxX + Math.max(x, 0),
      maxY: maxY + Math.max(y, 0),
    };
    const { colliders } = state;
    const test = (other: number): boolean =>
      colliders.body(other) !== character.body &&
      colliders.isSensor(other) === sensors &&
      colliders.passFilters(this.collider, other) &&
      (sensors || !choice || choice(other)) &&
      this.filter(character, this.collider, other);
    const found: [id: number, result: T][] = [];
    const filter = { ...(sensors ? NO_FILTER : character.filter), sensors };
    searchColliders(state, bounds, 0, filter, test, (target, collider) => {
      const lift = this.lifts?.get(colliders.body(collider));
      if (lift) target.shift(target, ...along(ZERO, this.up, lift));
      const result = visit(target, collider);
      if (result !== undefined) found.push([colliders.id(collider), result]);
    });
    return found.sort((a, b) => a[0] - b[0]).map(([, result]) => result);
  }

  private sweeps(target: Convex, move: Readonly<Vec2>, ignoreInitialOverlap: boolean): boolean {
    const { sweep } = this.scratch;
    sweep.moveX = move[0];
    sweep.moveY = move[1];
    sweep.limit = 1;
    sweep.ignoreInitialOverlap = ignoreInitialOverlap;
    return sweep.hits(this.place(this.position), target);
  }

  /** How the shape meets `target` from `position`, unless that is an open side of a one-way collider. */
  private measure(
    target: Convex,
    collider: number,
    position: Readonly<Vec2>,
    fraction: number,
  ): Touch | undefined {
    const { colliders, settings } = this.state;
    const { manifold } = this.scratch;
    const hull = this.place(position);
    collide(target, hull, manifold);
    const { points, count, normalX, normalY, separation } = manifold;
    const normal: Vec2 = [normalX + 0, normalY + 0];
    if (colliders.isOneWay(collider)) {
      const side: Vec2 = [
        alongSolidSide(this.state, collider, 1, 0),
        alongSolidSide(this.state, collider, 0, 1),
      ];
      const gap = Math.min(separation, gapOverFace(hull, target, side));
      if (!oneWayStops(this.state, collider, normalX, normalY, -gap)) return;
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
      const face = normalAt(target, at);
      const height = dot(along(point, [vertices[at + Vertex.X], vertices[at + Vertex.Y]], -1), face);
      if (dot(face, up) >= flatness && height > target.radius - settings.touchDistance) footing = face;
    }
    return { collider, body: colliders.body(collider), point, normal, fraction, depth: -separation, footing };
  }

  /** The shape at a position, in an object that the next call reuses. */
  private place(position: Readonly<Vec2>): Convex {
    const { placed } = this.scratch;
    placed.shift(this.hull, position[0], position[1]);
    return placed;
  }
}
