// Brings contacts up to date with changes made between steps.
import type { Simulation } from '../simulation.js';
import { wakeBoth } from '../islands/sleep.js';
import { NONE } from '../state/slots.js';
import { Contact, ContactFlag } from '../state/contact-store.js';
import { contactsOf, describeContact, mayPair, removeContact } from './pairing.js';

/** Has the next step look at a contact. Wakes its bodies if it bore on them, or `always`. */
export function disturb(sim: Simulation, contact: number, always: boolean): void {
  const { contacts } = sim;
  const flags = contacts.flags(contact);
  if (flags & ContactFlag.Solved || (always && !(flags & ContactFlag.Sensor))) wakeBoth(sim, contact);
  contacts.activate(contact);
  contacts.ints[contact + Contact.Flags] |= ContactFlag.NeedsUpdate;
}

/** After a change to a body, or to `only` one of its colliders: checks its contacts, and looks for more. */
export function refreshContacts(sim: Simulation, body: number, only = NONE): void {
  const { colliders, contacts } = sim;
  for (const contact of contactsOf(sim, body, only)) {
    disturb(sim, contact, false);
    const a = contacts.ints[contact + Contact.ColliderA];
    const b = contacts.ints[contact + Contact.ColliderB];
    if (mayPair(sim, a, b)) describeContact(sim, contact);
    else removeContact(sim, contact);
  }
  if (only !== NONE) return sim.index.renew(only);
  for (
    let collider = sim.bodies.firstCollider(body);
    collider !== NONE;
    collider = colliders.next(collider)
  ) {
    sim.index.renew(collider);
  }
}

/** Removes the contacts of a body, or of one of its colliders, and wakes what they held up. */
export function dropContacts(sim: Simulation, body: number, collider = NONE): void {
  if (sim.bodies.contactCount(body) === 0) return;
  for (const contact of contactsOf(sim, body, collider)) {
    disturb(sim, contact, false);
    removeContact(sim, contact);
  }
}
