// The begin and end of a touch. The flags are kept whether or not anyone listens.
import { BodyField } from '../state/body-store.js';
import { Contact, ContactFlag } from '../state/contact-store.js';
import { type PairEventRecord, Topic, type TouchRecord } from '../state/event-queue.js';
import type { State } from '../state/state.js';
import type { Touch } from './site.js';

/** Notes that two solid colliders touch. */
export function beginTouch(state: State, contact: number, touch: Touch): void {
  state.contacts.setFlag(contact, ContactFlag.Touching, true);
  if (isHeard(state, contact)) raiseBegin(state, contact, touch);
}

/** Notes that a sensor's pair overlaps, from `time` seconds into the step. */
export function beginOverlap(state: State, contact: number, time: number): void {
  state.contacts.setFlag(contact, ContactFlag.Touching, true);
  if (isHeard(state, contact)) raisePair(state, contact, 'sensorBegin', time);
}

/** Notes that a contact has stopped touching or overlapping: now, unless a `time` is given. */
export function endTouch(state: State, contact: number, time?: number): void {
  const flags = state.contacts.flags(contact);
  state.contacts.setFlag(contact, ContactFlag.Touching | ContactFlag.Asked, false);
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

/** The record of an event whose A is on `edge`. `edge ^ 1` is the contact's other side. */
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
  touch.time = state.events.notBefore(contact, touch.time);
  state.events.raise(describeTouch(state, contact, 'contactBegin' as const, touch));
}

/** The record of a touch, with the older collider as A. */
export function describeTouch<Name>(
  state: State,
  contact: number,
  name: Name,
  touch: Touch,
): TouchRecord<Name> {
  const { time, x, y, normalX, normalY, speed, impulse, velocities } = touch;
  const edge = olderEdge(state, contact);
  const side = edge === contact ? 1 : -1;
  const { bodyA, bodyB, colliderA, colliderB } = describePair(state, edge, name, time);
  return {
    name,
    time,
    bodyA,
    bodyB,
    colliderA,
    colliderB,
    point: [x, y],
    normal: [side * normalX + 0, side * normalY + 0],
    speed,
    impulse,
    velocityA: [velocities[1 - side], velocities[2 - side]],
    velocityB: [velocities[1 + side], velocities[2 + side]],
  };
}

/** Writes the velocities that the paths of a contact's bodies give them `time` seconds into the step. */
export function readVelocities(
  { bodies: { data }, contacts }: State,
  contact: number,
  time: number,
  out: Float64Array,
): void {
  for (let side = 0; side < 2; side++) {
    const at = contacts.ints[contact + Contact.BodyA + side] * BodyField.Size;
    const since = time - data[at + BodyField.Time];
    out[2 * side] = data[at + BodyField.VelocityX] + data[at + BodyField.AccelerationX] * since;
    out[2 * side + 1] = data[at + BodyField.VelocityY] + data[at + BodyField.AccelerationY] * since;
  }
}
