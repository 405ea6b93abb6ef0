// Colliders and the fat boxes from which pairs are found: header words 256 to 383.
import { NONE } from '../../state/slots.js';
import type { Subject } from '../subject.js';

export const enum PairWord {
  /** The collider whose contacts contacts/assembly/broadphase/contact-index.ts holds, or NONE, and how many they are. */
  Indexed = 288,
  IndexedCount,
  /** The address of the pairs that this step's sweep has found, or zero if the moving tree must be searched. */
  Swept,
}

export const enum PairTable {
  Colliders = 320,
  ColliderMeta,
  Boxes,
  PreviousBoxes,
  Changes,
  Trees,
}

export const enum PairList {
  /** The new pairs that the kernel has found. */
  Found = 352,
  /** A `Search` record, with room for a queue of nodes after it. */
  TreeSearch,
  /** The colliders whose boxes have changed. */
  Changed,
}

/** The passes in contacts/assembly/broadphase. */
export interface PairFunctions {
  /** Updates the leaves of the colliders in `PairList.Changed`. */
  fileChanged(): void;
  /** Inserts, moves or removes one collider's leaf. */
  fileCollider(collider: number, tree: number, mustRefit: 1): void;
  findPairs(index: number): number;
  growBoxes(collider: number, body: number): number;
  tidyTree(tree: number): void;
  searchTree(tree: number, hasStrip: number): number;
  commitBoxes(): void;
}

export const PAIRS: Subject = {
  tables: [
    {
      word: PairTable.Colliders,
      get: ({ colliders }) => colliders.data,
      set: ({ colliders }, array: Float64Array) => (colliders.data = array),
    },
    {
      word: PairTable.ColliderMeta,
      get: ({ colliders }) => colliders.meta,
      set: ({ colliders }, array: Int32Array) => (colliders.meta = array),
    },
    {
      word: PairTable.Boxes,
      get: ({ colliders }) => colliders.boxes,
      set: ({ colliders }, array: Float64Array) => (colliders.boxes = array),
    },
    {
      word: PairTable.PreviousBoxes,
      get: ({ colliders }) => colliders.previousBoxes,
      set: ({ colliders }, array: Float64Array) => (colliders.previousBoxes = array),
    },
    {
      word: PairTable.Changes,
      get: ({ colliders }) => colliders.changes,
      set: ({ colliders }, array: Uint8Array) => (colliders.changes = array),
    },
    {
      word: PairTable.Trees,
      get: ({ index }) => index.words,
      set: ({ index }, array: Int32Array) => (index.words = array),
    },
  ],
  lists: [
    // The first is handed over once it has as many items as a tree has leaves, and the second holds each node once.
    { word: PairList.Found, words: ({ colliders }) => Math.ceil(2.25 * colliders.slots.capacity) + 8 },
    { word: PairList.TreeSearch, words: ({ colliders }) => Math.ceil(1.5 * colliders.slots.capacity) + 64 },
    { word: PairList.Changed, words: ({ colliders }) => colliders.slots.capacity },
  ],
  begin(_state, { ints }) {
    ints[PairWord.Indexed] = NONE;
  },
};
