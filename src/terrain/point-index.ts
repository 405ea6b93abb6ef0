import { isSame, type Point } from './ring.js';

/** Items by a point of the lattice that each has. */
export class PointIndex<Item> {
  private readonly buckets = new Map<number, Item[]>();

  constructor(
    items: readonly Item[],
    private readonly pointOf: (item: Item) => Point,
  ) {
    for (const item of items) {
      const key = hash(pointOf(item));
      const bucket = this.buckets.get(key);
      if (bucket) bucket.push(item);
      else this.buckets.set(key, [item]);
    }
  }

  /** Takes out an item that is at `point`, and that passes `test` if there is one. */
  take(point: Point, test?: (item: Item) => boolean): Item | undefined {
    const bucket = this.buckets.get(hash(point)) ?? [];
    const index = bucket.findIndex((item) => isSame(this.pointOf(item), point) && (test?.(item) ?? true));
    if (index < 0) return undefined;
    const item = bucket[index];
    bucket[index] = bucket[bucket.length - 1];
    bucket.pop();
    return item;
  }
}

/** 30 bits, which engines keep in a map with no box round them. */
function hash({ x, y }: Point): number {
  return Math.imul(x ^ (x >>> 15) ^ Math.imul(y ^ (y >>> 13), 0x85ebca6b), 0x9e3779b1) >> 2;
}
