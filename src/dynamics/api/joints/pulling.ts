import type { Joint } from './joint.js';

/** m/s². By default a mouse or motor joint can accelerate the body that it moves this fast. */
const DEFAULT_ACCELERATION = 1000;

/** The greatest force of a mouse or motor joint that is not given one. */
export function defaultForce({ bodyA, bodyB, sim }: Joint): number {
  return DEFAULT_ACCELERATION * sim.settings.unitsPerMeter * (bodyB.mass || bodyA.mass || 1);
}
