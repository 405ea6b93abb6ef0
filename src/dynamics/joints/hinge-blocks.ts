// Carries plain hinges to the kernel, which solves four at once, and their impulses back.
import type { IntList } from '../../math/buffers.js';
import { BodyField } from '../bodies/body-store.js';
import type { Simulation } from '../simulation.js';
import { BlockList } from '../solver/block-list.js';
import { Block, HingeBlock, SolverBody } from '../kernel/layout.js';
import { JointField } from './record.js';
import { addRowJoint } from './row-solver.js';

/** Past this ratio of a hinge's turning to its linear response, 32-bit floats cannot invert its mass. */
const MAX_LEVERAGE = 4096;

const hingeBlocks = /* @__PURE__ */ new BlockList(SolverBody.JointColors, HingeBlock.Size, HingeBlock.Size);

/** Gives each hinge a lane, or rows if it needs doubles. Returns the byte address of the first block, or zero. */
export function packHinges(sim: Simulation, hinges: IntList): number {
  for (let i = 0; i < hinges.count; i++)
    if (!packHinge(sim, hinges.items[i])) addRowJoint(sim, hinges.items[i]);
  return hingeBlocks.finish(sim.solver.kernel);
}

/** It does the sums of `placeEnds` in place, which in a large net is a good part of the step saved. */
function packHinge(sim: Simulation, at: number): boolean {
  const { solver } = sim;
  const { data } = sim.joints;
  const bodies = sim.bodies.data;
  const slotA = data[at + JointField.SlotA] | 0;
  const slotB = data[at + JointField.SlotB] | 0;
  const a = slotA * BodyField.Size;
  const b = slotB * BodyField.Size;
  const localAX = data[at + JointField.LocalAX] - bodies[a + BodyField.CenterX];
  const localAY = data[at + JointField.LocalAY] - bodies[a + BodyField.CenterY];
  const localBX = data[at + JointField.LocalBX] - bodies[b + BodyField.CenterX];
  const localBY = data[at + JointField.LocalBY] - bodies[b + BodyField.CenterY];
  const turning =
    bodies[a + BodyField.InverseInertia] * (localAX * localAX + localAY * localAY) +
    bodies[b + BodyField.InverseInertia] * (localBX * localBX + localBY * localBY);
  if (turning > MAX_LEVERAGE * (bodies[a + BodyField.InverseMass] + bodies[b + BodyField.InverseMass]))
    return false;

  const armAX = bodies[a + BodyField.Cos] * localAX - bodies[a + BodyField.Sin] * localAY;
  const armAY = bodies[a + BodyField.Sin] * localAX + bodies[a + BodyField.Cos] * localAY;
  const armBX = bodies[b + BodyField.Cos] * localBX - bodies[b + BodyField.Sin] * localBY;
  const armBY = bodies[b + BodyField.Sin] * localBX + bodies[b + BodyField.Cos] * localBY;
  const gapX = bodies[b + BodyField.X] - bodies[a + BodyField.X] + (armBX - armAX);
  const gapY = bodies[b + BodyField.Y] - bodies[a + BodyField.Y] + (armBY - armAY);
  const lane = hingeBlocks.add(
    solver.kernel,
    solver.bodyFor(sim, slotA),
    solver.bodyFor(sim, slotB),
    false,
    0,
    at,
  );
  const { floats } = solver.kernel;
  floats[lane + HingeBlock.ArmAX] = armAX;
  floats[lane + HingeBlock.ArmAY] = armAY;
  floats[lane + HingeBlock.ArmBX] = armBX;
  floats[lane + HingeBlock.ArmBY] = armBY;
  floats[lane + HingeBlock.GapX] = gapX;
  floats[lane + HingeBlock.GapY] = gapY;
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
