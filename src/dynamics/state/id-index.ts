import { NONE } from './slots.js';

/** The slots of a store's records, by id and in id order: two sorted arrays, searched by bisection. */
export class IdIndex {
  private readonly ids: number[] = [];
  /** A removed record leaves NONE, until half of the entries are such gaps. */
  private readonly slots: number[] = [];
  private length = 0;
  private gaps = 0;
  private ordered: readonly number[] | undefined = undefined;

  /** The slot of the record with this id, or NONE. */
  slotOf(id: number): number {
    const index = this.indexOf(id);
    return index < this.length && this.ids[index] === id ? this.slots[index] : NONE;
  }

  /** All slots, in id order. The array is replaced at each change, so its identity tells whether there was one. */
  all(): readonly number[] {
    return (this.ordered ??= this.slots.slice(0, this.length).filter((slot) => slot !== NONE));
  }

  /** Adds a record whose id is above all others. */
  add(id: number, slot: number): void {
    this.ids[this.length] = id;
    this.slots[this.length++] = slot;
    this.ordered = undefined;
  }

  /** Removes a record that is in the index. */
  delete(id: number): void {
    const { ids, slots } = this;
    slots[this.indexOf(id)] = NONE;
    this.ordered = undefined;
    this.gaps++;
    // After a restore the highest ids are used again, so no gap may stay at the end.
    for (; this.length > 0 && slots[this.length - 1] === NONE; this.length--) this.gaps--;
    if (2 * this.gaps < this.length) return;
    let kept = 0;
    for (let index = 0; index < this.length; index++) {
      if (slots[index] === NONE) continue;
      ids[kept] = ids[index];
      slots[kept++] = slots[index];
    }
    this.length = kept;
    this.gaps = 0;
  }

  /** Adds records with any ids that are not in use, for a restore. */
  merge(entries: [id: number, slot: number][]): void {
    const { ids, slots } = this;
    if (entries.length > 0) this.ordered = undefined;
    const others = entries.filter(([id, slot]) => {
      const index = this.indexOf(id);
      if (index >= this.length || ids[index] !== id) return true;
      slots[index] = slot;
      this.gaps--;
      return false;
    });

    others.sort((a, b) => b[0] - a[0]);
    let from = this.length - 1;
    for (const [id, slot] of others) this.add(id, slot);
    let to = this.length - 1;
    for (const [id, slot] of others) {
      for (; from >= 0 && ids[from] > id; from--, to--) {
        ids[to] = ids[from];
        slots[to] = slots[from];
      }
      ids[to] = id;
      slots[to--] = slot;
    }
  }

  /** Replaces all entries. The ids rise, and `slots` becomes what `all` returns. */
  reset(ids: ArrayLike<number>, slots: readonly number[]): void {
    this.length = this.gaps = 0;
    for (let i = 0; i < slots.length; i++) this.add(ids[i], slots[i]);
    this.ordered = slots;
  }

  /** The last index whose id is not above `id`, or 0. */
  private indexOf(id: number): number {
    let index = 0;
    for (let size = this.length; size > 1; size -= size >> 1) {
      if (this.ids[index + (size >> 1)] <= id) index += size >> 1;
    }
    return index;
  }
}
