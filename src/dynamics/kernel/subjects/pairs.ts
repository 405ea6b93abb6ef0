// Colliders and the fat boxes from which pairs are found: their header words, tables and lists.
import { Section, Start } from '../header.js';
import type { Subject } from '../subject.js';

export const enum PairWord {
  /** The collider whose contacts contacts/assembly/broadphase/contact-index.ts holds, plus one, or zero; and how many they are. */
  Indexed = Start.Pairs + Section.Words,
  IndexedCount,
  /** The address of the pairs that this step's sweep has found, or zero if the moving tree must be searched. */
  Swept,
}

export const enum PairTable {
  Colliders = Start.Pairs + Section.Tables,
  ColliderMeta,
  Boxes,
  PreviousBoxes,
  Changes,
  Trees,
}

export const enum PairList {
  /** The new pairs that the kernel has found. */
  Found = Start.Pairs + Section.Lists,
  /** A `Search` record, with room for a queue of nodes after it. */
  TreeSearch,
  /** The colliders whose boxes have changed. */
  Changed,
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
  cleared: [PairWord.Indexed],
};
