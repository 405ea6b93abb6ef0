// `body.split`. Both parts keep the body's frame, so their shapes and anchors stay where they are in it.
import { refuse } from '../../math/checks.js';
import { along, dot, turn, type Vec2, type Vec2Like } from '../../math/vector.js';
import type { Shape } from '../../shapes/shape.js';
import { checkLine, cutShape, type Line } from '../../shapes/split.js';
import { refreshBody } from '../bodies/changes.js';
import { checkMass, weighColliders } from '../bodies/mass.js';
import { moveJoint } from '../joints/lifecycle.js';
import { BODY_OPTIONS } from '../state/body-options.js';
import { BodyField, BodyFlag } from '../state/body-store.js';
import { COLLIDER_OPTIONS } from '../state/collider-options.js';
import { JointField } from '../state/joint-record.js';
import { MIN_MASS } from '../state/limits.js';
import { Body } from './body.js';
import { announceBody } from './body-changes.js';
import { createBody } from './create-body.js';
import { pickFields } from './printable.js';

/** m. A line that cuts off less misses. Such a crumb could be too light to be a body. */
const LEAST_DEPTH = 1e-4;

/**
 * Cuts a body along the line through `a` and `b`, in the world. It keeps the part on the left of the line when y points
 * up, and is returned with a new body for the rest. A miss returns it alone.
 */
export function splitBody(body: Body, a: Vec2Like, b: Vec2Like): Body[] {
  if (!(body instanceof Body)) refuse(body, 'body', 'a Body');
  const line = checkLine(a, b);
  const state = body.edit();
  const { worldCore: core, slot, scale, mass, inertia, velocity, angularVelocity } = body;
  const givenMass = body.read(BodyField.GivenMass);
  const leastDepth = (LEAST_DEPTH * state.settings.unitsPerMeter) / Math.min(...scale.map(Math.abs));
  const local = line.map((point) => body.toLocal(point));
  if (scale[0] * scale[1] < 0) local.reverse();
  const cuts = body.colliders.map((collider) => ({
    collider,
    parts: cutShape(collider.getLocalShape(), local as unknown as Line, leastDepth),
  }));
  const solids = cuts.filter(({ collider }) => !collider.sensor);
  if (![0, 1].every((side) => (solids.length > 0 ? solids : cuts).some(({ parts }) => parts[side])))
    return [body];

  for (const { collider, parts } of cuts) {
    if (mass && parts[0])
      checkMass(
        state,
        state.colliders.table.find(parts[0], scale),
        COLLIDER_OPTIONS.read(state.colliders, collider.slot),
      );
  }
  const other = createBody(core, {
    ...pickFields(
      body,
      'type',
      'position',
      'rotation',
      'velocity',
      'angularVelocity',
      ...(BODY_OPTIONS.entries.keys() as Iterable<keyof Body>),
    ),
    userData: body.userData,
    colliders: cuts
      .filter(({ parts }) => parts[1])
      .map(({ collider, parts }) => ({
        ...pickFields(collider, ...(COLLIDER_OPTIONS.entries.keys() as Iterable<keyof typeof collider>)),
        shape: parts[1] as Shape,
      })),
  });
  other.enabled = body.enabled;
  if (body.flagBits & BodyFlag.HasTarget)
    other.moveTo(state.bodies.readPair(slot, BodyField.TargetX), body.read(BodyField.TargetAngle));
  for (const { collider, parts } of cuts) {
    if (!parts[0]) collider.remove();
    else if (parts[1]) collider.setShape(parts[0]);
  }
  for (const at of [...(state.joints.ofBody[slot] ?? [])]) {
    const joint = core.joints.at(at / JointField.Size);
    if (turn(...line, joint.bodyB === body ? joint.anchorB : joint.anchorA) >= 0) continue;
    // A checkpoint takes a joint's bodies to be fixed.
    core.checkpoints?.history.startAfresh();
    moveJoint(state, at, slot, other.slot);
    joint.standFor(joint.slot);
  }
  state.bodies.setFlag(slot, BodyFlag.CustomMass, false);
  refreshBody(state, slot);
  // Mass that does not come from the colliders is shared out as theirs is.
  if (givenMass || Math.abs(body.mass + other.mass - mass) > 1e-12 * mass) {
    const weight = weighColliders(state, slot) + weighColliders(state, other.slot);
    for (const part of [body, other])
      part.mass = Math.max(((mass || givenMass) * weighColliders(state, part.slot)) / weight, MIN_MASS);
  }
  if (mass) shareMotion(body, other, mass, inertia * angularVelocity, velocity);
  announceBody(core, 'bodyAdded', other);
  return [body, other];
}

/** Makes two parts that weigh `mass` together move as one with this velocity and angular momentum. */
function shareMotion(a: Body, b: Body, mass: number, angularMomentum: number, velocity: Vec2): void {
  const apart = along(b.centerOfMass, a.centerOfMass, -1);
  const spin =
    angularMomentum / (a.inertia + b.inertia + ((a.mass * b.mass) / mass) * dot(apart, apart)) || 0;
  a.angularVelocity = b.angularVelocity = spin;
  a.velocity = along(velocity, [-apart[1], apart[0]], (-spin * b.mass) / mass);
  b.velocity = along(velocity, [-apart[1], apart[0]], (spin * a.mass) / mass);
}
