import { grow, IntList, NO_BYTES, NO_DOUBLES } from '../math/buffers.js';
import { Bands, type PairSink } from './bands.js';
import { Box, boxesTouch } from './box.js';
import { KeyGrid } from './key-grid.js';
import { LateBoxes } from './late-boxes.js';

export type { PairSink };

/** Sorting costs about as much as this many box tests for each box, so fewer movers are tested against all. */
const MAX_UNSORTED_MOVERS = 16;

/** Up to this many boxes, a query tests them all. */
const MAX_UNSORTED_BOXES = 64;

/**
 * Finds the touching pairs among the boxes that are awake, and answers queries about them until the
 * next build. It keeps nothing from one build to the next but memory, so all worlds can share one, and the
 * order of pairs depends only on the order and the boxes of the input, not on the ids. It sorts only when a question is worth it.
 */
export class SweepAndPrune {
  /** How many calls to `update` there have been since the build. Each makes queries a little slower. */
  updates = 0;
  private boxes = NO_DOUBLES;
  private moved = NO_BYTES;
  /** The ids that were built, and after them those that were updated before sorting. */
  private readonly members = new IntList();
  private moverCount = 0;
  private sorted = false;
  private readonly grid = new KeyGrid();
  private readonly bands = new Bands();
  private readonly late = new LateBoxes();
  /** The keys of the box in hand. */
  private readonly region = new Int32Array(Box.Size);
  /** Marks by id, for dropping repeats. All are 0 between calls. */
  private seen = NO_BYTES;

  /**
   * Starts a step with the boxes of `ids[0..count)`. `boxes` and `moved` are indexed by id, and are read
   * until the next build.
   */
  build(ids: Int32Array, count: number, boxes: Float64Array, moved: Uint8Array): void {
    const members = (this.members.items = grow(this.members.items, count));
    let moverCount = 0;
    for (let i = 0; i < count; i++) {
      const id = ids[i];
      members[i] = id;
      moverCount += +(moved[id] !== 0);
    }
    this.members.count = count;
    this.moverCount = moverCount;
    this.follow(boxes);
    this.moved = moved;
    this.sorted = false;
    this.updates = 0;
  }

  /** Reads the boxes from this array from here on. A box that differs in it needs an `update`. */
  follow(boxes: Float64Array): void {
    this.boxes = boxes;
    this.seen = grow(this.seen, (boxes.length / Box.Size) | 0);
  }

  /**
   * Reports once each pair whose boxes overlap or touch and of which at least one has moved. Call it
   * before any `update`.
   */
  findPairs(sink: PairSink): void {
    if (this.moverCount === 0) return;
    if (this.moverCount <= MAX_UNSORTED_MOVERS) return this.testMoversAgainstAll(sink);
    if (!this.sorted) this.sort();
    this.bands.findPairs(this.boxes, sink);
  }

  /** Says that the box of `id` has changed since the build, or adds an id that was not in it. */
  update(id: number): void {
    this.updates++;
    if (!this.sorted && this.members.count <= MAX_UNSORTED_BOXES) return this.members.push(id);
    if (!this.sorted) this.sort();
    this.grid.quantise(this.boxes, id * Box.Size, this.region, 0);
    this.late.add(id, this.boxes, this.region);
  }

  /** Appends to `out`, once each and in no set order, the ids whose boxes touch the box at `boxes[at]`. */
  query(boxes: Float64Array, at: number, out: IntList): void {
    const { members, region, seen } = this;
    const start = out.count;
    if (!this.sorted && members.count <= MAX_UNSORTED_BOXES) {
      for (let i = 0; i < members.count; i++) {
        if (boxesTouch(this.boxes, members.items[i] * Box.Size, boxes, at)) out.push(members.items[i]);
      }
    } else {
      if (!this.sorted) this.sort();
      this.grid.quantise(boxes, at, region, 0);
      this.bands.findNear(region, out);
      this.late.findNear(boxes, at, region, out);
    }

    const { items } = out;
    let end = start;
    for (let i = start; i < out.count; i++) {
      const id = items[i];
      const keep = +boxesTouch(this.boxes, id * Box.Size, boxes, at) & (seen[id] ^ 1);
      seen[id] |= keep;
      items[end] = id;
      end += keep;
    }
    for (let i = start; i < end; i++) seen[items[i]] = 0;
    out.count = end;
  }

  private sort(): void {
    const { items, count } = this.members;
    this.grid.fit(items, count, this.boxes);
    this.bands.build(items, count, this.boxes, this.moved, this.grid);
    this.late.reset(count);
    this.sorted = true;
  }

  private testMoversAgainstAll(sink: PairSink): void {
    const { boxes, moved } = this;
    const { items, count } = this.members;
    for (let a = 0; a < count; a++) {
      const mover = items[a];
      if (moved[mover] === 0) continue;
      const minX = boxes[mover * Box.Size + Box.MinX];
      const maxX = boxes[mover * Box.Size + Box.MaxX];
      for (let b = 0; b < count; b++) {
        const at = items[b] * Box.Size;
        if ((+(boxes[at + Box.MinX] <= maxX) & +(boxes[at + Box.MaxX] >= minX)) === 0) continue;
        if ((a < b || moved[items[b]] === 0) && boxesTouch(boxes, mover * Box.Size, boxes, at)) {
          sink.addPair(mover, items[b]);
        }
      }
    }
  }
}
