import { IntList } from '../../math/buffers.js';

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

  /** Returns an unused slot. It may raise `capacity`. */
  take(): number {
    const { free } = this;
    const slot = free.count > 0 ? free.items[--free.count] : this.count;
    // Records are large, so big stores grow by an eighth and not by doubling.
    if (slot === this.capacity) this.capacity += 4 + Math.max(Math.min(slot, 8192), slot >> 3);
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

/** A copy of `array` with `length` elements, padded with zeros. */
export function resized<T extends Float64Array | Int32Array | Uint8Array>(array: T, length: number): T {
  const larger = new (array.constructor as new (length: number) => T)(length);
  larger.set(array);
  return larger;
}
