// Finding and ordering the contacts of bodies and colliders.
import { nextStride } from './collider-store.js';
import { Contact, contactOf } from './contact-store.js';
import { NONE } from './slots.js';
import type { State } from './state.js';

type Stores = Pick<State, 'bodies' | 'colliders' | 'contacts'>;

/** A list of contacts is long past this length, and indexing it costs about as much as walking it this many times. */
const LONG_LIST = 32;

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
  if (collider !== NONE) {
    if (state.colliders.pairCount(collider) === 0) return found;
    if (state.bodies.contactCount(body) > LONG_LIST && ++state.contacts.longWalks > LONG_LIST)
      return sortContacts(state, [...lookUp(state, body, collider)]);
  }
  for (let edge = state.bodies.firstEdge(body); edge !== NONE; edge = state.contacts.nextEdge(edge)) {
    if (collider === NONE || state.contacts.ints[edge + Contact.ColliderA] === collider)
      found.push(contactOf(edge));
  }
  return sortContacts(state, found);
}

/** The contacts of a collider that has some. Indexing all of its body's at once makes changing each in turn linear. */
function lookUp({ bodies, contacts }: Stores, body: number, collider: number): Set<number> {
  const index = (contacts.byCollider ??= new Map<number, Set<number>>());
  if (!index.has(collider)) {
    for (let edge = bodies.firstEdge(body); edge !== NONE; edge = contacts.nextEdge(edge)) {
      const own = contacts.ints[edge + Contact.ColliderA];
      index.set(own, (index.get(own) ?? new Set<number>()).add(contactOf(edge)));
    }
  }
  return index.get(collider) as Set<number>;
}

/** Sorts the first `count` contacts of a list by the ids of their colliders. A Shell sort is quick on the usual few. */
export function sortContacts({ colliders, contacts }: Stores, list: number[], count = list.length): number[] {
  const { ints } = contacts;
  for (let stride = count >> 1; stride > 0; stride = nextStride(stride)) {
    for (let i = stride; i < count; i++) {
      const contact = list[i];
      let j = i;
      for (; j >= stride; j -= stride) {
        const before = list[j - stride];
        const side = ints[before + Contact.ColliderA] === ints[contact + Contact.ColliderA] ? 1 : 0;
        const field = Contact.ColliderA + side;
        if (colliders.id(ints[before + field]) < colliders.id(ints[contact + field])) break;
        list[j] = before;
      }
      list[j] = contact;
    }
  }
  return list;
}
