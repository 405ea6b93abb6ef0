// Making, moving, switching and removing bodies between steps.
import {
  checkChoice,
  checkInteger,
  checkNumber,
  checkOptions,
  checkRange,
  checkVector,
} from '../../math/checks.js';
import type { Vec2 } from '../../math/vector.js';
import { checkShape } from '../../shapes/shape.js';
import { attachCollider, detachCollider } from './attach-collider.js';
import { checkColliderOptions } from '../api/collider-options.js';
import { dropContacts, refreshContacts } from '../contacts/refresh.js';
import { MAX_BODIES, MAX_MASS, MIN_MASS } from '../state/limits.js';
import type { Simulation } from '../simulation.js';
import { wake } from '../islands/sleep.js';
import { NONE } from '../state/slots.js';
import {
  BODY_KEYS,
  BODY_TYPES,
  type BodyOptions,
  type BodyType,
  checkBodySettings,
  flagOfType,
  writeBodySettings,
} from '../api/body-options.js';
import { BodyField, BodyFlag } from '../state/body-store.js';
import { Body } from '../api/body.js';
import { checkMass, updateMass } from './mass.js';
import { updateRotation } from './motion.js';

const ZERO: Readonly<Vec2> = [0, 0];

export function createBody(sim: Simulation, options: BodyOptions): Body {
  const { bodies, colliders } = sim;
  const {
    type = 'dynamic',
    shape,
    position = ZERO,
    rotation = 0,
    velocity = ZERO,
    angularVelocity = 0,
    mass,
    userData,
  } = checkOptions(options, 'options', BODY_KEYS);
  const typeFlag = flagOfType(checkChoice(type, 'type', BODY_TYPES));
  const origin = checkVector(position, 'position');
  const motion = checkVector(velocity, 'velocity');
  checkNumber(rotation, 'rotation');
  checkNumber(angularVelocity, 'angularVelocity');
  if (mass !== undefined) checkRange(mass, 'mass', MIN_MASS, MAX_MASS);
  const settings = checkBodySettings(options);
  const material = checkColliderOptions(options);
  checkRoom(sim, 1, Array.isArray(shape) ? shape.length : +(shape !== undefined));
  const geometries = Array.isArray(shape)
    ? Array.from(shape, (each, i) => colliders.table.find(checkShape(each, `shape[${i}]`)))
    : shape === undefined
      ? []
      : [colliders.table.find(checkShape(shape, 'shape'))];
  for (const geometry of geometries) checkMass(sim, type, geometry, material);
  sim.checkIdle();

  const slot = bodies.add();
  const body = new Body(bodies.nextId++, sim, slot);
  const { data } = bodies;
  const at = slot * BodyField.Size;
  body.userData = userData;
  bodies.handles[slot] = body;
  bodies.byId.add(body);
  bodies.list = undefined;
  bodies.setFlag(slot, typeFlag, true);
  writeBodySettings(bodies, slot, settings);
  data[at + BodyField.GivenMass] = mass ?? 0;
  body.colliderList = geometries.map((geometry) => attachCollider(sim, body, geometry, material));
  updateMass(sim, slot);
  place(sim, slot, origin, rotation);
  if (typeFlag !== 0) {
    data[at + BodyField.VelocityX] = motion[0];
    data[at + BodyField.VelocityY] = motion[1];
    data[at + BodyField.Spin] = settings.fixedRotation ? 0 : angularVelocity;
  }
  enter(sim, slot);
  return body;
}

/** Throws if the world has no room for this many more bodies and colliders. */
export function checkRoom(
  { bodies, colliders }: Simulation,
  moreBodies: number,
  moreColliders: number,
): void {
  checkInteger(bodies.slots.count + moreBodies, 'The number of bodies in a world', 0, MAX_BODIES);
  checkInteger(colliders.slots.count + moreColliders, 'The number of colliders in a world', 0, MAX_BODIES);
}

export function removeBody(sim: Simulation, body: Body): void {
  const { bodies } = sim;
  const { slot, colliderList } = body;
  body.keepLastState();
  if (bodies.flags(slot) & BodyFlag.Jointed) sim.joints.bodyRemoved(slot);
  leave(sim, slot);
  for (let i = colliderList.length - 1; i >= 0; i--) detachCollider(sim, colliderList[i]);
  sim.characters.delete(body);
  bodies.release(body);
}

