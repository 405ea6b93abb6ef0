// Chooses what takes part in an impact: the two bodies alone, or a group that also has their joints and resting
// contacts. Without those, a ball that lands on a crate would lose its bounce in driving the crate into the floor.
import { sweepSensor } from '../contacts/sensors.js';
import { wake } from '../islands/sleep.js';
import { Setting } from '../kernel/header.js';
import type { Kernel } from '../kernel/kernel.js';
import { Query } from '../kernel/narrow-layout.js';
import { Site } from '../kernel/strike-layout.js';
import { BodyField, BodyFlag, BodyMeta } from '../state/body-store.js';
import { Contact, ContactFlag, contactOf } from '../state/contact-store.js';
import { leaveWaypoint } from '../state/drawn-path.js';
import { NONE } from '../state/slots.js';
import type { State } from '../state/state.js';
import { HEAVY_RATIO, SLIGHT_RATIO } from '../state/tuning.js';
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
  const { bodies } = state;
  // Inside a heap the pair is resolved alone, and the next step's solver passes the impulse on. A kinematic body still
  // needs a group, since only a group can detect a squeeze.
  const isAlone = isInHeap(state, contact) && !(bodies.flags(a) & BodyFlag.Kinematic);
  // The `keeper` is a body whose path this impact may not change. It needs a group only if it rests on something, has
  // no joints and is not waiting.
  const keeper = bodies.isDynamic(a) && keepsPath(state, a, b) ? a : keepsPath(state, b, a) ? b : NONE;
  const holds = BodyFlag.Solved | BodyFlag.Jointed | BodyFlag.Waiting;
  if (isAlone || (keeper !== NONE && (bodies.flags(keeper) & holds) !== BodyFlag.Solved)) {
    strikePair(state, kernel, work, contact, true);
    return;
  }
  group.clear(state);
  group.add(state, a);
  group.add(state, b);
  const striker = bodies.flags(b) & BodyFlag.InHeap ? a : b;
  const isOnHeap = (bodies.flags(a + b - striker) & BodyFlag.InHeap) !== 0 && bodies.isDynamic(striker);
  const enough = isOnHeap ? SLIGHT_RATIO * bodies.read(striker, BodyField.Mass) : Infinity;
  // A light body that strikes a heap takes in only the contacts that are at rest. The next step's solver can pass a
  // small impulse on through the others, though not through joints.
  const isLight =
    bodies.read(striker, BodyField.Mass) <= HEAVY_RATIO * bodies.read(a + b - striker, BodyField.Mass) &&
    !((bodies.flags(a) | bodies.flags(b)) & BodyFlag.Jointed);
  group.spread(state, kernel, enough, isOnHeap && isLight ? holdsFirmly : takesPart);
  const isLocked = (bodies.flags(a) | bodies.flags(b)) & BodyFlag.Locks;
  const isPair = !isLocked && group.contacts.count + group.joints.count === 1;
  if (isPair && strikePair(state, kernel, work, contact, false)) return;

  // Once the group far outweighs the striker it stops growing. The resting contacts at its edge are still added, and
  // the bodies beyond them count as immovable.
  for (let i = 0; group.mass >= enough && i < group.cutContacts.count; i++) {
    const cut = group.cutContacts.items[i];
    if (!(state.contacts.flags(cut) & ContactFlag.Due) && holdsFirmly(state, kernel, cut))
      group.contacts.push(cut);
  }
  for (let i = 0; i < group.bodies.count; i++) bringToNow(state, kernel, work, group.bodies.items[i]);
  strikeGroup(state, kernel, work, keeper);
}

/**
 * Whether a contact takes part in an impact on one of its bodies. It does if it is due, or if it touches and is
 * inelastic, loaded or in a heap. A bouncy contact with no load has its own impact afterwards, as in Newton's cradle.
 * The exception is one that has already had an impact in this step and is still within the slop, if its body B has had two.
 */
function takesPart(state: State, { doubles, run }: Kernel, contact: number): boolean {
  const { bodies, contacts, settings } = state;
  const flags = contacts.flags(contact);
  if (flags & (ContactFlag.Intangible | ContactFlag.Yielded)) return false;
  if (flags & ContactFlag.Due) return true;
  const b = contacts.ints[contact + Contact.BodyB];
  if (flags & ContactFlag.Touching) {
    const inverseMass = bodies.read(b, BodyField.InverseMass);
    const load = contacts.floats[contact + Contact.Impulse] * inverseMass * settings.timeStep;
    if (!(flags & ContactFlag.Bouncy) || load > settings.impactTolerance || isInHeap(state, contact))
      return true;
  }
  if (!(flags & ContactFlag.Struck) || bodies.impactsOf(b) < 2) return false;
  doubles[Setting.Now] = state.now;
  run.measureContact(contact);
  return doubles[Query.Site + Site.Separation] <= settings.slop;
}

/**
 * A stricter `takesPart`, for an impact on a heap. A contact that is not due must also carry a load, and its bodies
 * must be at rest against each other.
 */
function holdsFirmly(state: State, kernel: Kernel, contact: number): boolean {
  const { bodies, settings } = state;
  const { ints, floats } = state.contacts;
  const a = ints[contact + Contact.BodyA];
  const b = ints[contact + Contact.BodyB];
  let stir = 0;
  for (let field = BodyField.VelocityX; field <= BodyField.Spin; field++) {
    const reach = field === BodyField.Spin ? floats[contact + Contact.InnerRadius] : 1;
    stir += Math.abs(bodies.read(a, field) - bodies.read(b, field)) * reach;
  }
  const isFirm = floats[contact + Contact.Impulse] > 0 && stir < settings.creepSpeed;
  return (
    (isFirm || (ints[contact + Contact.Flags] & ContactFlag.Due) !== 0) && takesPart(state, kernel, contact)
  );
}

/**
 * Wakes a dynamic body and moves it to `state.now`. Its sensor contacts are first swept up to that time, since its path
 * is about to change.
 */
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
