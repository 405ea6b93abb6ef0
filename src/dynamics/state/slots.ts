import { copyOf, grow, IntList, NO_BYTES } from '../../math/buffers.js';

/** Stands for no slot, and ends a linked list. */
export const NONE = -1;

/** A set of slots, in the order in which they were added. */
export class SlotSet {
  private readonly list = new IntList();
  private isMember = NO_BYTES;

  /** A view of the members, which the next change makes stale. */
  get slots(): Int32Array {
    return this.list.items.subarray(0, this.list.count);
  }

  has(slot: number): boolean {
    return slot < this.isMember.length && this.isMember[slot] !== 0;
  }

  add(slot: number): void {
    if (slot >= this.isMember.length) this.isMember = grow(this.isMember, slot + 1);
    if (this.isMember[slot] !== 0) return;
    this.list.push(slot);
    this.isMember[slot] = 1;
  }

  addAll(slots: Int32Array): void {
    const { isMember } = this;
    for (let i = 0; i < slots.length; i++) if (isMember[slots[i]] !== 1) this.add(slots[i]);
  }

  clear(): void {
    const { list, isMember } = this;
    while (list.count > 0) isMember[list.items[--list.count]] = 0;
  }
}

/** Hands out the small integers that index a store's records. No result may depend on which it picks. */
export class Slots {
  /** How many slots the store must have room for. */
  capacity = 0;
  /** How many are in use. */
  count = 0;
  /** The slots that have been released. With those in use, they run from zero without a gap. */
  readonly free = new IntList();
  /** The slots that `mark` has been given. Only a world that has taken a checkpoint keeps them. */
  changed: SlotSet | undefined = undefined;

  /** How many slots are in use or have been released. */
  get end(): number {
    return this.count + this.free.count;
  }

  /**
   * Tells checkpoints that a record has changed, or is about to. A store's arrays are read-only outside it, and each of
   * its ways to write calls this. The kernel needs no mark: it writes only what is awake or active, which is copied anyway.
   */
  mark(slot: number): void {
    this.changed?.add(slot);
  }

  /** The capacity that `more` further slots need. */
  capacityFor(more: number): number {
    let { capacity } = this;
    // Records are large, so big stores grow by a sixteenth and not by doubling.
    while (capacity < this.count + more) capacity += 4 + Math.max(Math.min(capacity, 8192), capacity >> 4);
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
    this.mark(slot);
    return slot;
  }

  release(slot: number): void {
    this.free.push(slot);
    this.count--;
    this.mark(slot);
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
