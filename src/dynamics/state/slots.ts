import { copyOf, IntList } from '../../math/buffers.js';

/** Stands for no slot, and ends a linked list. */
export const NONE = -1;

/** Hands out the small integers that index a store's records. No result may depend on which it picks. */
export class Slots {
  /** How many slots the store must have room for. */
  capacity = 0;
  /** How many are in use. */
  count = 0;
  /** The slots that have been released. With those in use, they run from zero without a gap. */
  readonly free = new IntList();

  /** The capacity that `more` further slots need. */
  capacityFor(more: number): number {
    let { capacity } = this;
    // Records are large, so big stores grow by an eighth and not by doubling.
    while (capacity < this.count + more) capacity += 4 + Math.max(Math.min(capacity, 8192), capacity >> 3);
    return capacity;
  }

  /** Raises `capacity`. Releasing slots then needs no memory. */
  enlarge(capacity: number): void {
    this.free.items = resized(this.free.items, capacity);
    this.capacity = capacity;
  }

  /** Returns an unused slot. It may raise `capacity`. */
  take(): number {
    const { free } = this;
    const slot = free.count > 0 ? free.items[--free.count] : this.count;
    if (slot === this.capacity) this.enlarge(this.capacityFor(1));
    this.count++;
    return slot;
  }

  release(slot: number): void {
    this.free.push(slot);
    this.count--;
  }

  /** Releases every slot. They are then taken in order, from zero. */
  clear(): void {
    this.count = this.free.count = 0;
  }
}

/** `array` if it has `length` elements, and otherwise a copy that has exactly as many, padded with zeros. */
export function resized<T extends Float64Array | Int32Array | Uint8Array>(array: T, length: number): T {
  return length <= array.length ? array : copyOf(array, length);
}
