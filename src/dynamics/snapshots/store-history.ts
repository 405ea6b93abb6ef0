// The versions of one store that checkpoints hold. A record at rest is in a small page that never changes, and that
// all versions share. The records that are moving, or have changed lately, are copied into each version.
import { SlotSet, type Slots } from '../state/slots.js';
import {
  copyRange,
  copySlots,
  type RecordArray,
  type RecordCopy,
  type Records,
  viewRecords,
  writeRange,
  writeRecord,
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
  readonly changed: readonly number[];
  /** Their records. If they are most of the store it `isWhole`, and holds every record, which is quicker. */
  readonly copy: RecordCopy;
  readonly isWhole: boolean;
  /** How many slots are in use, and which are free. */
  readonly count: number;
  readonly free: Int32Array;
}

/** The way back to a version. The store must not change between making it and calling `load`. */
export interface Rewind {
  /** The slots whose records may differ. */
  readonly slots: readonly number[];
  /** What one of the lists of objects held for `slots[index]`. */
  objectAt(index: number, list: number): unknown;
  /** Writes the numbers and the free slots. The objects are the caller's to put back. */
  load(): void;
  /** Makes the version the one that changes are measured from. Marks made until then are dropped. */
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
  get changedSlots(): readonly number[] {
    return this.changed.items;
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
    const { items } = this.changed;
    let moving = 0;
    for (let i = 0; i < items.length; i++) moving += +this.isMoving(items[i]);
    if (items.length > 2 * moving + MAX_WAITING) this.writePages(records);

    const changed = this.changed.items.slice();
    const isWhole = 4 * changed.length > 3 * end;
    const copy = isWhole ? copyRange(records, 0, end) : copySlots(records, changed);
    return { pages: this.pages, changed, copy, isWhole, count, free: free.items.slice(0, free.count) };
  }

  rewindTo(version: Version): Rewind {
    const { changed, spare } = this;
    const { pages, copy, isWhole, count, free } = version;
    const end = count + free.length;
    const copied = version.changed.length;
    this.markDifferences(pages);
    spare.clear();
    for (const slot of version.changed) spare.add(slot);
    const slots = version.changed.concat(changed.items.filter((slot) => !spare.has(slot)));

    const sourceOf = (index: number): RecordCopy | undefined => {
      const page = (slots[index] / PAGE) | 0;
      if (slots[index] >= end) return undefined;
      return isWhole || index < copied ? copy : pages[(page / GROUP) | 0]?.[page % GROUP];
    };
    const rowOf = (index: number): number =>
      isWhole ? slots[index] : index < copied ? index : slots[index] % PAGE;
    return {
      slots,
      objectAt: (index, list) => sourceOf(index)?.lists[list][rowOf(index)],
      load: () => {
        const records = viewRecords(this.arrays(), this.lists);
        if (isWhole) writeRange(records, copy);
        for (let index = 0; !isWhole && index < slots.length; index++) {
          const source = sourceOf(index);
          if (source) writeRecord(records, source, rowOf(index), slots[index]);
        }
        // Arrays never shrink, so all has room.
        this.slots.count = count;
        this.slots.free.items.set(free);
        this.slots.free.count = free.length;
      },
      finish: () => {
        this.slots.changed = this.changed = spare;
        this.spare = changed;
        this.pages = pages;
      },
    };
  }

  /** Replaces the pages of the changed records that are at rest. */
  private writePages(records: Records): void {
    const { changed, pages: old } = this;
    const pages = old.slice() as ((RecordCopy | undefined)[] | undefined)[];
    const slots = changed.items.slice();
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
      if (group[page % GROUP] === old[at]?.[page % GROUP])
        group[page % GROUP] = copyRange(records, page * PAGE, Math.min(PAGE, this.slots.end - page * PAGE));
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
