// Carries plain hinges to the kernel, which solves four at once, and their impulses back.
import type { Simulation } from '../simulation.js';
import { BlockList } from '../solver/block-list.js';
import { Axis, Block, HingeBlock, SolverBody } from '../solver/layout.js';
import { endA, endB, placeEnds } from './ends.js';
import { JointField } from './record.js';

/** Past this ratio of a hinge's turning to its linear response, 32-bit floats cannot invert its mass. */
const MAX_LEVERAGE = 4096;

export const hingeBlocks = /* @__PURE__ */ new BlockList(
  SolverBody.JointColors,
  HingeBlock.Size,
  HingeBlock.Size,
);

/** Gives the hinge whose record is at `at` a lane, unless it needs doubles. Returns whether it did. */
export function packHinge(sim: Simulation, at: number): boolean {
  const { kernel } = sim.solver;
  const { data } = sim.joints;
  placeEnds(sim, at);
  const a = endA.body + SolverBody.Inverse;
  const b = endB.body + SolverBody.Inverse;
  let { floats } = kernel;
  const turning =
    floats[a + Axis.Y] * (endA.armX * endA.armX + endA.armY * endA.armY) +
    floats[b + Axis.Y] * (endB.armX * endB.armX + endB.armY * endB.armY);
  if (turning > MAX_LEVERAGE * (floats[a + Axis.X] + floats[b + Axis.X])) return false;

  const lane = hingeBlocks.add(kernel, endA.body, endB.body, false, 0, at);
  floats = kernel.floats;
  floats[lane + HingeBlock.ArmAX] = endA.armX;
  floats[lane + HingeBlock.ArmAY] = endA.armY;
  floats[lane + HingeBlock.ArmBX] = endB.armX;
  floats[lane + HingeBlock.ArmBY] = endB.armY;
  floats[lane + HingeBlock.GapX] = endB.x - endA.x;
  floats[lane + HingeBlock.GapY] = endB.y - endA.y;
  floats[lane + HingeBlock.ImpulseX] = data[at + JointField.FirstImpulse];
  floats[lane + HingeBlock.ImpulseY] = data[at + JointField.SecondImpulse];
  floats[lane + HingeBlock.TotalX] = floats[lane + HingeBlock.TotalY] = 0;
  return true;
}

/** Keeps the impulses of the blocks from byte address `first` on. */
export function unpackHinges({ joints, solver }: Simulation, first: number): void {
  const { floats, ints } = solver.kernel;
  const { data } = joints;
  for (let block = first >> 2; block !== 0; block = ints[block + Block.Next] >> 2) {
    for (let lane = block + ints[block + Block.Filled] - 1; lane >= block; lane--) {
      const at = ints[lane + Block.Owner];
      data[at + JointField.FirstImpulse] = floats[lane + HingeBlock.ImpulseX];
      data[at + JointField.SecondImpulse] = floats[lane + HingeBlock.ImpulseY];
      data[at + JointField.ReactionX] = floats[lane + HingeBlock.TotalX];
      data[at + JointField.ReactionY] = floats[lane + HingeBlock.TotalY];
      data[at + JointField.ReactionTurn] = 0;
      joints.checkLoad(at);
    }
  }
}
