import type { Vec2 } from '../math/vector.js';

/**
 * What `debugDraw` draws with. Coordinates are the world's, and colours are CSS colours. The drawer may keep
 * the vectors that it is given.
 */
export interface Drawer {
  /** A closed convex outline. `filled` is true for a solid shape, and false for a sensor or a bounding box. */
  polygon(vertices: Vec2[], color: string, filled: boolean): void;
  circle(center: Vec2, radius: number, color: string, filled: boolean): void;
  line(from: Vec2, to: Vec2, color: string): void;
  /** A dot, of the same size on screen at any zoom. */
  point(position: Vec2, color: string): void;
}
