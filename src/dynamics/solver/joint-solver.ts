// The joints' part of the soft solver: the kernel takes four at once, and gears and pulleys go one at a time.
import { reviewLoad } from '../joints/load.js';
import { Header } from '../kernel/header.js';
import { JointBlock } from '../kernel/joint-layout.js';
import type { Kernel } from '../kernel/kernel.js';
import { SolverBody } from '../kernel/layout.js';
import { SolverList } from '../kernel/subjects/solver.js';
import type { State } from '../state/state.js';
import { CoupledJoints } from './coupled-joints.js';
import { updatePlan } from './plan.js';

export class JointSolver {
  /** The byte addresses of the first block to solve, or zero, and of the memory that the blocks take. */
  private first = 0;
  private start = 0;
  private end = 0;
  private readonly coupled = new CoupledJoints();
  private hasCoupled = false;

  /** Puts the awake joints and their bodies in the solver. It may replace the stores' arrays. */
  prepare(state: State, kernel: Kernel): void {
    const { plan, slots } = state.joints;
    this.first = this.start = this.end = 0;
    this.hasCoupled = false;
    if (slots.count === 0) return;
    updatePlan(state);

    const { items, count } = plan.packed;
    // Blocks are read 16 bytes at a time.
    const words = (items.length + 3) & ~3;
    kernel.reserve(words);
    const list = kernel.ints[Header.Top];
    kernel.ints.set(items, list >> 2);
    this.start = kernel.ints[Header.Top] = list + 4 * words;
    kernel.ints[Header.Cursor] = 0;
    while (!kernel.run.packJoints(list, count)) kernel.reserveRun(JointBlock.Size);
    this.end = kernel.ints[Header.Top];
    this.first = kernel.run.linkBlocks(SolverBody.JointColors);
    kernel.run.measureJoints(this.first, 1);
    this.hasCoupled = plan.coupled.count > 0;
    if (this.hasCoupled) this.coupled.prepare(state, kernel, plan.coupled);
  }

  /** The pass with a bias, before the bodies move. */
  push(state: State, kernel: Kernel): void {
    if (this.first !== 0) kernel.run.solveJoints(this.first, 1);
    if (this.hasCoupled) this.coupled.solve(state, kernel, true);
  }

  /** The pass without, after they have moved. */
  relax(state: State, kernel: Kernel): void {
    if (this.first !== 0) kernel.run.measureJoints(this.first, 0);
    if (this.hasCoupled) this.coupled.measure(state, kernel);
    if (this.first !== 0) kernel.run.solveJoints(this.first, 0);
    if (this.hasCoupled) this.coupled.solve(state, kernel, false);
  }

  /** Keeps the impulses, and links the islands of the joints' bodies. */
  unpack(kernel: Kernel): void {
    if (this.first !== 0) kernel.run.unpackJoints(this.start, this.end);
    if (this.hasCoupled) this.coupled.link(kernel);
  }

  /** Acts on what the joints have borne, once both solvers have had their say. */
  review(state: State, kernel: Kernel): void {
    const { coupled } = state.joints.plan;
    const notable = kernel.startOf(SolverList.NotableJoints);
    for (let i = 0; i < kernel.lengthOf(SolverList.NotableJoints); i++)
      reviewLoad(state, kernel.ints[notable + i]);
    for (let i = 0; this.hasCoupled && i < coupled.count; i++) reviewLoad(state, coupled.items[i]);
  }
}
