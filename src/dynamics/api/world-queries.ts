import { checkObject, checkOptions, checkVector, refuse } from '../../math/checks.js';
import type { Vec2, Vec2Like } from '../../math/vector.js';
import { convexesOverlap } from '../../narrowphase/separating-axes.js';
import { collect } from '../../query/candidates.js';
import { findNearestHit } from '../../query/nearest.js';
import { findRayHit, findRayHits, isSightClear } from '../../query/ray-search.js';
import { findSweepHit, type SweepOptions } from '../../query/sweep-search.js';
import { checkShapes } from '../../query/targets.js';
import { reflect, type TraceOptions } from '../../query/trace-ray.js';
import { checkView, findVisible, type View } from '../../query/visibility/visibility-polygon.js';
import { convexContains } from '../../shapes/contains.js';
import { convexPoint, roundingError } from '../../shapes/convex.js';
import { checkShape, type Shape } from '../../shapes/shape.js';
import type { ColliderCandidates } from '../queries/collider-candidates.js';
import { castRayBatch } from '../queries/ray-batch.js';
import { passOverFloor } from '../queries/seams.js';
import { Body } from './body.js';
import { checkBody } from './check-body.js';
import type { Collider } from './collider.js';
import { Printable } from './printable.js';
import {
  alsoIgnoring,
  amongTiles,
  type BodyHit,
  candidatesOf,
  checkFilter,
  FILTER_KEYS,
  makeBodyHit,
  type QueryFilter,
  SWEEP_FILTER_KEYS,
} from './query-filter.js';
import { overlapScratch } from './workspace.js';
import { createRaycaster, listRaycasters, type Raycaster, type RaycasterOptions } from './raycaster.js';
import type { WorldCore } from './world-core.js';

/**
 * The part of a {@link World} that answers queries. They see it as it is now, also before the first step and
 * straight after a change. Ties go to the lowest collider id, and lists with no other order come in id order.
 */
export abstract class WorldQueries extends Printable {
  /** @internal */
  abstract readonly worldCore: WorldCore;
  private unfiltered: ColliderCandidates<Collider> | undefined = undefined;

  /** All raycasters, oldest first. Safe to loop over while removing. */
  get raycasters(): readonly Raycaster[] {
    return listRaycasters(this.worldCore.state);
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
    const candidates = this.candidates(filter);
    const hit = findRayHit(this.originOf(origin), direction, maxDistance, candidates, makeBodyHit);
    return amongTiles(hit, candidates, direction);
  }

  /** Like `castRay`, but one hit for each collider on the way, nearest first. */
  castRayAll(
    origin: Body | Vec2Like,
    direction: Vec2Like,
    maxDistance: number,
    filter?: QueryFilter,
  ): BodyHit[] {
    const candidates = this.candidates(filter);
    const hits = findRayHits(this.originOf(origin), direction, maxDistance, candidates, makeBodyHit);
    return hits.map((hit) => amongTiles(hit, candidates, direction));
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
    const { bounces, ...filter } = checkOptions(options, 'options', ['bounces', ...FILTER_KEYS]);
    return reflect(this.originOf(origin), direction, maxDistance, bounces, (...ray) =>
      this.castRay(...ray, filter),
    );
  }

  /**
   * Casts many rays, and allocates nothing for them. `rays` holds x, y, dx, dy and maxDistance for each.
   * Each one's distance goes into `distances`, with Infinity for a miss.
   */
  castRays(rays: Float64Array, distances: Float64Array, filter?: QueryFilter): void {
    castRayBatch(rays, distances, this.candidates(filter));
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
    const movers = checkShapes(shape, 'shape');
    const candidates = this.candidates(filter, SWEEP_FILTER_KEYS);
    if (filter?.ignoreInitialOverlap)
      passOverFloor(candidates, movers, checkVector(translation, 'translation'));
    const hit = findSweepHit(movers, translation, filter, candidates, makeBodyHit);
    return amongTiles(hit, candidates, translation);
  }

