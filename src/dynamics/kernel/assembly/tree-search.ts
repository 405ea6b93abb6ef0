// Finds the leaves of a tree that touch a region. Their order depends on the history of the tree, so callers must
// not let it matter.

import { Search, Tree, TreeNode } from '../../state/box-trees';
import { PairList } from '../subjects/pairs';
import { get, getFloat, getInt, header, lesser, setInt } from './memory';
import { addWork, NODE_BYTES, nodesOf, slotsOf, treeAt } from './tree-nodes';
import { tidyTree } from './tree-sort';

/** A strip is widened by this share of the coordinates, since it is tested in floats. */
const ROUNDING = 5e-7;

/** The address of the {@link Search} record. */
export function searchRecord(): usize {
  return header(PairList.TreeSearch);
}

/**
 * Searches the tree at `word` for the box in the {@link Search} record, cut down to its strip if `hasStrip`. Leaves
 * there the colliders that may touch it, and returns how many they are.
 */
export function searchTree(word: i32, hasStrip: bool): i32 {
  const tree = treeAt(word);
  tidyTree(word);
  if (getInt(tree, Tree.Count) == 0) return 0;
  const search = searchRecord();
  const originX = getFloat(tree, Tree.OriginX);
  const originY = getFloat(tree, Tree.OriginY);
  // Each bound is the most that the field of the same place in a node may be. An infinite box would touch empty nodes.
  const right = <f32>lesser(get(search, Search.MaxX) - originX, f32.MAX_VALUE);
  const top = <f32>(get(search, Search.MaxY) - originY);
  const left = <f32>(originX - get(search, Search.MinX));
  const bottom = <f32>(originY - get(search, Search.MinY));

  // The strip's normal is (±weightX, ±weightY). Each bound is on one corner of a node, and two of them apply.
  let weightX: f32 = 0;
  let weightY: f32 = 0;
  let lowerLeft = <f32>Infinity;
  let lowerRight = lowerLeft;
  let upperRight = lowerLeft;
  let upperLeft = lowerLeft;
  if (hasStrip) {
    const speed = abs(get(search, Search.DirectionX)) + abs(get(search, Search.DirectionY));
    const normalX = abs(get(search, Search.DirectionY)) / speed;
    const normalY = 1 - normalX;
    const x = normalX * (get(search, Search.X) - originX);
    const y = normalY * (get(search, Search.Y) - originY);
    const size = abs(right) + abs(top) + abs(left) + abs(bottom);
    const half =
      normalX * get(search, Search.HalfWidth) + normalY * get(search, Search.HalfHeight) + ROUNDING * size;
    weightX = <f32>normalX;
    weightY = <f32>normalY;
    if (i32(get(search, Search.DirectionX) < 0) ^ i32(get(search, Search.DirectionY) < 0)) {
      lowerLeft = <f32>(half + x + y);
      upperRight = <f32>(half - x - y);
    } else {
      lowerRight = <f32>(half - x + y);
      upperLeft = <f32>(half + x - y);
    }
  }

  // Level by level, with no branch on what is touched. The queue holds the nodes' offsets in bytes. All leaves are on
  // the last level, so they are what is left in it.
  const nodes = nodesOf(tree);
  const firstLeaf = getInt(tree, Tree.FirstLeaf) * NODE_BYTES;
  const queue = search + Search.Size * 8;
  let head = queue;
  let tail = queue + 4;
  store<i32>(head, getInt(tree, Tree.Root) * NODE_BYTES);
  for (; head < tail && load<i32>(head) < firstLeaf; head += 4) {
    const child = 4 * (load<i32>(head) + NODE_BYTES);
    const at = nodes + child;
    let first = touchesBox(at, right, top, left, bottom);
    let second = touchesBox(at + NODE_BYTES, right, top, left, bottom);
    let third = touchesBox(at + 2 * NODE_BYTES, right, top, left, bottom);
    let fourth = touchesBox(at + 3 * NODE_BYTES, right, top, left, bottom);
    if (hasStrip) {
      first &= touchesStrip(at, weightX, weightY, lowerLeft, lowerRight, upperRight, upperLeft);
      second &= touchesStrip(at + NODE_BYTES, weightX, weightY, lowerLeft, lowerRight, upperRight, upperLeft);
      third &= touchesStrip(
        at + 2 * NODE_BYTES,
        weightX,
        weightY,
        lowerLeft,
        lowerRight,
        upperRight,
        upperLeft,
      );
      fourth &= touchesStrip(
        at + 3 * NODE_BYTES,
        weightX,
        weightY,
        lowerLeft,
        lowerRight,
        upperRight,
        upperLeft,
      );
    }
    store<i32>(tail, child);
    store<i32>((tail += 4 * first), child + NODE_BYTES);
    store<i32>((tail += 4 * second), child + 2 * NODE_BYTES);
    store<i32>((tail += 4 * third), child + 3 * NODE_BYTES);
    tail += 4 * fourth;
  }
  addWork(tree, <i32>((head - queue) >> 2));

  const slots = slotsOf(tree) - (firstLeaf >> 2);
  const count = <i32>((tail - head) >> 2);
  for (let i = 0; i < count; i++) setInt(queue, i, load<i32>(slots + (getInt(head, i) >> 2)));
  return count;
}

/** 1 if each field of a node is within its bound, and otherwise 0. */
function touchesBox(node: usize, right: f32, top: f32, left: f32, bottom: f32): i32 {
  if (ASC_FEATURE_SIMD)
    return (i32x4.bitmask(f32x4.le(v128.load(node), f32x4(right, top, left, bottom))) + 1) >> 4;
  return (
    i32(load<f32>(node, 4 * TreeNode.MinX) <= right) &
    i32(load<f32>(node, 4 * TreeNode.MinY) <= top) &
    i32(load<f32>(node, 4 * TreeNode.NegatedMaxX) <= left) &
    i32(load<f32>(node, 4 * TreeNode.NegatedMaxY) <= bottom)
  );
}

/** 0 if a corner of a node is beyond its bound, and otherwise 1. The corners go anticlockwise from the lower left. */
function touchesStrip(node: usize, weightX: f32, weightY: f32, a: f32, b: f32, c: f32, d: f32): i32 {
  if (ASC_FEATURE_SIMD) {
    const sides = f32x4.mul(v128.load(node), f32x4(weightX, weightY, weightX, weightY));
    const corners = f32x4.add(sides, v128.shuffle<f32>(sides, sides, 1, 2, 3, 0));
    return <i32>((<u32>(i32x4.bitmask(f32x4.gt(corners, f32x4(a, b, c, d))) - 1)) >> 31);
  }
  const left = weightX * load<f32>(node, 4 * TreeNode.MinX);
  const bottom = weightY * load<f32>(node, 4 * TreeNode.MinY);
  const right = weightX * load<f32>(node, 4 * TreeNode.NegatedMaxX);
  const top = weightY * load<f32>(node, 4 * TreeNode.NegatedMaxY);
  return i32(!(left + bottom > a || bottom + right > b || right + top > c || top + left > d));
}
