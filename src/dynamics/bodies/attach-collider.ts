import { BodyMeta } from '../state/body-store.js';
import type { Body } from '../api/body.js';
import { dropContacts } from '../contacts/refresh.js';
import type { Simulation } from '../simulation.js';
import { NONE } from '../state/slots.js';
import {
  type ColliderSettings,
  readColliderSettings,
  writeColliderSettings,
} from '../api/collider-options.js';
import { ColliderField, ColliderMeta } from '../state/collider-store.js';
import { Collider } from '../api/collider.js';
import type { Geometry } from '../state/geometry.js';

/** Puts a new collider on a body. The caller lists it on the handle, updates the mass and gives it a box. */
export function attachCollider(
  sim: Simulation,
  body: Body,
  geometry: Geometry,
  settings: ColliderSettings,
): Collider {
  const { bodies, colliders } = sim;
  const slot = colliders.add();
  const collider = new Collider(colliders.nextId++, body, slot, geometry);
  const at = slot * ColliderMeta.Size;
  colliders.handles[slot] = collider;
  colliders.setGeometry(slot, geometry);
  colliders.table.retain(geometry);
  colliders.data[slot * ColliderField.Size + ColliderField.Id] = collider.id;
  colliders.meta[at + ColliderMeta.Body] = body.slot;
  colliders.meta[at + ColliderMeta.ContactCount] = 0;
  colliders.meta[at + ColliderMeta.Next] = bodies.firstCollider(body.slot);
  bodies.meta[body.slot * BodyMeta.Size + BodyMeta.FirstCollider] = slot;
  writeColliderSettings(colliders, slot, settings);
  return collider;
}

/** Takes a collider out of the world, with its contacts. The caller updates the body. */
export function detachCollider(sim: Simulation, collider: Collider): void {
  const { bodies, colliders } = sim;
  const { slot } = collider;
  const body = collider.body.slot;
  dropContacts(sim, body, slot);

  let before = bodies.firstCollider(body);
  if (before === slot) bodies.meta[body * BodyMeta.Size + BodyMeta.FirstCollider] = colliders.next(slot);
  else {
    while (colliders.next(before) !== slot) before = colliders.next(before);
    colliders.meta[before * ColliderMeta.Size + ColliderMeta.Next] = colliders.next(slot);
  }
  releaseCollider(sim, collider);
}

/** Frees the slot of a collider that nothing refers to any more, and leaves its handle removed. */
export function releaseCollider({ colliders, index }: Simulation, collider: Collider): void {
  const { slot } = collider;
  index.remove(slot);
  collider.last = readColliderSettings(colliders, slot);
  collider.slot = NONE;
  colliders.table.release(collider.geometry);
  colliders.list = colliders.handles[slot] = undefined;
  colliders.slots.release(slot);
}
