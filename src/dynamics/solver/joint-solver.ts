// Runs the joints' part of each sub-step: hinges in the kernel, and all others row by row.
import { reviewLoad } from '../joints/load.js';
import type { Kernel } from '../kernel/kernel.js';
import type { State } from '../state/state.js';
import { JOINT_DAMPING_RATIO, JOINT_PERIOD } from '../state/tuning.js';
import { updatePlan } from './plan.js';
import { beginRows, measureRows, rowJoints, solveRows } from './row-solver.js';
import type { SolverScratch } from './scratch.js';

/** Puts the awake joints and their bodies in the solver, and returns whether there are any. */
export function prepareJoints(
  state: State,
  kernel: Kernel,
  { hinges, jointSoftness }: SolverScratch,
): boolean {
  if (state.joints.slots.count === 0) return false;
  const { subStep } = state.settings;
  jointSoftness.set(1 / (JOINT_PERIOD * subStep), JOINT_DAMPING_RATIO, subStep);
  updatePlan(state);
  beginRows(state, kernel);
  hinges.pack(state, kernel, state.joints.plan.hinges);
  kernel.run.turnHinges(hinges.first, 0);
  return hinges.first + rowJoints.count > 0;
}

/** The pass with bias of one sub-step. */
export function pushJoints(state: State, kernel: Kernel, { hinges, jointSoftness }: SolverScratch): void {
  kernel.run.solveHinges(hinges.first, jointSoftness.rate, jointSoftness.give);
  solveRows(state, kernel, jointSoftness, true);
}

/** The pass without bias, after the bodies have moved. */
export function relaxJoints(state: State, kernel: Kernel, { hinges, jointSoftness }: SolverScratch): void {
  kernel.run.turnHinges(hinges.first, state.settings.subStep);
  measureRows(state, kernel);
  kernel.run.solveHinges(hinges.first, 0, 0);
  solveRows(state, kernel, jointSoftness, false);
}

/** Keeps the impulses, and notes what has broken. */
export function finishJoints(state: State, kernel: Kernel, { hinges }: SolverScratch): void {
  hinges.unpack(state, kernel);
  for (let i = 0; i < rowJoints.count; i += 2) reviewLoad(state, rowJoints.items[i]);
}
