export type { AABB, MassData, Vec2, Vec2Like } from './math/vector.js';
export { Capsule, type CapsuleOptions } from './shapes/capsule.js';
export { Circle, type CircleOptions } from './shapes/circle.js';
export { Polygon, type PolygonOptions, regularPolygonVertices } from './shapes/polygon.js';
export { Rectangle, type RectangleOptions } from './shapes/rectangle.js';
export { createChain, Segment, type SegmentOptions } from './shapes/segment.js';
export { type Placement, Shape } from './shapes/shape.js';
