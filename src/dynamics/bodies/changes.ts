// Changes to the options and the mass of a live body.
import type { MassData } from '../../math/vector.js';
import { refreshContacts } from '../contacts/refresh.js';
import { wake } from '../islands/sleep.js';
import { BODY_OPTIONS } from '../state/body-options.js';
import { BodyField, BodyFlag, type BodyStore } from '../state/body-store.js';
import { Affects, type OptionEntry, type OptionValues } from '../state/option-table.js';
import type { State } from '../state/state.js';
import { updateMass } from './mass.js';
import { lockMotion } from './push.js';

/** Writes all of a body's options, and the flag that follows from them. */
export function writeBodyOptions(bodies: BodyStore, body: number, options: OptionValues): void {
  BODY_OPTIONS.write(bodies, body, options);
  const { data } = bodies;
  const at = body * BodyField.Size;
  const drag =
    data[at + BodyField.LinearDamping] +
    data[at + BodyField.AngularDamping] +
    data[at + BodyField.GroundFriction];
  bodies.setFlag(body, BodyFlag.Drag, drag > 0);
}

/** Sets one option of a body, and wakes it. Throws, with nothing changed, if the value is wrong. */
export function setBodyOption(state: State, body: number, option: OptionEntry, value: unknown): void {
  const { bodies } = state;
  const options = BODY_OPTIONS.change(BODY_OPTIONS.read(bodies, body), option, value);
  if (!options) return;
  writeBodyOptions(bodies, body, options);
  if (option.affects & Affects.Nothing) return;
  lockMotion(bodies, body);
  if (option.affects & Affects.Rotation) {
    bodies.write(body, BodyField.Spin, 0);
    bodies.write(body, BodyField.TargetAngle, bodies.read(body, BodyField.Angle));
  }
  if (option.affects & Affects.Mass) refreshBody(state, body);
  wake(state, body);
  if (option.affects & Affects.Contacts) refreshContacts(state, body);
}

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
