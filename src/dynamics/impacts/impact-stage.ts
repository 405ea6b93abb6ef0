import { advanceBody } from '../bodies/motion.js';
import { coverPath } from '../contacts/pair-finder.js';
import { sweepSensor } from '../contacts/sensors.js';
import type { PairFilter } from '../contacts/should-collide.js';
import { beginTouch, endTouch } from '../contacts/touch.js';
import { wake } from '../islands/sleep.js';
import type { Kernel } from '../kernel/kernel.js';
import { Query } from '../kernel/narrow-layout.js';
import { ImpactList } from '../kernel/subjects/impacts.js';
import { BodyField, BodyFlag, BodyMeta } from '../state/body-store.js';
import { Contact, ContactFlag, contactOf } from '../state/contact-store.js';
import { NONE } from '../state/slots.js';
import type { State } from '../state/state.js';
import { BUSY_PAIRS, RATTLE_CONTACTS, RATTLE_IMPACTS } from '../state/tuning.js';
import { strikeBall } from './ball-impact.js';
import { bounce } from './bounce.js';
import { Hit } from './cluster.js';
import { Row } from './impulse-system.js';
import { redirect, resumeFall } from './paths.js';
import { isStuck, predict } from './predict.js';
import type { ImpactScratch } from './scratch.js';

/** Impacts closer than this share of a step are simultaneous. */
const INSTANT = 1e-7;

/**
 * The stage that follows the bodies along their paths, and resolves their impacts in time order. It ends with
 * `state.now` at the end of the step, and leaves each body where its last impact was.
 */
export function resolveImpacts(
  state: State,
  kernel: Kernel,
  work: ImpactScratch,
  filter: PairFilter | undefined,
): void {
  const { sensed, queue, due } = work;
  const { contacts } = state;
  const { active } = contacts;
  const { ints } = kernel;
  const known = active.count;
  kernel.run.filterImpactCandidates();
  queue.count = 0;
  for (let i = 0, at = kernel.startOf(ImpactList.Deflected); i < kernel.lengthOf(ImpactList.Deflected); i++)
    coverPath(state, kernel, work, filter, ints[at + i]);
  kernel.guest?.moveInGrown();
  for (let i = 0; i < kernel.lengthOf(ImpactList.Candidates); i++)
    schedule(state, kernel, work, kernel.contactIn(ImpactList.Candidates, i), false);
  for (let i = known; i < active.count; i++) schedule(state, kernel, work, active.items[i], false);

  while (takeDue(state, work)) {
    const { items, count } = due;
    if (count === 1 && !hasSensors(state, items[0]) && strikeBall(state, kernel, work, items[0])) {
      // On straight paths, a ball that has left a convex shape cannot come back to it.
      sweepAgain(
        state,
        kernel,
        work,
        filter,
        kernel.doubles[Query.AccelerationX] === 0 && kernel.doubles[Query.AccelerationY] === 0
          ? items[0]
          : NONE,
      );
      continue;
    }
    for (let i = 0; i < count; i++) {
      if (contacts.flags(items[i]) & ContactFlag.Due) resolve(state, kernel, work, items[i]);
    }
    sweepAgain(state, kernel, work, filter, NONE);
  }

  state.now = state.settings.timeStep;
  for (let i = known; i < active.count; i++) {
    if (contacts.flags(active.items[i]) & ContactFlag.Sensor) sensed.push(active.items[i]);
  }
  for (let i = 0; i < sensed.count; i++) sweepSensor(state, kernel, sensed.items[i]);
}

/** Replaces a contact's prediction. */
function schedule(
  state: State,
  kernel: Kernel,
  work: ImpactScratch,
  contact: number,
  isStruck: boolean,
): void {
  const { queue } = work;
  const { ints } = state.contacts;
  const stamp = (ints[contact + Contact.Stamp] = (ints[contact + Contact.Stamp] + 1) & 0xfffffff);
  ints[contact + Contact.Flags] &= ~ContactFlag.Gathered;
  if (!predict(state, kernel, contact, isStruck)) return;
  queue.time = state.now + kernel.doubles[Query.Time];
  queue.contact = contact;
  queue.stamp = stamp;
  queue.push();
}

/** Moves on to the next instant with impacts, and lists them. Returns false if there is none. */
function takeDue(state: State, { turned, queue, due, gathered }: ImpactScratch): boolean {
  const { ints } = state.contacts;
  due.count = turned.count = gathered.count = 0;
  while (
    queue.count > 0 &&
    (due.count === 0 || queue.earliest <= state.now + INSTANT * state.settings.timeStep)
  ) {
    queue.pop();
    if (ints[queue.contact + Contact.Stamp] !== queue.stamp) continue;
    if (due.count === 0 && queue.time > state.now) state.now = queue.time;
    ints[queue.contact + Contact.Flags] |= ContactFlag.Due;
    due.push(queue.contact);
  }
  return due.count > 0;
}

/** Whether either body of a contact has a pair with a sensor, which must follow it to here before it turns. */
function hasSensors({ bodies, contacts }: State, contact: number): boolean {
  const isStatic = (contacts.flags(contact) & ContactFlag.Static) !== 0;
  for (let own = contact + +isStatic; own < contact + 2 && contacts.sensorCount > 0; own++) {
    for (
      let edge = bodies.firstEdge(contacts.ints[own + Contact.BodyA]);
      edge !== NONE;
      edge = contacts.nextEdge(edge)
    ) {
      if (contacts.flags(contactOf(edge)) & ContactFlag.Sensor) return true;
    }
  }
  return false;
}

