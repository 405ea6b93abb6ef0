import { checkBoolean, checkFunction, checkOptions } from '../../math/checks.js';
import type { Vec2, Vec2Like } from '../../math/vector.js';
import type { HitGeometry } from '../../query/candidates.js';
import { ColliderCandidates } from '../queries/collider-candidates.js';
import { uncover } from '../queries/seams.js';
import { type FilterRecord, NO_FILTER } from '../state/query-records.js';
import type { State } from '../state/state.js';
import { checkBits } from '../state/value-types.js';
import type { Body } from './body.js';
import { checkBody } from './check-body.js';
import type { Collider } from './collider.js';
import type { WorldCore } from './world-core.js';

/** Leaves some colliders out of a query on a world. */
export interface QueryFilter {
  /** Finds only colliders whose `category` shares a bit with this. Default: all. */
  mask?: number;
  /** Bodies to leave out. */
  ignore?: Body | readonly Body[];
  /** Whether to find sensors. Default: false. */
  sensors?: boolean;
  /** Return false to leave a collider out. It is asked only about colliders near the query, in no set order. */
  test?: (collider: Collider) => boolean;
}

/** Where a ray or a swept shape meets a collider. */
export interface BodyHit extends HitGeometry {
  body: Body;
  collider: Collider;
}

/** A filter that has been checked. It shares nothing with what the user passed. */
export interface CheckedFilter {
  readonly record: FilterRecord;
  readonly test: QueryFilter['test'];
}

/** The keys that a filter may have. */
export const FILTER_KEYS = ['mask', 'ignore', 'sensors', 'test'];

/** The keys that the filter of a sweep may have. */
export const SWEEP_FILTER_KEYS = ['mask', 'ignore', 'sensors', 'test', 'ignoreInitialOverlap'];

/** Checks a filter, and fills in its defaults. */
export function checkFilter(
  state: State,
  filter: QueryFilter | undefined,
  keys = FILTER_KEYS,
): CheckedFilter {
  if (filter === undefined) return { record: NO_FILTER, test: undefined };
  const { mask, ignore = [], sensors = false, test } = checkOptions(filter, 'filter', keys);
  const ids: number[] = [];
  for (const each of Array.isArray(ignore) ? ignore : [ignore]) {
    const body = checkBody(state, each, 'filter.ignore');
    // After a restore, another body may have a removed one's id.
    if (!body.removed) ids.push(body.id);
  }
  return {
    record: {
      mask: mask === undefined ? null : checkBits(mask, 'filter.mask'),
      ignore: ids,
      sensors: checkBoolean(sensors, 'filter.sensors'),
    },
    test: test === undefined ? test : checkFunction(test, 'filter.test'),
  };
}

/** `filter`, leaving out one more body. */
export function alsoIgnoring(filter: CheckedFilter, body: Body): CheckedFilter {
  const { mask, ignore, sensors } = filter.record;
  return body.removed
    ? filter
    : { record: { mask, ignore: [...ignore, body.id], sensors }, test: filter.test };
}

/** The candidates of a query that reports handles. */
export function candidatesOf(
  { state, colliders }: WorldCore,
  { record, test }: CheckedFilter,
): ColliderCandidates<Collider> {
  return new ColliderCandidates(
    state,
    colliders.bySlot,
    record,
    test && ((slot) => test(colliders.at(slot))),
  );
}

/** The `HitMaker` of queries on a world. */
export function makeBodyHit(
  collider: Collider,
  point: Vec2,
  normal: Vec2,
  distance: number,
  fraction: number,
): BodyHit {
  return { body: collider.body, collider, point, normal, distance, fraction };
}

/** Gives the hit of a ray or a sweep along `motion` the normal that it has among the tiles around it. */
export function amongTiles<H extends BodyHit | null>(
  hit: H,
  candidates: ColliderCandidates<Collider>,
  motion: Vec2Like,
): H {
  // A cast that ends at a seam has come upon both tiles.
  if (hit && candidates.selections > 1 && !hit.collider.removed)
    uncover(candidates, hit, hit.collider.slot, motion);
  return hit;
}
