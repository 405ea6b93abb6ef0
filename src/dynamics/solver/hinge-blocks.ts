import type { IntList } from '../../math/buffers.js';
import { reviewLoad } from '../joints/load.js';
import { Header } from '../kernel/header.js';
import type { Kernel } from '../kernel/kernel.js';
import { HingeBlock, SolverBody } from '../kernel/layout.js';
import type { State } from '../state/state.js';
import { addRowJoint } from './row-solver.js';

/** Hands a step's hinges with no spring to the kernel, which solves four at once. */
export class HingeBlocks {
  /** The byte address of the first block to solve, or zero. */
  first = 0;
  /** The words at which the kernel's copy of the list begins, and the blocks after it. */
  private list = 0;
  private start = 0;

  /** Gives each hinge a lane, or rows if it needs doubles. It may replace the stores' arrays. */
  pack(state: State, kernel: Kernel, { items, count }: IntList): void {
    // Blocks are read 16 bytes at a time.
    const words = (items.length + 3) & ~3;
    kernel.reserve(words);
    this.list = kernel.ints[Header.Top] >> 2;
    this.start = this.list + words;
    kernel.ints.set(items, this.list);
    kernel.ints[Header.Top] = this.start * 4;
    kernel.ints[Header.Cursor] = kernel.ints[Header.Kept] = 0;
    while (!kernel.run.packHinges(this.list * 4, count)) kernel.reserve(HingeBlock.Size);
    for (let i = 0; i < kernel.ints[Header.Kept]; i++) addRowJoint(state, kernel, kernel.ints[this.list + i]);
    this.first = kernel.run.linkBlocks(SolverBody.JointColors);
  }

  /** Keeps the impulses, and reviews the hinges that need it. */
  unpack(state: State, kernel: Kernel): void {
    const { ints } = kernel;
    ints[Header.Kept] = 0;
    kernel.run.unpackHinges(this.start * 4, this.list * 4);
    for (let i = 0; i < ints[Header.Kept]; i++) reviewLoad(state, ints[this.list + i]);
  }
}
