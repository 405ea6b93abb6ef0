/** How `reconcile` treats one kind of handle. */
export interface HandleKind<Handle> {
  /** Whether a live handle with the right id may stand for this row. Default: yes. */
  fits?(handle: Handle, row: number): boolean;
  /** A handle for a row that has none, as yet in no world. */
  make(row: number): Handle;
  /** Takes out of the world, with no event, a live handle that the snapshot lacks. */
  retire(handle: Handle): void;
}

/**
 * Returns the handle for each of `ids`: the one that it had when the snapshot was taken, if those are `known`,
 * or else a live one, or else a new one. Both `ids` and `live` rise.
 */
export function reconcile<Handle extends { readonly id: number }>(
  ids: ArrayLike<number>,
  live: readonly Handle[],
  known: readonly Handle[] | undefined,
  kind: HandleKind<Handle>,
): readonly Handle[] {
  if (known === live) return live;
  const handles: Handle[] = [];
  let next = 0;
  for (let row = 0; row < ids.length; row++) {
    while (next < live.length && live[next].id < ids[row]) kind.retire(live[next++]);
    const rival = next < live.length && live[next].id === ids[row] ? live[next++] : undefined;
    const handle = known?.[row] ?? (rival && (kind.fits?.(rival, row) ?? true) ? rival : kind.make(row));
    if (rival && rival !== handle) kind.retire(rival);
    handles.push(handle);
  }
  while (next < live.length) kind.retire(live[next++]);
  return handles;
}

/** The ids and slots of a list of bodies or colliders, by row, and the row of each slot. */
export interface Roster {
  readonly ids: Float64Array;
  readonly slots: Int32Array;
  readonly rows: Int32Array;
}

const rosters = /* @__PURE__ */ new WeakMap<object, Roster>();

/** The roster of a store's `all()`, as of the first call. It stays true, since a change of slots replaces the list. */
export function rosterOf(list: readonly { readonly id: number; readonly slot: number }[]): Roster {
  let roster = rosters.get(list);
  if (!roster) {
    const ids = new Float64Array(list.length);
    const slots = new Int32Array(list.length);
    let end = 0;
    for (let row = 0; row < ids.length; row++) {
      const { id, slot } = list[row];
      ids[row] = id;
      end = Math.max(end, (slots[row] = slot) + 1);
    }
    const rows = new Int32Array(end);
    for (let row = 0; row < slots.length; row++) rows[slots[row]] = row;
    rosters.set(list, (roster = { ids, slots, rows }));
  }
  return roster;
}
