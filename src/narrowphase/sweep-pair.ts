import { Pose } from '../math/pose.js';
import { Convex } from '../shapes/convex.js';
import { Manifold } from './manifold.js';

/** One of the two shapes in a {@link SweepPair}. As a pose, it holds its rotation when it was last measured. */
export class Sweep extends Pose {
  /** The shape in its own frame. */
  shape = new Convex();
  /** The point of that frame about which it turns. */
  pivotX = NaN;
  pivotY = NaN;
  /** Its rotation as it was `elapsed` before time 0, and the rate at which that changes. */
  startAngle = NaN;
  startCos = NaN;
  startSin = NaN;
  spin = NaN;
  elapsed = NaN;
}

/**
 * Two shapes in motion: each spins steadily, and B's pivot follows a parabola as seen from A's. Nothing
 * here knows where the pair is, so it is as exact far from the origin as near it.
 */
export class SweepPair {
  readonly a = new Sweep();
  readonly b = new Sweep();
  /** B's pivot less A's at time 0, and the derivatives of that. */
  offsetX = NaN;
  offsetY = NaN;
  velocityX = NaN;
  velocityY = NaN;
  accelerationX = NaN;
  accelerationY = NaN;
  /** Both shapes are circles about their pivots. Their spins must be zero, and only the radii matter of them. */
  circles = false;
  /** The sum of the radii of two circles about the pivots that hold the shapes, and B's share if they are the shapes. */
  radii = Infinity;
  radiusB = NaN;
  /** Taken off every separation. It gives shapes with no thickness some. */
  skin = NaN;
  /** Separations this near the target of a search have reached it. */
  tolerance = NaN;

  /** The instant that was last measured, and B's pivot less A's then. */
  time = NaN;
  apartX = NaN;
  apartY = NaN;
  /** The manifold then, on the world's axes, with its points measured from B's pivot. */
  readonly manifold = new Manifold();
  /** B's pose and shape in A's frame then, unless both are `circles`. */
  readonly relative = new Pose();
  readonly placed = new Convex();
  /** The least separation that the last search for an impact came across. */
  deepest = NaN;
}
