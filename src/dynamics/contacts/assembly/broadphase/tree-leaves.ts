// Gives colliders their leaves in the trees.

import { FloatBox } from '../../../../broadphase/box';
import { changesOf, getFloat, getInt, setInt } from '../../../kernel/assembly/memory';
import { Tree, Trees } from '../../../state/box-trees';
import { BoxChange } from '../../../state/collider-store';
import { NONE } from '../../../state/slots';
import { TREE_SORT_WORK } from '../../../state/tuning';
import {
  addWork,
  emptyLeaf,
  leavesOf,
  NODE_BYTES,
  placeOf,
  refit,
  setCount,
  setPlace,
  slotsOf,
  treeAt,
  writeLeaf,
} from './tree-nodes';
import { searchRecord } from './tree-search';
import { sortLeaves } from './tree-sort';

/** A leaf that joins or leaves counts as this much work, so a tree is sorted when a third of it has changed so. */
const TURNOVER_WORK = 3 * TREE_SORT_WORK;

/** Gives a collider a leaf with its present box in the tree at a word of {@link Trees}, or none if that is NONE. */
export function fileCollider(slot: i32, word: i32, mustRefit: bool): void {
  const place = placeOf(slot);
  const former = treeAt((place & 1) * Trees.Moving);
  const tree = treeAt(word);
  let leaf = (place >> 1) - 1;
  // A collider that has been put elsewhere, or has taken over a slot, would stretch the nodes above the old leaf.
  const stays =
    place != 0 &&
    former == tree &&
    (word == Trees.Moving ? isNear(tree, leaf, slot) : hasBox(tree, leaf, slot));
  if (stays && word == Trees.Resting) return;
  if (place != 0 && !stays) {
    emptyLeaf(leavesOf(former) + leaf * NODE_BYTES);
    setInt(slotsOf(former), leaf, NONE);
    setInt(treeAt(Trees.Places), slot, 0);
    setInt(former, Tree.Holes, getInt(former, Tree.Holes) + 1);
    noteTurnover(former);
    if (mustRefit) refit(former, leaf, leaf);
  }
  if (word == NONE) return;
  if (!stays) leaf = addLeaf(tree, slot);
  writeLeaf(tree, leavesOf(tree) + leaf * NODE_BYTES, slot);
  setInt(tree, Tree.IsChanged, 1);
  if (mustRefit) refit(tree, leaf, leaf);
}

/** Whether a leaf has a collider's present box. */
function hasBox(tree: usize, leaf: i32, slot: i32): bool {
  const wanted = searchRecord();
  const node = leavesOf(tree) + leaf * NODE_BYTES;
  writeLeaf(tree, wanted, slot);
  for (let field = 0; field < FloatBox.Size; field++)
    if (getInt(node, field) != getInt(wanted, field)) return false;
  return true;
}

/** Whether a collider has come by its own motion, or its box touches that of a leaf. */
function isNear(tree: usize, leaf: i32, slot: i32): bool {
  if (!(changesOf(slot) & BoxChange.Renewed)) return true;
  const wanted = searchRecord();
  const node = leavesOf(tree) + leaf * NODE_BYTES;
  writeLeaf(tree, wanted, slot);
  // A lower bound and the other box's negated upper one are two fields apart.
  for (let field = 0; field < FloatBox.Size; field++)
    if (getFloat(node, field) + getFloat(wanted, field ^ 2) > 0) return false;
  return true;
}

function addLeaf(tree: usize, slot: i32): i32 {
  if (getInt(tree, Tree.Count) == getInt(tree, Tree.Capacity)) sortLeaves(tree, 0);
  const leaf = getInt(tree, Tree.Count);
  setCount(tree, leaf + 1);
  setInt(slotsOf(tree), leaf, slot);
  setPlace(slot, tree, leaf);
  noteTurnover(tree);
  return leaf;
}

function noteTurnover(tree: usize): void {
  setInt(tree, Tree.IsChanged, 1);
  addWork(tree, TURNOVER_WORK);
}
