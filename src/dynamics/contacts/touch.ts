// The begin and end of a touch. The flags are kept whether or not anyone listens.
import { BodyField } from '../state/body-store.js';
import type { Body } from '../api/body.js';
import { Topic } from '../api/listeners.js';
import type { Simulation } from '../simulation.js';
import { Contact, ContactFlag } from '../state/contact-store.js';

/** How a touch began. The stage that finds it fills this in, and then calls `beginTouch`. */
export const touch = { time: NaN, x: NaN, y: NaN, normalX: NaN, normalY: NaN, speed: NaN, impulse: NaN };

/** Notes that a contact touches. For a sensor, only the time in `touch` matters. */
export function beginTouch(sim: Simulation, contact: number): void {
  sim.contacts.ints[contact + Contact.Flags] |= ContactFlag.Touching;
  if (isHeard(sim, contact)) raise(sim, contact, true);
}

/** Notes that a contact has stopped touching, at `sim.now`. */
export function endTouch(sim: Simulation, contact: number): void {
  touch.time = sim.now;
  endTouchThen(sim, contact);
}

/** Notes that a contact has stopped touching, at the time in `touch`. */
export function endTouchThen(sim: Simulation, contact: number): void {
  sim.contacts.ints[contact + Contact.Flags] &= ~ContactFlag.Touching;
  if (isHeard(sim, contact)) raise(sim, contact, false);
}

function isHeard({ contacts, events }: Simulation, contact: number): boolean {
  const topic = contacts.flags(contact) & ContactFlag.Sensor ? Topic.Sensor : Topic.Contact;
  return events.isHeard(
    topic,
    contacts.ints[contact + Contact.BodyA],
    contacts.ints[contact + Contact.BodyB],
  );
}

/** The speed that a unit impulse, at the point and along the normal in `touch`, gives that point of a body. */
function responseOf(body: Body): number {
  const arm =
    (touch.x - body.read(BodyField.X)) * touch.normalY - (touch.y - body.read(BodyField.Y)) * touch.normalX;
  return body.read(BodyField.InverseMass) + body.read(BodyField.InverseInertia) * arm * arm;
}

function raise(sim: Simulation, contact: number, begins: boolean): void {
  const { colliders, contacts, events } = sim;
  const a = colliders.handle(contacts.ints[contact + Contact.ColliderA]);
  const b = colliders.handle(contacts.ints[contact + Contact.ColliderB]);
  // The older collider comes first, whichever way round the contact holds them.
  const [colliderA, colliderB, side] = a.id < b.id ? [a, b, 1] : [b, a, -1];
  const time = events.notBefore(contact, touch.time);
  if (contacts.flags(contact) & ContactFlag.Sensor) {
    const name = begins ? 'sensorBegin' : 'sensorEnd';
    if (colliderA.sensor)
      events.raise(name, { sensor: colliderA, collider: colliderB, body: colliderB.body }, time);
    if (colliderB.sensor)
      events.raise(name, { sensor: colliderB, collider: colliderA, body: colliderA.body }, time);
    return;
  }
  const pair = { bodyA: colliderA.body, bodyB: colliderB.body, colliderA, colliderB };
  if (!begins) return events.raise('contactEnd', pair, time);
  const { x, y, normalX, normalY, speed } = touch;
  // A landing that the solver takes may have only begun when the step ends.
  const isSoft = sim.now === 0 && contacts.flags(contact) & ContactFlag.Solved;
  const impulse = Math.max(touch.impulse, isSoft ? speed / (responseOf(a.body) + responseOf(b.body)) : 0);
  events.raise(
    'contactBegin',
    { ...pair, point: [x, y], normal: [side * normalX + 0, side * normalY + 0], speed, impulse },
    time,
  );
}
