import { ExactGroup } from './exact/exact-group.js';
import { JointSolver } from './joint-solver.js';
import { Softness } from './softness.js';

/** The part of the step's workspace that the solver uses. */
export class SolverScratch {
  readonly softness = new Softness();
  readonly joints = new JointSolver();
  readonly group = new ExactGroup();
}
