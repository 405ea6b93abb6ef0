// The start of the kernel's memory, through which the step and the kernel talk. In 32-bit words:
//
//      0  the two fixed solver bodies of layout.ts
//     40  what all subjects share, in this file
//    128  the subjects' ranges, as `Start` says
//   1280  narrow-layout.ts
//   9792  the solver's open blocks

/** The first word of the range that each file in `subjects` lays out. */
export const enum Start {
  Motion = 128,
  Pairs = 256,
  Contacts = 384,
  Impacts = 512,
  Solver = 640,
}

/** The parts of a subject's range, after its doubles. */
export const enum Section {
  Words = 32,
  /** The addresses of its tables. */
  Tables = 64,
  /** The addresses of its lists. Their lengths are `Header.ToLength` further on. */
  Lists = 96,
}

/** The world's settings that several subjects read, as indices of doubles. */
export const enum Setting {
  TimeStep = 20,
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
}

/** Indices of 32-bit words. Addresses are in bytes. */
export const enum Header {
  /** 1 in a world too large for the processor's caches. */
  IsHuge = 96,
  /** The next entry of a list that a pass will read, and the next that it will keep. */
  Cursor,
  Kept,
  /** The addresses of the first block, of the first byte that no block has, and of the end of the memory. */
  Bottom,
  Top,
  Limit,
  /** How many blocks of one colour are laid side by side, so that a pass reads memory in order. */
  Run,
  /** From the word that holds a list's address to the one that holds its length. */
  ToLength = 16,
  Size = 10400,
}

export const enum Fetch {
  /** With fewer awake bodies, pulling them into the cache ahead of their contacts costs more than it saves. */
  MinBodies = 8000,
  /** `Header.Run` grows by one for this many awake bodies, up to the most. Longer runs leave more memory unused. */
  BodiesPerRun = 100,
  LongestRun = 24,
}
