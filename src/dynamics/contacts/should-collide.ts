// The user's say in which pairs meet.
import { BodyFlag } from '../state/body-store.js';
import type { Collider } from '../api/collider.js';
import type { Simulation } from '../simulation.js';
import { contactsOf } from './pairing.js';
import { Contact, ContactFlag } from '../state/contact-store.js';
import { disturb } from './refresh.js';

/** What `shouldCollide` says of two colliders. */
export function mayCollide({ shouldCollide }: Simulation, a: Collider, b: Collider): boolean {
  return !shouldCollide || (a.id < b.id ? shouldCollide(a, b) : shouldCollide(b, a));
}

/** Asks `shouldCollide` about a contact, and notes the answer in its flags. An error counts as yes. */
export function askWhetherToCollide(sim: Simulation, contact: number): void {
  const { colliders, characters } = sim;
  const { ints } = sim.contacts;
  const a = colliders.handle(ints[contact + Contact.ColliderA]);
  const b = colliders.handle(ints[contact + Contact.ColliderB]);
  const flags = (ints[contact + Contact.Flags] &= ~ContactFlag.Refused);
  const isRidden =
    characters.size > 0 && !(flags & ContactFlag.Sensor) && characters.get(a.body)?.carrier === b.body;
  try {
    if (isRidden || !mayCollide(sim, a, b)) ints[contact + Contact.Flags] |= ContactFlag.Refused;
  } catch (error) {
    sim.events.errors.push(error);
  }
}

/** Asks a new `shouldCollide` about the sleeping pairs, and wakes those for which the answer has changed. */
export function reconsiderSleepers(sim: Simulation): void {
  const { bodies, contacts } = sim;
  for (const { slot } of bodies.all()) {
    for (const contact of contactsOf(sim, slot)) {
      const flags = contacts.flags(contact);
      const either = bodies.flags(slot) | bodies.flags(contacts.ints[contact + Contact.BodyA]);
      if (contacts.ints[contact + Contact.BodyB] !== slot || either & BodyFlag.Awake) continue;
      askWhetherToCollide(sim, contact);
      if (contacts.flags(contact) !== flags) disturb(sim, contact, true);
    }
  }
}
