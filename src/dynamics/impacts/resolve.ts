// Finds what takes part in an impact: the two bodies alone, or a group with all that holds them.
import { sweepSensor } from '../contacts/sensors.js';
import { wake } from '../islands/sleep.js';
import { Setting } from '../kernel/header.js';
import type { Kernel } from '../kernel/kernel.js';
import { Query } from '../kernel/narrow-layout.js';
import { Site } from '../kernel/strike-layout.js';
import type { Group } from './group.js';
import { BodyField, BodyFlag, BodyMeta } from '../state/body-store.js';
import { Contact, ContactFlag, contactOf } from '../state/contact-store.js';
import { leaveWaypoint } from '../state/drawn-path.js';
import { NONE } from '../state/slots.js';
import type { State } from '../state/state.js';
import { FREE_IMPACT_RATIO, RATTLE_IMPACTS } from '../state/tuning.js';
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
  if (!isSlight && mayGather(state, contact)) {
    group.clear(state);
    group.add(state, a);
    group.add(state, b);
    // A heap stands firm behind the first few bodies that far outweigh what strikes it.
    const striker = state.bodies.flags(b) & BodyFlag.InHeap ? a : b;
    const isOnHeap =
      (state.bodies.flags(a + b - striker) & BodyFlag.InHeap) !== 0 && state.bodies.isDynamic(striker);
    const enough = isOnHeap ? FREE_IMPACT_RATIO * state.bodies.read(striker, BodyField.Mass) : Infinity;
    group.spread(state, kernel, enough, takesPart);
    const isLocked = (state.bodies.flags(a) | state.bodies.flags(b)) & BodyFlag.Locks;
    const isPair = !isLocked && group.contacts.count + group.joints.count === 1;
    if (isPair && strikePair(state, kernel, work, contact, false)) return;

    if (group.mass >= enough) holdRim(state, group);
    for (let i = 0; i < group.bodies.count; i++) bringToNow(state, kernel, work, group.bodies.items[i]);
    strikeGroup(state, kernel, work);
  } else strikePair(state, kernel, work, contact, true);
}

/**
 * Takes in the contacts by which the rest of a heap holds a group up. It cannot stand firm against a kinematic body, nor
 * where it tumbles.
 */
function holdRim({ bodies, contacts, settings }: State, group: Group): void {
  const { ints, floats } = contacts;
  for (let i = 0; i < group.contacts.count; i++)
    if (bodies.flags(ints[group.contacts.items[i] + Contact.BodyA]) & BodyFlag.Kinematic) return;
  for (let i = 0; i < group.cutContacts.count; i++) {
    const contact = group.cutContacts.items[i];
    let stir = 0;
    for (let field = BodyField.VelocityX; field <= BodyField.Spin; field++)
      stir +=
        Math.abs(
          bodies.read(ints[contact + Contact.BodyA], field) -
            bodies.read(ints[contact + Contact.BodyB], field),
        ) * (field === BodyField.Spin ? floats[contact + Contact.InnerRadius] : 1);
    const isFirm = floats[contact + Contact.Impulse] > 0 && stir * settings.timeStep < settings.slop;
    if (isFirm && !(contacts.flags(contact) & ContactFlag.Due)) group.contacts.push(contact);
  }
}

/** Whether an impact is worth a group. Inside a heap none is, unless a kinematic body may be squeezing what it strikes. */
function mayGather(state: State, contact: number): boolean {
  const { bodies } = state;
  const a = state.contacts.ints[contact + Contact.BodyA];
  const b = state.contacts.ints[contact + Contact.BodyB];
  if ((bodies.isDynamic(a) && keepsPath(state, a, b)) || keepsPath(state, b, a)) return false;
  return (
    !isInHeap(state, contact) ||
    ((bodies.flags(a) & BodyFlag.Kinematic) !== 0 && bodies.impactsOf(b) >= RATTLE_IMPACTS)
  );
}

/** Whether an impact has no bounce, and is so slow that the next step's solver can pass it on through the joints. */
function isNudge({ bodies, contacts, settings }: State, contact: number, a: number, b: number): boolean {
  const x = bodies.read(b, BodyField.PathX) - bodies.read(a, BodyField.PathX);
  const y = bodies.read(b, BodyField.PathY) - bodies.read(a, BodyField.PathY);
  const run = Math.sqrt(x * x + y * y) * settings.timeStep;
  return (
    !(contacts.flags(contact) & ContactFlag.Bouncy) &&
    2 * run < contacts.floats[contact + Contact.InnerRadius]
  );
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
      state.settings.impactTolerance / state.settings.timeStep;
    if (!(flags & ContactFlag.Bouncy) || bearsLoad || isInHeap(state, contact)) return true;
  }
  const impacts = Math.max(state.bodies.impactsOf(a), state.bodies.impactsOf(b));
  if (!(flags & ContactFlag.Struck) || impacts < RATTLE_IMPACTS) return false;
  doubles[Setting.Now] = state.now;
  run.measureContact(contact);
  return doubles[Query.Site + Site.Separation] <= state.settings.slop;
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
  kernel.doubles[Setting.Now] = state.now;
  const isBehind = bodies.data[body * BodyField.Size + BodyField.Time] < state.now;
  if (flags & BodyFlag.Jointed) work.shortfall += kernel.run.advanceJointed(body);
  else kernel.run.advanceBody(body);
  if (isBehind && state.now < state.settings.timeStep)
    leaveWaypoint(bodies, state.waypoints, body, state.now / state.settings.timeStep);
}
