import { grow, type IntList, NO_INTS } from '../math/buffers.js';
import { Box, boxesTouch } from './box.js';
import { BAND_BITS, type KeyGrid, MAX_KEY } from './key-grid.js';
import { radixSort } from './radix-sort.js';

/** Receives the pairs that the broad phase finds. */
export interface PairSink {
  addPair(idA: number, idB: number): void;
}

/**
 * An entry is where a box's keys start. That is a multiple of four, so this bit is free to say that the box
 * has moved, and `|` adds an offset with no check for overflow.
 */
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
  /** Where each slot's entries start, and one more for the end of the last. */
  private starts = NO_INTS;
  /** The band of key y is `y >> shift`, and its slot is `band & slotMask`. */
  private shift = 0;
  private slotMask = 0;
  private ids = NO_INTS;
  /** The keys of the boxes in the order of `ids`, and then those of a box beyond them all. */
  private keys = NO_INTS;
  /** For each entry, the last one before it that reaches further right. */
  private wider = NO_INTS;
  /** Whether each slot has had `wider` filled in. */
  private linked = NO_INTS;

  /** Sorts the boxes of `ids[0..count)`, and keeps reading that list. */
  build(ids: Int32Array, count: number, boxes: Float64Array, moved: Uint8Array, grid: KeyGrid): void {
    const keys = (this.keys = grow(this.keys, (count + 1) * Box.Size));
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
    keys[count * Box.Size + Box.MinX] = MAX_KEY + 1;
    this.ids = ids;
    this.shift = BAND_BITS;
    while (!this.layOutSlots(count, maxY - minY)) this.shift++;
    this.fill(radixSort(keys, Box.Size, count, minX, maxX), count, moved);
  }

  /** Reports once each pair of touching boxes of which at least one has moved. */
  findPairs(boxes: Float64Array, sink: PairSink): void {
    const { entries, keys, starts, shift, slotMask } = this;
    for (let slot = 0; slot <= slotMask; slot++) {
      const last = starts[slot + 1] - 2;
      for (let i = starts[slot]; i < last; i++) {
        const entry = entries[i];
        const a = entry & ~MOVED;
        const maxX = keys[a | Box.MaxX];
        const minY = keys[a | Box.MinY];
        const maxY = keys[a | Box.MaxY];
        for (let j = i + 1; ; j++) {
          const other = entries[j];
          const b = other & ~MOVED;
          if (keys[b | Box.MinX] > maxX) break;
          const otherMinY = keys[b | Box.MinY];
          // The sign bit is set if either lies above the other, or if neither has moved.
          if (((maxY - otherMinY) | (keys[b | Box.MaxY] - minY) | (((entry | other) & MOVED) - 1)) < 0)
            continue;
          // Two boxes may share several bands. The one with the higher of their lower edges reports them.
          const rise = otherMinY - minY;
          if ((((minY + (rise & ~(rise >> 31))) >> shift) & slotMask) !== slot) continue;
          const idA = this.idOf(a);
          const idB = this.idOf(b);
          if (boxesTouch(boxes, idA * Box.Size, boxes, idB * Box.Size)) sink.addPair(idA, idB);
        }
      }
    }
  }

  /** Appends to `out`, perhaps more than once, the ids whose keys touch the box of keys `region`. */
  findNear(region: Int32Array, out: IntList): void {
    const { entries, keys, starts, wider, shift, slotMask } = this;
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
        i += (size >> 1) & ~((maxX - keys[(entries[i + (size >> 1)] & ~MOVED) | Box.MinX]) >> 31);
      }
      while (i >= start) {
        const at = entries[i] & ~MOVED;
        if (keys[at | Box.MaxX] < minX) {
          i = wider[i];
          continue;
        }
        if (((maxY - keys[at | Box.MinY]) | (keys[at | Box.MaxY] - minY)) >= 0) out.push(this.idOf(at));
        i--;
      }
    }
  }

  private idOf(entry: number): number {
    return this.ids[entry >> 2];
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
    this.entries = grow(this.entries, total);
    this.wider = grow(this.wider, total);
    this.linked = grow(this.linked, slotMask + 1);
    return true;
  }

  /** Deals the boxes out to their slots in the given order, which each slot therefore keeps. */
  private fill(order: Int32Array, count: number, moved: Uint8Array): void {
    const { ids, keys, entries, starts, linked, shift, slotMask } = this;
    for (let i = 0; i < count; i++) {
      const index = order[i];
      const at = index * Box.Size;
      const entry = at | +(moved[ids[index]] !== 0);
      const firstBand = keys[at | Box.MinY] >> shift;
      const lastBand = Math.min(keys[at | Box.MaxY] >> shift, firstBand + slotMask);
      for (let band = firstBand; band <= lastBand; band++) entries[starts[(band & slotMask) + 1]++] = entry;
    }
    for (let slot = 0; slot <= slotMask; slot++) {
      entries[starts[slot + 1]++] = count * Box.Size;
      linked[slot] = 0;
    }
  }

  /** With these links, a search going left skips the narrow boxes that lie between it and a wide one. */
  private linkSlot(slot: number): void {
    const { entries, keys, starts, wider } = this;
    const start = starts[slot];
    for (let i = start, end = starts[slot + 1] - 1; i < end; i++) {
      const maxX = keys[(entries[i] & ~MOVED) | Box.MaxX];
      let before = i - 1;
      while (before >= start && keys[(entries[before] & ~MOVED) | Box.MaxX] <= maxX) before = wider[before];
      wider[i] = before;
    }
    this.linked[slot] = 1;
  }
}
