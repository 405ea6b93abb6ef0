// Finds the colliders that a changed box has come to touch. They are left in `PairList.Found`, in no set order: those
// of each collider, and after them the complement of its own slot.

import { Box } from '../../../../broadphase/box';
import { scratchWords, sweepAndPrune } from '../../../../broadphase/sweep-and-prune';
import {
  append,
  bodyAt,
  bodyMetaAt,
  boxAt,
  changesOf,
  clear,
  contactAt,
  get,
  getInt,
  header,
  itemOf,
  lengthOf,
  nextCollider,
  set,
  setChanges,
  setHeader,
  setInt,
} from '../../../kernel/assembly/memory';
import { Ints } from '../../../kernel/assembly/portable';
import { Header } from '../../../kernel/header';
import { PairList, PairWord } from '../../../kernel/subjects/pairs';
import { BodyMeta } from '../../../state/body-store';
import { Search, Tree, Trees } from '../../../state/box-trees';
import { BoxChange, ColliderMeta } from '../../../state/collider-store';
import { Contact } from '../../../state/contact-store';
import { NONE } from '../../../state/slots';
import { commitBox, fitBox } from './bounds';
import { colliderMeta, hasCorridor, writeCorridor } from './corridor';
import { isKnownPair, keepsToCorridor, listIfMeeting, listsPair } from './new-pairs';
import { Floats } from './sweep-space';
import { PairSink, Partner } from './swept-pairs';
import { fileCollider } from './tree-leaves';
import { leavesOf, placeOf, slotsOf, treeAt } from './tree-nodes';
import { searchRecord, searchTree } from './tree-search';

/** Refitting the nodes above one leaf costs as much as refitting those above this many in a row. */
const REFIT_COST = 32;

/** Searching the moving tree for one leaf costs as much as sweeping this many. */
const SEARCH_COST = 2;

/** The new pairs of a sweep get room for this many to a leaf. */
const PARTNERS_PER_LEAF = 8;

/** A sweep has a fixed cost, as if of this many more leaves. */
const SWEEP_OVERHEAD = 64;

/** Gives the changed colliders of awake bodies their new boxes in the moving tree, and sweeps its leaves if they are many. */
export function fileChanged(): void {
  const tree = treeAt(Trees.Moving);
  const count = lengthOf(PairList.Changed);
  const areFew = count * REFIT_COST <= getInt(tree, Tree.Count);
  for (let i = 0; i < count; i++) fileCollider(itemOf(PairList.Changed, i), Trees.Moving, areFew);
  if (!areFew) setInt(tree, Tree.IsLoose, 1);
  setHeader(PairWord.Swept, 0);
  if (ASC_FEATURE_SIMD && count * SEARCH_COST > getInt(tree, Tree.Count) + SWEEP_OVERHEAD) sweep(tree);
}

/** Leaves `PairWord.Swept` at zero if the free memory is too small. The tree is then searched, which gives the same pairs. */
function sweep(tree: usize): void {
  const count = getInt(tree, Tree.Count);
  const scratch: usize = header(Header.Top);
  const sink = changetype<PairSink>(scratch + 4 * scratchWords(count));
  const end = sink.headAt(count);
  // A crowd on one spot has too many pairs to keep.
  const limit = end + count * PARTNERS_PER_LEAF * offsetof<Partner>();
  if (limit + offsetof<Partner>() > <usize>header(Header.Limit)) return;
  sink.free = end;
  sink.limit = limit;
  sink.slots = slotsOf(tree);
  for (let leaf = 0; leaf < count; leaf++) store<i32>(sink.headAt(leaf), 0);
  const leaves = changetype<Floats>(leavesOf(tree));
  if (
    !sweepAndPrune(leaves, count, changetype<Ints>(scratch), changetype<Floats>(scratch), sink) ||
    sink.free > limit
  )
    return;
  setHeader(PairWord.Swept, changetype<i32>(sink));
  setHeader(Header.Top, <i32>sink.free);
}

/** Searches for the changed colliders from `index` on, until the list is half full. Returns where to go on. */
export function findPairs(index: i32): i32 {
  clear(PairList.Found);
  while (index < lengthOf(PairList.Changed) && hasRoom())
    listPartners(itemOf(PairList.Changed, index++), changetype<PairSink | null>(header(PairWord.Swept)));
  return index;
}

/**
 * After a body's path has changed, grows the boxes of its colliders from `slot` on, and searches for those that
 * grew. Returns the collider to go on with if the list is half full, and otherwise NONE.
 */
export function growBoxes(slot: i32, body: i32): i32 {
  clear(PairList.Found);
  for (; slot != NONE && hasRoom(); slot = nextCollider(slot)) {
    const hasGrown = fitBox(slot, body, true);
    if (!hasGrown && changesOf(slot) == 0) continue;
    if (hasGrown) fileCollider(slot, Trees.Moving, true);
    if (hasCorridor(slot, bodyAt(body))) setChanges(slot, changesOf(slot) | BoxChange.Incomplete);
    togglePartners(slot, body);
    listPartners(slot, null);
    togglePartners(slot, body);
    commitBox(slot);
  }
  return slot;
}

/** Marks or unmarks the known partners of a collider that would list them all again, if its body has no other contacts. */
function togglePartners(slot: i32, body: i32): void {
  const meta = bodyMetaAt(body);
  if (!(changesOf(slot) & BoxChange.Unknown)) return;
  if (getInt(meta, BodyMeta.ContactCount) != colliderMeta(slot, ColliderMeta.ContactCount)) return;
  for (
    let edge = getInt(meta, BodyMeta.FirstEdge);
    edge != NONE;
    edge = getInt(contactAt(edge), Contact.NextA)
  ) {
    const other = getInt(contactAt(edge ^ 1), Contact.ColliderA);
    setChanges(other, changesOf(other) ^ BoxChange.Paired);
  }
}

/** Whether the list could take every collider once more. */
function hasRoom(): bool {
  return lengthOf(PairList.Found) < getInt(treeAt(Trees.Resting), Tree.Capacity);
}

/** Lists the partners that are new to a collider, or may be. `swept` has those in the moving tree, unless it is null. */
function listPartners(slot: i32, swept: PairSink | null): void {
  const search = searchRecord();
  const found = search + Search.Size * 8;
  const isFast = keepsToCorridor(slot);
  const start = lengthOf(PairList.Found);
  for (let field = 0; field < Box.Size; field++) set(search, Search.MinX + field, get(boxAt(slot), field));
  if (isFast) writeCorridor(slot, search);

  let lastTree: i32 = Trees.Moving;
  const place = placeOf(slot);
  if (ASC_FEATURE_SIMD && swept && place & 1) {
    lastTree = Trees.Resting;
    for (let at = load<u32>(swept.headAt((place >> 1) - 1)); at; at = changetype<Partner>(at).next)
      listIfMeeting(slot, changetype<Partner>(at).slot, isFast);
  }
  for (let word: i32 = Trees.Resting; word <= lastTree; word += Trees.Moving) {
    const count = searchTree(word, isFast);
    for (let i = 0; i < count; i++) {
      const other = getInt(found, i);
      const isNeedless =
        i32(isKnownPair(slot, other)) | i32(other == slot) | (changesOf(other) & BoxChange.Paired);
      if (!isNeedless && listsPair(slot, other)) listIfMeeting(slot, other, isFast);
    }
  }
  if (lengthOf(PairList.Found) == start) return;
  append(PairList.Found, ~slot);
  setHeader(PairWord.Indexed, 0);
}
