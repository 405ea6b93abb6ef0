import type { Kernel } from './kernel-host.js';
import { Block, FixedBody, Lanes, SolverBody } from './layout.js';

/** One for each bit of a body's mask. A constraint that finds none free gets a block to itself. */
const COLORS = 32;

/** Blocks of two sizes are kept apart, so that the small ones skip work. */
const CHAINS = 2 * (COLORS + 1);

/**
 * Packs constraints into blocks. It colours them so that no two of one colour share a movable body, and
 * fills each block from one colour.
 */
export class BlockList {
  /** The word offsets of the first and last block of each colour and size, or zero. */
  private readonly first = new Int32Array(CHAINS);
  private readonly last = new Int32Array(CHAINS);

  constructor(
    /** The word of a solver body that holds its colours. */
    private readonly colors: SolverBody,
    /** The sizes of the blocks, in words. */
    private readonly smallSize: number,
    private readonly largeSize: number,
  ) {}

  /**
   * Takes a lane for a constraint between two solver bodies, and returns its offset: adding a field gives
   * that lane's word. The caller fills all the fields after those of {@link Block}.
   */
  add(kernel: Kernel, a: number, b: number, isLarge: boolean, parts: number, owner: number): number {
    let { ints } = kernel;
    const movesA = ints[a + SolverBody.Inverse] !== 0;
    const movesB = ints[b + SolverBody.Inverse] !== 0;
    const free = ~(ints[a + this.colors] | ints[b + this.colors]);
    // Constraints on immovable bodies take the last colours, and so have the last word in each pass.
    const color = free === 0 ? COLORS : 31 - Math.clz32(movesA && movesB ? free & -free : free);
    if (movesA) ints[a + this.colors] |= 1 << color;
    if (movesB) ints[b + this.colors] |= 1 << color;

    const chain = 2 * color + +isLarge;
    let block = this.last[chain];
    if (block === 0 || ints[block + Block.Filled] === Lanes.Count || color === COLORS) {
      block = this.open(kernel, chain);
      ints = kernel.ints;
    }
    const lane = block + ints[block + Block.Filled]++;
    ints[block + Block.Parts] |= parts;
    ints[lane + Block.Owner] = owner;
    ints[lane + Block.BodyA] = a * 4;
    ints[lane + Block.BodyB] = b * 4;
    ints[lane + Block.WriteA] = (movesA ? a : FixedBody.Sink) * 4;
    ints[lane + Block.WriteB] = (movesB ? b : FixedBody.Sink) * 4;
    return lane;
  }

  /** Links the blocks in order of colour and returns the byte address of the first, or zero. Empties the list. */
  finish(kernel: Kernel): number {
    const { first, last } = this;
    let next = 0;
    for (let chain = CHAINS - 1; chain >= 0; chain--) {
      if (last[chain] === 0) continue;
      this.close(kernel, chain, next);
      next = first[chain] * 4;
      last[chain] = 0;
    }
    return next;
  }

  private open(kernel: Kernel, chain: number): number {
    const block = kernel.reserve(chain & 1 ? this.largeSize : this.smallSize);
    kernel.ints[block + Block.Filled] = kernel.ints[block + Block.Parts] = 0;
    if (this.last[chain] === 0) this.first[chain] = block;
    else this.close(kernel, chain, block * 4);
    return (this.last[chain] = block);
  }

  /** Points a chain's last block to the next, and makes its unused lanes do nothing. */
  private close({ ints }: Kernel, chain: number, next: number): void {
    const block = this.last[chain];
    const size = chain & 1 ? this.largeSize : this.smallSize;
    ints[block + Block.Next] = next;
    for (let lane = block + ints[block + Block.Filled]; lane < block + Lanes.Count; lane++) {
      for (let field: number = Block.BodyA; field < size; field += Lanes.Count) ints[lane + field] = 0;
      ints[lane + Block.WriteA] = ints[lane + Block.WriteB] = FixedBody.Sink * 4;
    }
  }
}
