import { checkDirection, checkVector } from '../math/checks.js';
import type { Vec2, Vec2Like } from '../math/vector.js';
import { checkShape, type Shape } from '../shapes/shape.js';
import { findRayHit, findRayHits, isSightClear } from './ray-search.js';
import { type Hit, makeHit, ShapeCandidates, type ShapeFilter, type Targets } from './targets.js';

/**
 * The nearest hit within `maxDistance`, which may be Infinity. `direction` has any length but zero.
 * A graze is a hit. A ray that starts inside a shape hits it at 0, and one that leaves a surface does not hit it.
 */
export function castRay(
  origin: Vec2Like,
  direction: Vec2Like,
  maxDistance: number,
  targets: Targets,
  filter?: ShapeFilter,
): Hit | null {
  return findRayHit(origin, direction, maxDistance, new ShapeCandidates(targets, filter), makeHit);
}

/** Like `castRay`, but one hit for each shape on the way, nearest first. */
export function castRayAll(
  origin: Vec2Like,
  direction: Vec2Like,
  maxDistance: number,
  targets: Targets,
  filter?: ShapeFilter,
): Hit[] {
  return findRayHits(origin, direction, maxDistance, new ShapeCandidates(targets, filter), makeHit);
}

/** Whether nothing lies between two points. A surface that `to` lies on does not count. */
export function hasLineOfSight(
  from: Vec2Like,
  to: Vec2Like,
  targets: Targets,
  filter?: ShapeFilter,
): boolean {
  return isSightClear(checkVector(from, 'from'), checkVector(to, 'to'), new ShapeCandidates(targets, filter));
}

/** An origin and a direction, to cast again and again. */
export class Ray {
  private point: Vec2;
  private unit: Vec2;

  constructor(origin: Vec2Like, direction: Vec2Like) {
    this.point = checkVector(origin, 'origin');
    this.unit = checkDirection(direction, 'direction');
  }

  /** Where the ray starts. */
  get origin(): Vec2 {
    return [...this.point];
  }
  set origin(value: Vec2Like) {
    this.point = checkVector(value, 'origin');
  }

  /** A unit vector. Assign one of any length but zero. */
  get direction(): Vec2 {
    return [...this.unit];
  }
  set direction(value: Vec2Like) {
    this.unit = checkDirection(value, 'direction');
  }

  /** Where the ray meets `shape`, at any distance. */
  intersect(shape: Shape): Hit | null {
    return this.cast([checkShape(shape, 'shape')]);
  }

  /** The nearest hit, as by `castRay`. The filter may also come straight after `targets`. */
  cast(targets: Targets, maxDistance?: number, filter?: ShapeFilter): Hit | null;
  cast(targets: Targets, filter: ShapeFilter): Hit | null;
  cast(targets: Targets, range: number | ShapeFilter = Infinity, filter?: ShapeFilter): Hit | null {
    if (typeof range === 'object') return this.cast(targets, Infinity, range);
    return castRay(this.point, this.unit, range, targets, filter);
  }
}
