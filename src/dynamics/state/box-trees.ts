// The layout of the broad phase: two trees of the colliders' fat boxes, in one table of 32-bit words.
//
// Each tree is complete and has four children to a node, so it needs no links. Its nodes are numbered level by
// level: the children of node n are 4n + 4 to 4n + 7, and the top one is node -1. The leaves are filled
// from the left. Sorting them by place is all that it takes to rebuild the tree.
import { FloatBox } from '../../broadphase/box.js';
import { allocate, NO_INTS } from '../../math/buffers.js';

/** Where the parts of the table begin. The trees' own arrays follow. */
export const enum Trees {
  /** The {@link Tree} of the colliders whose boxes have not changed since they were static or asleep. */
  Resting = 0,
  /** The {@link Tree} of the others. */
  Moving = 16,
  /** By collider: 0 if it is in no tree, and otherwise `2 * leaf + 2`, plus 1 in the moving tree. */
  Places = 32,
}

/** The record of one tree. */
export const enum Tree {
  /** Floats: the point from which its nodes are measured. */
  OriginX,
  OriginY,
  /** The words at which its nodes begin, and the slots of the colliders at its leaves. */
  Nodes,
  Slots,
  /** The node that is the first leaf. */
  FirstLeaf,
  /** The lowest node that has all the used leaves under it. */
  Root,
  /** How many leaves there are, how many from the left are used, and how many of those have been emptied. */
  Capacity,
  Count,
  Holes,
  /** How many leaves from the left are as the last full sort left them. */
  Sorted,
  /** The first leaf that no sort has seen. */
  Fresh,
  /** 1 if a leaf has changed since the last sort, and how many nodes searches have opened since then. */
  IsChanged,
  Work,
  /** 1 if leaves have changed and the nodes above them have not been fitted. The next search does that. */
  IsLoose,
}

/** What a search of a tree looks for, in doubles. The colliders that it finds follow, as 32-bit words. */
export const enum Search {
  MinX,
  MinY,
  MaxX,
  MaxY,
  /** It may be cut down to the strip that a box of this centre and size sweeps along a direction, of any length. */
  X,
  Y,
  HalfWidth,
  HalfHeight,
  DirectionX,
  DirectionY,
  Size,
}

/** The bits of a float that is Infinity. */
const EMPTY_BOUND = 0x7f800000;

/** Returns a table of two empty trees for the collider slots below `slots`. */
export function createTrees(slots: number): Int32Array {
  // The spare leaves let colliders come and go for a while before the holes must be closed.
  const capacity = (slots + (slots >> 3) + 4) & ~3;
  let firstLeaf = 0;
  for (let leaves = 4; leaves < capacity; leaves *= 4) firstLeaf += leaves;
  // Four siblings share a cache line, and node -1 ends the line before the first.
  const line = 4 * FloatBox.Size;
  const nodeWords = line + (firstLeaf + capacity) * FloatBox.Size;
  const firstNode = (Trees.Places + slots + 2 * capacity + line) & -line;
  const words = allocate(NO_INTS, firstNode + 2 * nodeWords).fill(EMPTY_BOUND, firstNode);
  [Trees.Resting, Trees.Moving].forEach((tree, i) => {
    words[tree + Tree.Nodes] = firstNode + i * nodeWords + line;
    words[tree + Tree.Slots] = Trees.Places + slots + i * capacity;
    words[tree + Tree.FirstLeaf] = firstLeaf;
    words[tree + Tree.Capacity] = capacity;
  });
  return words;
}
