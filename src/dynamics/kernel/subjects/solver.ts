// The solver of contacts and joints: header words 640 to 1279.
import { SolverBody } from '../layout.js';
import type { Subject } from '../subject.js';

export const enum SolverWord {
  /** Floats: one over the sub-step, minus the greatest speed of pushing out, and a speed worth a second look. */
  SubStepRate = 672,
  LeastBias,
  NoticeableSpeed,
  /** Two {@link Spring}s, the second firm. */
  Springs,
  /** The open blocks of contacts, and then of joints: 264 words. */
  Chains = 768,
}

/** The softness of contacts. */
export const enum Spring {
  Rate,
  /** One less the give. */
  Kept,
  Size,
}

export const enum SolverTable {
  Joints = 704,
}

export const enum SolverList {
  /** The slots of the bodies in the solver, in its order. */
  Bodies = 736,
  /** A `SolverBody` for each of those. Its own length is not kept. */
  BodyRecords,
  /** The contacts that have begun to touch. */
  Touched,
}

/** What assembly/exports-solver.ts exports. Addresses are in bytes. */
export interface SolverFunctions {
  solverBodyFor(body: number): number;
  packHinges(list: number, count: number): 0 | 1;
  unpackHinges(first: number, list: number): void;
  linkBlocks(colors: number): number;
  integrateVelocities(): void;
  integratePositions(): void;
  prepareContacts(first: number): void;
  pushContacts(first: number): void;
  relaxContacts(first: number): void;
  turnHinges(first: number, time: number): void;
  solveHinges(first: number, rate: number, give: number): void;
  unpackContacts(first: number): number;
  readBodies(): void;
}

export const SOLVER: Subject = {
  tables: [
    {
      word: SolverTable.Joints,
      get: ({ joints }) => joints.data,
      set: ({ joints }, array: Float64Array) => (joints.data = array),
    },
  ],
  lists: [
    { word: SolverList.Bodies, words: ({ bodies }) => bodies.slots.capacity },
    { word: SolverList.BodyRecords, words: ({ bodies }) => SolverBody.Size * bodies.slots.capacity },
    { word: SolverList.Touched, growsInStep: true, words: ({ contacts }) => contacts.slots.capacity },
  ],
};
