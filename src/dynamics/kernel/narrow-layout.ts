// What the narrow phase in the kernel is asked, and what it answers. These are the last words of the header.

import { MAX_VERTICES } from '../../math/limits.js';
import { Vertex } from '../../shapes/convex.js';
import { ShapeField } from '../state/shape-records.js';
import { Start } from './header.js';
import { Site } from './strike-layout.js';

/** The answer to a question, as indices of doubles. Times are seconds from `Setting.Now`. */
export const enum Query {
  /** The time of an impact, or of the entry into a sensor. */
  Time = Start.Narrow / 2,
  /** The time of the exit from a sensor. */
  ExitTime,
  /** The first of the fields of a `Site`. */
  Site,
}

/** Bits for what happened to a sensor's pair. With both, it entered first. */
export const enum Crossing {
  Entered = 1,
  Left = 2,
}

/** How many contacts are updated, or pulled into the cache, at a time. */
export const enum Batch {
  Size = 64,
}

/** The byte addresses of the narrow phase's scratch records. */
export const enum Narrow {
  /** Takes the writes that a loop with no branches has no use for. */
  Spare = 8 * (Query.Site + Site.Size),
  /** A spare `Sweep`: that of a neighbour, for seams. It begins a cache line. */
  Neighbour = (Spare + 8 + 63) & ~63,
  /** A `SweepPair`, with the records that follow it. */
  Pair = Neighbour + 128,
  /** A list with room for a {@link Batch}. The solver borrows it too. */
  List = Pair + 640,
  /** A `ShapeField` record with room for the largest polygon. Between manifolds it is scratch for a batch, or for a block. */
  Placed = List + 4 * Batch.Size,
  /** The end of the header, on a cache line. */
  End = (Placed + 8 * (ShapeField.Vertices + MAX_VERTICES * Vertex.Size) + 63) & ~63,
}
