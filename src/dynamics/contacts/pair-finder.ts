// Keeps one contact for each pair of boxes that touch. A pair is new if its boxes did not touch before, so telling
// new from known takes no table.
import type { PairSink } from '../../broadphase/bands.js';
import { Box, boxesTouch, copyBox } from '../../broadphase/box.js';
import type { Kernel } from '../kernel/kernel.js';
import { PairList } from '../kernel/subjects/pairs.js';
import { BodyFlag } from '../state/body-store.js';
import { BoxChange } from '../state/collider-store.js';
import { findContact } from '../state/contact-lookup.js';
import { NONE } from '../state/slots.js';
import type { State } from '../state/state.js';
import { addContact, refuseCrowd } from './pairing.js';
import type { ContactScratch } from './scratch.js';
import { askWhetherToCollide, type PairFilter } from './should-collide.js';

/** Finding one collider's pairs by a query costs about as much as sweeping this many. */
const QUERY_COST = 4;

/** Up to this many awake colliders are swept in every step. */
const MAX_SWEPT_ALWAYS = 64;

/** Makes a contact of each new pair that the sweep reports. */
class NewPairs implements PairSink {
  constructor(private readonly state: State) {}

  addPair(a: number, b: number): void {
    if (isNew(this.state, a, b)) addContact(this.state, a, b);
  }
}

/** The stage that makes the contacts that are missing, once the kernel has fitted the boxes to the coming step. */
export function findPairs(state: State, kernel: Kernel, work: ContactScratch): void {
  const { found } = work;
  const { colliders, index } = state;
  const { sweep } = index;
  const { ints } = kernel;
  const count = kernel.lengthOf(PairList.Colliders);
  const first = kernel.startOf(PairList.Changed);
  const end = first + kernel.lengthOf(PairList.Changed);
  index.stale ||= end > first;
  // The choice of method decides the order of new pairs, so it must not depend on what the sweep still holds.
  const fewMoved = count > MAX_SWEPT_ALWAYS && (end - first) * QUERY_COST < count;
  if (fewMoved && index.isSweepComplete && sweep.updates < 2 * count) {
    sweep.follow(colliders.boxes);
    for (let at = first; at < end; at++) sweep.update(ints[at]);
  } else sweep.build(kernel.itemsOf(PairList.Colliders), count, colliders.boxes, colliders.changes);
  index.isSweepComplete = true;

  if (!fewMoved) sweep.findPairs(new NewPairs(state));
  for (let at = first; at < end; at++) {
    found.count = 0;
    if (fewMoved) findAwake(state, work, ints[at], true);
    pairWithResting(state, work, ints[at]);
  }
  if (index.renewed.count > 0) pairRenewed(state, kernel, work);
  index.isSweepInUse = true;
}

/** Grows the boxes of a body whose path has changed, and adds the contacts that this makes to the active list. */
export function coverPath(
  state: State,
  kernel: Kernel,
  work: ContactScratch,
  filter: PairFilter | undefined,
  body: number,
): void {
  const { found } = work;
  const { colliders } = state;
  const { boxes, previousBoxes } = colliders;
  for (
    let collider = state.bodies.firstCollider(body);
    collider !== NONE;
    collider = colliders.next(collider)
  ) {
    const at = collider * Box.Size;
    if (!kernel.run.fitBox(collider, body, 1)) continue;
    found.count = 0;
    findAwake(state, work, collider, false);
    state.index.restingSearch.findNear(collider, found);
    keepNew(state, work, collider);
    for (let i = 0; i < found.count; i++) {
      const contact = addContact(state, collider, found.items[i]);
      if (contact !== NONE && filter) askWhetherToCollide(state, filter, contact);
    }
    copyBox(boxes, at, previousBoxes, at);
    state.index.sweep.update(collider);
    state.index.stale = true;
  }
}

function isNew(state: State, a: number, b: number): boolean {
  const { previousBoxes, changes } = state.colliders;
  if ((changes[a] | changes[b]) & BoxChange.Renewed) {
    // In a crowd, looking for the contact would cost far more than refusing it.
    return !refuseCrowd(state, a, b) && findContact(state, a, b) === NONE;
  }
  return !boxesTouch(previousBoxes, a * Box.Size, previousBoxes, b * Box.Size);
}

/** Fills `found` with the awake colliders that are new to one. With `once`, of two that have moved only the older finds the other. */
function findAwake(state: State, { found }: ContactScratch, collider: number, once: boolean): void {
  const { bodies, colliders } = state;
  state.index.sweep.query(colliders.boxes, collider * Box.Size, found);
  const { items } = found;
  let count = 0;
  for (let i = 0; i < found.count; i++) {
    const other = items[i];
    if (other === collider || !isNew(state, collider, other)) continue;
    // A sweep from an earlier step may hold colliders that have gone or fallen asleep.
    if (!colliders.has(other) || !(bodies.flags(colliders.body(other)) & BodyFlag.Awake)) continue;
    if (!once || colliders.changes[other] === 0 || colliders.id(other) > colliders.id(collider))
      items[count++] = other;
  }
  found.count = count;
}

/** Also pairs with what is in `found` already. */
function pairWithResting(state: State, work: ContactScratch, collider: number): void {
  const { found } = work;
  state.index.restingSearch.findNear(collider, found);
  if (found.count === 0) return;
  keepNew(state, work, collider);
  for (let i = 0; i < found.count; i++) addContact(state, collider, found.items[i]);
}

/** Static and sleeping colliders that are new or changed meet the others, of both sorts. */
function pairRenewed(state: State, kernel: Kernel, work: ContactScratch): void {
  const { found } = work;
  const { colliders, index } = state;
  const { items, count } = index.renewed;
  const renewed = [...new Set(items.subarray(0, count))].filter(
    (collider) => colliders.changes[collider] !== 0 && index.resting.has(collider),
  );
  index.renewed.count = 0;
  for (const collider of renewed.sort((a, b) => colliders.id(a) - colliders.id(b))) {
    colliders.changes[collider] = BoxChange.Renewed;
    found.count = 0;
    findAwake(state, work, collider, false);
    pairWithResting(state, work, collider);
    kernel.append(PairList.Changed, collider);
  }
}

/** Cuts `found` down to the colliders that are new to this one, in id order, whatever order they came in. */
function keepNew(state: State, { found }: ContactScratch, collider: number): void {
  const { colliders } = state;
  const { items } = found;
  let count = 0;
  for (let i = 0; i < found.count; i++) {
    if (items[i] !== collider && isNew(state, collider, items[i])) items[count++] = items[i];
  }
  found.count = count;
  // Shell sort: as quick as insertion on the usual two or three, and never quadratic on thousands.
  for (let stride = count >> 1; stride > 0; stride = stride === 2 ? 1 : (stride * 0.45) | 0) {
    for (let i = stride; i < count; i++) {
      const item = items[i];
      let j = i;
      for (; j >= stride && colliders.id(items[j - stride]) > colliders.id(item); j -= stride)
        items[j] = items[j - stride];
      items[j] = item;
    }
  }
}
