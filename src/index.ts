/**
 * Shapes, queries, and the world with its bodies, joints and characters.
 *
 * @module carom
 */
export type { AABB, MassData, Vec2, Vec2Like } from './math/vector.js';
export { Capsule, type CapsuleOptions } from './shapes/capsule.js';
export { Circle, type CircleOptions } from './shapes/circle.js';
export { Polygon, type PolygonOptions, regularPolygonVertices } from './shapes/polygon.js';
export { Rectangle, type RectangleOptions } from './shapes/rectangle.js';
export { createChain, Segment, type SegmentOptions } from './shapes/segment.js';
export { type Placement, Shape, type ShapeType } from './shapes/shape.js';
export type { UserData, UserDataOf } from './shapes/user-data.js';
export { decomposePolygon } from './shapes/decompose/decompose-polygon.js';
export { splitShape } from './shapes/split.js';
export { mergeTiles, type MergeTilesOptions } from './shapes/merge-tiles.js';
export {
  type ClosestPoints,
  closestPoints,
  type CollisionInfo,
  findOverlaps,
  getCollisionInfo,
  overlaps,
} from './query/overlaps.js';
export type { HitGeometry } from './query/candidates.js';
export { findOverlappingPairs } from './query/overlapping-pairs.js';
export { findNearest } from './query/nearest.js';
export { castRay, castRayAll, hasLineOfSight, Ray } from './query/rays.js';
export { type TraceOptions, traceRay } from './query/trace-ray.js';
export { ShapeIndex } from './query/shape-index.js';
export type { SweepOptions } from './query/sweep-search.js';
export { sweepShape } from './query/sweep-shape.js';
export type { Hit, ShapeFilter, Targets } from './query/targets.js';
export { type Motion, type MotionHit, timeOfImpact } from './query/time-of-impact.js';
export { type View, visibilityPolygon } from './query/visibility/visibility-polygon.js';
export { debugDraw, type Drawable, type DrawnItem } from './debug/debug-draw.js';
export type { Drawer } from './debug/drawer.js';
export type { DebugColors, DebugDrawOptions } from './debug/options.js';
export * from './dynamics/index.js';
