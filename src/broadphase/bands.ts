import { grow, type IntList, NO_INTS } from '../math/buffers.js';
import { Box, boxesTouch } from './box.js';
import { BAND_BITS, type KeyGrid, MAX_KEY } from './key-grid.js';
import { radixSort } from './radix-sort.js';

/** Receives the pairs that the broad phase finds. */
export interface PairSink {
  addPair(idA: number, idB: number): void;
}

/** The record of one box in one band. It starts with the box's keys. */
const enum Entry {
  MinX = Box.MinX,
  MinY = Box.MinY,
  MaxX = Box.MaxX,
  MaxY = Box.MaxY,
  /** The box's id if it has moved, and otherwise `~id`. */
  Tag,
  Size,
}

/** Bands are made taller until the average box crosses no more than this many. */
const MAX_BANDS_PER_BOX = 8;

/**
 * Boxes sorted along x within horizontal bands. Bands wrap around a fixed number of slots, so empty
 * space costs nothing; a box is in each slot at most once.
 */
export class Bands {
  /** Each slot's entries in order of MinX, and after them one that lies beyond every box. */
  private entries = NO_INTS;
  /** Where each slot's entries start, and one more for the end of the last. */
  private starts = NO_INTS;
  /** The band of key y is `y >> shift`, and its slot is `band & slotMask`. */
  private shift = 0;
  private slotMask = 0;
  /** The keys of the boxes, in the order that they were given. */
  private keys = NO_INTS;
  /** For each entry, where the last one before it that reaches further right starts. */
  private wider = NO_INTS;
  /** Whether each slot has had `wider` filled in. */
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
      minX = Math.min(minX, keys[at + Box.MinX]);
      maxX = Math.max(maxX, keys[at + Box.MinX]);
      minY = Math.min(minY, keys[at + Box.MinY]);
      maxY = Math.max(maxY, keys[at + Box.MaxY]);
    }
    this.shift = BAND_BITS;
    while (!this.layOutSlots(count, maxY - minY)) this.shift++;
    this.fill(radixSort(keys, Box.Size, count, minX, maxX), ids, count, moved);
  }

  /** Reports once each pair of touching boxes of which at least one has moved. */
  findPairs(boxes: Float64Array, sink: PairSink): void {
    const { entries, starts, shift, slotMask } = this;
    for (let slot = 0; slot <= slotMask; slot++) {
      const last = starts[slot + 1] - 2 * Entry.Size;
      for (let a = starts[slot]; a < last; a += Entry.Size) {
        const maxX = entries[a + Entry.MaxX];
        const minY = entries[a + Entry.MinY];
        const maxY = entries[a + Entry.MaxY];
        const tagA = entries[a + Entry.Tag];
        for (let b = a + Entry.Size; entries[b + Entry.MinX] <= maxX; b += Entry.Size) {
          const otherMinY = entries[b + Entry.MinY];
          const tagB = entries[b + Entry.Tag];
          // The sign bit is set if either lies above the other, or if neither has moved.
          if (((maxY - otherMinY) | (entries[b + Entry.MaxY] - minY) | (tagA & tagB)) < 0) continue;
          // Two boxes may share several bands. The one with the higher of their lower edges reports them.
          if (((Math.max(minY, otherMinY) >> shift) & slotMask) !== slot) continue;
          const idA = idOf(tagA);
          const idB = idOf(tagB);
          if (boxesTouch(boxes, idA * Box.Size, boxes, idB * Box.Size)) sink.addPair(idA, idB);
        }
      }
    }
  }

  /** Appends to `out`, perhaps more than once, the ids whose keys touch the box of keys `region`. */
  findNear(region: Int32Array, out: IntList): void {
    const { entries, starts, wider, shift, slotMask } = this;
    const minX = region[Box.MinX];
    const minY = region[Box.MinY];
    const maxX = region[Box.MaxX];
    const maxY = region[Box.MaxY];
    const lastBand = Math.min(maxY >> shift, (minY >> shift) + slotMask);
    for (let band = minY >> shift; band <= lastBand; band++) {
      const slot = band & slotMask;
      const start = starts[slot];
      if (this.linked[slot] === 0) this.linkSlot(slot);
      // Bisect for the first entry that starts beyond the region, then go back from it.
      let at = start;
      for (let size = ((starts[slot + 1] - start) / Entry.Size) | 0; size > 1; size -= size >> 1) {
        const step = (size >> 1) * Entry.Size;
        at += step & ((entries[at + step - Entry.Size + Entry.MinX] - maxX - 1) >> 31);
      }
      at -= Entry.Size;
      while (at >= start) {
        if (entries[at + Entry.MaxX] < minX) {
          at = wider[at];
          continue;
        }
        if (((maxY - entries[at + Entry.MinY]) | (entries[at + Entry.MaxY] - minY)) >= 0) {
          out.push(idOf(entries[at + Entry.Tag]));
        }
        at -= Entry.Size;
      }
    }
  }

  /**
   * Finds where each slot ends, and leaves in `starts[slot + 1]` where it starts, for `fill` to advance.
   * Returns false if the bands are too low for the boxes.
   */
  private layOutSlots(count: number, height: number): boolean {
    const { keys, shift } = this;
    const slotMask = (1 << (32 - Math.clz32(Math.min((height >> shift) + 1, count >> 2)))) - 1;
    const starts = (this.starts = grow(this.starts, slotMask + 2));
    starts.fill(0, 0, slotMask + 2);
    let room = MAX_BANDS_PER_BOX * count;
    for (let at = 0; at < count * Box.Size; at += Box.Size) {
      const firstBand = keys[at + Box.MinY] >> shift;
      const lastBand = Math.min(keys[at + Box.MaxY] >> shift, firstBand + slotMask);
      for (let band = firstBand; band <= lastBand; band++) starts[(band & slotMask) + 1]++;
      if ((room -= lastBand - firstBand + 1) < 0) return false;
    }
    let total = 0;
    for (let slot = 0; slot <= slotMask; slot++) {
      const size = starts[slot + 1] + 1;
      starts[slot + 1] = total;
      total += size * Entry.Size;
    }
    this.slotMask = slotMask;
    this.entries = grow(this.entries, total);
    this.wider = grow(this.wider, total);
    this.linked = grow(this.linked, slotMask + 1);
    return true;
  }

  /** Deals the boxes out to their slots in the given order, which each slot therefore keeps. */
  private fill(order: Int32Array, ids: Int32Array, count: number, moved: Uint8Array): void {
    const { keys, entries, starts, linked, shift, slotMask } = this;
    for (let i = 0; i < count; i++) {
      const id = ids[order[i]];
      const tag = id ^ -+(moved[id] === 0);
      const from = order[i] * Box.Size;
      const minY = keys[from + Box.MinY];
      const maxY = keys[from + Box.MaxY];
      const lastBand = Math.min(maxY >> shift, (minY >> shift) + slotMask);
      for (let band = minY >> shift; band <= lastBand; band++) {
        const at = starts[(band & slotMask) + 1];
        starts[(band & slotMask) + 1] = at + Entry.Size;
        entries[at + Entry.MinX] = keys[from + Box.MinX];
        entries[at + Entry.MinY] = minY;
        entries[at + Entry.MaxX] = keys[from + Box.MaxX];
        entries[at + Entry.MaxY] = maxY;
        entries[at + Entry.Tag] = tag;
      }
    }
    for (let slot = 0; slot <= slotMask; slot++) {
      entries[starts[slot + 1] + Entry.MinX] = MAX_KEY + 1;
      starts[slot + 1] += Entry.Size;
      linked[slot] = 0;
    }
  }

  /** With these links, a search going left skips the narrow boxes that lie between it and a wide one. */
  private linkSlot(slot: number): void {
    const { entries, starts, wider } = this;
    const start = starts[slot];
    for (let at = start; at < starts[slot + 1] - Entry.Size; at += Entry.Size) {
      let before = at - Entry.Size;
      while (before >= start && entries[before + Entry.MaxX] <= entries[at + Entry.MaxX])
        before = wider[before];
      wider[at] = before;
    }
    this.linked[slot] = 1;
  }
}

function idOf(tag: number): number {
  return tag ^ (tag >> 31);
}
