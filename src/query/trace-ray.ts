import { checkDirection, checkInteger, checkOptions } from '../math/checks.js';
import { along, dot, magnitude, type Vec2Like } from '../math/vector.js';
import type { HitGeometry } from './candidates.js';
import { findRayHit } from './ray-search.js';
import {
  FILTER_KEYS,
  type Hit,
  makeHit,
  ShapeCandidates,
  type ShapeFilter,
  type Targets,
} from './targets.js';

/**
 * Each leg starts this share of its coordinates short of the hit. From the very corner of two segments it would start on
 * both, and so pass the second.
 */
const SETBACK = 1e-12;

/** How a traced ray goes on from a hit. */
export interface TraceOptions {
  /** The most times that it reflects, up to 100,000. Default: 1. */
  bounces?: number;
}

/**
 * The hits of a ray that reflects from what it meets, in order. `maxDistance`, and each hit's `distance` and `fraction`,
 * are along the whole path. A ray that starts inside a shape ends there.
 */
export function traceRay(
  origin: Vec2Like,
  direction: Vec2Like,
  maxDistance: number,
  targets: Targets,
  options: TraceOptions & ShapeFilter = {},
): Hit[] {
  const { bounces, ...filter } = checkOptions(options, 'options', ['bounces', ...FILTER_KEYS]);
  const candidates = new ShapeCandidates(targets, filter);
  return reflect(origin, direction, maxDistance, bounces, (...ray) =>
    findRayHit(...ray, candidates, makeHit),
  );
}

/** Follows a ray through its reflections. `cast` finds the nearest hit of each leg. */
export function reflect<H extends HitGeometry>(
  origin: Vec2Like,
  direction: Vec2Like,
  maxDistance: number,
  bounces = 1,
  cast: (origin: Vec2Like, direction: Vec2Like, maxDistance: number) => H | null,
): H[] {
  checkInteger(bounces, 'bounces', 0, 100_000);
  const hits: H[] = [];
  let heading = checkDirection(direction, 'direction');
  let travelled = 0;
  for (let hit = cast(origin, direction, maxDistance); hit;) {
    const { point, normal, distance } = hit;
    const last = hits.at(-1);
    // A ray that stays at one point is inside something.
    if (last && distance === 0) break;
    travelled += last ? magnitude(...along(point, last.point, -1)) : distance;
    hit.distance = travelled = Math.min(travelled, maxDistance);
    hit.fraction = travelled / maxDistance || 0;
    if (hits.push(hit) > bounces) break;
    const setback = Math.min(distance / 2, SETBACK * (magnitude(...point) + distance));
    const start = along(point, heading, -setback);
    heading = along(heading, normal, -2 * dot(heading, normal));
    hit = cast(start, heading, maxDistance - travelled);
  }
  return hits;
}
