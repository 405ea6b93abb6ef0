// The `World` of `carom`: that of `carom/core`, with a method for each function that takes one.
import { checkOptions } from '../../math/checks.js';
import type { Vec2, Vec2Like } from '../../math/vector.js';
import type { SweepOptions } from '../../query/sweep-search.js';
import type { TraceOptions } from '../../query/trace-ray.js';
import type { View } from '../../query/visibility/visibility-polygon.js';
import type { Shape } from '../../shapes/shape.js';
import { jsFallback } from '../kernel/fallback.js';
import type { WorldOptions } from '../state/settings.js';
import type { Body } from './body.js';
import type { CharacterController } from './character-controller.js';
import { listCharacters } from './character-stages.js';
import type { Checkpoint } from './checkpoint.js';
import type { Collider } from './collider.js';
import type { BodyOptions } from './create-body.js';
import { explode, type Explosion, type ExplosionHit } from './explode.js';
import {
  type AnyJoint,
  createJoint,
  type JointOf,
  type JointOptions,
  listJoints,
} from './joints/create-joint.js';
import { predict, type Prediction, type PredictOptions } from './predict.js';
import type { BodyHit, QueryFilter } from './query-filter.js';
import { createRaycaster, listRaycasters, type Raycaster, type RaycasterOptions } from './raycaster.js';
import {
  checkpoint,
  hash,
  load,
  restore,
  type RestoreOptions,
  snapshot,
  type SnapshotBytes,
  type SnapshotOptions,
} from './rollback.js';
import { speculate } from './speculate.js';
import { splitBody } from './split-body.js';
import { World as CoreWorld } from './world.js';
import type { HandleMethods } from './world-core.js';
import {
  castRay,
  castRayAll,
  castRays,
  findNearest,
  hasLineOfSight,
  queryAABB,
  queryPoint,
  queryShape,
  sweepShape,
  traceRay,
  visibilityPolygon,
} from './world-queries.js';
import { enableFluids, getOverlaps } from './zones.js';

const METHODS: HandleMethods = { splitBody, getOverlaps };

/**
 * Bodies that move and meet, one fixed step at a time. It needs no setting up and no freeing.
 *
 * Its queries see it as it is now, also before the first step and straight after a change. Ties go to the lowest
 * collider id, and lists with no other order come in id order.
 */
export class World extends CoreWorld {
  constructor(options: WorldOptions = {}) {
    super(options, jsFallback);
    this.worldCore.methods = METHODS;
    enableFluids(this);
  }

  /** A new world in the state that `bytes` hold, with no handlers and no `userData`. */
  static fromSnapshot(
    bytes: SnapshotBytes,
    options: Pick<WorldOptions, 'backend'> & SnapshotOptions = {},
  ): World {
    const { backend, base } = checkOptions(options, 'options', ['backend', 'base']);
    const world = new World({ backend });
    load(world.worldCore, bytes, { base });
    return world;
  }

  /** All characters, oldest first. Safe to loop over while removing. */
  get characters(): readonly CharacterController[] {
    return listCharacters(this);
  }

  /** All joints, in id order. Safe to loop over while removing. */
  get joints(): readonly AnyJoint[] {
    return listJoints(this);
  }

  /** All raycasters, oldest first. Safe to loop over while removing. */
  get raycasters(): readonly Raycaster[] {
    return listRaycasters(this);
  }

  /** Joins two bodies. Anchors and axes are given in the world, and the present pose is the rest pose. */
  createJoint<Type extends JointOptions['type']>(options: JointOptions & { type: Type }): JointOf<Type> {
    return createJoint<Type>(this, options);
  }

  /** Makes a ray that faces with `body` and ignores it. It goes when the body does. */
  createRaycaster(body: Body, options: RaycasterOptions): Raycaster {
    return createRaycaster(this, body, options);
  }

  /**
   * The nearest hit within `maxDistance`, which may be Infinity. `direction` has any length but zero.
   * A graze is a hit. A ray that starts inside a collider hits it at 0, and one that leaves a surface does not hit it.
   */
  castRay(
    origin: Body | Vec2Like,
    direction: Vec2Like,
    maxDistance: number,
    filter?: QueryFilter,
  ): BodyHit | null {
    return castRay(this, origin, direction, maxDistance, filter);
  }

  /** Like `castRay`, but one hit for each collider on the way, nearest first. */
  castRayAll(
    origin: Body | Vec2Like,
    direction: Vec2Like,
    maxDistance: number,
    filter?: QueryFilter,
  ): BodyHit[] {
    return castRayAll(this, origin, direction, maxDistance, filter);
  }

