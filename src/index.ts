export type { AABB, MassData, Vec2, Vec2Like } from './math/vector.js';
export { Capsule, type CapsuleOptions } from './shapes/capsule.js';
export { Circle, type CircleOptions } from './shapes/circle.js';
export { Polygon, type PolygonOptions, regularPolygonVertices } from './shapes/polygon.js';
export { Rectangle, type RectangleOptions } from './shapes/rectangle.js';
export { createChain, Segment, type SegmentOptions } from './shapes/segment.js';
export { type Placement, Shape } from './shapes/shape.js';
export { decomposePolygon } from './shapes/decompose.js';
export {
  type ClosestPoints,
  closestPoints,
  type CollisionInfo,
  findOverlaps,
  getCollisionInfo,
  overlaps,
} from './query/overlaps.js';
export type { HitGeometry } from './query/candidates.js';
export { castRay, castRayAll, hasLineOfSight, Ray } from './query/rays.js';
export { ShapeIndex } from './query/shape-index.js';
export type { SweepOptions } from './query/sweep-search.js';
export { sweepShape } from './query/sweep-shape.js';
export type { Hit, ShapeFilter, Targets } from './query/targets.js';
export { type View, visibilityPolygon } from './query/visibility/visibility-polygon.js';
export { debugDraw, type Drawable, type DrawnItem } from './debug/debug-draw.js';
export type { Drawer } from './debug/drawer.js';
export type { DebugColors, DebugDrawOptions } from './debug/options.js';
export type { BodyOptions, BodyType } from './dynamics/bodies/body-options.js';
export { Body } from './dynamics/bodies/body.js';
export type { ColliderOptions, MixingRule } from './dynamics/colliders/collider-options.js';
export { Collider } from './dynamics/colliders/collider.js';
export type { BodyContact } from './dynamics/contacts/list-contacts.js';
export type * from './dynamics/events/events.js';
export type { WorldOptions } from './dynamics/settings.js';
export type { StageTimes, WorldStats } from './dynamics/stats.js';
export { World } from './dynamics/world.js';
export type { BodyHit } from './dynamics/queries/collider-candidates.js';
export type { QueryFilter } from './dynamics/queries/query-filter.js';
export { Raycaster, type RaycasterOptions } from './dynamics/queries/raycaster.js';
export {
  CharacterController,
  type CharacterMove,
  type CharacterOptions,
} from './dynamics/character/character-controller.js';
export type { Explosion } from './dynamics/explode.js';
export type { AnyJoint, JointOf, JointOptions } from './dynamics/joints/create-joint.js';
export type {
  CommonJointOptions,
  Joint,
  JointLimit,
  JointSpring,
  LinearMotor,
  RotaryMotor,
} from './dynamics/joints/joint.js';
export type { DistanceJoint, DistanceJointOptions } from './dynamics/joints/types/distance.js';
export type { GearJoint, GearJointOptions } from './dynamics/joints/types/gear.js';
export type { MotorJoint, MotorJointOptions } from './dynamics/joints/types/motor.js';
export type { MouseJoint, MouseJointOptions } from './dynamics/joints/types/mouse.js';
export type { PrismaticJoint, PrismaticJointOptions } from './dynamics/joints/types/prismatic.js';
export type { PulleyJoint, PulleyJointOptions } from './dynamics/joints/types/pulley.js';
export type { RevoluteJoint, RevoluteJointOptions } from './dynamics/joints/types/revolute.js';
export type { WeldJoint, WeldJointOptions } from './dynamics/joints/types/weld.js';
export type { WheelJoint, WheelJointOptions } from './dynamics/joints/types/wheel.js';
