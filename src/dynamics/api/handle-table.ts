import type { EventQueue } from '../state/event-queue.js';
import type { IdIndex } from '../state/id-index.js';
import { NONE } from '../state/slots.js';

/** What the user holds of a body, a collider or a joint. */
export interface Handle {
  readonly id: number;
  /** NONE once it is removed. */
  slot: number;
  /** Copies its record, for its getters to read once the slot is gone. */
  keepLastState(): void;
  /** Makes it stand for the record in `slot`. */
  standFor(slot: number): void;
}

/** The same id. V8 keeps one that was read from an array of doubles in a box of its own, which costs a handle 16 bytes. */
export function unboxed(id: number): number {
  return Math.trunc(id);
}

/** The handles of one store's records. */
export class HandleTable<Item extends Handle> {
  readonly bySlot: (Item | undefined)[] = [];
  /** The removed handles that pending events may name. */
  removed: Item[] = [];
  /** What `all` last returned, and what `byId.all` did then. */
  private list: readonly Item[] = [];
  private slots: readonly number[] | undefined = undefined;

  constructor(
    private readonly byId: IdIndex,
    private readonly events: EventQueue,
  ) {}

  /** The handle of a slot that is in use. */
  at(slot: number): Item {
    return this.bySlot[slot] as Item;
  }

  /** The live handle with this id, if any. */
  get(id: number): Item | undefined {
    const slot = this.byId.slotOf(id);
    return slot === NONE ? undefined : this.bySlot[slot];
  }

  /** Returns a function that finds a handle by id, among the live ones and those that are in `removed` now. */
  finder(): (id: number) => Item {
    const removed =
      this.removed.length > 0 ? new Map(this.removed.map((handle) => [handle.id, handle])) : undefined;
    return (id) => (this.get(id) ?? removed?.get(id)) as Item;
  }

  /** The live handles, in id order. The array is frozen, and replaced at each change. */
  all(): readonly Item[] {
    const slots = this.byId.all();
    if (slots !== this.slots) this.list = Object.freeze(slots.map((slot) => this.at(slot)));
    this.slots = slots;
    return this.list;
  }

  /** Takes in the handle of a new record. */
  add(handle: Item, slot: number): Item {
    handle.standFor(slot);
    return (this.bySlot[slot] = handle);
  }

  /** Leaves removed a handle that has kept its last state, and whose record has been released. */
  retire(handle: Item): void {
    this.bySlot[handle.slot] = undefined;
    handle.slot = NONE;
    if (this.events.pending.length > 0) this.removed.push(handle);
  }

  /** Before a snapshot is loaded: leaves removed the live handles that are not in `kept`, which is in id order. */
  retireAllBut(kept: readonly Item[]): void {
    const live = this.all();
    if (live === kept) return;
    let next = 0;
    for (const handle of live) {
      while (next < kept.length && kept[next].id < handle.id) next++;
      if (kept[next] === handle) continue;
      handle.keepLastState();
      handle.slot = NONE;
    }
  }

  /** After it: binds the same `kept` to the store's records. Returns whether anything had to change. */
  bindAll(kept: readonly Item[]): boolean {
    const slots = this.byId.all();
    if (kept === this.list && slots === this.slots) return false;
    this.bySlot.fill(undefined);
    for (let row = 0; row < slots.length; row++) this.add(kept[row], slots[row]);
    this.list = Object.freeze(kept);
    this.slots = slots;
    return true;
  }
}
