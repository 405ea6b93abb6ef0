// Finds what takes part in an impact: the two bodies alone, or a group with all that holds them.
import { advanceBody } from '../bodies/motion.js';
import { sweepSensor } from '../contacts/sensors.js';
import { wake } from '../islands/sleep.js';
import { Setting } from '../kernel/header.js';
import type { Kernel } from '../kernel/kernel.js';
import { Query } from '../kernel/narrow-layout.js';
import type { Group } from '../solver/rows/group.js';
import { BodyField, BodyFlag, BodyMeta } from '../state/body-store.js';
import { Contact, ContactFlag, contactOf } from '../state/contact-store.js';
import { NONE } from '../state/slots.js';
import type { State } from '../state/state.js';
import {
  FREE_IMPACT_RATIO,
  GROUP_RESERVE,
  HEAP_BODIES,
  MAX_HEAP_IMPACTS,
  MAX_HEAP_SPEED,
  RATTLE_IMPACTS,
  MAX_PUSH_SPEED,
} from '../state/tuning.js';
import { strikeGroup } from './group-impact.js';
import { isInHeap } from './law.js';
import { strikePair } from './pair-impact.js';
import { keepsPath } from './paths.js';
import type { ImpactScratch } from './scratch.js';

/** Resolves a contact that is due, together with those that are due on the same bodies. */
export function resolveImpact(state: State, kernel: Kernel, work: ImpactScratch, contact: number): void {
  const { group } = work;
  const a = state.contacts.ints[contact + Contact.BodyA];
  const b = state.contacts.ints[contact + Contact.BodyB];
  work.shortfall = 0;
  bringToNow(state, kernel, work, a);
  bringToNow(state, kernel, work, b);
  const isJointed = ((state.bodies.flags(a) | state.bodies.flags(b)) & BodyFlag.Jointed) !== 0;
  const isSlight = isJointed && isNudge(state, contact, a, b);
  if (isJointed) work.jolted.add(state.bodies.flags(b) & BodyFlag.Jointed ? b : a);
  const isDull = group.solver.budget < GROUP_RESERVE && !isJointed && !isLively(state, contact, a, b);
  if (!isSlight && !isDull && mayGather(state, work, contact)) {
    group.clear(state);
    group.add(state, a);
    group.add(state, b);
    group.spread(state, kernel, HEAP_BODIES, takesPart);
    const isLocked = (state.bodies.flags(a) | state.bodies.flags(b)) & BodyFlag.Locks;
    const isPair = !isLocked && group.contacts.count + group.joints.count === 1;
    if (isPair && strikePair(state, kernel, work, contact, false)) return;

    holdRim(state, group, a, b);
    for (let i = 0; i < group.bodies.count; i++) bringToNow(state, kernel, work, group.bodies.items[i]);
    group.makeRows(state, kernel);
    if (strikeGroup(state, work, group)) return;
  }
  strikePair(state, kernel, work, contact, true);
}

/** Where a heap was too large to take in whole, the rest of it stands firm against a blow from something light. */
function holdRim({ bodies, contacts }: State, group: Group, a: number, b: number): void {
  const { data } = bodies;
  let mass = 0;
  for (let i = 0; i < group.bodies.count; i++)
    mass += data[group.bodies.items[i] * BodyField.Size + BodyField.Mass];
  const inverse = Math.min(
    data[a * BodyField.Size + BodyField.InverseMass],
    data[b * BodyField.Size + BodyField.InverseMass],
  );
  if (mass * inverse < FREE_IMPACT_RATIO) return;
  for (let i = 0; i < group.cutContacts.count; i++) {
    const contact = group.cutContacts.items[i];
    if (!(contacts.flags(contact) & ContactFlag.Due) && contacts.floats[contact + Contact.Impulse] > 0)
      group.contacts.push(contact);
  }
}

/** Whether an impact is worth a group. Inside a heap none is, and of those on a slow heap only a few in a step. */
function mayGather(state: State, work: ImpactScratch, contact: number): boolean {
  const { bodies, contacts } = state;
  const a = contacts.ints[contact + Contact.BodyA];
  const b = contacts.ints[contact + Contact.BodyB];
  if (
    work.group.solver.budget <= 0 ||
    (bodies.isDynamic(a) && keepsPath(state, a, b)) ||
    keepsPath(state, b, a)
  )
    return false;
  if (!((bodies.flags(a) | bodies.flags(b)) & BodyFlag.InHeap)) return true;
  const inHeap = bodies.flags(b) & BodyFlag.InHeap ? b : a;
  const fast = MAX_HEAP_SPEED * state.settings.unitsPerMeter;
  if (bodies.read(inHeap, BodyField.SquaredStartSpeed) > fast * fast) return false;
  return !isInHeap(state, contact) && work.heapImpacts++ < 2 * MAX_HEAP_IMPACTS;
}

