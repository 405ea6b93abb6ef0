// Updating and classifying contacts: header words 384 to 511.
import type { Subject } from '../subject.js';

export const enum ContactWord {
  /** Floats: the present separation at each point of the contact that was last classified. */
  FirstSeparation = 416,
  SecondSeparation,
}

export const enum ContactTable {
  Contacts = 448,
  Active,
}

export const enum ContactList {
  /** The contacts whose manifold must be found afresh. */
  NeedsManifold = 480,
  /** The contacts that need geometry, an event, the user or a sleeper woken, which the kernel cannot do. */
  SpecialCases,
}

/** What a contact needs in this step. */
export const enum ContactClass {
  /** A new manifold, before anything can be said. */
  NeedsManifold,
  /** Nothing: it cannot come within the contact margin. */
  Apart,
  /** To be left to the impact stage. */
  TimeOfImpact,
  Solve,
  /** To be solved, unless a sweep shows that it is a near miss. */
  SolveIfHit,
}

/** What assembly/exports-contacts.ts exports. Addresses are in bytes. */
export interface ContactFunctions {
  prefetchContacts(list: number, index: number, count: number): void;
  updateActiveContacts(count: number): 0 | 1;
  updateRemeasuredContacts(count: number): 0 | 1;
  classifyContact(contact: number): ContactClass;
  solveContact(contact: number): void;
  releaseContact(contact: number): void;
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
  ],
  lists: [
    { word: ContactList.NeedsManifold, growsInStep: true, words: ({ contacts }) => contacts.slots.capacity },
    { word: ContactList.SpecialCases, growsInStep: true, words: ({ contacts }) => contacts.slots.capacity },
  ],
};
