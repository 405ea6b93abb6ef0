import { refuse } from '../../math/checks.js';
import { clamp } from '../../math/vector.js';
import { refreshJointsOf } from '../joints/lifecycle.js';
import { BodyField, BodyFlag } from '../state/body-store.js';
import { COLLIDER_OPTIONS } from '../state/collider-options.js';
import { ColliderField } from '../state/collider-store.js';
import type { Geometry } from '../state/geometry.js';
import { MAX_MASS, MIN_MASS } from '../state/limits.js';
import type { OptionValues } from '../state/option-table.js';
import { NONE } from '../state/slots.js';
import type { State } from '../state/state.js';

const DENSITY = /* @__PURE__ */ COLLIDER_OPTIONS.indexOf('density');
const SENSOR = /* @__PURE__ */ COLLIDER_OPTIONS.indexOf('sensor');

/** Throws if a collider would give a dynamic body a mass beyond the limits. */
export function checkMass(
  { settings }: Pick<State, 'settings'>,
  geometry: Geometry,
  options: OptionValues,
): void {
  const density = options[DENSITY];
  const mass = (geometry.massData.mass * density) / (settings.unitsPerMeter * settings.unitsPerMeter);
  if (mass !== 0 && (mass < MIN_MASS || mass > MAX_MASS) && !options[SENSOR]) {
    refuse(
      density,
      'density',
      `such that the shape weighs from ${MIN_MASS} to ${MAX_MASS.toExponential()} kg`,
      RangeError,
    );
  }
}

/** Works out a body's mass, centre and reach from its colliders, type and options. Its origin stays where it is. */
export function updateMass(state: State, body: number): void {
  const { data } = state.bodies;
  const at = body * BodyField.Size;
  const flags = state.bodies.flags(body);
  const isDynamic = (flags & BodyFlag.Dynamic) !== 0;
  if (isDynamic && !(flags & BodyFlag.CustomMass)) sumColliders(state, body);

  const centerX = isDynamic ? data[at + BodyField.CentroidX] : 0;
  const centerY = isDynamic ? data[at + BodyField.CentroidY] : 0;
  const shiftX = centerX - data[at + BodyField.CenterX];
  const shiftY = centerY - data[at + BodyField.CenterY];
  const movedX = data[at + BodyField.Cos] * shiftX - data[at + BodyField.Sin] * shiftY;
  const movedY = data[at + BodyField.Sin] * shiftX + data[at + BodyField.Cos] * shiftY;
  data[at + BodyField.CenterX] = centerX;
  data[at + BodyField.CenterY] = centerY;
  data[at + BodyField.X] += movedX;
  data[at + BodyField.Y] += movedY;
  data[at + BodyField.PreviousX] += movedX;
  data[at + BodyField.PreviousY] += movedY;
  // The new centre keeps the velocity that this point of the body had.
  data[at + BodyField.VelocityX] -= data[at + BodyField.Spin] * movedY;
  data[at + BodyField.VelocityY] += data[at + BodyField.Spin] * movedX;
  deriveFromMass(state, body);
  if (flags & BodyFlag.Jointed) refreshJointsOf(state, body);
}

/** Sets the fields that follow from a body's mass data, centre and colliders. */
export function deriveFromMass({ bodies, colliders }: State, body: number): void {
  const { data } = bodies;
  const at = body * BodyField.Size;
  const flags = bodies.flags(body);
  const turns =
    flags & BodyFlag.Dynamic &&
    !(flags & BodyFlag.FixedRotation) &&
    data[at + BodyField.Inertia] > MIN_MASS * MIN_MASS;
  data[at + BodyField.InverseMass] = flags & BodyFlag.Dynamic ? 1 / data[at + BodyField.Mass] : 0;
  data[at + BodyField.InverseInertia] = turns ? 1 / data[at + BodyField.Inertia] : 0;

  let reach = 0;
  let extent = 0;
  for (let collider = bodies.firstCollider(body); collider !== NONE; collider = colliders.next(collider)) {
    const geometry = colliders.geometries[collider];
    const own = geometry.reachFrom(data[at + BodyField.CenterX], data[at + BodyField.CenterY]);
    reach = Math.max(reach, own);
    extent = Math.max(extent, own + geometry.convex.radius);
  }
  data[at + BodyField.Reach] = reach;
  data[at + BodyField.Extent] = extent;
}

/** Adds the colliders one at a time by the parallel axis theorem, which stays accurate far from the origin. */
function sumColliders({ bodies, colliders, settings }: State, body: number): void {
  let mass = 0;
  let inertia = 0;
  let x = 0;
  let y = 0;
  for (let collider = bodies.firstCollider(body); collider !== NONE; collider = colliders.next(collider)) {
    const { massData } = colliders.geometries[collider];
    const density =
      colliders.data[collider * ColliderField.Size + ColliderField.Density] /
      (settings.unitsPerMeter * settings.unitsPerMeter);
    const added = massData.mass * density;
    if (added === 0 || colliders.isSensor(collider)) continue;
    const share = added / (mass + added);
    const dx = massData.centroid[0] - x;
    const dy = massData.centroid[1] - y;
    inertia += massData.inertia * density + mass * share * (dx * dx + dy * dy);
    mass += added;
    x += share * dx;
    y += share * dy;
  }

  const { data } = bodies;
  const at = body * BodyField.Size;
  const total = data[at + BodyField.GivenMass] || (mass > 0 ? clamp(mass, MIN_MASS, MAX_MASS) : 1);
  data[at + BodyField.Mass] = total;
  data[at + BodyField.Inertia] = mass > 0 ? inertia * (total / mass) : 0;
  data[at + BodyField.CentroidX] = x;
  data[at + BodyField.CentroidY] = y;
}
