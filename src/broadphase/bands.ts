import { grow, type IntList, NO_INTS } from '../math/buffers.js';
import { Box, boxesTouch } from './box.js';
import { BAND_BITS, type KeyGrid, MAX_KEY } from './key-grid.js';
import { radixSort } from './radix-sort.js';

/** Receives the pairs that the broad phase finds. */
export interface PairSink {
  addPair(idA: number, idB: number): void;
}

/** A box in a slot. It has its own copy of the keys, so that a sweep or a search reads one stretch of memory. */
const enum Entry {
  MinX,
  MinY,
  MaxX,
  MaxY,
  /** Twice the id, plus `MOVED`. */
  Tag,
  /** The offset of the last entry before it that reaches further right. */
  Wider,
  Size,
}

const MOVED = 1;

/** Bands are made taller until the average box crosses no more than this many. */
const MAX_BANDS_PER_BOX = 8;

/**
 * Boxes sorted along x within horizontal bands. Bands wrap around a fixed number of slots, so empty
 * space costs nothing; a box is in each slot at most once.
 */
export class Bands {
  /** Each slot's entries in order of MinX, and after them one that lies beyond every box. */
  private entries = NO_INTS;
  /** The index at which each slot's entries start, and one more for the end of the last. */
  private starts = NO_INTS;
  /** The band of key y is `y >> shift`, and its slot is `band & slotMask`. */
  private shift = 0;
  private slotMask = 0;
  /** The keys of the boxes, in the order in which they were given. */
  private keys = NO_INTS;
  /** Whether each slot has had `Wider` filled in. */
  private linked = NO_INTS;

  /** Sorts the boxes of `ids[0..count)`. */
  build(ids: Int32Array, count: number, boxes: Float64Array, moved: Uint8Array, grid: KeyGrid): void {
    const keys = (this.keys = grow(this.keys, count * Box.Size));
    let minX = MAX_KEY;
    let minY = MAX_KEY;
    let maxX = 0;
    let maxY = 0;
    for (let i = 0, at = 0; i < count; i++, at += Box.Size) {
      grid.quantise(boxes, ids[i] * Box.Size, keys, at);
      const x = keys[at + Box.MinX];
      const y = keys[at + Box.MinY];
      if (x < minX) minX = x;
      if (x > maxX) maxX = x;
      if (y < minY) minY = y;
      if (y > maxY) maxY = y;
    }
    this.shift = BAND_BITS;
    while (!this.layOutSlots(count, maxY - minY)) this.shift++;
    this.fill(radixSort(keys, Box.Size, count, minX, maxX), ids, count, moved);
  }

  /** Reports once each pair of touching boxes of which at least one has moved. */
  findPairs(boxes: Float64Array, sink: PairSink): void {
    const { entries, starts, shift, slotMask } = this;
    for (let slot = 0; slot <= slotMask; slot++) {
      const last = (starts[slot + 1] - 2) * Entry.Size;
      for (let a = starts[slot] * Entry.Size; a < last; a += Entry.Size) {
        const tag = entries[a + Entry.Tag];
        const maxX = entries[a + Entry.MaxX];
        const minY = entries[a + Entry.MinY];
        const maxY = entries[a + Entry.MaxY];
        for (let b = a + Entry.Size; entries[b + Entry.MinX] <= maxX; b += Entry.Size) {
          const otherMinY = entries[b + Entry.MinY];
          const otherTag = entries[b + Entry.Tag];
          // The sign bit is set if either lies above the other, or if neither has moved.
          if (((maxY - otherMinY) | (entries[b + Entry.MaxY] - minY) | (((tag | otherTag) & MOVED) - 1)) < 0)
            continue;
          // Two boxes may share several bands. The one with the higher of their lower edges reports them.
          const rise = otherMinY - minY;
          if ((((minY + (rise & ~(rise >> 31))) >> shift) & slotMask) !== slot) continue;
          const idA = tag >> 1;
          const idB = otherTag >> 1;
          if (boxesTouch(boxes, idA * Box.Size, boxes, idB * Box.Size)) sink.addPair(idA, idB);
        }
      }
    }
  }

