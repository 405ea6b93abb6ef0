/**
 * Objects in the order of their ids. A Map would do, but as things come and go V8 chains each of its old
 * tables to the next, and all that they ever held then survives every minor collection.
 */
export class IdList<Item extends { readonly id: number }> {
  private readonly ids: number[] = [];
  /** A removed item leaves a gap, until half are gaps. */
  private readonly items: (Item | undefined)[] = [];
  private length = 0;
  private gaps = 0;

  get(id: number): Item | undefined {
    const index = this.indexOf(id);
    return this.ids[index] === id ? this.items[index] : undefined;
  }

  /** Adds an item whose id is above all others. */
  add(item: Item): void {
    this.ids[this.length] = item.id;
    this.items[this.length++] = item;
  }

  /** Removes an item that is in the list. */
  delete(id: number): void {
    const { ids, items } = this;
    items[this.indexOf(id)] = undefined;
    if (2 * ++this.gaps < this.length) return;
    let kept = 0;
    for (let index = 0; index < this.length; index++) {
      const item = items[index];
      if (!item) continue;
      items[index] = undefined;
      ids[kept] = item.id;
      items[kept++] = item;
    }
    this.length = kept;
    this.gaps = 0;
  }

  clear(): void {
    this.items.fill(undefined);
    this.length = this.gaps = 0;
  }

  toArray(): Item[] {
    return this.items.filter((item) => item !== undefined);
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