/** Resolves a contact together with all that are due on the same bodies. */
function resolve(state: State, kernel: Kernel, work: ImpactScratch, first: number): void {
  const { cluster, gathered } = work;
  const { ints } = state.contacts;
  const rebound = ContactFlag.Bouncy | ContactFlag.Continuous;
  if ((ints[first + Contact.Flags] & rebound) === rebound)
    resumeFall(state, kernel, work, ints[first + Contact.BodyB]);
  cluster.clear();
  let next = (work.clusterStart = gathered.count);
  gather(state, work, first);
  for (; next < gathered.count; next++) {
    const contact = gathered.items[next];
    const a = enlist(state, kernel, work, ints[contact + Contact.BodyA]);
    cluster.addContact(state, kernel, contact, a, enlist(state, kernel, work, ints[contact + Contact.BodyB]));
  }
  bounce(state, cluster);
  for (let hit = 0; hit < cluster.hitsEnd; hit += Hit.Size) report(state, work, hit);
  redirect(state, work, cluster);
  for (let i = 0; i < cluster.bodies.count; i++)
    state.bodies.meta[cluster.bodies.items[i] * BodyMeta.Size + BodyMeta.Mark] = 0;
}

function gather({ contacts: { ints } }: State, { gathered }: ImpactScratch, contact: number): void {
  ints[contact + Contact.Flags] = (ints[contact + Contact.Flags] & ~ContactFlag.Due) | ContactFlag.Gathered;
  gathered.push(contact);
}

/**
 * Makes a body a member of the cluster, and gathers its other due contacts. A rattling body also brings the
 * contacts that it has been bouncing between: solved together, they end what in turn would never end.
 */
function enlist(state: State, kernel: Kernel, work: ImpactScratch, body: number): number {
  const { due, cluster, gathered } = work;
  const { bodies, contacts } = state;
  const { meta } = bodies;
  const at = body * BodyMeta.Size;
  if (!(meta[at + BodyMeta.Flags] & BodyFlag.Dynamic)) return cluster.addBody(state, body);
  if (meta[at + BodyMeta.Mark] !== 0) return meta[at + BodyMeta.Mark] - 1;
  if (!(meta[at + BodyMeta.Flags] & BodyFlag.Awake)) wake(state, body);

  const isRattling =
    meta[at + BodyMeta.Impacts] >= RATTLE_IMPACTS &&
    meta[at + BodyMeta.ContactCount] <= BUSY_PAIRS &&
    gathered.count - work.clusterStart < RATTLE_CONTACTS;
  if (isRattling || due.count > 1 || contacts.sensorCount > 0) {
    const wanted = isRattling ? ContactFlag.Due | ContactFlag.Struck : ContactFlag.Due;
    for (let edge = bodies.firstEdge(body); edge !== NONE; edge = contacts.nextEdge(edge)) {
      const flags = contacts.flags(contactOf(edge));
      if (flags & ContactFlag.Sensor) sweepSensor(state, kernel, contactOf(edge));
      else if (flags & wanted && !(flags & ContactFlag.Gathered) && !isStuck(state, contactOf(edge)))
        gather(state, work, contactOf(edge));
    }
  }
  advanceBody(state, kernel, body);
  const member = cluster.addBody(state, body);
  meta[at + BodyMeta.Mark] = member + 1;
  return member;
}

function report(state: State, { touch, cluster }: ImpactScratch, hit: number): void {
  const { hits } = cluster;
  const impulse = cluster.impulseOf(hit);
  if (!(impulse > 0)) return;
  state.stats.impacts++;
  const contact = hits[hit + Hit.Contact] | 0;
  if (!(state.contacts.flags(contact) & ContactFlag.Touching)) {
    const at = cluster.bodyOf(hits[hit + Hit.B]) * BodyField.Size;
    const row = hits[hit + Hit.FirstRow] | 0;
    touch.time = state.now;
    touch.x = state.bodies.data[at + BodyField.X] + hits[hit + Hit.X];
    touch.y = state.bodies.data[at + BodyField.Y] + hits[hit + Hit.Y];
    touch.normalX = cluster.system.rows[row + Row.DirectionX];
    touch.normalY = cluster.system.rows[row + Row.DirectionY];
    touch.speed = Math.max(hits[hit + Hit.Speed], 0);
    touch.impulse = impulse;
    beginTouch(state, contact, touch);
  }
  if (hits[hit + Hit.Restitution] > 0) endTouch(state, contact);
}

/** Predicts afresh, once each, the contacts of the bodies that have turned and those that were resolved, but for `parted`. */
function sweepAgain(
  state: State,
  kernel: Kernel,
  work: ImpactScratch,
  filter: PairFilter | undefined,
  parted: number,
): void {
  const { turned, gathered } = work;
  const { bodies, contacts } = state;
  const { items, count } = turned;
  for (let i = 0; i < count; i++) coverPath(state, kernel, work, filter, items[i]);
  kernel.guest?.moveInGrown();
  const { meta } = bodies;
  for (let i = 0; i < count; i++) meta[items[i] * BodyMeta.Size + BodyMeta.Mark] = 1;
  for (let i = 0; i < count; i++) {
    meta[items[i] * BodyMeta.Size + BodyMeta.Mark] = 0;
    for (let edge = bodies.firstEdge(items[i]); edge !== NONE; edge = contacts.nextEdge(edge)) {
      if (contactOf(edge) !== parted && meta[contacts.otherBody(edge) * BodyMeta.Size + BodyMeta.Mark] === 0)
        schedule(state, kernel, work, contactOf(edge), true);
    }
  }
  for (let i = 0; i < gathered.count; i++) {
    const contact = gathered.items[i];
    if (contacts.flags(contact) & ContactFlag.Gathered) schedule(state, kernel, work, contact, true);
  }
}