  /** Appends to `out`, perhaps more than once, the ids whose keys touch the box of keys `region`. */
  findNear(region: Int32Array, out: IntList): void {
    const { entries, starts, shift, slotMask } = this;
    const minX = region[Box.MinX];
    const minY = region[Box.MinY];
    const maxX = region[Box.MaxX];
    const maxY = region[Box.MaxY];
    const lastBand = Math.min(maxY >> shift, (minY >> shift) + slotMask);
    for (let band = minY >> shift; band <= lastBand; band++) {
      const slot = band & slotMask;
      const start = starts[slot];
      if (this.linked[slot] === 0) this.linkSlot(slot);
      // Bisect for the last entry that does not start beyond the region, then go back from it.
      let i = start - 1;
      for (let size = starts[slot + 1] - start; size > 1; size -= size >> 1) {
        i += (size >> 1) & ~((maxX - entries[(i + (size >> 1)) * Entry.Size + Entry.MinX]) >> 31);
      }
      for (let at = i * Entry.Size; at >= start * Entry.Size;) {
        if (entries[at + Entry.MaxX] < minX) {
          at = entries[at + Entry.Wider];
          continue;
        }
        if (((maxY - entries[at + Entry.MinY]) | (entries[at + Entry.MaxY] - minY)) >= 0)
          out.push(entries[at + Entry.Tag] >> 1);
        at -= Entry.Size;
      }
    }
  }

  /**
   * Leaves in `starts[slot + 1]` where each slot starts, for `fill` to advance to where it ends. Returns
   * false if the bands are too low for the boxes.
   */
  private layOutSlots(count: number, height: number): boolean {
    const { keys, shift } = this;
    const slotMask = (1 << (32 - Math.clz32(Math.min((height >> shift) + 1, count >> 2)))) - 1;
    const starts = (this.starts = grow(this.starts, slotMask + 2));
    // First note by how much each slot's size differs from that of the one before.
    starts.fill(0, 0, slotMask + 2);
    let size = 1;
    for (let at = 0; at < count * Box.Size; at += Box.Size) {
      const firstBand = keys[at | Box.MinY] >> shift;
      const lastBand = Math.min(keys[at | Box.MaxY] >> shift, firstBand + slotMask);
      starts[firstBand & slotMask]++;
      starts[(lastBand & slotMask) + 1]--;
      size += +((firstBand & slotMask) > (lastBand & slotMask));
    }
    let total = 0;
    for (let slot = 0, change = starts[0]; slot <= slotMask; slot++) {
      size += change;
      change = starts[slot + 1];
      starts[slot + 1] = total;
      total += size;
      if (total > MAX_BANDS_PER_BOX * count) return false;
    }
    starts[0] = 0;
    this.slotMask = slotMask;
    this.entries = grow(this.entries, total * Entry.Size);
    this.linked = grow(this.linked, slotMask + 1);
    return true;
  }

  /** Deals the boxes out to their slots in the given order, which each slot therefore keeps. */
  private fill(order: Int32Array, ids: Int32Array, count: number, moved: Uint8Array): void {
    const { keys, entries, starts, linked, shift, slotMask } = this;
    for (let i = 0; i < count; i++) {
      const id = ids[order[i]];
      const from = order[i] * Box.Size;
      const minY = keys[from + Box.MinY];
      const maxY = keys[from + Box.MaxY];
      const lastBand = Math.min(maxY >> shift, (minY >> shift) + slotMask);
      for (let band = minY >> shift; band <= lastBand; band++) {
        const at = starts[(band & slotMask) + 1]++ * Entry.Size;
        entries[at + Entry.MinX] = keys[from + Box.MinX];
        entries[at + Entry.MinY] = minY;
        entries[at + Entry.MaxX] = keys[from + Box.MaxX];
        entries[at + Entry.MaxY] = maxY;
        entries[at + Entry.Tag] = (id << 1) | +(moved[id] !== 0);
      }
    }
    for (let slot = 0; slot <= slotMask; slot++) {
      entries[starts[slot + 1]++ * Entry.Size + Entry.MinX] = MAX_KEY + 1;
      linked[slot] = 0;
    }
  }

  /** With these links, a search going left skips the narrow boxes that lie between it and a wide one. */
  private linkSlot(slot: number): void {
    const { entries, starts } = this;
    const start = starts[slot] * Entry.Size;
    for (let at = start, end = (starts[slot + 1] - 1) * Entry.Size; at < end; at += Entry.Size) {
      const maxX = entries[at + Entry.MaxX];
      let before = at - Entry.Size;
      while (before >= start && entries[before + Entry.MaxX] <= maxX) before = entries[before + Entry.Wider];
      entries[at + Entry.Wider] = before;
    }
    this.linked[slot] = 1;
  }
}