/** Whether an impact may bounce faster than the solver pushes, and so would be missed. */
function isLively({ bodies, contacts, settings }: State, contact: number, a: number, b: number): boolean {
  const x = bodies.read(b, BodyField.VelocityX) - bodies.read(a, BodyField.VelocityX);
  const y = bodies.read(b, BodyField.VelocityY) - bodies.read(a, BodyField.VelocityY);
  return (
    contacts.floats[contact + Contact.Restitution] * Math.sqrt(x * x + y * y) >
    MAX_PUSH_SPEED * settings.unitsPerMeter
  );
}

/**
 * Whether an impact has no bounce, and is so slow that the next step's solver can pass it on through the joints. A limb
 * that the solver has just landed on terrain has had its blow already, and may be faster.
 */
function isNudge({ bodies, contacts, settings }: State, contact: number, a: number, b: number): boolean {
  const x = bodies.read(b, BodyField.PathX) - bodies.read(a, BodyField.PathX);
  const y = bodies.read(b, BodyField.PathY) - bodies.read(a, BodyField.PathY);
  const flags = contacts.flags(contact);
  const extent = bodies.read(b, BodyField.Extent);
  const hasLanded = flags & ContactFlag.Static && bodies.flags(b) & BodyFlag.Solved;
  const run = hasLanded ? 2 * extent : contacts.floats[contact + Contact.InnerRadius] / 2;
  return !(flags & ContactFlag.Bouncy) && Math.sqrt(x * x + y * y) * settings.timeStep < run;
}

/**
 * Whether a contact joins an impact on one of its bodies. One that rests there does, unless it is free to bounce: that is
 * struck in its turn, as in a cradle. A rattling body also brings those that it has been bouncing between.
 */
function takesPart(state: State, { doubles, run }: Kernel, contact: number): boolean {
  const { ints, floats } = state.contacts;
  const flags = ints[contact + Contact.Flags];
  if (flags & (ContactFlag.Intangible | ContactFlag.Yielded)) return false;
  if (flags & ContactFlag.Due) return true;
  const a = ints[contact + Contact.BodyA];
  const b = ints[contact + Contact.BodyB];
  if (flags & ContactFlag.Touching) {
    const inverseMassB = state.bodies.read(b, BodyField.InverseMass);
    const bearsLoad =
      floats[contact + Contact.Impulse] * inverseMassB >
        state.settings.impactTolerance / state.settings.timeStep &&
      (!(flags & ContactFlag.Elastic) || !state.bodies.isDynamic(a));
    if (!(flags & ContactFlag.Bouncy) || bearsLoad || isInHeap(state, contact)) return true;
  }
  const impacts = Math.max(state.bodies.impactsOf(a), state.bodies.impactsOf(b));
  if (!(flags & ContactFlag.Struck) || impacts < RATTLE_IMPACTS) return false;
  doubles[Setting.Now] = state.now;
  run.measureContact(contact);
  return doubles[Query.Separation] <= state.settings.slop;
}

/** Wakes a dynamic body and moves it to `state.now`. Its sensors must follow it to here before it turns. */
export function bringToNow(state: State, kernel: Kernel, work: ImpactScratch, body: number): void {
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
  if (flags & BodyFlag.Jointed) addShortfall(state, work, body * BodyField.Size);
  advanceBody(state, kernel, body);
}

/**
 * A joint swings its body's velocity along an arc, and a path follows the chord. That leaves it short of the energy
 * that it has at the path's ends by t (T - t) (m a · (a - g) + I α²) / 2, which an impact would make lasting.
 */
function addShortfall({ bodies: { data }, settings, now }: State, work: ImpactScratch, at: number): void {
  const x = data[at + BodyField.AccelerationX];
  const y = data[at + BodyField.AccelerationY];
  const angular = data[at + BodyField.AngularAcceleration];
  const pull = data[at + BodyField.GravityScale] * (x * settings.gravityX + y * settings.gravityY);
  const bend =
    data[at + BodyField.Mass] * (x * x + y * y - pull) + data[at + BodyField.Inertia] * angular * angular;
  work.shortfall += 0.5 * (now - data[at + BodyField.Time]) * (settings.timeStep - now) * bend;
}
