// Finds what takes part in an impact: the two bodies alone, or a group with all that holds them.
import { advanceBody } from '../bodies/motion.js';
import { sweepSensor } from '../contacts/sensors.js';
import { wake } from '../islands/sleep.js';
import { Setting } from '../kernel/header.js';
import type { Kernel } from '../kernel/kernel.js';
import { Query } from '../kernel/narrow-layout.js';
import { BodyFlag, BodyMeta } from '../state/body-store.js';
import { Contact, ContactFlag, contactOf } from '../state/contact-store.js';
import { NONE } from '../state/slots.js';
import type { State } from '../state/state.js';
import { HEAP_BODIES, MAX_HEAP_IMPACTS } from '../state/tuning.js';
import { strikeGroup } from './group-impact.js';
import { isInHeap, isRattling } from './law.js';
import { strikePair } from './pair-impact.js';
import { keepsPath } from './paths.js';
import type { ImpactScratch } from './scratch.js';

/** Resolves a contact that is due, together with those that are due on the same bodies. */
export function resolveImpact(state: State, kernel: Kernel, work: ImpactScratch, contact: number): void {
  const { group } = work;
  const a = state.contacts.ints[contact + Contact.BodyA];
  const b = state.contacts.ints[contact + Contact.BodyB];
  const isAlone = work.due.count === 1 && isFree(state, a) && isFree(state, b);
  bringToNow(state, kernel, a);
  bringToNow(state, kernel, b);
  if (mayGather(state, work, contact)) {
    if (isAlone && strikePair(state, kernel, work, contact, false)) return;
    group.clear(state);
    group.add(state, a);
    group.add(state, b);
    group.spread(state, kernel, HEAP_BODIES, takesPart);
    const isLocked = (state.bodies.flags(a) | state.bodies.flags(b)) & BodyFlag.Locks;
    const isPair = !isAlone && !isLocked && group.contacts.count + group.joints.count === 1;
    if (isPair && strikePair(state, kernel, work, contact, false)) return;

    for (let i = 0; i < group.bodies.count; i++) bringToNow(state, kernel, group.bodies.items[i]);
    group.solver.budget = work.budget;
    group.makeRows(state, kernel);
    const isSolved = strikeGroup(state, work, group);
    work.budget = group.solver.budget;
    if (isSolved) return;
  }
  strikePair(state, kernel, work, contact, true);
}

/** Whether nothing can be holding a body: it has no joint or lock, has touched nothing in the solver, and has had few impacts. */
function isFree(state: State, body: number): boolean {
  const flags = state.bodies.flags(body);
  if (!(flags & BodyFlag.Dynamic)) return true;
  return (
    (flags & (BodyFlag.Awake | BodyFlag.Jointed | BodyFlag.Locks | BodyFlag.Touched)) === BodyFlag.Awake &&
    !isRattling(state, body)
  );
}

/** Whether an impact is worth a group. Inside a heap none is, and of those on a heap only a few in a step. */
function mayGather(state: State, work: ImpactScratch, contact: number): boolean {
  const { bodies, contacts } = state;
  const a = contacts.ints[contact + Contact.BodyA];
  const b = contacts.ints[contact + Contact.BodyB];
  if (work.budget <= 0 || (bodies.isDynamic(a) && keepsPath(state, a, b)) || keepsPath(state, b, a))
    return false;
  if (!((bodies.flags(a) | bodies.flags(b)) & BodyFlag.InHeap)) return true;
  return !isInHeap(state, contact) && work.heapImpacts++ < 2 * MAX_HEAP_IMPACTS;
}

/**
 * Whether a contact joins an impact on one of its bodies. One that rests there does, unless it can bounce: that is
 * struck in its turn, as in a cradle. A rattling body also brings those that it has been bouncing between.
 */
function takesPart(state: State, { doubles, run }: Kernel, contact: number): boolean {
  const { ints, floats } = state.contacts;
  const flags = ints[contact + Contact.Flags];
  if (flags & (ContactFlag.Sensor | ContactFlag.Refused | ContactFlag.Yielded)) return false;
  if (flags & ContactFlag.Due) return true;
  const a = ints[contact + Contact.BodyA];
  if (flags & ContactFlag.Touching) {
    const isPressedToGround = !state.bodies.isDynamic(a) && floats[contact + Contact.Impulse] > 0;
    if (!(flags & ContactFlag.Bouncy) || isPressedToGround || isInHeap(state, contact)) return true;
  }
  if (!(
    flags & ContactFlag.Struck &&
    (isRattling(state, a) || isRattling(state, ints[contact + Contact.BodyB]))
  ))
    return false;
  doubles[Setting.Now] = state.now;
  run.measureContact(contact);
  return doubles[Query.Separation] <= state.settings.slop;
}

/** Wakes a dynamic body and moves it to `state.now`. Its sensors must follow it to here before it turns. */
function bringToNow(state: State, kernel: Kernel, body: number): void {
  const { bodies, contacts } = state;
  const flags = bodies.meta[body * BodyMeta.Size + BodyMeta.Flags];
  if (!(flags & BodyFlag.Dynamic)) return;
  if (!(flags & BodyFlag.Awake)) wake(state, body);
  for (
    let edge = bodies.firstEdge(body);
    contacts.sensorCount > 0 && edge !== NONE;
    edge = contacts.nextEdge(edge)
  ) {
    if (contacts.flags(contactOf(edge)) & ContactFlag.Sensor) sweepSensor(state, kernel, contactOf(edge));
  }
  advanceBody(state, kernel, body);
}
