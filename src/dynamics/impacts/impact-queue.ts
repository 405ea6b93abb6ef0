import { grow, NO_DOUBLES } from '../../math/buffers.js';

const enum Entry {
  Time,
  Contact,
  Stamp,
  Size,
}

/** Predicted impacts, earliest first: a binary heap. Its `time`, `contact` and `stamp` carry entries in and out. */
export class ImpactQueue {
  count = 0;
  time = NaN;
  contact = 0;
  stamp = 0;
  private entries = NO_DOUBLES;

  /** The time of the earliest entry. There must be one. */
  get earliest(): number {
    return this.entries[Entry.Time];
  }

  push(): void {
    let index = this.count++;
    const entries = (this.entries = grow(this.entries, this.count * Entry.Size));
    for (let parent; index > 0; index = parent) {
      parent = (index - 1) >> 1;
      if (entries[parent * Entry.Size + Entry.Time] <= this.time) break;
      this.move(parent, index);
    }
    entries[index * Entry.Size + Entry.Time] = this.time;
    entries[index * Entry.Size + Entry.Contact] = this.contact;
    entries[index * Entry.Size + Entry.Stamp] = this.stamp;
  }

  pop(): void {
    const { entries } = this;
    this.time = entries[Entry.Time];
    this.contact = entries[Entry.Contact] | 0;
    this.stamp = entries[Entry.Stamp] | 0;
    const last = --this.count;
    const time = entries[last * Entry.Size + Entry.Time];
    let index = 0;
    for (let child = 1; child < last; child = 2 * index + 1) {
      child += +(entries[(child + 1) * Entry.Size + Entry.Time] < entries[child * Entry.Size + Entry.Time]);
      if (time <= entries[child * Entry.Size + Entry.Time]) break;
      this.move(child, index);
      index = child;
    }
    this.move(last, index);
  }

  private move(from: number, to: number): void {
    const { entries } = this;
    entries[to * Entry.Size + Entry.Time] = entries[from * Entry.Size + Entry.Time];
    entries[to * Entry.Size + Entry.Contact] = entries[from * Entry.Size + Entry.Contact];
    entries[to * Entry.Size + Entry.Stamp] = entries[from * Entry.Size + Entry.Stamp];
  }
}