  /** Whether nothing lies between two points. A body stands for its position, and does not block. */
  hasLineOfSight(from: Body | Vec2Like, to: Body | Vec2Like, filter?: QueryFilter): boolean {
    return isSightClear(
      this.pointOf(from, 'from'),
      this.pointOf(to, 'to'),
      this.candidatesBesides([from, to], filter),
    );
  }

  /** The outline of all that can be seen. A body as the origin stands for its position, and does not block. */
  visibilityPolygon(view: View<Body | Vec2Like>, filter?: QueryFilter): Vec2[] {
    const { origin } = checkView(view);
    return findVisible(this.pointOf(origin, 'origin'), view, this.candidatesBesides([origin], filter));
  }

  /**
   * The collider that is nearest to `point`, within `maxDistance`, which may be Infinity. The hit has its nearest point.
   * One that contains `point` is at distance 0. A body stands for its position, and is not found.
   */
  findNearest(point: Body | Vec2Like, maxDistance: number, filter?: QueryFilter): BodyHit | null {
    const candidates = this.candidatesBesides([point], filter);
    const { settings, colliders } = candidates.state;
    return findNearestHit(
      this.pointOf(point, 'point'),
      maxDistance,
      candidates,
      makeBodyHit,
      2 * settings.unitsPerMeter,
      colliders.slots.count / 4,
    );
  }

  /** The colliders that contain `point`. The boundary counts. */
  queryPoint(point: Body | Vec2Like, filter?: QueryFilter): Collider[] {
    const [x, y] = this.pointOf(point, 'point');
    return collect(this.candidates(filter), convexPoint(x, y), (convex) =>
      convexContains(convex, x, y, roundingError(convex)),
    );
  }

  /** The colliders whose tightest bounds overlap or touch `box`. */
  queryAABB(box: { min: Vec2Like; max: Vec2Like }, filter?: QueryFilter): Collider[] {
    const [minX, minY] = checkVector(checkObject(box, 'box').min, 'box.min');
    const [maxX, maxY] = checkVector(box.max, 'box.max');
    if (minX > maxX || minY > maxY)
      refuse([maxX, maxY], 'box.max', 'at least box.min on both axes', RangeError);
    return collect(
      this.candidates(filter),
      { minX, minY, maxX, maxY },
      (convex) => convex.minX <= maxX && convex.minY <= maxY && convex.maxX >= minX && convex.maxY >= minY,
    );
  }

  /** The colliders that `shape` overlaps. Touching is not overlapping. */
  queryShape(shape: Shape, filter?: QueryFilter): Collider[] {
    const { convex } = checkShape(shape, 'shape');
    return collect(this.candidates(filter), convex, (other) =>
      convexesOverlap(convex, other, overlapScratch),
    );
  }

  /** Makes a ray that faces with `body` and ignores it. It goes when the body does. */
  createRaycaster(body: Body, options: RaycasterOptions): Raycaster {
    return createRaycaster(this.worldCore.state, body, options);
  }

  private candidates(filter: QueryFilter | undefined, keys?: string[]): ColliderCandidates<Collider> {
    const core = this.worldCore;
    if (filter !== undefined) return candidatesOf(core, checkFilter(core.state, filter, keys));
    this.unfiltered ??= candidatesOf(core, checkFilter(core.state, undefined));
    this.unfiltered.selections = 0;
    return this.unfiltered;
  }

  /** The candidates of a query between `ends`, of which any that are bodies do not block. */
  private candidatesBesides(
    ends: (Body | Vec2Like)[],
    filter: QueryFilter | undefined,
  ): ColliderCandidates<Collider> {
    let checked = checkFilter(this.worldCore.state, filter);
    for (const end of ends) if (end instanceof Body) checked = alsoIgnoring(checked, end);
    return candidatesOf(this.worldCore, checked);
  }

  /** Rays check their own origins, so a vector is passed on as it is. */
  private originOf(value: Body | Vec2Like): Vec2Like {
    return !Array.isArray(value) && value instanceof Body
      ? this.pointOf(value, 'origin')
      : (value as Vec2Like);
  }

  private pointOf(value: Body | Vec2Like, name: string): Readonly<Vec2> {
    return value instanceof Body
      ? checkBody(this.worldCore.state, value, name).position
      : checkVector(value, name);
  }
}
