// Brings contacts up to date with changes made between steps.
import { dissolveIsland } from '../islands/islands.js';
import { wakeBoth } from '../islands/sleep.js';
import { contactsOf } from '../state/contact-lookup.js';
import { Contact, ContactFlag } from '../state/contact-store.js';
import { NONE } from '../state/slots.js';
import type { State } from '../state/state.js';
import { describeContact, mayPair, removeContact } from './pairing.js';

/** Has the next step look at a contact. Wakes its bodies if it bore on them, or `always`. */
export function disturb(state: State, contact: number, always: boolean): void {
  const { contacts } = state;
  const flags = contacts.flags(contact);
  if (flags & ContactFlag.Solved || (always && !(flags & ContactFlag.Sensor))) wakeBoth(state, contact);
  contacts.activate(contact);
  contacts.setFlag(contact, ContactFlag.NeedsUpdate, true);
}

/** After a change to a body, or to `only` one of its colliders: checks its contacts, and looks for more. */
export function refreshContacts(state: State, body: number, only = NONE): void {
  const { colliders, contacts } = state;
  for (const contact of contactsOf(state, body, only)) {
    disturb(state, contact, false);
    const a = contacts.ints[contact + Contact.ColliderA];
    const b = contacts.ints[contact + Contact.ColliderB];
    if (mayPair(state, a, b)) describeContact(state, contact);
    else dropContact(state, contact);
  }
  if (only !== NONE) return state.index.renew(only, state.settings);
  for (
    let collider = state.bodies.firstCollider(body);
    collider !== NONE;
    collider = colliders.next(collider)
  ) {
    state.index.renew(collider, state.settings);
  }
}

/** Removes the contacts of a body, or of one of its colliders, and wakes what they held up. */
export function dropContacts(state: State, body: number, collider = NONE): void {
  if (state.bodies.contactCount(body) === 0) return;
  for (const contact of contactsOf(state, body, collider)) {
    disturb(state, contact, false);
    dropContact(state, contact);
  }
}

/** Removes a contact whose bodies have been woken. If it linked them, their island may fall apart. */
function dropContact(state: State, contact: number): void {
  const { contacts } = state;
  if (contacts.flags(contact) & ContactFlag.Solved)
    dissolveIsland(state, contacts.ints[contact + Contact.BodyA]);
  removeContact(state, contact);
}
