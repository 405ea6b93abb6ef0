// What the impact stage is given: header words 512 to 639.
import { JointField } from '../../state/joint-record.js';
import type { Subject } from '../subject.js';

export const enum ImpactSetting {
  MaxImpacts = 256,
  /** The operations that are left for this step's searches. */
  Budget,
}

export const enum ImpactList {
  /** The bodies whose new paths may lead out of their boxes. */
  Deflected = 608,
  /** The contacts that may have a time of impact in this step. */
  Candidates,
  /** A body of each joint that the soft solver has left visibly open. */
  Torn,
}

/** What assembly/exports-impacts.ts exports. */
export interface ImpactFunctions {
  filterImpactCandidates(): void;
  searchCandidates(index: number): number;
  searchContact(contact: number, isDeflected: number): number;
  searchEdges(edge: number): number;
}

export const IMPACTS: Subject = {
  tables: [],
  lists: [
    // A body that wakes in mid-step may be listed twice.
    { word: ImpactList.Deflected, words: ({ bodies }) => 2 * bodies.slots.capacity },
    { word: ImpactList.Torn, words: ({ joints }) => joints.data.length / JointField.Size + 1 },
    { word: ImpactList.Candidates, growsInStep: true, words: ({ contacts }) => contacts.slots.capacity },
  ],
};
