// Making, moving, switching and removing bodies between steps.
import { checkInteger } from '../../math/checks.js';
import type { Vec2 } from '../../math/vector.js';
import { dropContacts, refreshContacts } from '../contacts/refresh.js';
import { wake } from '../islands/sleep.js';
import { BodyField, BodyFlag } from '../state/body-store.js';
import { MAX_BODIES } from '../state/limits.js';
import type { OptionValues } from '../state/option-table.js';
import { NONE } from '../state/slots.js';
import type { State } from '../state/state.js';
import { attachCollider, detachCollider, type NewCollider, reserveColliders } from './attach-collider.js';
import { updateMass } from './mass.js';
import { writeBodyOptions } from './options.js';

/** All that makes a body, checked. */
export interface BodyDefinition {
  /** `BodyFlag.Dynamic`, `BodyFlag.Kinematic`, or 0 for a static body. */
  readonly type: number;
  readonly position: Readonly<Vec2>;
  readonly rotation: number;
  readonly velocity: Readonly<Vec2>;
  readonly spin: number;
  /** Zero takes the mass from the colliders. */
  readonly mass: number;
  readonly options: OptionValues;
  readonly colliders: readonly NewCollider[];
}

/** Makes a body with its colliders, and returns its slot. Their pairs are found in the next step. */
export function addBody(state: State, definition: BodyDefinition): number {
  const { bodies } = state;
  const { type, velocity } = definition;
  bodies.reserve(1);
  reserveColliders(state, definition.colliders);
  const id = bodies.nextId++;
  const body = bodies.add(id);
  const data = bodies.edit(body);
  const at = body * BodyField.Size;
  bodies.byId.add(id, body);
  bodies.setFlag(body, type, true);
  writeBodyOptions(bodies, body, definition.options);
  data[at + BodyField.GivenMass] = definition.mass;
  for (const collider of definition.colliders) attachCollider(state, body, collider);
  updateMass(state, body);
  place(state, body, definition.position, definition.rotation);
  if (type !== 0) {
    data[at + BodyField.VelocityX] = velocity[0];
    data[at + BodyField.VelocityY] = velocity[1];
    bodies.applyLocks(body, BodyField.VelocityX);
    data[at + BodyField.Spin] = bodies.flags(body) & BodyFlag.FixedRotation ? 0 : definition.spin;
  }
  enter(state, body);
  return body;
}

/** Throws if the world has no room for this many more bodies and colliders. */
export function checkRoom({ bodies, colliders }: State, moreBodies: number, moreColliders: number): void {
  checkInteger(bodies.slots.count + moreBodies, 'The number of bodies in a world', 0, MAX_BODIES);
  checkInteger(colliders.slots.count + moreColliders, 'The number of colliders in a world', 0, MAX_BODIES);
}

/** Removes a body with its colliders, contacts, joints and character, and wakes what rested on it. */
export function removeBody(state: State, body: number): void {
  const { bodies } = state;
  if (bodies.flags(body) & BodyFlag.Jointed) state.hooks.removeJoints?.(state, body);
  leave(state, body);
  while (bodies.firstCollider(body) !== NONE) detachCollider(state, bodies.firstCollider(body));
  state.characters.delete(body);
  state.unlinked.delete(body);
  bodies.release(body);
}

/** Puts a body's origin somewhere else at once. */
export function teleport(state: State, body: number, position: Readonly<Vec2>, rotation: number): void {
  if (state.bodies.flags(body) & BodyFlag.HasTarget) state.bodies.settle(body);
  place(state, body, position, rotation);
  wake(state, body);
  refreshContacts(state, body);
  if (state.bodies.flags(body) & BodyFlag.Jointed) state.hooks.refreshJoints?.(state, body);
}

/** Takes a body out of the simulation, or puts it back. */
export function setEnabled(state: State, body: number, enabled: boolean): void {
  const flags = state.bodies.flags(body);
  if (enabled === !(flags & BodyFlag.Disabled)) return;
  if (!enabled) leave(state, body);
  state.bodies.setFlag(body, BodyFlag.Disabled, !enabled);
  if (enabled) enter(state, body);
  if (flags & BodyFlag.Jointed) state.hooks.refreshJoints?.(state, body, true);
}

/** Takes a type as {@link BodyDefinition} has it. A body that becomes static stops, and any other keeps its motion. */
export function setType(state: State, body: number, type: number): void {
  const { bodies } = state;
  const flags = bodies.flags(body);
  if ((flags & BodyFlag.Movable) === type) return;
  wake(state, body);
  leave(state, body);
  if (type === 0 || flags & BodyFlag.HasTarget) bodies.settle(body);
  bodies.writePair(body, BodyField.ForceX, 0, 0);
  bodies.write(body, BodyField.Torque, 0);
  // The solver marks static bodies too, and nothing clears theirs.
  bodies.setFlag(body, BodyFlag.Movable | BodyFlag.Solved, false);
  bodies.setFlag(body, type, true);
  updateMass(state, body);
  if (!(flags & BodyFlag.Disabled)) enter(state, body);
  if (flags & BodyFlag.Jointed) state.hooks.refreshJoints?.(state, body, true);
}

function place({ bodies }: State, body: number, position: Readonly<Vec2>, rotation: number): void {
  bodies.write(body, BodyField.Angle, rotation + 0);
  bodies.updateRotation(body);
  bodies.setPosition(body, position);
  bodies.keepPose(body);
}

/** Brings a body into the simulation, awake if it can move. */
function enter(state: State, body: number): void {
  const { bodies } = state;
  if (bodies.flags(body) & BodyFlag.Movable && !(bodies.flags(body) & BodyFlag.Awake)) bodies.addAwake(body);
  refreshContacts(state, body);
}

/** Takes a body out of the simulation, and wakes what rested on it. */
function leave(state: State, body: number): void {
  const { bodies, colliders } = state;
  if (bodies.flags(body) & BodyFlag.Awake) bodies.removeAwake(body);
  // While it is marked disabled, dropping its contacts wakes the others alone.
  const wasDisabled = (bodies.flags(body) & BodyFlag.Disabled) !== 0;
  bodies.setFlag(body, BodyFlag.Disabled, true);
  dropContacts(state, body);
  bodies.setFlag(body, BodyFlag.Disabled, wasDisabled);
  for (let collider = bodies.firstCollider(body); collider !== NONE; collider = colliders.next(collider)) {
    state.index.remove(collider);
  }
  bodies.haltPath(body);
  bodies.keepPose(body);
  bodies.write(body, BodyField.RestTime, 0);
}
