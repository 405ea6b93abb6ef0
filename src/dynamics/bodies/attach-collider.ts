// Linking colliders to their bodies. The callers bring the mass and the contacts up to date.
import { dropContacts } from '../contacts/refresh.js';
import { BodyMeta } from '../state/body-store.js';
import { COLLIDER_OPTIONS } from '../state/collider-options.js';
import { ColliderMeta } from '../state/collider-store.js';
import type { Geometry } from '../state/geometry.js';
import type { OptionValues } from '../state/option-table.js';
import { NONE } from '../state/slots.js';
import type { State } from '../state/state.js';

/** All that makes a collider, checked. */
export interface NewCollider {
  readonly geometry: Geometry;
  readonly options: OptionValues;
}

/** Takes all the memory that new colliders need, so that running out of it leaves none of them half made. */
export function reserveColliders({ colliders, index }: State, added: readonly NewCollider[]): void {
  colliders.reserve(added.length);
  colliders.table.reserve(added);
  index.reserve(added.length);
}

/** Puts a new collider on a body, and returns its slot. It has no box yet. */
export function attachCollider(
  state: Pick<State, 'bodies' | 'colliders'>,
  body: number,
  { geometry, options }: NewCollider,
): number {
  const { colliders } = state;
  const id = colliders.nextId++;
  const collider = colliders.add(id);
  colliders.byId.add(id, collider);
  colliders.table.retain(geometry);
  colliders.setGeometry(collider, geometry);
  linkCollider(state, body, collider);
  COLLIDER_OPTIONS.write(colliders, collider, options);
  return collider;
}

/** Puts a collider that has no contacts at the head of a body's list. */
export function linkCollider(
  { bodies, colliders }: Pick<State, 'bodies' | 'colliders'>,
  body: number,
  collider: number,
): void {
  const next = bodies.firstCollider(body);
  colliders.writeMeta(collider, ColliderMeta.Body, body);
  colliders.writeMeta(collider, ColliderMeta.ContactCount, 0);
  colliders.writeMeta(collider, ColliderMeta.Next, next);
  colliders.writeMeta(collider, ColliderMeta.Previous, NONE);
  if (next !== NONE) colliders.writeMeta(next, ColliderMeta.Previous, collider);
  bodies.writeMeta(body, BodyMeta.FirstCollider, collider);
}

/** Takes a collider out of the world, with its contacts. */
export function detachCollider(state: State, collider: number): void {
  const { bodies, colliders } = state;
  const body = colliders.body(collider);
  dropContacts(state, body, collider);

  const next = colliders.next(collider);
  const previous = colliders.meta[collider * ColliderMeta.Size + ColliderMeta.Previous];
  if (next !== NONE) colliders.writeMeta(next, ColliderMeta.Previous, previous);
  if (previous !== NONE) colliders.writeMeta(previous, ColliderMeta.Next, next);
  else bodies.writeMeta(body, BodyMeta.FirstCollider, next);
  releaseCollider(state, collider);
}

/** Frees the slot of a collider that nothing refers to any more. */
export function releaseCollider(
  { colliders, index }: Pick<State, 'colliders' | 'index'>,
  collider: number,
): void {
  index.remove(collider);
  colliders.release(collider);
}

/** The slots of a body's colliders, oldest first. */
export function collidersOf(
  { bodies, colliders }: Pick<State, 'bodies' | 'colliders'>,
  body: number,
): number[] {
  const newest = bodies.firstCollider(body);
  if (newest === NONE) return [];
  const list = [newest];
  for (let older = colliders.next(newest); older !== NONE; older = colliders.next(older)) list.push(older);
  return list.length > 1 ? list.reverse() : list;
}
