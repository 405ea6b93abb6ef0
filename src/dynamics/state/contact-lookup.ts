// Finding and ordering the contacts of bodies and colliders.
import { ColliderMeta } from './collider-store.js';
import { Contact, contactOf } from './contact-store.js';
import { NONE } from './slots.js';
import type { State } from './state.js';

type Stores = Pick<State, 'bodies' | 'colliders' | 'contacts'>;

/** The contact of two colliders, or NONE. Looks through the shorter of their bodies' lists. */
export function findContact({ bodies, colliders, contacts }: Stores, a: number, b: number): number {
  const own = bodies.contactCount(colliders.body(a)) < bodies.contactCount(colliders.body(b)) ? a : b;
  const other = a + b - own;
  const { ints } = contacts;
  for (let edge = bodies.firstEdge(colliders.body(own)); edge !== NONE; edge = contacts.nextEdge(edge)) {
    if (ints[(edge ^ 1) + Contact.ColliderA] === other && ints[edge + Contact.ColliderA] === own)
      return contactOf(edge);
  }
  return NONE;
}

/** The contacts of a body, or of one of its colliders, in an order that does not depend on their history. */
export function contactsOf(state: Stores, body: number, collider = NONE): number[] {
  const found: number[] = [];
  if (
    collider !== NONE &&
    state.colliders.meta[collider * ColliderMeta.Size + ColliderMeta.ContactCount] === 0
  )
    return found;
  for (let edge = state.bodies.firstEdge(body); edge !== NONE; edge = state.contacts.nextEdge(edge)) {
    if (collider === NONE || state.contacts.ints[edge + Contact.ColliderA] === collider)
      found.push(contactOf(edge));
  }
  return sortContacts(state, found);
}

/** Sorts contacts by the ids of their colliders. */
export function sortContacts({ colliders, contacts }: Stores, list: number[]): number[] {
  if (list.length < 2) return list;
  const { ints } = contacts;
  return list.sort(
    (x, y) =>
      colliders.id(ints[x + Contact.ColliderA]) - colliders.id(ints[y + Contact.ColliderA]) ||
      colliders.id(ints[x + Contact.ColliderB]) - colliders.id(ints[y + Contact.ColliderB]),
  );
}
