import { checkBoolean, checkFunction, checkOptions } from '../../math/checks.js';
import type { Body } from './body.js';
import { checkBody } from './check-body.js';
import { checkBits } from './collider-options.js';
import type { Collider } from './collider.js';
import type { Simulation } from '../simulation.js';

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

/** A filter that has been checked. It shares nothing with what the user passed. */
export interface CheckedFilter {
  /** Null finds every category, even 0. */
  readonly mask: number | null;
  readonly ignore: readonly Body[];
  readonly sensors: boolean;
  readonly test: QueryFilter['test'];
}

const FILTER_KEYS = ['mask', 'ignore', 'sensors', 'test'];

/** The keys that the filter of a sweep may have. */
export const SWEEP_FILTER_KEYS = ['mask', 'ignore', 'sensors', 'test', 'ignoreInitialOverlap'];

/** What a query with no filter finds. */
export const NO_FILTER: CheckedFilter = { mask: null, ignore: [], sensors: false, test: undefined };

/** Checks a filter, and fills in its defaults. */
export function checkFilter(
  sim: Simulation,
  filter: QueryFilter | undefined,
  keys = FILTER_KEYS,
): CheckedFilter {
  if (filter === undefined) return NO_FILTER;
  const { mask, ignore = NO_FILTER.ignore, sensors = false, test } = checkOptions(filter, 'filter', keys);
  const bodies: unknown[] = Array.isArray(ignore) ? [...(ignore as Body[])] : [ignore];
  return {
    mask: mask === undefined ? null : checkBits(mask, 'filter.mask'),
    ignore: bodies.map((body) => checkBody(sim, body, 'filter.ignore')),
    sensors: checkBoolean(sensors, 'filter.sensors'),
    test: test === undefined ? test : checkFunction(test, 'filter.test'),
  };
}

/** `filter`, leaving out one more body. */
export function alsoIgnoring(filter: CheckedFilter, body: Body): CheckedFilter {
  const { mask, ignore, sensors, test } = filter;
  return { mask, ignore: [...ignore, body], sensors, test };
}
