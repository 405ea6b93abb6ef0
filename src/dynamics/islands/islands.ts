// An island is a set of dynamic bodies that solved contacts and joints link. Each step isolates the awake bodies, and the
// solver merges them again as it packs its constraints. Sleeping bodies keep their islands.
//
// A union-find cannot undo a merge. So any other change to an island's links dissolves it, and its bodies are linked
// again by the next step, or sooner by `relink`.
import { BodyFlag, BodyMeta } from '../state/body-store.js';
import { ContactFlag, contactOf } from '../state/contact-store.js';
import { NONE } from '../state/slots.js';
import type { State } from '../state/state.js';
import { isolate, merge, rootOf } from './union-find.js';

/** Appends the slots of a body's island to `members`, in no useful order, and returns that. */
export function listIsland({ bodies: { meta } }: State, body: number, members: number[] = []): number[] {
  let member = body;
  do members.push(member);
  while ((member = meta[member * BodyMeta.Size + BodyMeta.NextInIsland]) !== body);
  return members;
}

/** Takes a body's island apart, and returns its members. The caller must wake them, if they sleep and are dynamic. */
export function dissolveIsland(state: State, body: number): number[] {
  const members = listIsland(state, body);
  for (const member of members) {
    isolate(state.bodies.editMeta(member), member);
    state.unlinked.add(member);
  }
  return members;
}

/** Links the bodies of the islands that have been dissolved. */
export function relink(state: State): void {
  for (const body of state.unlinked) {
    state.unlinked.delete(body);
    someLink(state, body, (other) => link(state, body, other));
  }
}

/**
 * Whether `test` holds for one of a dynamic body's solved contacts or working joints. It gets the body at the other end
 * and, for a contact, the edge. Any other body has no links.
 */
export function someLink(
  { bodies, contacts, joints }: State,
  body: number,
  test: (other: number, edge: number) => boolean | void,
): boolean {
  if (!bodies.isDynamic(body)) return false;
  for (let edge = bodies.firstEdge(body); edge !== NONE; edge = contacts.nextEdge(edge))
    if (contacts.flags(contactOf(edge)) & ContactFlag.Solved && test(contacts.otherBody(edge), edge))
      return true;
  return joints.ofBody[body]?.some(
    (at) => joints.isAtWork(at) && test(joints.linkedBody(at, 0) + joints.linkedBody(at, 1) - body, NONE),
  );
}

/** Merges the islands of a dynamic body `a` and a body `b`, if `b` is dynamic too, and both are awake or both asleep. */
export function link({ bodies }: State, a: number, b: number): void {
  if ((bodies.flags(a) ^ bodies.flags(b)) & (BodyFlag.Dynamic | BodyFlag.Awake)) return;
  const rootA = rootOf(bodies.meta, a);
  const rootB = rootOf(bodies.meta, b);
  if (rootA === rootB) return;
  bodies.editMeta(rootA);
  merge(bodies.editMeta(rootB), rootA, rootB);
}
