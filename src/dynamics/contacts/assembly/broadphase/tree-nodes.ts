// The nodes of the trees that state/box-trees.ts lays out. A tree is named by the address of its record.

import { Box, FloatBox } from '../../../../broadphase/box';
import { LANE_BYTES, least, read, splat, write } from '../../../kernel/assembly/lanes';
import { boxAt, get, getFloat, getInt, setFloat, setInt, table } from '../../../kernel/assembly/memory';
import { PairTable } from '../../../kernel/subjects/pairs';
import { Tree, Trees } from '../../../state/box-trees';

export const NODE_BYTES = FloatBox.Size * 4;

const MAX_WORK = 1 << 30;

/** The tree at a word of {@link Trees}. */
export function treeAt(word: i32): usize {
  return table(PairTable.Trees) + word * 4;
}

export function nodesOf(tree: usize): usize {
  return treeAt(getInt(tree, Tree.Nodes));
}

export function leavesOf(tree: usize): usize {
  return nodesOf(tree) + getInt(tree, Tree.FirstLeaf) * NODE_BYTES;
}

export function slotsOf(tree: usize): usize {
  return treeAt(getInt(tree, Tree.Slots));
}

export function placeOf(slot: i32): i32 {
  return getInt(treeAt(Trees.Places), slot);
}

export function setPlace(slot: i32, tree: usize, leaf: i32): void {
  setInt(treeAt(Trees.Places), slot, 2 * leaf + 2 + i32(tree != treeAt(Trees.Resting)));
}

/** Gives a leaf the box of a collider. Rounding keeps the order of numbers, so boxes that touch still do. */
export function writeLeaf(tree: usize, node: usize, slot: i32): void {
  const box = boxAt(slot);
  const x = getFloat(tree, Tree.OriginX);
  const y = getFloat(tree, Tree.OriginY);
  setFloat(node, FloatBox.MinX, get(box, Box.MinX) - x);
  setFloat(node, FloatBox.MinY, get(box, Box.MinY) - y);
  setFloat(node, FloatBox.NegatedMaxX, x - get(box, Box.MaxX));
  setFloat(node, FloatBox.NegatedMaxY, y - get(box, Box.MaxY));
}

export function emptyLeaf(node: usize): void {
  for (let at = node; at < node + NODE_BYTES; at += LANE_BYTES) write(at, 0, splat(Infinity));
}

/** Fits the nodes above the leaves from `first` to `last` to their children. */
export function refit(tree: usize, first: i32, last: i32): void {
  const nodes = nodesOf(tree);
  first += getInt(tree, Tree.FirstLeaf);
  last += getInt(tree, Tree.FirstLeaf);
  while (first >= 0) {
    first = (first >> 2) - 1;
    last = (last >> 2) - 1;
    for (let node = first; node <= last; node++) {
      for (let lane = 0; lane < NODE_BYTES; lane += <i32>LANE_BYTES) {
        const children = nodes + (4 * node + 4) * NODE_BYTES + lane;
        // Starting from Infinity keeps the NaN of a runaway body out of the nodes that others share.
        let bound = least(splat(Infinity), read(children, 0));
        bound = least(bound, read(children, 1));
        bound = least(bound, read(children, 2));
        write(nodes + node * NODE_BYTES + lane, 0, least(bound, read(children, 3)));
      }
    }
  }
}

export function addWork(tree: usize, work: i32): void {
  setInt(tree, Tree.Work, min(getInt(tree, Tree.Work) + work, MAX_WORK));
}

/** Sets how many leaves are used. */
export function setCount(tree: usize, count: i32): void {
  let root = (getInt(tree, Tree.FirstLeaf) >> 2) - 1;
  for (let leaves = 4; leaves < count; leaves *= 4) root = (root >> 2) - 1;
  setInt(tree, Tree.Root, root);
  setInt(tree, Tree.Count, count);
}
