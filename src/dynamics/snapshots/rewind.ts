// Loads bodies, colliders and contacts from a copy of the stores, in place of their tables.
import { releaseCollider } from '../bodies/attach-collider.js';
import type { Copy } from './copies.js';
import type { Loading, SnapshotMemo } from './parts.js';

/** Like the loaders of those tables, returns the function that changes the state. */
export function loadCopy({ state, reader }: Loading, { shapes }: SnapshotMemo, copy: Copy): () => void {
  const shapeRows = reader.table('colliders').column('shape', 'i32');

  return () => {
    const { colliders, index } = state;
    const { order, slots, rows } = copy.colliders;
    state.joints.clear();
    const live = colliders.byId.all();
    if (live !== order) for (const slot of live) if (slots[rows[slot]] !== slot) releaseCollider(state, slot);
    for (let row = 0; row < slots.length; row++) {
      const slot = slots[row];
      const geometry = shapes[shapeRows[row]];
      if (!colliders.has(slot)) {
        colliders.table.retain(geometry);
        colliders.setGeometry(slot, geometry);
      } else if (colliders.geometries[slot] !== geometry) colliders.replaceGeometry(slot, geometry);
    }

    copy.bringBack(state);
    colliders.previousBoxes.set(colliders.boxes);
    index.renewed.count = 0;
    for (let row = 0; row < slots.length; row++) index.file(slots[row]);
  };
}
