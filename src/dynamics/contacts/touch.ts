// The begin and end of a touch. The flags are kept whether or not anyone listens.
import { BodyField, type BodyStore } from '../state/body-store.js';
import { Contact, ContactFlag } from '../state/contact-store.js';
import { type PairEventRecord, Topic } from '../state/event-queue.js';
import type { State } from '../state/state.js';
import type { Touch } from './scratch.js';

/** Notes that two solid colliders touch. */
export function beginTouch(state: State, contact: number, touch: Touch): void {
  state.contacts.ints[contact + Contact.Flags] |= ContactFlag.Touching;
  if (isHeard(state, contact)) raiseBegin(state, contact, touch);
}

/** Notes that a sensor's pair overlaps, from `time` seconds into the step. */
export function beginOverlap(state: State, contact: number, time: number): void {
  state.contacts.ints[contact + Contact.Flags] |= ContactFlag.Touching;
  if (isHeard(state, contact)) raisePair(state, contact, 'sensorBegin', time);
}

/** Notes that a contact has stopped touching or overlapping: now, unless a `time` is given. */
export function endTouch(state: State, contact: number, time?: number): void {
  const flags = (state.contacts.ints[contact + Contact.Flags] &= ~ContactFlag.Touching);
  if (isHeard(state, contact))
    raisePair(state, contact, flags & ContactFlag.Sensor ? 'sensorEnd' : 'contactEnd', time ?? state.now);
}

function isHeard({ contacts, events }: State, contact: number): boolean {
  const topic = contacts.flags(contact) & ContactFlag.Sensor ? Topic.Sensor : Topic.Contact;
  return events.isHeard(
    topic,
    contacts.ints[contact + Contact.BodyA],
    contacts.ints[contact + Contact.BodyB],
  );
}

/** The edge of a contact's older collider, which events name first. */
function olderEdge({ colliders, contacts: { ints } }: State, contact: number): number {
  return (
    contact +
    +(colliders.id(ints[contact + Contact.ColliderA]) > colliders.id(ints[contact + Contact.ColliderB]))
  );
}

/** The record of an event whose A is on `edge`. */
function describePair<Name>(state: State, edge: number, name: Name, time: number): PairEventRecord<Name> {
  const { bodies, colliders } = state;
  const { ints } = state.contacts;
  return {
    name,
    time,
    bodyA: bodies.id(ints[edge + Contact.BodyA]),
    bodyB: bodies.id(ints[(edge ^ 1) + Contact.BodyA]),
    colliderA: colliders.id(ints[edge + Contact.ColliderA]),
    colliderB: colliders.id(ints[(edge ^ 1) + Contact.ColliderA]),
  };
}

function raisePair(state: State, contact: number, name: PairEventRecord['name'], estimate: number): void {
  const { colliders, contacts, events } = state;
  const older = olderEdge(state, contact);
  const time = events.notBefore(contact, estimate);
  if (name === 'contactEnd') return events.raise(describePair(state, older, name, time));
  // Two sensors each get an event.
  for (const edge of [older, older ^ 1]) {
    if (colliders.isSensor(contacts.ints[edge + Contact.ColliderA]))
      events.raise(describePair(state, edge, name, time));
  }
}

function raiseBegin(state: State, contact: number, touch: Touch): void {
  const { bodies, contacts, events } = state;
  const { x, y, normalX, normalY, speed } = touch;
  const edge = olderEdge(state, contact);
  const side = edge === contact ? 1 : -1;
  // A landing that the solver takes may have only begun when the step ends.
  const isSoft = state.now === 0 && contacts.flags(contact) & ContactFlag.Solved;
  const response =
    responseOf(bodies, contacts.ints[contact + Contact.BodyA], touch) +
    responseOf(bodies, contacts.ints[contact + Contact.BodyB], touch);
  const { name, time, bodyA, bodyB, colliderA, colliderB } = describePair(
    state,
    edge,
    'contactBegin' as const,
    events.notBefore(contact, touch.time),
  );
  events.raise({
    name,
    time,
    bodyA,
    bodyB,
    colliderA,
    colliderB,
    point: [x, y],
    normal: [side * normalX + 0, side * normalY + 0],
    speed,
    impulse: Math.max(touch.impulse, isSoft ? speed / response : 0),
  });
}

/** The speed that a unit impulse, at the point and along the normal of a touch, gives that point of a body. */
function responseOf(bodies: BodyStore, body: number, { x, y, normalX, normalY }: Touch): number {
  const arm = (x - bodies.read(body, BodyField.X)) * normalY - (y - bodies.read(body, BodyField.Y)) * normalX;
  return bodies.read(body, BodyField.InverseMass) + bodies.read(body, BodyField.InverseInertia) * arm * arm;
}
