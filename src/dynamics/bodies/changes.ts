// Changes to the mass of a live body.
import type { MassData } from '../../math/vector.js';
import { refreshContacts } from '../contacts/refresh.js';
import { wake } from '../islands/sleep.js';
import { BodyField, BodyFlag } from '../state/body-store.js';
import type { State } from '../state/state.js';
import { updateMass } from './mass.js';

/** Scales a body's mass and inertia to `mass` kilograms, which then holds when its colliders change. */
export function scaleMass(state: State, body: number, mass: number): void {
  const data = state.bodies.edit(body);
  const at = body * BodyField.Size;
  if (state.bodies.flags(body) & BodyFlag.CustomMass) {
    data[at + BodyField.Inertia] *= mass / data[at + BodyField.Mass];
    data[at + BodyField.Mass] = mass;
  }
  data[at + BodyField.GivenMass] = mass;
  refreshBody(state, body);
}

/** Gives a body mass data that do not follow from its colliders. */
export function setMassData(state: State, body: number, { mass, inertia, centroid }: MassData): void {
  const data = state.bodies.edit(body);
  const at = body * BodyField.Size;
  data[at + BodyField.Mass] = mass;
  data[at + BodyField.Inertia] = inertia;
  data[at + BodyField.CentroidX] = centroid[0];
  data[at + BodyField.CentroidY] = centroid[1];
  data[at + BodyField.GivenMass] = 0;
  state.bodies.setFlag(body, BodyFlag.CustomMass, true);
  refreshBody(state, body);
}

/** Updates a body's mass and contacts after a change to its colliders or mass, and wakes it. */
export function refreshBody(state: State, body: number): void {
  updateMass(state, body);
  wake(state, body);
  refreshContacts(state, body);
}
