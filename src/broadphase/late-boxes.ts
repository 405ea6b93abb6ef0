import { grow, IntList, NO_INTS } from '../math/buffers.js';
import { BoundsTree } from './bounds-tree.js';
import { Box } from './box.js';
import { BAND_BITS } from './key-grid.js';

/** The record that lists one box in one bucket. */
const enum Link {
  Id,
  /** Where the bucket's next link ends, or 0. */
  Next,
  Size,
}

/** A box that covers more cells than this goes in the tree. */
const MAX_CELLS = 16;

/** An odd multiplier that spreads the rows of cells over the buckets. */
const ROW_STEP = 0x9e3779b9;

/** Boxes that changed after the bands were sorted: a hash grid with cells a band tall, and a tree for large ones. */
export class LateBoxes {
  /** Where each bucket's first link ends, or 0. */
  private buckets = NO_INTS;
  private bucketMask = 0;
  private readonly links = new IntList();
  private readonly large = new BoundsTree();

  /** Forgets all boxes, and gets ready for about `count` of them. */
  reset(count: number): void {
    if (this.links.count > 0) this.buckets.fill(0, 0, this.bucketMask + 1);
    this.bucketMask = (1 << (32 - Math.clz32(count | 0x3ff))) - 1;
    this.buckets = grow(this.buckets, this.bucketMask + 1);
    this.links.count = 0;
    this.large.clear();
  }

  /** Adds `id`, whose box has the keys `region`. Its earlier places may stay listed. */
  add(id: number, boxes: Float64Array, region: Int32Array): void {
    if (coversMoreCells(region, MAX_CELLS)) return this.large.set(id, boxes, id * Box.Size);
    const { buckets, links } = this;
    for (let y = region[Box.MinY] >> BAND_BITS; y <= region[Box.MaxY] >> BAND_BITS; y++) {
      for (let x = region[Box.MinX] >> BAND_BITS; x <= region[Box.MaxX] >> BAND_BITS; x++) {
        const bucket = (x + Math.imul(y, ROW_STEP)) & this.bucketMask;
        links.push(id);
        links.push(buckets[bucket]);
        buckets[bucket] = links.count;
      }
    }
  }

  /** Appends to `out`, perhaps more than once, the ids near the box at `boxes[at]`, which has the keys `region`. */
  findNear(boxes: Float64Array, at: number, region: Int32Array, out: IntList): void {
    this.large.query(boxes, at, out);
    const { items, count } = this.links;
    if (coversMoreCells(region, count)) {
      for (let link = 0; link < count; link += Link.Size) out.push(items[link + Link.Id]);
      return;
    }
    for (let y = region[Box.MinY] >> BAND_BITS; y <= region[Box.MaxY] >> BAND_BITS; y++) {
      for (let x = region[Box.MinX] >> BAND_BITS; x <= region[Box.MaxX] >> BAND_BITS; x++) {
        let end = this.buckets[(x + Math.imul(y, ROW_STEP)) & this.bucketMask];
        for (; end !== 0; end = items[end - Link.Size + Link.Next])
          out.push(items[end - Link.Size + Link.Id]);
      }
    }
  }
}

function coversMoreCells(region: Int32Array, limit: number): boolean {
  const columns = (region[Box.MaxX] >> BAND_BITS) - (region[Box.MinX] >> BAND_BITS) + 1;
  const rows = (region[Box.MaxY] >> BAND_BITS) - (region[Box.MinY] >> BAND_BITS) + 1;
  return columns * rows > limit;
}
