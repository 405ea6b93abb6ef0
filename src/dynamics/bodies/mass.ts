import { refuse } from '../../math/checks.js';
import { clamp, type MassData } from '../../math/vector.js';
import { BodyField, BodyFlag } from '../state/body-store.js';
import { COLLIDER_OPTIONS } from '../state/collider-options.js';
import { ColliderField } from '../state/collider-store.js';
import type { Geometry } from '../state/geometry.js';
import { MAX_MASS, MIN_MASS } from '../state/limits.js';
import type { OptionValues } from '../state/option-table.js';
import { NONE } from '../state/slots.js';
import type { State } from '../state/state.js';
import { measureReach } from './reach.js';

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

/** What one collider adds to its body. */
export interface MassPart {
  readonly geometry: Geometry;
  /** For each square unit of the world. Zero for a sensor. */
  readonly density: number;
  readonly isSolid: boolean;
}

/** m. A body with nothing solid turns as a disc of this radius. More slows the turning of what it is welded to. */
const STAND_IN_RADIUS = 0.5;

/** m. In a body with no mass of its own, a segment counts as a strip of this width. */
const STAND_IN_WIDTH = 0.01;

/** Subtracting a part must leave this share of the mass and of the inertia. With less, rounding would show. */
const LEAST_SHARE_LEFT = 0.875;

/** Adds parts one at a time by the parallel axis theorem, which stays accurate far from the origin. */
class MassSum {
  constructor(
    public mass: number,
    public inertia: number,
    public x: number,
    public y: number,
  ) {}

  /** A negative density takes the part away. */
  add(massData: MassData, density: number): void {
    const added = massData.mass * density;
    if (added === 0) return;
    const share = added / (this.mass + added);
    const dx = massData.centroid[0] - this.x;
    const dy = massData.centroid[1] - this.y;
    this.inertia += massData.inertia * density + this.mass * share * (dx * dx + dy * dy);
    this.mass += added;
    this.x += share * dx;
    this.y += share * dy;
  }
}

/** Makes `sum` a body's mass data, scaled to the mass that the body was given. An empty sum weighs 1 kg. */
function writeMass(state: State, body: number, sum: MassSum): void {
  const data = state.bodies.edit(body);
  const at = body * BodyField.Size;
  const total = data[at + BodyField.GivenMass] || (sum.mass > 0 ? clamp(sum.mass, MIN_MASS, MAX_MASS) : 1);
  const { mass, inertia, x, y } = sum.mass > 0 ? sum : sumStandIns(state, body);
  data[at + BodyField.Mass] = total;
  data[at + BodyField.Inertia] = inertia * (total / mass);
  data[at + BodyField.CentroidX] = x;
  data[at + BodyField.CentroidY] = y;
}

/** What a collider adds to its body at present. */
export function massPartOf(state: State, collider: number): MassPart {
  const { colliders } = state;
  return {
    geometry: colliders.geometries[collider],
    density: densityOf(state, collider),
    isSolid: !colliders.isSensor(collider),
  };
}

/** What a body's colliders weigh. If that is nothing, what their stand-ins would at a density of 1. */
export function weighColliders(state: State, body: number): number {
  const { unitsPerMeter } = state.settings;
  return sumColliders(state, body).mass || sumStandIns(state, body).mass / (unitsPerMeter * unitsPerMeter);
}

/** Works out a body's mass, centre and reach from its colliders, type and options. Its origin stays where it is. */
export function updateMass(state: State, body: number): void {
  const { bodies } = state;
  if ((bodies.flags(body) & (BodyFlag.Dynamic | BodyFlag.CustomMass)) === BodyFlag.Dynamic)
    writeMass(state, body, sumColliders(state, body));
  bodies.write(body, BodyField.RunningMass, 0);
  moveCenter(state, body);
  measureReach(state, body);
}

/**
 * The same, but for the reach: for a dynamic body that has lost one part, gained one, or both. It takes constant time,
 * unless the body has no mass of its own.
 */
