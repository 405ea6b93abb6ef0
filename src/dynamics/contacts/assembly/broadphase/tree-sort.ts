// Rebuilding a tree, by putting its leaves in an order in which the leaves under each node lie close together.

import { Box, FloatBox } from '../../../../broadphase/box';
import { LANE_BYTES, read, write } from '../../../kernel/assembly/lanes';
import { boxAt, get, getInt, setFloat, setInt } from '../../../kernel/assembly/memory';
import { Tree, Trees } from '../../../state/box-trees';
import { NONE } from '../../../state/slots';
import { TREE_SORT_WORK } from '../../../state/tuning';
import {
  emptyLeaf,
  leavesOf,
  NODE_BYTES,
  refit,
  setCount,
  setPlace,
  slotsOf,
  treeAt,
  writeLeaf,
} from './tree-nodes';

/** How many leaves of a range are looked at to choose the axis that splits it. */
const AXIS_SAMPLES = 12;

/** This many new leaves are worth sorting among themselves. */
const LEAST_BATCH = 64;

/** A search for a median gives up after this many rounds. A poor split costs time, and never a pair. */
const MAX_ROUNDS = 32;

/**
 * Readies a tree for a search: fits its nodes, and sorts it once searching it has cost enough to pay for that. While few leaves have joined or left the resting
 * tree, only the newcomers are sorted, so a level is not sorted again for what falls asleep in it.
 */
export function tidyTree(word: i32): void {
  const tree = treeAt(word);
  if (!getInt(tree, Tree.IsChanged)) return;
  const count = getInt(tree, Tree.Count);
  if (getInt(tree, Tree.IsLoose)) refit(tree, 0, count - 1);
  setInt(tree, Tree.IsLoose, 0);
  const sorted = getInt(tree, Tree.Sorted);
  const first = word == Trees.Resting && 2 * (sorted - getInt(tree, Tree.Holes)) > count ? sorted : 0;
  const work = getInt(tree, Tree.Work);
  if (work > TREE_SORT_WORK * (count - first)) return sortLeaves(tree, first);
  // Every search would go through all of a batch that was made in no order.
  if (count - getInt(tree, Tree.Fresh) < LEAST_BATCH) return;
  sortLeaves(tree, getInt(tree, Tree.Fresh));
  setInt(tree, Tree.IsChanged, 1);
  setInt(tree, Tree.Work, work);
}

/** Closes the holes among the leaves from `first` on, and sorts them. */
export function sortLeaves(tree: usize, first: i32): void {
  const leaves = leavesOf(tree);
  const slots = slotsOf(tree);
  const end = getInt(tree, Tree.Count);
  let count = first;
  for (let leaf = first; leaf < end; leaf++) {
    const slot = getInt(slots, leaf);
    setInt(slots, count, slot);
    count += i32(slot != NONE);
  }
  if (first == 0) {
    setInt(tree, Tree.Sorted, count);
    if (count > 0) moveOrigin(tree, slots, count);
  }
  for (let leaf = first; leaf < count; leaf++)
    writeLeaf(tree, leaves + leaf * NODE_BYTES, getInt(slots, leaf));
  for (let leaf = count; leaf < end; leaf++) emptyLeaf(leaves + leaf * NODE_BYTES);
  split(leaves, slots, first, count - 1);
  for (let leaf = first; leaf < count; leaf++) setPlace(getInt(slots, leaf), tree, leaf);
  refit(tree, first, end - 1);
  setCount(tree, count);
  setInt(tree, Tree.Fresh, count);
  setInt(tree, Tree.Holes, getInt(tree, Tree.Holes) - (end - count));
  setInt(tree, Tree.IsChanged, 0);
  setInt(tree, Tree.Work, 0);
}

/** Floats are finest near the origin. It goes to the median of three boxes, which one stray body cannot move. */
function moveOrigin(tree: usize, slots: usize, count: i32): void {
  for (let axis = 0; axis < 2; axis++) {
    const a = get(boxAt(getInt(slots, count >> 2)), Box.MinX + axis);
    const b = get(boxAt(getInt(slots, count >> 1)), Box.MinX + axis);
    const c = get(boxAt(getInt(slots, (3 * count) >> 2)), Box.MinX + axis);
    const median = max(min(a, b), min(max(a, b), c));
    setFloat(tree, Tree.OriginX + axis, abs(median) < f32.MAX_VALUE ? median : 0);
  }
}

/** Splits the leaves from `first` to `last` across their longer side, where the tree divides them, and so on down. */
function split(leaves: usize, slots: usize, first: i32, last: i32): void {
  while (first >> 2 < last >> 2) {
    const middle = last & -(1 << (31 - clz(first ^ last)));
    const axis = spread(leaves + 4, first, last) > spread(leaves, first, last) ? 4 : 0;
    partition(leaves, slots, leaves + axis, first, last, middle);
    split(leaves, slots, first, middle - 1);
    first = middle;
  }
}

/** Twice the centre of a leaf, along the axis whose lower bounds begin at `keys`. */
function keyOf(keys: usize, leaf: i32): f32 {
  return load<f32>(keys + leaf * NODE_BYTES) - load<f32>(keys + leaf * NODE_BYTES, FloatBox.NegatedMaxX * 4);
}

/** The variance of a sample of the keys, in arbitrary units. */
function spread(keys: usize, first: i32, last: i32): f32 {
  const base = keyOf(keys, last);
  let count: f32 = 1;
  let sum: f32 = 0;
  let squares: f32 = 0;
  for (let leaf = first, stride = ((last - first) / AXIS_SAMPLES) | 1; leaf < last; leaf += stride) {
    const key = keyOf(keys, leaf) - base;
    count++;
    sum += key;
    squares += key * key;
  }
  return squares * count - sum * sum;
}

/** Hoare's selection: leaves no key before `middle` greater than one from there on. */
function partition(leaves: usize, slots: usize, keys: usize, first: i32, last: i32, middle: i32): void {
  for (let round = 0; first < last && round < MAX_ROUNDS; round++) {
    const pivot = keyOf(keys, middle);
    let low = first;
    let high = last;
    while (low <= high) {
      while (keyOf(keys, low) < pivot) low++;
      while (pivot < keyOf(keys, high)) high--;
      if (low <= high) swap(leaves, slots, low++, high--);
    }
    if (high < middle) first = low;
    if (middle < low) last = high;
  }
}

function swap(leaves: usize, slots: usize, a: i32, b: i32): void {
  for (let at = leaves; at < leaves + NODE_BYTES; at += LANE_BYTES) {
    const kept = read(at + a * NODE_BYTES, 0);
    write(at + a * NODE_BYTES, 0, read(at + b * NODE_BYTES, 0));
    write(at + b * NODE_BYTES, 0, kept);
  }
  const slot = getInt(slots, a);
  setInt(slots, a, getInt(slots, b));
  setInt(slots, b, slot);
}
