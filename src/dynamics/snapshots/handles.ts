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
