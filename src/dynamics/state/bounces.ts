import { grow, NO_DOUBLES } from '../../math/buffers.js';

/** A record in {@link Bounces.data}. */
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

/** The touches that the last step's impacts ended at once, for debug drawing. No result depends on them. */
export class Bounces {
  data = NO_DOUBLES;
  /** The offset just past the last. */
  end = 0;

  /** Returns the offset of a new record, which the caller fills. */
  add(): number {
    this.end += Bounce.Size;
    if (this.end > this.data.length) this.data = grow(this.data, this.end);
    return this.end - Bounce.Size;
  }
}
