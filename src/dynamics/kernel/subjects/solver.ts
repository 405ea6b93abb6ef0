// The solver of contacts and joints: its header words, tables and lists.
import { JointField } from '../../state/joint-record.js';
import * as tuning from '../../state/tuning.js';
import { Section, Start } from '../header.js';
import { SolverBody } from '../layout.js';
import type { Subject } from '../subject.js';

/** Indices of doubles. */
export const enum SolverSetting {
  LoadTolerance = Start.Solver / 2,
  /**
   * Converts a sag to load tolerances. Sag is scaled to the default sub-step, or shorter sub-steps would hide loads.
   */
  PerTolerance,
}

export const enum SolverWord {
  /** Floats: one over the sub-step, minus the greatest speed of pushing out, and a speed worth a second look. */
  SubStepRate = Start.Solver + Section.Words,
  LeastBias,
  NoticeableSpeed,
  HalfSubStep,
  /** The addresses, or zero, of the first group that shares bodies with the lanes, and of the first that is a whole island. */
  Groups,
  WholeGroups,
  /** How many groups get Newton steps, and how many islands are left with an error above the load tolerance. */
  CorrectedGroups,
  StrainedIslands,
  /** How many times a constraint has merged two islands. */
  Merges,
  /** The {@link Spring} of joints. */
  JointRate,
  JointKept,
  JointCompliance,
  /** Those of contacts: two, the second firm. */
  Springs,
}

/** The coefficients of a soft constraint. `Rate` is Box2D's bias rate. */
export const enum Spring {
  Rate,
  /** Box2D's mass scale, which is one minus its impulse scale. */
  Kept,
  /** The steady error for each unit of a sub-step's impulse times the inverse effective mass. */
  Compliance,
  Size,
}

export const enum SolverTable {
  Joints = Start.Solver + Section.Tables,
}

export const enum SolverList {
  /** The slots of the bodies in the solver, in its order. */
  Bodies = Start.Solver + Section.Lists,
  /** A `SolverBody` for each of those. Its own length is not kept. */
  BodyRecords,
  /** The contacts that have begun to touch. */
  Touched,
  /** The contacts in a heap that may bounce. */
  Bounces,
  /** The joints that are overloaded, or whose motors run. */
  NotableJoints,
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
    { word: SolverList.Touched, growsInStep: true, words: ({ contacts }) => contacts.slots.capacity },
    { word: SolverList.Bounces, growsInStep: true, words: ({ contacts }) => contacts.slots.capacity },
  ],
  cleared: [SolverWord.Groups, SolverWord.WholeGroups, SolverWord.CorrectedGroups, SolverWord.Merges],
  writeSettings(settings, { floats, doubles }) {
    const { subStep, unitsPerMeter, loadTolerance } = settings;
    const fineness = Math.max(1 / (tuning.SUB_STEP_RATE * subStep), 1);
    doubles[SolverSetting.LoadTolerance] = loadTolerance;
    doubles[SolverSetting.PerTolerance] = (fineness * fineness) / loadTolerance;
    floats[SolverWord.SubStepRate] = 1 / subStep;
    floats[SolverWord.HalfSubStep] = subStep / 2;
    floats[SolverWord.LeastBias] = -tuning.MAX_PUSH_SPEED * unitsPerMeter;
    floats[SolverWord.NoticeableSpeed] = tuning.NOTICEABLE_SPEED * unitsPerMeter;
    writeSpring(floats, SolverWord.Springs, tuning.CONTACT_PERIOD, tuning.CONTACT_DAMPING_RATIO);
    writeSpring(floats, SolverWord.Springs + Spring.Size, tuning.STIFF_PERIOD, tuning.CONTACT_DAMPING_RATIO);
    writeSpring(floats, SolverWord.JointRate, tuning.STIFF_PERIOD, tuning.JOINT_DAMPING_RATIO);
  },
};

/**
 * Writes a damped spring that swings once in `period` sub-steps, in the form that one implicit sub-step gives it. For an
 * error C and a rate of change C', the impulse becomes kept · (impulse - mass · (C' + rate · C)).
 */
function writeSpring(floats: Float32Array, at: number, period: number, dampingRatio: number): void {
  const phase = (2 * Math.PI) / period;
  const damping = 2 * dampingRatio + phase;
  const rate = (phase * floats[SolverWord.SubStepRate]) / damping;
  floats[at + Spring.Rate] = rate;
  floats[at + Spring.Kept] = 1 - 1 / (1 + phase * damping);
  floats[at + Spring.Compliance] = 1 / (phase * damping * rate);
}
