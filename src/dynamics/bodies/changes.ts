// Changes to what a live body is made of.
import { checkOptions, refuse } from '../../math/checks.js';
import type { MassData } from '../../math/vector.js';
import { checkShape, type Shape } from '../../shapes/shape.js';
import { attachCollider } from '../colliders/attach.js';
import { checkColliderOptions, COLLIDER_KEYS, type ColliderOptions } from '../colliders/collider-options.js';
import type { Collider } from '../colliders/collider.js';
import { refreshContacts } from '../contacts/refresh.js';
import type { Simulation } from '../simulation.js';
import { wake } from '../sleep.js';
import { type BodySettings, checkBodySettings, writeBodySettings } from './body-options.js';
import { BodyField, BodyFlag } from './body-store.js';
import type { Body } from './body.js';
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
  body.colliderList = [...body.colliderList, collider];
  if (!settings.sensor) sim.bodies.setFlag(body.slot, BodyFlag.CustomMass, false);
  if (body.flags & BodyFlag.Movable || body.read(BodyField.Reach) === 0) reshape(sim, body.slot);
  else {
    // A static body may hold a whole level, and its other colliders need no second look.
    const at = body.slot * BodyField.Size;
    const { data } = sim.bodies;
    const reach = geometry.reachFrom(0, 0);
    data[at + BodyField.Reach] = Math.max(data[at + BodyField.Reach], reach);
    data[at + BodyField.Extent] = Math.max(data[at + BodyField.Extent], reach + geometry.convex.radius);
    sim.index.renew(collider.slot);
  }
  return collider;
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
