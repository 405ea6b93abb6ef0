// The solver of contacts and joints: header words 640 to 1279.
import { JointField } from '../../state/joint-record.js';
import { SolverBody } from '../layout.js';
import type { Subject } from '../subject.js';

export const enum SolverWord {
  /** Floats: one over the sub-step, minus the greatest speed of pushing out, and a speed worth a second look. */
  SubStepRate = 672,
  LeastBias,
  NoticeableSpeed,
  HalfSubStep,
  /** How many strained islands are too large for the exact solver. */
  Oversized,
  /** The {@link Spring} of joints. */
  JointRate,
  JointKept,
  JointCompliance,
  /** Those of contacts: two, the second firm. */
  Springs,
  /** The open blocks of contacts, and then of joints: 462 words. */
  Chains = 768,
}

/** The softness of contacts. */
export const enum Spring {
  Rate,
  /** One less the give. */
  Kept,
  /** How far it sags for each unit of speed that its impulse in a sub-step stands for. */
  Compliance,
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
  /** The contacts in a heap that may bounce. */
  Bounces,
  /** The joints that are overloaded, or whose motors run. */
  NotableJoints,
  /** One body of each island that has given too far under its load. */
  Strained,
  /** The bodies in the solver that have `lockX` or `lockY`. */
  Locked,
}

/** What assembly/exports-solver.ts exports. Addresses are in bytes. */
export interface SolverFunctions {
  solverBodyFor(body: number): number;
  packJoints(list: number, count: number): 0 | 1;
  unpackJoints(first: number, end: number): void;
  linkBlocks(colors: number): number;
  integrateVelocities(): void;
  integratePositions(): void;
  prepareContacts(first: number): void;
  pushContacts(first: number): void;
  relaxContacts(first: number): void;
  measureJoints(first: number, isStart: 0 | 1): void;
  solveJoints(first: number, isPush: 0 | 1): void;
  linkJoint(a: number, b: number, strain: number): void;
  listStrainedIslands(): void;
  applyRestitution(): void;
  unpackContacts(end: number): number;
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
    { word: SolverList.NotableJoints, words: ({ joints }) => joints.data.length / JointField.Size + 1 },
    { word: SolverList.Strained, words: ({ bodies }) => bodies.slots.capacity },
    { word: SolverList.Locked, words: ({ bodies }) => bodies.slots.capacity },
    // The exact solver may list a contact again.
    { word: SolverList.Touched, growsInStep: true, words: ({ contacts }) => 2 * contacts.slots.capacity },
    { word: SolverList.Bounces, growsInStep: true, words: ({ contacts }) => contacts.slots.capacity },
  ],
};
