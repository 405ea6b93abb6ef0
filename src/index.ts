/**
 * Shapes, queries, and the world with its bodies, joints and characters.
 *
 * @module carom
 */
export {
  type ClosestPoints,
  closestPoints,
  type CollisionInfo,
  findOverlaps,
  getCollisionInfo,
  overlaps,
} from './query/overlaps.js';
export { findOverlappingPairs } from './query/overlapping-pairs.js';
export { findNearest } from './query/nearest.js';
export { castRay, castRayAll, hasLineOfSight, Ray } from './query/rays.js';
export { traceRay } from './query/trace-ray.js';
export { ShapeIndex } from './query/shape-index.js';
export { sweepShape } from './query/sweep-shape.js';
export type { Hit, ShapeFilter, Targets } from './query/targets.js';
export { type Motion, type MotionHit, timeOfImpact } from './query/time-of-impact.js';
export { visibilityPolygon } from './query/visibility/visibility-polygon.js';
export { World } from './dynamics/api/full-world.js';
export * from './common.js';
