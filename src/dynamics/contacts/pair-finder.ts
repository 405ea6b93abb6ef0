// The broad phase. It keeps one contact for each pair of colliders whose boxes, or fat AABBs, touch. A pair is new if
// its boxes did not touch before, so telling new from known takes no table. The kernel searches the trees, and the
// contacts are made here. They go on to update-contacts.ts.
import type { Kernel } from '../kernel/kernel.js';
import { PairList } from '../kernel/subjects/pairs.js';
import { Trees } from '../state/box-trees.js';
import { BoxChange } from '../state/collider-store.js';
import { CROWD_PAIRS } from '../state/limits.js';
import { NONE } from '../state/slots.js';
import type { State } from '../state/state.js';
import type { Crowds } from './crowds.js';
import { addContact } from './pairing.js';
import type { ContactScratch } from './scratch.js';
import { askWhetherToCollide, type PairFilter } from './should-collide.js';

/** Brings the leaves of the trees up to date with the changes made between steps. */
export function updateTrees({ index }: State, { run }: Kernel): void {
  const { items, count } = index.staleLeaves;
  for (let i = 0; i < count; i++) run.fileCollider(items[i], index.treeOf(items[i]), 1);
  index.clearStaleLeaves();
}

/** The stage that makes the contacts that are missing, once the kernel has fitted the boxes to the coming step. */
export function findPairs(
  state: State,
  kernel: Kernel,
  { crowds }: ContactScratch,
  filter: PairFilter | undefined,
): void {
  updateTrees(state, kernel);
  kernel.run.fileChanged();
  if (state.index.renewed.count > 0) addRenewedToChanged(state, kernel);
  crowds.reset();
  // The kernel stops whenever its list of pairs is nearly full.
  for (let done = 0; done < kernel.lengthOf(PairList.Changed);) {
    done = kernel.run.findPairs(done);
    addFound(state, kernel, crowds, filter);
  }
  state.stats.droppedPairs = crowds.dropped;
  // What `crowds` has counted goes out of date once the next stage removes contacts.
  crowds.reset();
}

/** Grows the boxes of a body whose path has changed, and adds the contacts that this makes to the active list. */
export function coverPath(
  state: State,
  kernel: Kernel,
  { crowds }: ContactScratch,
  filter: PairFilter | undefined,
  body: number,
): void {
  const { active } = state.contacts;
  const known = active.count;
  for (let collider = state.bodies.firstCollider(body); collider !== NONE;) {
    collider = kernel.run.growBoxes(collider, body);
    if (kernel.lengthOf(PairList.Found) === 0) continue;
    addFound(state, kernel, crowds, filter);
    kernel.guest?.moveInGrown();
  }
  if (filter) for (let i = known; i < active.count; i++) askWhetherToCollide(state, filter, active.items[i]);
}

/** Adds to the changed colliders, in id order, the static and sleeping ones that are new or have been changed. */
function addRenewedToChanged({ colliders, index }: State, kernel: Kernel): void {
  const { changes } = colliders;
  const { items, count } = index.renewed;
  const start = kernel.startOf(PairList.Changed);
  const first = start + kernel.lengthOf(PairList.Changed);
  for (let i = 0; i < count; i++) {
    const collider = items[i];
    const isWanted = changes[collider] !== 0 && !(changes[collider] & BoxChange.Moved);
    if (!isWanted || index.treeOf(collider) !== Trees.Resting) continue;
    colliders.setChanges(collider, BoxChange.Renewed | BoxChange.Moved);
    kernel.append(PairList.Changed, collider);
  }
  index.renewed.count = 0;
  colliders.sortById(kernel.ints, first, start + kernel.lengthOf(PairList.Changed));
}

/**
 * Makes the contacts of the pairs that the kernel has found: those of each collider in id order. The list has a run of
 * partners for each collider, and then a negative marker, which is the complement of that collider's slot.
 */
function addFound(state: State, kernel: Kernel, crowds: Crowds, filter: PairFilter | undefined): void {
  const { colliders } = state;
  const { ints } = kernel;
  const last = kernel.startOf(PairList.Found) + kernel.lengthOf(PairList.Found);
  for (let first = kernel.startOf(PairList.Found), marker = first; first < last; first = ++marker) {
    while (ints[marker] >= 0) marker++;
    const collider = ~ints[marker];
    let end = first;
    for (let at = first; at < marker; at++) {
      const other = ints[at];
      const mayBeKnown = (colliders.changes[collider] | colliders.changes[other]) & BoxChange.Unknown;
      if (mayBeKnown && crowds.isKnown(state, collider, other)) continue;
      // Sorting what is dropped anyway would take most of the time in a crowd.
      if (marker - first < CROWD_PAIRS || !crowds.drops(state, filter, collider, other)) ints[end++] = other;
    }
    colliders.sortById(ints, first, end);
    for (let at = first; at < end; at++) {
      const other = ints[at];
      if (!crowds.drops(state, filter, collider, other) && addContact(state, collider, other) !== NONE)
        crowds.count(state, filter, collider, other);
    }
  }
}
