// What the impact stage is given: header words 512 to 639.
import type { Subject } from '../subject.js';

export const enum ImpactSetting {
  MaxImpacts = 256,
}

export const enum ImpactList {
  /** The bodies whose new paths may lead out of their boxes. */
  Deflected = 608,
  /** The contacts that may have a time of impact in this step. */
  Candidates,
}

/** The passes in impacts/assembly. */
export interface ImpactFunctions {
  filterImpactCandidates(): void;
  searchCandidates(index: number): number;
  searchContact(contact: number, isDeflected: number): number;
  searchEdges(edge: number): number;
  advanceJointed(body: number): number;
  loadStrike(strike: number): number;
  strikeGroup(group: number, shortfall: number): void;
  closeJoints(group: number): 0 | 1;
  finishStep(group: number): void;
}

export const IMPACTS: Subject = {
  tables: [],
  lists: [
    // A body that wakes in mid-step may be listed twice.
    { word: ImpactList.Deflected, words: ({ bodies }) => 2 * bodies.slots.capacity },
    { word: ImpactList.Candidates, growsInStep: true, words: ({ contacts }) => contacts.slots.capacity },
  ],
};