/** Puts a body's origin somewhere else at once. */
export function teleport(sim: Simulation, body: number, position: Readonly<Vec2>, rotation: number): void {
  if (sim.bodies.flags(body) & BodyFlag.HasTarget) sim.bodies.settle(body);
  place(sim, body, position, rotation);
  wake(sim, body);
  refreshContacts(sim, body);
  if (sim.bodies.flags(body) & BodyFlag.Jointed) sim.joints.bodyChanged(body);
}

export function setEnabled(sim: Simulation, body: number, enabled: boolean): void {
  const flags = sim.bodies.flags(body);
  if (enabled === !(flags & BodyFlag.Disabled)) return;
  if (!enabled) leave(sim, body);
  sim.bodies.setFlag(body, BodyFlag.Disabled, !enabled);
  if (enabled) enter(sim, body);
  if (flags & BodyFlag.Jointed) sim.joints.bodyChanged(body);
}

/** A body that becomes static stops. Any other keeps its motion. */
export function setType(sim: Simulation, body: number, type: BodyType): void {
  const { bodies } = sim;
  const flags = bodies.flags(body);
  if ((flags & BodyFlag.Movable) === flagOfType(type)) return;
  wake(sim, body);
  leave(sim, body);
  if (type === 'static' || flags & BodyFlag.HasTarget) bodies.settle(body);
  const at = body * BodyField.Size;
  bodies.data[at + BodyField.ForceX] =
    bodies.data[at + BodyField.ForceY] =
    bodies.data[at + BodyField.Torque] =
      0;
  // The solver marks static bodies too, and nothing clears theirs.
  bodies.setFlag(body, BodyFlag.Movable | BodyFlag.Solved, false);
  bodies.setFlag(body, flagOfType(type), true);
  updateMass(sim, body);
  if (!(flags & BodyFlag.Disabled)) enter(sim, body);
}

/** Returns a body whose numbers have run away to where the step began, and disables it. */
export function setAside(sim: Simulation, body: number): void {
  const { bodies } = sim;
  const { data } = bodies;
  const at = body * BodyField.Size;
  data[at + BodyField.X] = data[at + BodyField.PreviousX];
  data[at + BodyField.Y] = data[at + BodyField.PreviousY];
  data[at + BodyField.Angle] = data[at + BodyField.PreviousAngle];
  updateRotation(data, at);
  bodies.settle(body);
  setEnabled(sim, body, false);
  // Its boxes ran away with it, and a snapshot holds them.
  refreshContacts(sim, body);
  sim.stats.runaways++;
  sim.events.raise('runaway', { body: bodies.handle(body) }, sim.now);
}

function place({ bodies }: Simulation, body: number, position: Readonly<Vec2>, rotation: number): void {
  const { data } = bodies;
  const at = body * BodyField.Size;
  data[at + BodyField.Angle] = rotation + 0;
  updateRotation(data, at);
  const cos = data[at + BodyField.Cos];
  const sin = data[at + BodyField.Sin];
  data[at + BodyField.X] =
    position[0] + (cos * data[at + BodyField.CenterX] - sin * data[at + BodyField.CenterY]);
  data[at + BodyField.Y] =
    position[1] + (sin * data[at + BodyField.CenterX] + cos * data[at + BodyField.CenterY]);
  bodies.keepPose(body);
}

/** Brings a body into the simulation, awake if it can move. */
function enter(sim: Simulation, body: number): void {
  const { bodies } = sim;
  if (bodies.flags(body) & BodyFlag.Movable && !(bodies.flags(body) & BodyFlag.Awake)) bodies.addAwake(body);
  refreshContacts(sim, body);
}

/** Takes a body out of the simulation, and wakes what rested on it. */
function leave(sim: Simulation, body: number): void {
  const { bodies, colliders } = sim;
  const at = body * BodyField.Size;
  if (bodies.flags(body) & BodyFlag.Awake) bodies.removeAwake(body);
  // While it is marked disabled, dropping its contacts wakes the others alone.
  const wasDisabled = (bodies.flags(body) & BodyFlag.Disabled) !== 0;
  bodies.setFlag(body, BodyFlag.Disabled, true);
  dropContacts(sim, body);
  bodies.setFlag(body, BodyFlag.Disabled, wasDisabled);
  for (let collider = bodies.firstCollider(body); collider !== NONE; collider = colliders.next(collider)) {
    sim.index.remove(collider);
  }
  bodies.haltPath(body);
  bodies.keepPose(body);
  bodies.data[at + BodyField.AngularAcceleration] = bodies.data[at + BodyField.RestTime] = 0;
}