  /**
   * The hits of a ray that reflects from what it meets, in order. `maxDistance`, and each hit's `distance` and `fraction`,
   * are along the whole path. A ray that starts inside a collider ends there.
   */
  traceRay(
    origin: Body | Vec2Like,
    direction: Vec2Like,
    maxDistance: number,
    options: TraceOptions & QueryFilter = {},
  ): BodyHit[] {
    return traceRay(this, origin, direction, maxDistance, options);
  }

  /**
   * Casts many rays, and allocates nothing for them. `rays` holds x, y, dx, dy and maxDistance for each.
   * Each one's distance goes into `distances`, with Infinity for a miss.
   */
  castRays(rays: Float64Array, distances: Float64Array, filter?: QueryFilter): void {
    castRays(this, rays, distances, filter);
  }

  /**
   * The first collider that `shape` would hit if it moved by `translation`. Several shapes move as one.
   * Touching is no hit, so `fraction` is below 1; starting in overlap is a hit at 0.
   */
  sweepShape(
    shape: Shape | readonly Shape[],
    translation: Vec2Like,
    filter?: QueryFilter & SweepOptions,
  ): BodyHit | null {
    return sweepShape(this, shape, translation, filter);
  }

  /** Whether nothing lies between two points. A body stands for its position, and does not block. */
  hasLineOfSight(from: Body | Vec2Like, to: Body | Vec2Like, filter?: QueryFilter): boolean {
    return hasLineOfSight(this, from, to, filter);
  }

  /** The outline of all that can be seen. A body as the origin stands for its position, and does not block. */
  visibilityPolygon(view: View<Body | Vec2Like>, filter?: QueryFilter): Vec2[] {
    return visibilityPolygon(this, view, filter);
  }

  /**
   * The collider that is nearest to `point`, within `maxDistance`, which may be Infinity. The hit has its nearest point.
   * One that contains `point` is at distance 0. A body stands for its position, and is not found.
   */
  findNearest(point: Body | Vec2Like, maxDistance: number, filter?: QueryFilter): BodyHit | null {
    return findNearest(this, point, maxDistance, filter);
  }

  /** The colliders that contain `point`. The boundary counts. */
  queryPoint(point: Body | Vec2Like, filter?: QueryFilter): Collider[] {
    return queryPoint(this, point, filter);
  }

  /** The colliders whose tightest bounds overlap or touch `box`. */
  queryAABB(box: { min: Vec2Like; max: Vec2Like }, filter?: QueryFilter): Collider[] {
    return queryAABB(this, box, filter);
  }

  /** The colliders that `shape` overlaps. Touching is not overlapping. */
  queryShape(shape: Shape, filter?: QueryFilter): Collider[] {
    return queryShape(this, shape, filter);
  }

  /**
   * The flight of a body, or of one that these options would make, while all else is held where it is. Against static
   * scenery it is the real flight. It changes nothing and raises nothing. `shouldCollide` and `preSolve` are asked.
   */
  predict(body: Body | BodyOptions, options: PredictOptions = {}): Prediction {
    return predict(this, body, options);
  }

  /**
   * Runs `fn`, which may change and step the world, and returns its value. Then it puts all back, also if `fn` throws.
   * Only the handlers that `fn` adds hear its events, and they end with it. `shouldCollide` and `preSolve` still act.
   */
  speculate<Result>(fn: () => Result): Result {
    return speculate(this, fn);
  }

  /** Pushes away each dynamic body within the radius, less with distance. Returns those that it reached, oldest first. */
  explode(explosion: Explosion): ExplosionHit[] {
    return explode(this, explosion);
  }

  /** All the state that affects the future, but for `userData` and callbacks. With a `base`, only what differs from that. */
  snapshot(options: SnapshotOptions = {}): Uint8Array<ArrayBuffer> {
    return snapshot(this, options);
  }

  /** The same state with its handles, for this world's `restore`. It costs what is awake or has changed, not the level. */
  checkpoint(): Checkpoint {
    return checkpoint(this);
  }

  /**
   * Returns the world to a checkpoint or a snapshot, options included. What was made later becomes `removed`. What
   * was removed gets its handle back from a checkpoint, or from the very array that `snapshot` returned. With other
   * bytes, a live object keeps its handle if its id and `tag` match. It fires only `bodyRemoved` and `bodyAdded`.
   */
  restore(saved: Checkpoint | SnapshotBytes, options: RestoreOptions = {}): void {
    restore(this, saved, options);
  }

  /** 16 hexadecimal digits that two worlds share if the same calls would give them the same future. */
  hash(): string {
    return hash(this);
  }
}
