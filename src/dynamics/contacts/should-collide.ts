// The user's say in which pairs meet.
import { BodyFlag } from '../state/body-store.js';
import { contactsOf } from '../state/contact-lookup.js';
import { Contact, ContactFlag } from '../state/contact-store.js';
import type { State } from '../state/state.js';
import { disturb } from './refresh.js';

/** Whether the colliders in two slots may meet. It never throws, and cannot change the world. */
export type PairFilter = (a: number, b: number) => boolean;

/** Asks the filter about a contact, and notes the answer in its flags. A character never meets the body that carries it. */
export function askWhetherToCollide(
  { characters, contacts }: State,
  filter: PairFilter | undefined,
  contact: number,
): void {
  const { ints } = contacts;
  const flags = contacts.flags(contact);
  // `findStandings` has marked the carrier's pairs as refused.
  const isCarrier =
    (flags & (ContactFlag.Sensor | ContactFlag.Refused)) === ContactFlag.Refused &&
    characters.get(ints[contact + Contact.BodyA])?.carrier === ints[contact + Contact.BodyB];
  const isRefused =
    isCarrier || (!!filter && !filter(ints[contact + Contact.ColliderA], ints[contact + Contact.ColliderB]));
  contacts.setFlag(contact, ContactFlag.Refused, isRefused);
}

/** The stage that asks a new filter about the sleeping pairs, and wakes those for which the answer has changed. */
export function reconsiderSleepers(state: State, filter: PairFilter | undefined): void {
  const { bodies, contacts } = state;
  if (!state.hasNewPairFilter) return;
  state.hasNewPairFilter = false;
  for (const slot of bodies.byId.all()) {
    for (const contact of contactsOf(state, slot)) {
      const flags = contacts.flags(contact);
      const either = bodies.flags(slot) | bodies.flags(contacts.ints[contact + Contact.BodyA]);
      if (contacts.ints[contact + Contact.BodyB] !== slot || either & BodyFlag.Awake) continue;
      askWhetherToCollide(state, filter, contact);
      if (contacts.flags(contact) !== flags) disturb(state, contact, true);
    }
  }
}
