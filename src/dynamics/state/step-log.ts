import { grow, NO_DOUBLES } from '../../math/buffers.js';

/** Records of `size` doubles that a step leaves for drawing, and the next step drops. */
export class StepLog {
  data = NO_DOUBLES;
  /** The offset just past the last. */
  end = 0;

  constructor(private readonly size: number) {}

  /** Returns the offset of a new record, which the caller fills. */
  add(): number {
    this.end += this.size;
    if (this.end > this.data.length) this.data = grow(this.data, this.end);
    return this.end - this.size;
  }
}
