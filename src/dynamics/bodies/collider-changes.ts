// Adding, changing and removing the colliders of a live body.
import { dropContacts, refreshContacts } from '../contacts/refresh.js';
import { BodyField, BodyFlag } from '../state/body-store.js';
import { COLLIDER_OPTIONS } from '../state/collider-options.js';
import type { Geometry } from '../state/geometry.js';
import { Affects, type OptionEntry, type OptionValues } from '../state/option-table.js';
import { NONE } from '../state/slots.js';
import type { State } from '../state/state.js';
import { attachCollider, detachCollider, reserveColliders } from './attach-collider.js';
import { refreshBody } from './changes.js';
import { checkRoom } from './lifecycle.js';
import { checkMass, updateMass } from './mass.js';

/** Adds a collider to a body, and returns its slot. Throws, with nothing changed, if it is too heavy or one too many. */
export function addCollider(state: State, body: number, geometry: Geometry, options: OptionValues): number {
  if (state.bodies.isDynamic(body)) checkMass(state, geometry, options);
  checkRoom(state, 0, 1);
  reserveColliders(state, [geometry]);
  const collider = attachCollider(state, body, geometry, options);
  if (!state.colliders.isSensor(collider)) forgetCustomMass(state, body);
  refreshAround(state, body, collider);
  return collider;
}

/** Takes a collider off its body. */
export function removeCollider(state: State, collider: number): void {
  const { colliders } = state;
  const body = colliders.body(collider);
  const lost = colliders.geometries[collider];
  if (!colliders.isSensor(collider)) forgetCustomMass(state, body);
  detachCollider(state, collider);
  refreshAround(state, body, NONE, lost);
}

/** Gives a collider another shape. Throws, with nothing changed, if that is too heavy. */
export function setColliderGeometry(state: State, collider: number, geometry: Geometry): void {
  const { bodies, colliders } = state;
  const body = colliders.body(collider);
  const lost = colliders.geometries[collider];
  if (geometry === lost) return;
  if (bodies.isDynamic(body)) checkMass(state, geometry, COLLIDER_OPTIONS.read(colliders, collider));
  colliders.table.reserve([geometry]);
  colliders.replaceGeometry(collider, geometry);
  forgetCustomMass(state, body);
  refreshAround(state, body, collider, lost);
}

/** Sets one option of a collider. Throws, with nothing changed, if the value is wrong. */
export function setColliderOption(state: State, collider: number, option: OptionEntry, value: unknown): void {
  const { bodies, colliders } = state;
  const body = colliders.body(collider);
  const options = COLLIDER_OPTIONS.change(COLLIDER_OPTIONS.read(colliders, collider), option, value);
  if (!options) return;
  if (option.affects & Affects.Mass) {
    if (bodies.isDynamic(body)) checkMass(state, colliders.geometries[collider], options);
    forgetCustomMass(state, body);
  }
  if (option.affects & Affects.Pairs) dropContacts(state, body, collider);
  COLLIDER_OPTIONS.write(colliders, collider, options);
  if (!(option.affects & Affects.Nothing)) refreshAround(state, body, collider);
}

/** Mass data that the user has set last until the colliders' own mass changes. */
function forgetCustomMass({ bodies }: State, body: number): void {
  bodies.setFlag(body, BodyFlag.CustomMass, false);
}

/**
 * Updates a body after a change to one collider, which is NONE if it is gone, and may have `lost` a geometry.
 * A static body may hold a whole level, so its other colliders, and what sleeps on them, are left alone.
 */
function refreshAround(state: State, body: number, collider: number, lost?: Geometry): void {
  const { bodies, colliders } = state;
  const reach = bodies.read(body, BodyField.Reach);
  const extent = bodies.read(body, BodyField.Extent);
  if (bodies.flags(body) & BodyFlag.Movable || reach === 0) return refreshBody(state, body);

  if (lost && (lost.reachFrom(0, 0) === reach || lost.reachFrom(0, 0) + lost.convex.radius === extent)) {
    updateMass(state, body);
    // A body that is left as a ball has contacts of another kind.
    if (bodies.read(body, BodyField.Reach) === 0) return refreshContacts(state, body);
  } else if (collider !== NONE) {
    const geometry = colliders.geometries[collider];
    const at = body * BodyField.Size;
    const own = geometry.reachFrom(0, 0);
    bodies.data[at + BodyField.Reach] = Math.max(reach, own);
    bodies.data[at + BodyField.Extent] = Math.max(extent, own + geometry.convex.radius);
  }
  if (collider !== NONE) refreshContacts(state, body, collider);
}
