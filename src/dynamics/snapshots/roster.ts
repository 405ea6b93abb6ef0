// Between the rows of a snapshot, which are in id order, and the slots of a store.
import type { IdIndex } from '../state/id-index.js';
import { NONE } from '../state/slots.js';

/** A store whose records have ids. */
interface Store {
  readonly byId: IdIndex;
  id(slot: number): number;
}

/** The ids and slots of a store's records, by row, and the row of each slot. */
export interface Roster {
  /** What `byId.all()` returned. */
  readonly order: readonly number[];
  readonly ids: Float64Array;
  readonly slots: Int32Array;
  readonly rows: Int32Array;
}

/** By `order`, which any change to a store's ids replaces. */
const rosters = /* @__PURE__ */ new WeakMap<object, Roster>();

/** The roster of a store as it is now. */
export function rosterOf(store: Store): Roster {
  const order = store.byId.all();
  let roster = rosters.get(order);
  if (!roster) {
    const slots = new Int32Array(order);
    const ids = new Float64Array(slots.length);
    let end = 0;
    for (let row = 0; row < ids.length; row++) {
      ids[row] = store.id(slots[row]);
      end = Math.max(end, slots[row] + 1);
    }
    const rows = new Int32Array(end);
    for (let row = 0; row < slots.length; row++) rows[slots[row]] = row;
    rosters.set(order, (roster = { order, ids, slots, rows }));
  }
  return roster;
}

/** Leaves a store with just the records that have these rising ids, and returns their slots. Those that it has stay in place. */
export function matchSlots(
  store: Store,
  ids: ArrayLike<number>,
  add: (row: number) => number,
  release: (slot: number) => void,
): Int32Array {
  const live = rosterOf(store);
  const slots = new Array<number>(ids.length).fill(NONE);
  let next = 0;
  let kept = 0;
  for (let row = 0; row < ids.length; row++) {
    while (next < live.ids.length && live.ids[next] < ids[row]) release(live.slots[next++]);
    if (live.ids[next] !== ids[row]) continue;
    slots[row] = live.slots[next++];
    kept++;
  }
  if (kept === ids.length && kept === live.ids.length) return live.slots;
  while (next < live.ids.length) release(live.slots[next++]);
  for (let row = 0; row < ids.length; row++) if (slots[row] === NONE) slots[row] = add(row);
  store.byId.reset(ids, slots);
  return new Int32Array(slots);
}