export function adjustMass(state: State, body: number, lost?: MassPart, gained?: MassPart): void {
  const data = state.bodies.edit(body);
  const at = body * BodyField.Size;
  const running = data[at + BodyField.RunningMass];
  let sum = new MassSum(
    running,
    data[at + BodyField.Inertia] * (running / data[at + BodyField.Mass]),
    data[at + BodyField.CentroidX],
    data[at + BodyField.CentroidY],
  );
  if (gained) sum.add(gained.geometry.massData, gained.density);
  const { mass, inertia } = sum;
  if (lost) sum.add(lost.geometry.massData, -lost.density);
  if (!(running > 0 && sum.mass > LEAST_SHARE_LEFT * mass && sum.inertia >= LEAST_SHARE_LEFT * inertia))
    sum = sumColliders(state, body);
  writeMass(state, body, sum);
  data[at + BodyField.RunningMass] = sum.mass;
  moveCenter(state, body);
}

/** Sets the fields that follow from a body's mass data, centre and colliders. */
export function deriveFromMass(state: State, body: number): void {
  invertMass(state, body);
  measureReach(state, body);
}

function moveCenter(state: State, body: number): void {
  const data = state.bodies.edit(body);
  const at = body * BodyField.Size;
  const flags = state.bodies.flags(body);
  const isDynamic = (flags & BodyFlag.Dynamic) !== 0;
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
  state.bodies.applyLocks(body, BodyField.VelocityX);
  invertMass(state, body);
  if (flags & BodyFlag.Jointed) state.hooks.refreshJoints?.(state, body);
}

function invertMass({ bodies }: State, body: number): void {
  const data = bodies.edit(body);
  const at = body * BodyField.Size;
  const flags = bodies.flags(body);
  const turns =
    flags & BodyFlag.Dynamic &&
    !(flags & BodyFlag.FixedRotation) &&
    data[at + BodyField.Inertia] > MIN_MASS * MIN_MASS;
  data[at + BodyField.InverseMass] = flags & BodyFlag.Dynamic ? 1 / data[at + BodyField.Mass] : 0;
  data[at + BodyField.InverseInertia] = turns ? 1 / data[at + BodyField.Inertia] : 0;
}

function sumColliders(state: State, body: number): MassSum {
  const { bodies, colliders } = state;
  const sum = new MassSum(0, 0, 0, 0);
  for (let collider = bodies.firstCollider(body); collider !== NONE; collider = colliders.next(collider))
    sum.add(colliders.geometries[collider].massData, densityOf(state, collider));
  return sum;
}

/**
 * How the mass is spread in a body that has none of its own: evenly over its solid shapes, or else over a disc about its
 * origin. Sensors are left out, since a wide one would hold back whatever carries it.
 */
function sumStandIns({ bodies, colliders, settings: { unitsPerMeter } }: State, body: number): MassSum {
  const sum = new MassSum(0, 0, 0, 0);
  for (let collider = bodies.firstCollider(body); collider !== NONE; collider = colliders.next(collider)) {
    if (colliders.isSensor(collider)) continue;
    const geometry = colliders.geometries[collider];
    sum.add(
      geometry.massData.mass > 0 ? geometry.massData : stripAlong(geometry, STAND_IN_WIDTH * unitsPerMeter),
      1,
    );
  }
  const radius = STAND_IN_RADIUS * unitsPerMeter;
  return sum.mass > 0 ? sum : new MassSum(1, (radius * radius) / 2, 0, 0);
}

function stripAlong(segment: Geometry, width: number): MassData {
  const { centroid } = segment.massData;
  const length = 2 * segment.reachFrom(...centroid);
  const mass = length * width;
  return { mass, inertia: (mass * length * length) / 12, centroid };
}

function densityOf({ colliders, settings: { unitsPerMeter } }: State, collider: number): number {
  if (colliders.isSensor(collider)) return 0;
  return (
    colliders.data[collider * ColliderField.Size + ColliderField.Density] / (unitsPerMeter * unitsPerMeter)
  );
}
