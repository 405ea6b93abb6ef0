import { HingeBlocks } from './hinge-blocks.js';
import { Softness } from './softness.js';

/** The part of the step's workspace that the solver uses. */
export class SolverScratch {
  readonly contactSoftness = new Softness();
  readonly firmContactSoftness = new Softness();
  readonly jointSoftness = new Softness();
  readonly hinges = new HingeBlocks();
}
