// Adding, changing and removing the colliders of a live body, each in a time that does not grow with their number.
import { describeContact } from '../contacts/pairing.js';
import { disturb, dropContacts, refreshContacts } from '../contacts/refresh.js';
import { wake } from '../islands/sleep.js';
import { BodyField, BodyFlag } from '../state/body-store.js';
import { COLLIDER_OPTIONS, mirrorOptions } from '../state/collider-options.js';
import { contactsOf } from '../state/contact-lookup.js';
import type { Geometry } from '../state/geometry.js';
import { Affects, type OptionEntry, type OptionValues } from '../state/option-table.js';
import { NONE } from '../state/slots.js';
import type { State } from '../state/state.js';
import { attachCollider, detachCollider, type NewCollider, reserveColliders } from './attach-collider.js';
import { refreshBody } from './changes.js';
import { checkRoom } from './lifecycle.js';
import { adjustMass, checkMass, type MassPart, massPartOf } from './mass.js';
import { adjustReach, outdateReach } from './reach.js';

/** A moving body with up to this many colliders is worked out afresh at each change. */
const FEW_COLLIDERS = 16;

/** Adds a collider to a body, and returns its slot. Throws, with nothing changed, if it is too heavy or one too many. */
export function addCollider(state: State, body: number, added: NewCollider): number {
  if (state.bodies.isDynamic(body)) checkMass(state, added.geometry, added.options);
  checkRoom(state, 0, 1);
  reserveColliders(state, [added]);
  const collider = attachCollider(state, body, added);
  refreshAround(state, body, collider, undefined, !state.colliders.isSensor(collider));
  return collider;
}

/** Takes a collider off its body. */
export function removeCollider(state: State, collider: number): void {
  const body = state.colliders.body(collider);
  const lost = massPartOf(state, collider);
  detachCollider(state, collider);
  refreshAround(state, body, NONE, lost, lost.isSolid);
}

/** Gives a collider another shape. Throws, with nothing changed, if that is too heavy. */
export function setColliderGeometry(state: State, collider: number, geometry: Geometry): void {
  const { bodies, colliders } = state;
  const body = colliders.body(collider);
  const lost = massPartOf(state, collider);
  if (geometry === lost.geometry) return;
  if (bodies.isDynamic(body)) checkMass(state, geometry, COLLIDER_OPTIONS.read(colliders, collider));
  colliders.table.reserve([{ geometry }]);
  colliders.replaceGeometry(collider, geometry);
  refreshAround(state, body, collider, lost, true);
}

/** Returns a collider's options with one replaced, or undefined if that changes nothing. Throws if the value is wrong. */
export function checkColliderOption(
  state: State,
  collider: number,
  option: OptionEntry,
  value: unknown,
): OptionValues | undefined {
  const { bodies, colliders } = state;
  const scale = bodies.readPair(colliders.body(collider), BodyField.ScaleX);
  const options = COLLIDER_OPTIONS.change(
    mirrorOptions(COLLIDER_OPTIONS.read(colliders, collider), scale),
    option,
    value,
  );
  if (options && option.affects & Affects.Mass && bodies.isDynamic(colliders.body(collider)))
    checkMass(state, colliders.geometries[collider], options);
  return options && mirrorOptions(options, scale);
}

/** Sets one option of a collider. Throws, with nothing changed, if the value is wrong. */
export function setColliderOption(state: State, collider: number, option: OptionEntry, value: unknown): void {
  const options = checkColliderOption(state, collider, option, value);
  if (!options) return;
  const body = state.colliders.body(collider);
  const lost = massPartOf(state, collider);
  if (option.affects & Affects.Pairs) dropContacts(state, body, collider);
  COLLIDER_OPTIONS.write(state.colliders, collider, options);
  if (option.affects & Affects.Nothing) return;
  refreshAround(state, body, collider, lost, (option.affects & Affects.Mass) !== 0);
}

/**
 * Updates a body after a change to one collider, which is NONE if it is gone, and had been the part that is `lost`.
 * A static body may hold a whole level, so its other colliders, and what sleeps on them, are left alone.
 */
function refreshAround(
  state: State,
  body: number,
  collider: number,
  lost: MassPart | undefined,
  affectsMass: boolean,
): void {
  const { bodies } = state;
  const flags = bodies.flags(body);
  const reach = bodies.read(body, BodyField.Reach);
  // Mass data that the user has set last until the colliders' own mass changes.
  const endsCustomMass = affectsMass && (flags & BodyFlag.CustomMass) !== 0;
  if (endsCustomMass) bodies.setFlag(body, BodyFlag.CustomMass, false);
  if (reach === 0 || (flags & BodyFlag.Movable && (endsCustomMass || hasFewColliders(state, body))))
    return refreshBody(state, body);

  const gained = collider === NONE ? undefined : massPartOf(state, collider);
  if (flags & BodyFlag.Dynamic) {
    if (affectsMass && (lost?.isSolid || gained?.isSolid)) adjustMass(state, body, lost, gained);
    outdateReach(state, body);
  } else if (lost?.geometry !== gained?.geometry) adjustReach(state, body, lost?.geometry, gained?.geometry);
  wake(state, body);

  // Manifolds are measured from the centre of mass. A reach that was out of date shows that they have been forgotten
  // since the last step. A body that is left as a ball has contacts of another kind.
  if ((flags & BodyFlag.Dynamic && reach !== Infinity) || bodies.read(body, BodyField.Reach) === 0)
    forgetManifolds(state, body);
  if (collider !== NONE) refreshContacts(state, body, collider);
}

function hasFewColliders({ bodies, colliders }: State, body: number): boolean {
  let collider = bodies.firstCollider(body);
  for (let i = 0; i < FEW_COLLIDERS && collider !== NONE; i++) collider = colliders.next(collider);
  return collider === NONE;
}

function forgetManifolds(state: State, body: number): void {
  for (const contact of contactsOf(state, body)) {
    disturb(state, contact, false);
    describeContact(state, contact);
  }
}
