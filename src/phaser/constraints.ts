// Matter's constraints, as joints.
import type { DistanceJoint, JointSpring, RevoluteJoint, Vec2, World } from '../index.js';
import { checkNonNegative, checkOptions, checkPositive, checkVector } from '../math/checks.js';
import { magnitude } from '../math/vector.js';
import type { CaromBody } from './body.js';

/** What `add.constraint` takes. */
export interface ConstraintOptions {
  /** Where it holds each body, in pixels from that body's position. Default: there. */
  pointA?: { x?: number; y?: number };
  pointB?: { x?: number; y?: number };
  /** Matter's: 0 lets a spring swing on, and 0.1 stills it soon. Default: 0. */
  damping?: number;
  /** Ignored. */
  angularStiffness?: number;
  label?: string;
  render?: object;
}

const KEYS = ['pointA', 'pointB', 'damping', 'angularStiffness', 'label', 'render'];

/** In each of its 60 steps a second, Matter takes `stiffness` of the error away four times over, and carries 0.4 of that on. */
const [STEPS_PER_SECOND, PASSES, WARMING] = [60, 4, 0.4];

/** The spring that acts as Matter's `stiffness` and `damping` do, or null for a rigid constraint. */
export function toSpring(stiffness: number, damping: number): JointSpring | null {
  checkNonNegative(damping, 'damping');
  if (checkPositive(stiffness, 'stiffness') >= 1) return null;
  const radiansPerStep = Math.sqrt((PASSES * stiffness) / (1 - WARMING));
  return {
    frequency: (STEPS_PER_SECOND * radiansPerStep) / (2 * Math.PI),
    dampingRatio: (PASSES * damping) / (2 * radiansPerStep),
  };
}

/** A rod or a spring. With no length and a stiffness of over 0.1 it is a hinge, as Matter then takes it to be rigid. */
export function createConstraint(
  world: World,
  [bodyA, bodyB]: CaromBody[],
  length: number | undefined,
  stiffness: number,
  options: ConstraintOptions,
): DistanceJoint | RevoluteJoint {
  const { pointA = {}, pointB = {}, damping = 0 } = checkOptions(options, 'options', KEYS);
  const spring = toSpring(stiffness, damping);
  for (const body of [bodyA, bodyB]) body.link?.pull();
  const [anchorA, anchorB] = [findAnchor(bodyA, pointA, 'pointA'), findAnchor(bodyB, pointB, 'pointB')];
  const gap: Vec2 = [anchorA[0] - anchorB[0], anchorA[1] - anchorB[1]];
  const common = { bodyA, bodyB, collideConnected: true };
  const rest = checkNonNegative(length ?? magnitude(...gap), 'length');
  if (rest > 0 || stiffness <= 0.1)
    return world.createJoint<'distance'>({
      ...common,
      type: 'distance',
      anchorA,
      anchorB,
      length: rest,
      spring,
    });

  // A hinge is made with its two points together.
  const [moved, sign, anchor] = bodyB.isStatic ? [bodyA, -1, anchorB] : [bodyB, 1, anchorA];
  moved.position = [moved.x + sign * gap[0], moved.y + sign * gap[1]];
  return world.createJoint<'revolute'>({ ...common, type: 'revolute', anchor });
}

function findAnchor(body: CaromBody, { x = 0, y = 0 }: { x?: number; y?: number }, name: string): Vec2 {
  const offset = checkVector([x, y], name);
  return [body.x + offset[0], body.y + offset[1]];
}
