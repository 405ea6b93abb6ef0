import { grow, NO_DOUBLES } from '../../math/buffers.js';

const enum Entry {
  Time,
  Turn,
  Contact,
  Stamp,
  Size,
}

/**
 * Predicted impacts, earliest first: a binary heap. Its `time`, `contact` and `stamp` carry entries in and out. Those at
 * one time leave in the order in which they came, whatever else is in the heap.
 */
export class ImpactQueue {
  count = 0;
  time = NaN;
  contact = 0;
  stamp = 0;
  private turns = 0;
  private entries = NO_DOUBLES;

  /** The time of the earliest entry. There must be one. */
  get earliest(): number {
    return this.entries[Entry.Time];
  }

  clear(): void {
    this.count = this.turns = 0;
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
    entries[index * Entry.Size + Entry.Turn] = this.turns++;
    entries[index * Entry.Size + Entry.Contact] = this.contact;
    entries[index * Entry.Size + Entry.Stamp] = this.stamp;
  }

  pop(): void {
    const { entries } = this;
    this.time = entries[Entry.Time];
    this.contact = entries[Entry.Contact] | 0;
    this.stamp = entries[Entry.Stamp] | 0;
    const last = --this.count;
    let index = 0;
    for (let child = 1; child < last; child = 2 * index + 1) {
      child += +this.isBefore(child + 1, child);
      if (!this.isBefore(child, last)) break;
      this.move(child, index);
      index = child;
    }
    this.move(last, index);
  }

  private isBefore(first: number, second: number): boolean {
    const { entries } = this;
    const a = first * Entry.Size;
    const b = second * Entry.Size;
    if (entries[a + Entry.Time] !== entries[b + Entry.Time])
      return entries[a + Entry.Time] < entries[b + Entry.Time];
    return entries[a + Entry.Turn] < entries[b + Entry.Turn];
  }

  private move(from: number, to: number): void {
    const { entries } = this;
    for (let field = 0; field < Entry.Size; field++)
      entries[to * Entry.Size + field] = entries[from * Entry.Size + field];
  }
}
