// The versions of one store that checkpoints hold. A record at rest is in a small page that never changes, and that
// all versions share. The records that are moving, or have changed lately, are copied into each version.
import { SlotSet, type Slots } from '../state/slots.js';
import {
  copySlots,
  copyWhole,
  pick,
  type RecordArray,
  type RecordCopy,
  type Records,
  viewRecords,
  writeRecord,
  writeSlots,
  writeWhole,
} from './record-copy.js';

/** Records in a page, and pages in a group. A change to a record replaces its page, its group and the list of groups. */
const PAGE = 8;
const GROUP = 64;

/** Records at rest go to their pages once they outnumber the moving ones by this many. A tile that a ball rolls over changes often. */
const MAX_WAITING = 32;

type Pages = readonly (readonly (RecordCopy | undefined)[] | undefined)[];

/** A store at one time. */
export interface Version {
  readonly pages: Pages;
  /** The slots whose pages are out of date. */
  readonly changed: Int32Array;
  /** Their records or, if they are most of the store, the whole of it, which is quicker. */
  readonly copy: RecordCopy | Records;
  /** How many slots are in use, and which are free. */
  readonly count: number;
  readonly free: Int32Array;
}

/** The way back to a version. The store must not change between making it and calling `load`. */
export interface Rewind {
  /** The slots whose records may differ. */
  readonly slots: Int32Array;
  /** What one of the lists of objects held for each of them. */
  objectsOf(list: number): readonly unknown[];
  /** Writes the numbers. The objects are the caller's to put back. */
  load(): void;
  /** Restores the free slots, and measures changes from this version on. Marks made until then may be dropped. */
  finish(): void;
}

/** Saves versions of a store and returns to them. Whatever changes a record that is not moving must `mark` its slot. */
export class StoreHistory {
  private pages: Pages = [];
  /** The slots whose records may differ from `pages`. */
  private changed = new SlotSet();
  private spare = new SlotSet();

  /** `isMoving` says whether a step may change a record without marking it. */
  constructor(
    private readonly slots: Slots,
    private readonly arrays: () => readonly RecordArray[],
    private readonly lists: Records['lists'],
    private readonly isMoving: (slot: number) => boolean,
  ) {
    this.startAfresh();
  }

  /** The slots that have been marked, or have moved, since their pages were written. */
  get changedSlots(): Int32Array {
    return this.changed.slots;
  }

  /** Takes every record for changed. */
  startAfresh(): void {
    const { slots, changed } = this;
    this.pages = [];
    slots.changed = changed;
    changed.clear();
    for (let slot = 0; slot < slots.end; slot++) changed.add(slot);
  }

  save(): Version {
    const { count, end, free } = this.slots;
    const records = viewRecords(this.arrays(), this.lists);
    if (this.isMostlyAtRest()) this.writePages(records);
    const changed = this.changed.slots.slice();
    const copy = 4 * changed.length > 3 * end ? copyWhole(records, end) : copySlots(records, changed.sort());
    return { pages: this.pages, changed, copy, count, free: free.items.slice(0, free.count) };
  }

  rewindTo(version: Version): Rewind {
    const { changed, spare } = this;
    const { pages, copy, count, free } = version;
    this.markDifferences(pages);
    const finish = (marks: SlotSet): void => {
      // Arrays never shrink, so the free slots have room.
      this.slots.count = count;
      this.slots.free.items.set(free);
      this.slots.free.count = free.length;
      this.pages = pages;
      this.slots.changed = this.changed = marks;
      this.spare = marks === spare ? changed : spare;
    };

    if ('arrays' in copy) {
      // Marks to spare cost little where most of the store is copied anyway, so they are kept.
      changed.addAll(version.changed);
      const slots = changed.slots.slice();
      return {
        slots,
        objectsOf: (list) => pick(copy.lists[list], slots),
        load: () => writeWhole(viewRecords(this.arrays(), this.lists), copy),
        finish: () => finish(changed),
      };
    }

    spare.clear();
    spare.addAll(version.changed);
    const paged = [...changed.slots].filter((slot) => !spare.has(slot));
    const pageOf = (slot: number): RecordCopy | undefined =>
      slot < count + free.length
        ? pages[(slot / PAGE / GROUP) | 0]?.[((slot / PAGE) | 0) % GROUP]
        : undefined;
    const slots = new Int32Array(copy.count + paged.length);
    slots.set(version.changed);
    slots.set(paged, copy.count);
    return {
      slots,
      objectsOf: (list) =>
        copy.lists[list].concat(paged.map((slot) => pageOf(slot)?.lists[list][slot % PAGE])),
      load: () => {
        const records = viewRecords(this.arrays(), this.lists);
        writeSlots(records, copy, version.changed);
        for (const slot of paged) {
          const page = pageOf(slot);
          if (page) writeRecord(records, page, slot % PAGE, slot);
        }
      },
      finish: () => finish(spare),
    };
  }

  private isMostlyAtRest(): boolean {
    const { slots } = this.changed;
    let wanted = (slots.length - MAX_WAITING) >> 1;
    for (let i = 0; i < slots.length && wanted > 0; i++) if (this.isMoving(slots[i])) wanted--;
    return wanted > 0;
  }

  /** Replaces the pages of the changed records that are at rest. */
  private writePages(records: Records): void {
    const { changed, pages: old } = this;
    const { end } = this.slots;
    const pages = old.slice() as ((RecordCopy | undefined)[] | undefined)[];
    const slots = changed.slots.filter((slot) => slot < end);
    changed.clear();
    for (const slot of slots) {
      if (this.isMoving(slot)) {
        changed.add(slot);
        continue;
      }
      const page = (slot / PAGE) | 0;
      const at = (page / GROUP) | 0;
      const group =
        pages[at] === old[at] ? (pages[at] = old[at]?.slice() ?? []) : (pages[at] as RecordCopy[]);
      if (group[page % GROUP] !== old[at]?.[page % GROUP]) continue;
      const members = new Int32Array(Math.min(PAGE, end - page * PAGE)).map((_, row) => page * PAGE + row);
      group[page % GROUP] = copySlots(records, members);
    }
    this.pages = pages;
  }

  /** Marks the slots of each page that `other` does not share. */
  private markDifferences(other: Pages): void {
    const { pages, changed } = this;
    if (pages === other) return;
    for (let at = 0; at < Math.max(pages.length, other.length); at++) {
      for (let i = 0; i < GROUP && pages[at] !== other[at]; i++) {
        const own = pages[at]?.[i];
        const theirs = other[at]?.[i];
        const count = own === theirs ? 0 : Math.max(own?.count ?? 0, theirs?.count ?? 0);
        for (let row = 0; row < count; row++) changed.add((at * GROUP + i) * PAGE + row);
      }
    }
  }
}
