// Loads bodies, colliders and contacts from a copy of the stores, in place of their tables.
import { releaseCollider } from '../bodies/attach-collider.js';
import { NONE } from '../state/slots.js';
import { relist } from './colliders.js';
import type { Copy } from './copies.js';
import { rosterOf } from './handles.js';
import type { Handles, Loading } from './snapshot.js';

export function loadCopy({ sim, reader, handles }: Loading, known: Handles, copy: Copy): () => void {
  const shapeRows = reader.table('colliders').column('shape', 'i32');

  return () => {
    const { bodies, colliders, index } = sim;
    const hasSameBodies = bodies.list === known.bodies;
    const hasSameColliders = colliders.list === known.colliders;
    const bodySlots = rosterOf(known.bodies).slots;
    const colliderSlots = rosterOf(known.colliders).slots;
    sim.joints.clear();
    // A handle that has left its slot since is taken out too, and then put back with the removed ones.
    if (!hasSameBodies) {
      for (const body of strangers(bodies.handles, known.bodies, bodySlots)) {
        body.keepLastState();
        bodies.release(body);
      }
    }
    if (!hasSameColliders) {
      for (const collider of strangers(colliders.handles, known.colliders, colliderSlots))
        releaseCollider(sim, collider);
    }

    copy.bringBack(sim);
    colliders.previousBoxes.set(colliders.boxes);

    if (!hasSameBodies) {
      bodies.byId.clear();
      known.bodies.forEach((body, row) => {
        bodies.handles[(body.slot = bodySlots[row])] = body;
        bodies.byId.add(body);
        body.last = undefined;
      });
    }
    index.renewed.count = 0;
    index.stale = true;
    for (let row = 0; row < colliderSlots.length; row++) {
      const collider = known.colliders[row];
      const slot = colliderSlots[row];
      const geometry = known.shapes[shapeRows[row]];
      if (collider.slot === NONE || collider.geometry !== geometry) {
        if (collider.slot !== NONE) colliders.table.release(collider.geometry);
        colliders.table.retain((colliders.geometries[slot] = collider.geometry = geometry));
        colliders.handles[(collider.slot = slot)] = collider;
        collider.last = undefined;
      }
      index.file(slot);
    }
    if (!hasSameBodies || !hasSameColliders) for (const body of known.bodies) relist(sim, body);
    bodies.list = handles.bodies = known.bodies;
    colliders.list = handles.colliders = known.colliders;
  };
}

/** The handles in `bySlot` that are not in `list`, or not in the slots that they had there. */
function strangers<Handle>(
  bySlot: readonly (Handle | undefined)[],
  list: readonly Handle[],
  slots: Int32Array,
): Handle[] {
  const others = bySlot.slice();
  for (let row = 0; row < slots.length; row++)
    if (others[slots[row]] === list[row]) others[slots[row]] = undefined;
  return others.filter((handle) => !!handle) as Handle[];
}
