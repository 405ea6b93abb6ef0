// Finds the colliders that a changed box has come to touch. They are left in `PairList.Found`, in no set order: those
// of each collider, and after them the complement of its own slot.

import { Box } from '../../../broadphase/box';
import { BodyFlag, BodyMeta } from '../../state/body-store';
import { Search, Tree, Trees } from '../../state/box-trees';
import { BoxChange, ColliderField, ColliderMeta } from '../../state/collider-store';
import { Contact } from '../../state/contact-store';
import { NONE } from '../../state/slots';
import { PairList, PairWord } from '../subjects/pairs';
import { boxesTouch, commitBox, fitBox, previousBoxAt } from './bounds';
import { colliderMeta, hasCorridor, isOutsideCorridor, writeCorridor } from './corridor';
import {
  append,
  bodyAt,
  bodyFlags,
  bodyMetaAt,
  boxAt,
  changesOf,
  clear,
  colliderAt,
  contactAt,
  get,
  getInt,
  itemOf,
  lengthOf,
  nextCollider,
  setChanges,
  setHeader,
  set,
} from './memory';
import { refit, treeAt } from './tree-nodes';
import { fileCollider } from './tree-leaves';
import { searchRecord, searchTree } from './tree-search';

/** Refitting the nodes above one leaf costs as much as refitting those above this many in a row. */
const REFIT_COST = 32;

/** Gives the changed colliders of awake bodies their new boxes in the moving tree. */
export function fileChanged(): void {
  const tree = treeAt(Trees.Moving);
  const count = lengthOf(PairList.Changed);
  const areFew = count * REFIT_COST <= getInt(tree, Tree.Count);
  for (let i = 0; i < count; i++) fileCollider(itemOf(PairList.Changed, i), Trees.Moving, areFew);
  if (!areFew) refit(tree, 0, getInt(tree, Tree.Count) - 1);
}

/** Searches for the changed colliders from `index` on, until the list is half full. Returns where to go on. */
export function findPairs(index: i32): i32 {
  clear(PairList.Found);
  while (index < lengthOf(PairList.Changed) && hasRoom()) listPartners(itemOf(PairList.Changed, index++));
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
    listPartners(slot);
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

/** Lists the partners that are new to a collider, or may be. Of two boxes that have both moved, the older lists the pair. */
function listPartners(slot: i32): void {
  const search = searchRecord();
  const found = search + Search.Size * 8;
  const isFast = keepsToCorridor(slot);
  const start = lengthOf(PairList.Found);
  const changes = changesOf(slot);
  for (let field = 0; field < Box.Size; field++) set(search, Search.MinX + field, get(boxAt(slot), field));
  if (isFast) writeCorridor(slot, search);

  for (let word: i32 = Trees.Resting; word <= Trees.Moving; word += Trees.Moving) {
    const count = searchTree(word, isFast);
    for (let i = 0; i < count; i++) {
      const other = getInt(found, i);
      const isKnown =
        i32(boxesTouch(previousBoxAt(slot), previousBoxAt(other))) &
        i32(((changes | changesOf(other)) & BoxChange.Unknown) == 0);
      if (
        isKnown | i32(other == slot) | (changesOf(other) & BoxChange.Paired) ||
        (changesOf(other) & BoxChange.Moved && idOf(other) < idOf(slot))
      )
        continue;
      if (!boxesTouch(boxAt(slot), boxAt(other)) || !mayMeet(slot, other)) continue;
      if (isFast && isOutsideCorridor(slot, boxAt(other))) continue;
      if (!keepsToCorridor(other) || !isOutsideCorridor(other, boxAt(slot))) append(PairList.Found, other);
    }
  }
  if (lengthOf(PairList.Found) == start) return;
  append(PairList.Found, ~slot);
  setHeader(PairWord.Indexed, NONE);
}

function idOf(slot: i32): f64 {
  return get(colliderAt(slot), ColliderField.Id);
}

/** Rules out the pairs that come in bulk: within one body, and among the solids of a level. */
function mayMeet(a: i32, b: i32): bool {
  const bodyA = colliderMeta(a, ColliderMeta.Body);
  const bodyB = colliderMeta(b, ColliderMeta.Body);
  const isSensed = colliderMeta(a, ColliderMeta.Sensor) | colliderMeta(b, ColliderMeta.Sensor);
  return bodyA != bodyB && (isSensed | ((bodyFlags(bodyA) | bodyFlags(bodyB)) & BodyFlag.Dynamic)) != 0;
}

/** Whether a collider is so fast that it pairs only with what lies along its path. corridor.ts has the test. */
function keepsToCorridor(slot: i32): bool {
  return (
    (changesOf(slot) & BoxChange.Incomplete) != 0 &&
    hasCorridor(slot, bodyAt(colliderMeta(slot, ColliderMeta.Body)))
  );
}
