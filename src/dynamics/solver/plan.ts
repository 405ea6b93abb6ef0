import { BodyFlag } from '../state/body-store.js';
import { JointField, JointType, Part } from '../state/joint-record.js';
import { NONE } from '../state/slots.js';
import type { State } from '../state/state.js';
import { findChain } from './chains.js';

const MOVER = BodyFlag.Dynamic | BodyFlag.Jointed;

/** Brings the plan of the awake joints up to date. */
export function updatePlan(state: State): void {
  const { bodies } = state;
  const { plan } = state.joints;
  const { movers } = plan;
  const known = movers.count;
  movers.count = 0;
  for (let i = 0; i < bodies.awake.count; i++) {
    const body = bodies.awake.items[i];
    if ((bodies.flags(body) & MOVER) !== MOVER) continue;
    if (movers.count >= known || movers.items[movers.count] !== body) plan.isStale = true;
    movers.push(body);
  }
  if (plan.isStale || movers.count !== known) makePlan(state);
  plan.isStale = false;
}

function makePlan(state: State): void {
  const { bodies, joints } = state;
  const { data } = joints;
  const { chains, hinges, others, movers } = joints.plan;
  for (let i = 0; i < chains.count; i++)
    if (chains.items[i] !== NONE) data[chains.items[i] + JointField.InChain] = 0;
  chains.count = hinges.count = others.count = 0;
  for (let i = 0; i < movers.count; i++) {
    const first = chains.count;
    if (findChain(state, movers.items[i], chains)) {
      for (let k = first; k < chains.count; k++) data[chains.items[k] + JointField.InChain] = 1;
      chains.push(NONE);
    } else chains.count = first;
  }

  for (let i = 0; i < movers.count; i++) {
    const body = movers.items[i];
    const own = joints.ofBody[body];
    for (let k = 0; k < own.length; k++) {
      const at = own[k];
      const otherFlags = bodies.flags(joints.otherBody(at, body));
      // Of two dynamic bodies, B brings the joint.
      if (otherFlags & BodyFlag.Dynamic && data[at + JointField.SlotB] !== body) continue;
      if (otherFlags & BodyFlag.Disabled || data[at + JointField.InChain] !== 0) continue;
      if (joints.type(at) === JointType.Revolute && !(data[at + JointField.Parts] & Part.Spring))
        hinges.push(at);
      else if (!isIdleGear(state, at)) others.push(at);
    }
  }
}

/** Whether the joint at `at` is a gear of which a joint has a disabled body. */
function isIdleGear({ bodies, joints }: State, at: number): boolean {
  for (let side = 0; side < 2 && joints.type(at) === JointType.Gear; side++) {
    const geared = joints.find(joints.data[at + JointField.JointA + side]);
    if ((bodies.flags(joints.body(geared, 0)) | bodies.flags(joints.body(geared, 1))) & BodyFlag.Disabled)
      return true;
  }
  return false;
}
