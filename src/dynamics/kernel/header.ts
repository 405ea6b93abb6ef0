// The header: the start of the kernel's memory, through which the step and the kernel talk. It has the two fixed solver
// bodies of layout.ts, the words of this file, a range for each file in `subjects`, the solver's chains of blocks, and
// last the scratch records of narrow-layout.ts.

import { Coloring, FixedBody } from './layout.js';

/** The world's settings that several subjects read, as indices of doubles. */
export const enum Setting {
  TimeStep = FixedBody.End / 2,
  SubStep,
  GravityX,
  GravityY,
  Slop,
  ContactMargin,
  TouchDistance,
  ImpactTolerance,
  BounceSpeed,
  CreepSpeed,
  /** The world's units in a metre. */
  Meter,
  /** Seconds into the step. */
  Now,
  End,
}

/** Indices of 32-bit words. Addresses are in bytes. */
export const enum Header {
  /** 1 in a world too large for the processor's caches. */
  IsHuge = 2 * Setting.End,
  /** The next entry of a list that a pass will read, and the next that it will keep. */
  Cursor,
  Kept,
  /** The addresses of the first block, of the first byte that no block has, and of the end of the memory. */
  Bottom,
  Top,
  Limit,
  /** How many blocks of one colour are laid side by side, so that a pass reads memory in order. */
  Run,
  End,
  /** From the word that holds a list's address to the one that holds its length. */
  ToLength = 16,
}

/** The parts of a subject's range, after its doubles. Each has 32 words, which is room for 16 lists. */
export const enum Section {
  Words = 32,
  /** The addresses of its tables. */
  Tables = 2 * Words,
  /** The addresses of its lists. Their lengths are `Header.ToLength` further on. */
  Lists = 3 * Words,
  Size = 4 * Words,
}

/** The first word of the range that each file in `subjects` lays out. */
export const enum Start {
  Motion = (Header.End + 15) & ~15,
  Pairs = Motion + Section.Size,
  Contacts = Pairs + Section.Size,
  Impacts = Contacts + Section.Size,
  Solver = Impacts + Section.Size,
  /** The solver's open blocks, as solver/assembly/coloring.ts lays them out. */
  Chains = Solver + Section.Size,
  Narrow = Chains + 2 * Coloring.Chains,
}

export const enum Fetch {
  /** With fewer awake bodies, pulling them into the cache ahead of their contacts costs more than it saves. */
  MinBodies = 8000,
  /** `Header.Run` grows by one for this many awake bodies, up to the most. Longer runs leave more memory unused. */
  BodiesPerRun = 100,
  LongestRun = 24,
}
