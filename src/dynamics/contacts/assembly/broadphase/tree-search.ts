// Finds the leaves of a tree that touch a region. Their order depends on the history of the tree, so callers must
// not let it matter.

import { FloatBox } from '../../../../broadphase/box';
import { get, getFloat, getInt, header, lesser, setInt } from '../../../kernel/assembly/memory';
import { PairList } from '../../../kernel/subjects/pairs';
import { Search, Tree } from '../../../state/box-trees';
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
  while (head < tail && load<i32>(head) < firstLeaf) {
    // All nodes of a level are tested before any child is queued, so that their loads overlap.
    const end = tail;
    for (let entry = head; entry < end; entry += 4) {
      const child = 4 * (load<i32>(entry) + NODE_BYTES);
      let touched = childrenInBox(nodes + child, right, top, left, bottom);
      if (hasStrip)
        touched &= childrenInStrip(
          nodes + child,
          weightX,
          weightY,
          lowerLeft,
          lowerRight,
          upperRight,
          upperLeft,
        );
      store<i32>(entry, child | touched);
    }
    for (; head < end; head += 4) {
      const entry = load<i32>(head);
      const child = entry & -NODE_BYTES;
      store<i32>(tail, child);
      store<i32>((tail += (entry << 2) & 4), child + NODE_BYTES);
      store<i32>((tail += (entry << 1) & 4), child + 2 * NODE_BYTES);
      store<i32>((tail += entry & 4), child + 3 * NODE_BYTES);
      tail += (entry >> 1) & 4;
    }
  }
  addWork(tree, <i32>((head - queue) >> 2));

  const slots = slotsOf(tree) - (firstLeaf >> 2);
  const count = <i32>((tail - head) >> 2);
  for (let i = 0; i < count; i++) setInt(queue, i, load<i32>(slots + (getInt(head, i) >> 2)));
  return count;
}

/** A bit for each of the four nodes at `at` whose fields are all within their bounds. */
function childrenInBox(at: usize, right: f32, top: f32, left: f32, bottom: f32): i32 {
  if (ASC_FEATURE_SIMD) {
    const bounds = f32x4(right, top, left, bottom);
    return whereAllHold(
      f32x4.le(v128.load(at), bounds),
      f32x4.le(v128.load(at, NODE_BYTES), bounds),
      f32x4.le(v128.load(at, 2 * NODE_BYTES), bounds),
      f32x4.le(v128.load(at, 3 * NODE_BYTES), bounds),
    );
  }
  let bits = 0;
  for (let i = 0; i < 4; i++, at += NODE_BYTES) {
    const touches =
      i32(load<f32>(at, 4 * FloatBox.MinX) <= right) &
      i32(load<f32>(at, 4 * FloatBox.MinY) <= top) &
      i32(load<f32>(at, 4 * FloatBox.NegatedMaxX) <= left) &
      i32(load<f32>(at, 4 * FloatBox.NegatedMaxY) <= bottom);
    bits |= touches << i;
  }
  return bits;
}

/** The same for the nodes with no corner beyond its bound. The corners go anticlockwise from the lower left. */
function childrenInStrip(at: usize, weightX: f32, weightY: f32, a: f32, b: f32, c: f32, d: f32): i32 {
  if (ASC_FEATURE_SIMD) {
    const weights = f32x4(weightX, weightY, weightX, weightY);
    const bounds = f32x4(a, b, c, d);
    return whereAllHold(
      cornersWithin(at, weights, bounds),
      cornersWithin(at + NODE_BYTES, weights, bounds),
      cornersWithin(at + 2 * NODE_BYTES, weights, bounds),
      cornersWithin(at + 3 * NODE_BYTES, weights, bounds),
    );
  }
  let bits = 0;
  for (let i = 0; i < 4; i++, at += NODE_BYTES) {
    const left = weightX * load<f32>(at, 4 * FloatBox.MinX);
    const bottom = weightY * load<f32>(at, 4 * FloatBox.MinY);
    const right = weightX * load<f32>(at, 4 * FloatBox.NegatedMaxX);
    const top = weightY * load<f32>(at, 4 * FloatBox.NegatedMaxY);
    bits |= i32(!(left + bottom > a || bottom + right > b || right + top > c || top + left > d)) << i;
  }
  return bits;
}

function cornersWithin(node: usize, weights: v128, bounds: v128): v128 {
  const sides = f32x4.mul(v128.load(node), weights);
  return v128.not(f32x4.gt(f32x4.add(sides, v128.shuffle<f32>(sides, sides, 1, 2, 3, 0)), bounds));
}

/** A bit for each of four comparisons that holds in all its lanes. */
function whereAllHold(a: v128, b: v128, c: v128, d: v128): i32 {
  const bytes = i8x16.narrow_i16x8_s(i16x8.narrow_i32x4_s(a, b), i16x8.narrow_i32x4_s(c, d));
  return i32x4.bitmask(i32x4.eq(bytes, i32x4.splat(-1)));
}
