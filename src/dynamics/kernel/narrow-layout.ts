// What the narrow phase in the kernel is asked, and what it answers: header words 1280 to 9791.

/** The answer to a question, as indices of doubles. Times are seconds from `Setting.Now`. */
export const enum Query {
  /** The time of an impact, or of the entry into a sensor. */
  Time = 640,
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
  Spare = 5296,
  /** A spare pose: that of a neighbour, for seams. */
  Neighbour = 5312,
  Pair = 5440,
  /** A list with room for a {@link Batch}. */
  List = 6080,
  /** A `ShapeField` record with room for the largest polygon. Between manifolds it is scratch for a batch. */
  Placed = 6336,
}
