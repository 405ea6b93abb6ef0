// Updating and classifying contacts: its header words, tables and lists.
import { Section, Start } from '../header.js';
import type { Subject } from '../subject.js';
import { SolverList } from './solver.js';

export const enum ContactTable {
  Contacts = Start.Contacts + Section.Tables,
  Active,
  /** The `ShapeRecords`, and the offset there of each collider's shape. */
  Shapes,
  ShapeOffsets,
}

export const enum ContactList {
  /** The contacts that have ceased to touch. */
  Ended = Start.Contacts + Section.Lists,
  /** The contacts that the kernel cannot finish: those to remove, sensors, refused pairs, and those that may wake a body. */
  SpecialCases,
}

/** What a contact needs in this step. */
export const enum ContactClass {
  /** To be left to the impact stage. It is on a seam or an open one-way side, and does not touch. */
  Open,
  /** To be left to the impact stage. */
  TimeOfImpact,
  Solve,
  /** To be solved, unless a sweep shows that it is a near miss. */
  SolveIfHit,
}

export const CONTACTS: Subject = {
  tables: [
    {
      word: ContactTable.Contacts,
      growsInStep: true,
      get: ({ contacts }) => contacts.ints,
      set: ({ contacts }, array: Int32Array) => contacts.setWords(array),
    },
    {
      word: ContactTable.Active,
      growsInStep: true,
      get: ({ contacts }) => contacts.active.items,
      set: ({ contacts }, array: Int32Array) => (contacts.active.items = array),
    },
    {
      word: ContactTable.Shapes,
      get: ({ colliders }) => colliders.table.records.data,
      set: ({ colliders }, array: Float64Array) => (colliders.table.records.data = array),
    },
    {
      word: ContactTable.ShapeOffsets,
      get: ({ colliders }) => colliders.shapeOffsets,
      set: ({ colliders }, array: Int32Array) => (colliders.shapeOffsets = array),
    },
  ],
  // Both are read before the solver starts.
  lists: [
    {
      word: ContactList.Ended,
      growsInStep: true,
      borrows: SolverList.Touched,
      words: ({ contacts }) => contacts.slots.capacity,
    },
    {
      word: ContactList.SpecialCases,
      growsInStep: true,
      borrows: SolverList.Touched,
      words: ({ contacts }) => contacts.slots.capacity,
    },
  ],
};
