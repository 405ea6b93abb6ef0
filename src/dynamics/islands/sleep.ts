// Islands sleep and wake as one.
import { BodyField, BodyFlag, BodyMeta } from '../state/body-store.js';
import { sortContacts } from '../state/contact-lookup.js';
import { Contact, ContactFlag, contactOf } from '../state/contact-store.js';
import { Topic } from '../state/event-queue.js';
import { NONE } from '../state/slots.js';
import type { State } from '../state/state.js';
import { dissolveIsland, listIsland, relink } from './islands.js';
import { maySleep } from './rest.js';

/** The stage that puts to sleep each island of `candidates` in which all bodies have rested for long enough. */
export function updateSleep(state: State, candidates: Int32Array, count: number): void {
  const { meta } = state.bodies;
  const sleepers: number[] = [];
  relink(state);
  for (let i = 0; i < count; i++) {
    const body = candidates[i];
    // An island that may sleep has all its bodies among the candidates, and exactly one root.
    if (meta[body * BodyMeta.Size + BodyMeta.Parent] < 0 && maySleep(state, body))
      listIsland(state, body, sleepers);
  }
  putToSleep(state, sleepers);
}

/**
 * Wakes a body and its island, and starts its rest afresh. Static and disabled bodies never wake. The island is
 * appended to the awake list, where a stage that wakes bodies in mid-step finds those whose motion it must predict.
 */
export function wake(state: State, body: number): void {
  const { bodies } = state;
  const flags = bodies.flags(body);
  bodies.write(body, BodyField.RestTime, 0);
  if (flags & BodyFlag.Movable && !(flags & (BodyFlag.Awake | BodyFlag.Disabled))) wakeIsland(state, body);
}

/** Wakes the dynamic bodies of a contact, if they sleep. */
export function wakeBoth(state: State, contact: number): void {
  for (let edge = contact; edge < contact + 2; edge++) {
    const body = state.contacts.ints[edge + Contact.BodyA];
    if (state.bodies.isDynamic(body)) wake(state, body);
  }
}

/** Puts an awake body and its island to sleep at once. */
export function sleep(state: State, body: number): void {
  if (listIsland(state, body).some((member) => state.unlinked.has(member))) relink(state);
  putToSleep(state, listIsland(state, body));
}

/** The bodies' contacts drop out of the active list in the next step. */
function putToSleep(state: State, sleepers: number[]): void {
  for (const body of sortById(state, sleepers)) {
    state.bodies.removeAwake(body);
    state.bodies.settle(body);
    refile(state, body);
    announce(state, 'sleep', body);
  }
}

/** Contacts become active body by body, and those of one body in the order of their colliders' ids. */
function wakeIsland(state: State, seed: number): void {
  const { bodies, contacts } = state;
  const inactive: number[] = [];
  for (const body of sortById(state, dissolveIsland(state, seed))) {
    // Skip a body that is being disabled or removed.
    if (bodies.flags(body) & BodyFlag.Disabled) continue;
    bodies.addAwake(body);
    let count = 0;
    for (let edge = bodies.firstEdge(body); edge !== NONE; edge = contacts.nextEdge(edge)) {
      if (!(contacts.flags(contactOf(edge)) & ContactFlag.Active)) inactive[count++] = contactOf(edge);
    }
    sortContacts(state, inactive, count);
    for (let i = 0; i < count; i++) contacts.activate(inactive[i]);
    announce(state, 'wake', body);
  }
}

/** Has a body's colliders moved to the resting tree. They leave it by themselves, when their boxes next change. */
function refile({ bodies, colliders, index }: State, body: number): void {
  for (let collider = bodies.firstCollider(body); collider !== NONE; collider = colliders.next(collider)) {
    index.outdateLeaf(collider);
  }
}

/** The order of an island's ring depends on the history of its contacts, and no result may. */
function sortById({ bodies }: State, island: number[]): number[] {
  return island.sort((a, b) => bodies.id(a) - bodies.id(b));
}

function announce({ bodies, events, now }: State, name: 'sleep' | 'wake', body: number): void {
  if (events.isHeard(Topic.Sleep, body, body)) events.raise({ name, time: now, body: bodies.id(body) });
}
