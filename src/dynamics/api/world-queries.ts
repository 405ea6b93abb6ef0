// The queries of a world. They see it as it is now, also before the first step and straight after a change. Ties go to
// the lowest collider id, and lists with no other order come in id order.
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
import { searchableCoreOf } from './search.js';
import { overlapScratch } from './workspace.js';
import type { World } from './world.js';
import type { WorldCore } from './world-core.js';

/**
 * The nearest hit within `maxDistance`, which may be Infinity. `direction` has any length but zero.
 * A graze is a hit. A ray that starts inside a collider hits it at 0, and one that leaves a surface does not hit it.
 */
export function castRay(
  world: World,
  origin: Body | Vec2Like,
  direction: Vec2Like,
  maxDistance: number,
  filter?: QueryFilter,
): BodyHit | null {
  const core = searchableCoreOf(world);
  const candidates = filterColliders(core, filter);
  const hit = findRayHit(originOf(core, origin), direction, maxDistance, candidates, makeBodyHit);
  return amongTiles(hit, candidates, direction);
}

/** Like `castRay`, but one hit for each collider on the way, nearest first. */
export function castRayAll(
  world: World,
  origin: Body | Vec2Like,
  direction: Vec2Like,
  maxDistance: number,
  filter?: QueryFilter,
): BodyHit[] {
  const core = searchableCoreOf(world);
  const candidates = filterColliders(core, filter);
  const hits = findRayHits(originOf(core, origin), direction, maxDistance, candidates, makeBodyHit);
  return hits.map((hit) => amongTiles(hit, candidates, direction));
}

/**
 * The hits of a ray that reflects from what it meets, in order. `maxDistance`, and each hit's `distance` and `fraction`,
 * are along the whole path. A ray that starts inside a collider ends there.
 */
export function traceRay(
  world: World,
  origin: Body | Vec2Like,
  direction: Vec2Like,
  maxDistance: number,
  options: TraceOptions & QueryFilter = {},
): BodyHit[] {
  const core = searchableCoreOf(world);
  const { bounces, ...filter } = checkOptions(options, 'options', ['bounces', ...FILTER_KEYS]);
  return reflect(originOf(core, origin), direction, maxDistance, bounces, (...ray) =>
    castRay(world, ...ray, filter),
  );
}

/**
 * Casts many rays, and allocates nothing for them. `rays` holds x, y, dx, dy and maxDistance for each.
 * Each one's distance goes into `distances`, with Infinity for a miss.
 */
export function castRays(
  world: World,
  rays: Float64Array,
  distances: Float64Array,
  filter?: QueryFilter,
): void {
  const core = searchableCoreOf(world);
  castRayBatch(rays, distances, filterColliders(core, filter));
}

/**
 * The first collider that `shape` would hit if it moved by `translation`. Several shapes move as one.
 * Touching is no hit, so `fraction` is below 1; starting in overlap is a hit at 0.
 */
export function sweepShape(
  world: World,
  shape: Shape | readonly Shape[],
  translation: Vec2Like,
  filter?: QueryFilter & SweepOptions,
): BodyHit | null {
  const core = searchableCoreOf(world);
  const movers = checkShapes(shape, 'shape');
  const candidates = filterColliders(core, filter, SWEEP_FILTER_KEYS);
  if (filter?.ignoreInitialOverlap)
    passOverFloor(candidates, movers, checkVector(translation, 'translation'));
  const hit = findSweepHit(movers, translation, filter, candidates, makeBodyHit);
  return amongTiles(hit, candidates, translation);
}

/** Whether nothing lies between two points. A body stands for its position, and does not block. */
export function hasLineOfSight(
  world: World,
  from: Body | Vec2Like,
  to: Body | Vec2Like,
  filter?: QueryFilter,
): boolean {
  const core = searchableCoreOf(world);
  return isSightClear(
    pointOf(core, from, 'from'),
    pointOf(core, to, 'to'),
    candidatesBesides(core, [from, to], filter),
  );
}

