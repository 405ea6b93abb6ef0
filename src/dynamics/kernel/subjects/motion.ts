// Bodies and their motion: their header words, tables and lists.
import { Section, Start } from '../header.js';
import type { Subject } from '../subject.js';
import { SolverList } from './solver.js';

/** Indices of doubles. */
export const enum MotionSetting {
  /** Negative if nothing may sleep. */
  SleepSpeed = Start.Motion / 2,
}

export const enum MotionTable {
  Bodies = Start.Motion + Section.Tables,
  BodyMeta,
  Awake,
}

/** Bodies, at the end of the step. */
export const enum MotionList {
  /** Those that have rested long enough to sleep. */
  SleepCandidates = Start.Motion + Section.Lists,
  /** Those whose numbers have grown past all limits. */
  Runaways,
}

export const MOTION: Subject = {
  tables: [
    {
      word: MotionTable.Bodies,
      get: ({ bodies }) => bodies.data,
      set: ({ bodies }, array: Float64Array) => (bodies.data = array),
    },
    {
      word: MotionTable.BodyMeta,
      get: ({ bodies }) => bodies.meta,
      set: ({ bodies }, array: Int32Array) => (bodies.meta = array),
    },
    {
      word: MotionTable.Awake,
      get: ({ bodies }) => bodies.awake.items,
      set: ({ bodies }, array: Int32Array) => (bodies.awake.items = array),
    },
  ],
  lists: [
    // These are written once the solver is done.
    {
      word: MotionList.SleepCandidates,
      borrows: SolverList.BodyRecords,
      words: ({ bodies }) => bodies.slots.capacity,
    },
    {
      word: MotionList.Runaways,
      borrows: SolverList.BodyRecords,
      words: ({ bodies }) => bodies.slots.capacity,
    },
  ],
  writeSettings(settings, { doubles }) {
    doubles[MotionSetting.SleepSpeed] = settings.allowSleep ? settings.sleepSpeed : -1;
  },
};
