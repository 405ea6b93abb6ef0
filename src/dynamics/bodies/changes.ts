// Changes to what a live body is made of.
import { checkOptions, refuse } from '../../math/checks.js';
import type { MassData } from '../../math/vector.js';
import { checkShape, type Shape } from '../../shapes/shape.js';
import { attachCollider } from './attach-collider.js';
import { checkColliderOptions, COLLIDER_KEYS, type ColliderOptions } from '../api/collider-options.js';
import type { Collider } from '../api/collider.js';
import type { Geometry } from '../state/geometry.js';
import { refreshContacts } from '../contacts/refresh.js';
import type { Simulation } from '../simulation.js';
import { wake } from '../islands/sleep.js';
import { NONE } from '../state/slots.js';
import { type BodySettings, checkBodySettings, writeBodySettings } from '../api/body-options.js';
import { BodyField, BodyFlag } from '../state/body-store.js';
import type { Body } from '../api/body.js';
import { checkRoom } from './lifecycle.js';
import { checkMass, updateMass } from './mass.js';

export function addCollider(
  sim: Simulation,
  body: Body,
  shape: Shape,
  options: ColliderOptions & { userData?: unknown },
): Collider {
  const geometry = sim.colliders.table.find(checkShape(shape, 'shape'));
  const { userData } = checkOptions(options, 'options', [...COLLIDER_KEYS, 'userData']);
  const settings = checkColliderOptions(options);
  checkMass(sim, body.type, geometry, settings);
  checkRoom(sim, 0, 1);

  const collider = attachCollider(sim, body, geometry, settings);
  collider.userData = userData;
  editColliders(body).push(collider);
  if (!settings.sensor) sim.bodies.setFlag(body.slot, BodyFlag.CustomMass, false);
  followCollider(collider);
  return collider;
}

/** A body's list of colliders, to be changed. One that the user has seen is frozen, and stays as it is. */
export function editColliders(body: Body): Collider[] {
  if (Object.isFrozen(body.colliderList)) body.colliderList = [...body.colliderList];
  return body.colliderList as Collider[];
}

/**
 * Follows up a change to one collider, which may have lost a geometry. A static body may hold a whole level,
 * so its other colliders, and what sleeps on them, are left alone.
 */
export function followCollider({ body, slot, geometry }: Collider, lost?: Geometry): void {
  const { sim } = body;
  const reach = body.read(BodyField.Reach);
  const extent = body.read(BodyField.Extent);
  if (body.flags & BodyFlag.Movable || reach === 0) return reshape(sim, body.slot);

  if (lost && (lost.reachFrom(0, 0) === reach || lost.reachFrom(0, 0) + lost.convex.radius === extent)) {
    updateMass(sim, body.slot);
    // A body that is left as a ball has contacts of another kind.
    if (body.read(BodyField.Reach) === 0) return refreshContacts(sim, body.slot);
  } else if (slot !== NONE) {
    const at = body.slot * BodyField.Size;
    const own = geometry.reachFrom(0, 0);
    sim.bodies.data[at + BodyField.Reach] = Math.max(reach, own);
    sim.bodies.data[at + BodyField.Extent] = Math.max(extent, own + geometry.convex.radius);
  }
  if (slot !== NONE) refreshContacts(sim, body.slot, slot);
}

export function changeSetting(body: Body, key: keyof BodySettings, value: unknown): void {
  const sim = body.edit();
  const { slot } = body;
  if (value === undefined) refuse(value, key, `a ${typeof body[key]}`);
  const settings = checkBodySettings({ ...checkBodySettings(body), [key]: value });
  if (value === body[key]) return;
  writeBodySettings(sim.bodies, slot, settings);
  if (key === 'fixedRotation') {
    const { data } = sim.bodies;
    data[slot * BodyField.Size + BodyField.Spin] = 0;
    data[slot * BodyField.Size + BodyField.TargetAngle] = body.rotation;
    reshape(sim, slot);
  }
  wake(sim, slot);
  if (key === 'bullet' || key === 'stopAtImpact') refreshContacts(sim, slot);
}

export function scaleMass(sim: Simulation, body: number, mass: number): void {
  const { data } = sim.bodies;
  const at = body * BodyField.Size;
  if (sim.bodies.flags(body) & BodyFlag.CustomMass) {
    data[at + BodyField.Inertia] *= mass / data[at + BodyField.Mass];
    data[at + BodyField.Mass] = mass;
  }
  data[at + BodyField.GivenMass] = mass;
  reshape(sim, body);
}

export function setMassData(sim: Simulation, body: number, { mass, inertia, centroid }: MassData): void {
  const { data } = sim.bodies;
  const at = body * BodyField.Size;
  data[at + BodyField.Mass] = mass;
  data[at + BodyField.Inertia] = inertia;
  data[at + BodyField.CentroidX] = centroid[0];
  data[at + BodyField.CentroidY] = centroid[1];
  data[at + BodyField.GivenMass] = 0;
  sim.bodies.setFlag(body, BodyFlag.CustomMass, true);
  reshape(sim, body);
}

/** Follows up a change to a body's colliders or mass. */
export function reshape(sim: Simulation, body: number): void {
  updateMass(sim, body);
  wake(sim, body);
  refreshContacts(sim, body);
}