/** The outline of all that can be seen. A body as the origin stands for its position, and does not block. */
export function visibilityPolygon(world: World, view: View<Body | Vec2Like>, filter?: QueryFilter): Vec2[] {
  const core = searchableCoreOf(world);
  const { origin } = checkView(view);
  return findVisible(pointOf(core, origin, 'origin'), view, candidatesBesides(core, [origin], filter));
}

/**
 * The collider that is nearest to `point`, within `maxDistance`, which may be Infinity. The hit has its nearest point.
 * One that contains `point` is at distance 0. A body stands for its position, and is not found.
 */
export function findNearest(
  world: World,
  point: Body | Vec2Like,
  maxDistance: number,
  filter?: QueryFilter,
): BodyHit | null {
  const core = searchableCoreOf(world);
  const candidates = candidatesBesides(core, [point], filter);
  const { settings, colliders } = candidates.state;
  return findNearestHit(
    pointOf(core, point, 'point'),
    maxDistance,
    candidates,
    makeBodyHit,
    2 * settings.unitsPerMeter,
    colliders.slots.count / 4,
  );
}

/** The colliders that contain `point`. The boundary counts. */
export function queryPoint(world: World, point: Body | Vec2Like, filter?: QueryFilter): Collider[] {
  const core = searchableCoreOf(world);
  const [x, y] = pointOf(core, point, 'point');
  return collect(filterColliders(core, filter), convexPoint(x, y), (convex) =>
    convexContains(convex, x, y, roundingError(convex)),
  );
}

/** The colliders whose tightest bounds overlap or touch `box`. */
export function queryAABB(
  world: World,
  box: { min: Vec2Like; max: Vec2Like },
  filter?: QueryFilter,
): Collider[] {
  const core = searchableCoreOf(world);
  const [minX, minY] = checkVector(checkObject(box, 'box').min, 'box.min');
  const [maxX, maxY] = checkVector(box.max, 'box.max');
  if (minX > maxX || minY > maxY)
    refuse([maxX, maxY], 'box.max', 'at least box.min on both axes', RangeError);
  return collect(
    filterColliders(core, filter),
    { minX, minY, maxX, maxY },
    (convex) => convex.minX <= maxX && convex.minY <= maxY && convex.maxX >= minX && convex.maxY >= minY,
  );
}

/** The colliders that `shape` overlaps. Touching is not overlapping. */
export function queryShape(world: World, shape: Shape, filter?: QueryFilter): Collider[] {
  const core = searchableCoreOf(world);
  const { convex } = checkShape(shape, 'shape');
  return collect(filterColliders(core, filter), convex, (other) =>
    convexesOverlap(convex, other, overlapScratch),
  );
}

function filterColliders(
  core: WorldCore,
  filter: QueryFilter | undefined,
  keys?: string[],
): ColliderCandidates<Collider> {
  if (filter !== undefined) return candidatesOf(core, checkFilter(core.state, filter, keys));
  core.unfiltered ??= candidatesOf(core, checkFilter(core.state, undefined));
  core.unfiltered.selections = 0;
  return core.unfiltered;
}

/** The candidates of a query between `ends`, of which any that are bodies do not block. */
function candidatesBesides(
  core: WorldCore,
  ends: (Body | Vec2Like)[],
  filter: QueryFilter | undefined,
): ColliderCandidates<Collider> {
  let checked = checkFilter(core.state, filter);
  for (const end of ends) if (end instanceof Body) checked = alsoIgnoring(checked, end);
  return candidatesOf(core, checked);
}

/** Rays check their own origins, so a vector is passed on as it is. */
function originOf(core: WorldCore, value: Body | Vec2Like): Vec2Like {
  return !Array.isArray(value) && value instanceof Body
    ? pointOf(core, value, 'origin')
    : (value as Vec2Like);
}

function pointOf(core: WorldCore, value: Body | Vec2Like, name: string): Readonly<Vec2> {
  return value instanceof Body ? checkBody(core.state, value, name).position : checkVector(value, name);
}
