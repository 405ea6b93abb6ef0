import type { Kernel } from '../kernel/kernel.js';
import type { SolverBody } from '../kernel/layout.js';

/** Packs one kind of constraint into the kernel's blocks. */
export class BlockList {
  constructor(
    /** The word of a solver body that holds its colours. */
    private readonly colors: SolverBody,
    /** The sizes of the blocks, in words. */
    private readonly smallSize: number,
    private readonly largeSize: number,
  ) {}

  /**
   * Takes a lane for a constraint between two solver bodies, and returns its offset: adding a field gives
   * that lane's word. The caller fills all the fields after those of `Block`.
   */
  add(kernel: Kernel, a: number, b: number, isLarge: boolean, parts: number, owner: number): number {
    const words = isLarge ? this.largeSize : this.smallSize;
    kernel.reserve(words);
    return kernel.run.addLane(this.colors, a * 4, b * 4, +isLarge, words, parts, owner) >> 2;
  }

  /** Links the blocks in order of colour and returns the byte address of the first, or zero. Empties the list. */
  finish(kernel: Kernel): number {
    return kernel.run.linkBlocks(this.colors);
  }
}
