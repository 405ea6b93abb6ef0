// Adding and removing joints, and what that does to their bodies and contacts.
import { refreshContacts } from '../contacts/refresh.js';
import { dissolveIsland } from '../islands/islands.js';
import { wake } from '../islands/sleep.js';
import { BodyFlag } from '../state/body-store.js';
import { JointField } from '../state/joint-record.js';
import { NONE } from '../state/slots.js';
import type { State } from '../state/state.js';

/** Makes a world's step, and its edits to bodies, take account of joints. */
export function attachJoints({ hooks }: State): void {
  hooks.beforeMotion = wakeDrivenBodies;
  hooks.afterMotion = removeBrokenJoints;
  hooks.refreshJoints = refreshJointsOf;
  hooks.removeJoints = removeJointsOf;
}

/** Puts a joint's record in the world, between the bodies in two slots, and returns its offset. */
export function addJoint(state: State, record: readonly number[], bodyA: number, bodyB: number): number {
  const at = state.joints.add(record, bodyA, bodyB);
  changeLink(state, at);
  if (record[JointField.CollideConnected] === 0) refreshJointPair(state, at);
  return at;
}

/** Removes a joint, unless it is gone already, and the gears that it drives. Its bodies may then move and collide. */
export function removeJoint(state: State, at: number): void {
  const { joints } = state;
  if (joints.find(joints.id(at)) === NONE) return;
  changeLink(state, at);
  joints.release(at);
  if (joints.data[at + JointField.CollideConnected] === 0) refreshJointPair(state, at);
  for (const gear of joints.gearsOn(at)) removeJoint(state, gear);
}

/** Puts the body in slot `to` in the place of `from` in a joint. */
export function moveJoint(state: State, at: number, from: number, to: number): void {
  const { joints } = state;
  joints.unlink(at);
  for (const side of [0, 1])
    if (joints.body(at, side) === from) joints.edit(at)[at + JointField.SlotA + side] = to;
  joints.link(at);
  changeLink(state, at);
}

/** Removes the joints of a body that is being removed. */
function removeJointsOf(state: State, body: number): void {
  const joints = state.joints.ofBody[body];
  while (joints.length > 0) removeJoint(state, joints[joints.length - 1]);
}

/** The stage that removes the joints that the solver has found broken. */
function removeBrokenJoints(state: State): void {
  const { joints, events } = state;
  if (joints.broken.size === 0) return;
  const broken = [...joints.broken].sort((a, b) => joints.id(a) - joints.id(b));
  joints.broken.clear();
  for (const at of broken) {
    removeJoint(state, at);
    events.raise({ name: 'jointBreak', time: state.now, joint: joints.id(at) });
  }
}

/** Wakes the dynamic bodies of a joint. */
export function wakeJoint(state: State, at: number): void {
  wakeIfDynamic(state, state.joints.body(at, 0));
  wakeIfDynamic(state, state.joints.body(at, 1));
}

/** A joint has begun or ceased to link its bodies: wakes them, and has their islands found again. */
function changeLink(state: State, at: number): void {
  for (const side of [0, 1]) {
    const body = state.joints.linkedBody(at, side);
    wakeIfDynamic(state, body);
    dissolveIsland(state, body);
  }
}

/** Has the two bodies of a joint looked at again, to see whether they collide. */
export function refreshJointPair(state: State, at: number): void {
  // A body that is not dynamic may hold a whole level.
  const bodyB = state.joints.body(at, 1);
  refreshContacts(state, state.bodies.isDynamic(bodyB) ? bodyB : state.joints.body(at, 0));
}

/** Wakes what is joined to a body that has changed. */
function refreshJointsOf(state: State, body: number, isSwitched?: boolean): void {
  const { bodies, joints } = state;
  joints.plan.isStale = true;
  wakeLinked(state, body);
  for (const at of isSwitched ? joints.ofBody[body] : []) {
    if (bodies.flags(body) & BodyFlag.Disabled) joints.forgetImpulses(at);
    for (const each of [at, ...joints.gearsOn(at)]) changeLink(state, each);
  }
}

/** The stage that wakes the sleepers that are joined to a moving kinematic body. */
function wakeDrivenBodies(state: State): void {
  const { bodies, joints } = state;
  const driver = BodyFlag.Kinematic | BodyFlag.Jointed;
  for (let i = joints.slots.count > 0 ? bodies.awake.count : 0; i-- > 0;) {
    const body = bodies.awake.items[i];
    if ((bodies.flags(body) & driver) === driver && bodies.isMoving(body)) wakeLinked(state, body);
  }
}

function wakeLinked(state: State, body: number): void {
  for (const at of state.joints.ofBody[body]) wakeIfDynamic(state, state.joints.otherBody(at, body));
}

function wakeIfDynamic(state: State, body: number): void {
  if (state.bodies.isDynamic(body)) wake(state, body);
}
