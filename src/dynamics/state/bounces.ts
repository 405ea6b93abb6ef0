/** A touch that one of the last step's impacts ended at once, for debug drawing. No result depends on it. */
export const enum Bounce {
  /** Ids. */
  ColliderA,
  ColliderB,
  X,
  Y,
  /** From A to B. */
  NormalX,
  NormalY,
  Size,
}
