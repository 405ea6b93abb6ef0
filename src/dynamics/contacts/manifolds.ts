// Keeps the manifolds of contacts up to date, finding as few as it can afresh.
import { ManifoldPoint } from '../../narrowphase/manifold.js';
import { BodyField } from '../bodies/body-store.js';
import type { Simulation } from '../simulation.js';
import { RECYCLE_ANGLE } from '../tuning.js';
import { Contact, ContactFlag, ContactPoint, ContactPose } from './contact-store.js';
import { encounter, loadEncounter } from './encounters.js';
import { isOnSeam } from './seams.js';

/** What is known of a contact at the start of the step, beside its record. */
export class Nearness {
  /** B's centre of mass less A's, when the manifold was found. */
  offsetX = NaN;
  offsetY = NaN;
  /** The present separation at each point. A lone point has Infinity for a second. */
  first = NaN;
  second = NaN;
  /** The normal belongs to a face or corner that other static shapes cover. */
  onSeam = false;
}

/** Filled by `updateManifold`. */
export const nearness = /* @__PURE__ */ new Nearness();

/**
 * Sets a contact's `Gap`. Returns false if the pair cannot come within the contact margin in this step,
 * and otherwise brings its normal, its points and `nearness` up to date.
 */
export function updateManifold(sim: Simulation, contact: number): boolean {
  return sim.contacts.flags(contact) & ContactFlag.Balls
    ? updateBalls(sim, contact)
    : updateShapes(sim, contact);
}

function updateBalls(sim: Simulation, contact: number): boolean {
  const { data } = sim.bodies;
  const { ints, floats, doubles } = sim.contacts;
  const { timeStep, contactMargin } = sim.settings;
  const a = ints[contact + Contact.BodyA] * BodyField.Size;
  const b = ints[contact + Contact.BodyB] * BodyField.Size;
  const offsetX = data[b + BodyField.X] - data[a + BodyField.X];
  const offsetY = data[b + BodyField.Y] - data[a + BodyField.Y];
  const distance = Math.sqrt(offsetX * offsetX + offsetY * offsetY);
  const gap = distance - doubles[(contact >> 1) + ContactPose.Radii];
  floats[contact + Contact.Gap] = gap;
  if (gap > contactMargin) {
    const velocityX = data[b + BodyField.VelocityX] - data[a + BodyField.VelocityX];
    const velocityY = data[b + BodyField.VelocityY] - data[a + BodyField.VelocityY];
    if ((gap - contactMargin) * distance + (velocityX * offsetX + velocityY * offsetY) * timeStep > 0)
      return false;
  }

  const inverse = 1 / distance;
  const normalX = distance > 0 ? offsetX * inverse : 0;
  const normalY = distance > 0 ? offsetY * inverse : 1;
  const toMiddle = sim.colliders.geometries[ints[contact + Contact.ColliderB]].innerRadius + gap / 2;
  floats[contact + Contact.NormalX] = normalX;
  floats[contact + Contact.NormalY] = normalY;
  floats[contact + Contact.FirstPoint + ContactPoint.X] = -normalX * toMiddle;
  floats[contact + Contact.FirstPoint + ContactPoint.Y] = -normalY * toMiddle;
  ints[contact + Contact.Flags] &= ~ContactFlag.TwoPoints;
  nearness.offsetX = offsetX;
  nearness.offsetY = offsetY;
  nearness.first = gap;
  nearness.second = Infinity;
  nearness.onSeam = false;
  return true;
}

/**
 * A pair that has barely shifted keeps its normal and its anchors, and only its separations follow the
 * bodies. That saves time, and it is what holds a tall column up.
 */
function updateShapes(sim: Simulation, contact: number): boolean {
  const { data } = sim.bodies;
  const { ints, floats, doubles } = sim.contacts;
  const flags = ints[contact + Contact.Flags];
  if (!(flags & ContactFlag.Cached)) return findManifold(sim, contact);

  const a = ints[contact + Contact.BodyA] * BodyField.Size;
  const b = ints[contact + Contact.BodyB] * BodyField.Size;
  const pose = contact >> 1;
  const reachB = data[b + BodyField.Reach];
  const offsetX = doubles[pose + ContactPose.OffsetX];
  const offsetY = doubles[pose + ContactPose.OffsetY];
  const movedX = data[b + BodyField.X] - data[a + BodyField.X] - offsetX;
  const movedY = data[b + BodyField.Y] - data[a + BodyField.Y] - offsetY;
  const turnA =
    data[a + BodyField.Reach] > 0 ? data[a + BodyField.Angle] - doubles[pose + ContactPose.AngleA] : 0;
  const turnB = reachB > 0 ? data[b + BodyField.Angle] - doubles[pose + ContactPose.AngleB] : 0;
  // A bound on how far any point of B has shifted in A's frame.
  const shift =
    Math.abs(movedX + turnA * offsetY) +
    Math.abs(movedY - turnA * offsetX) +
    Math.abs(turnB - turnA) * reachB +
    turnA * turnA * (Math.abs(offsetX) + Math.abs(offsetY));

  const first = contact + Contact.FirstPoint;
  const second = flags & ContactFlag.TwoPoints ? contact + Contact.SecondPoint : first;
  const separation = floats[first + ContactPoint.Separation];
  const otherSeparation = floats[second + ContactPoint.Separation];
  const gap = (separation < otherSeparation ? separation : otherSeparation) - shift;
  if (gap > sim.settings.contactMargin) {
    floats[contact + Contact.Gap] = gap;
    if (!mayClose(sim, contact)) return false;
  }
  const isStale =
    shift > floats[contact + Contact.Leeway] ||
    Math.abs(turnA) > RECYCLE_ANGLE ||
    Math.abs(turnB) > RECYCLE_ANGLE;
  if (isStale || flags & ContactFlag.Unvetted) return findManifold(sim, contact);

  // To second order, a turn θ moves a point r by θ r⊥ - θ² r / 2. Along the normal, that is linear in the anchor.
  const normalX = floats[contact + Contact.NormalX];
  const normalY = floats[contact + Contact.NormalY];
  const turn = turnB - turnA;
  const sag = (turnA * turnA - turnB * turnB) / 2;
  const perX = turn * normalY + sag * normalX;
  const perY = sag * normalY - turn * normalX;
  const parted =
    (movedX + turnA * (offsetY + (turnA * offsetX) / 2)) * normalX +
    (movedY - turnA * (offsetX - (turnA * offsetY) / 2)) * normalY;
  const atFirst =
    separation + parted + perX * floats[first + ContactPoint.X] + perY * floats[first + ContactPoint.Y];
  const atSecond =
    otherSeparation +
    parted +
    perX * floats[second + ContactPoint.X] +
    perY * floats[second + ContactPoint.Y];
  floats[contact + Contact.Gap] = atFirst < atSecond ? atFirst : atSecond;
  nearness.offsetX = offsetX;
  nearness.offsetY = offsetY;
  nearness.first = atFirst;
  nearness.second = second === first ? Infinity : atSecond;
  nearness.onSeam = false;
  return true;
}

/** Whether the bodies move fast enough to take a contact's `Gap` down to the margin in this step. */
function mayClose(
  { bodies: { data }, contacts: { ints, floats }, settings }: Simulation,
  contact: number,
): boolean {
  const a = ints[contact + Contact.BodyA] * BodyField.Size;
  const b = ints[contact + Contact.BodyB] * BodyField.Size;
  const spinA = data[a + BodyField.Reach] > 0 ? data[a + BodyField.Spin] : 0;
  const x =
    data[b + BodyField.VelocityX] -
    data[a + BodyField.VelocityX] +
    spinA * (data[b + BodyField.Y] - data[a + BodyField.Y]);
  const y =
    data[b + BodyField.VelocityY] -
    data[a + BodyField.VelocityY] -
    spinA * (data[b + BodyField.X] - data[a + BodyField.X]);
  const speed =
    Math.sqrt(x * x + y * y) + Math.abs(data[b + BodyField.Spin] - spinA) * data[b + BodyField.Reach];
  return floats[contact + Contact.Gap] - speed * settings.timeStep < settings.contactMargin;
}

function findManifold(sim: Simulation, contact: number): boolean {
  const { ints, floats, doubles } = sim.contacts;
  const { manifold } = encounter;
  const { points } = manifold;
  loadEncounter(sim, contact);
  manifold.bias = sim.settings.touchDistance;
  encounter.measure();
  manifold.bias = 0;

  const pose = contact >> 1;
  nearness.offsetX = doubles[pose + ContactPose.OffsetX] = encounter.offsetX;
  nearness.offsetY = doubles[pose + ContactPose.OffsetY] = encounter.offsetY;
  doubles[pose + ContactPose.AngleA] = encounter.a.angle;
  doubles[pose + ContactPose.AngleB] = encounter.b.angle;
  floats[contact + Contact.NormalX] = manifold.normalX;
  floats[contact + Contact.NormalY] = manifold.normalY;
  floats[contact + Contact.Gap] = manifold.separation;
  storePoints(sim, contact);
  nearness.first = points[ManifoldPoint.Separation];
  nearness.second = manifold.count > 1 ? points[ManifoldPoint.Size + ManifoldPoint.Separation] : Infinity;

  const flags = (ints[contact + Contact.Flags] |= ContactFlag.Cached);
  if (manifold.separation > sim.settings.contactMargin && !mayClose(sim, contact)) {
    if (flags & ContactFlag.Terrain) ints[contact + Contact.Flags] |= ContactFlag.Unvetted;
    return false;
  }
  nearness.onSeam = (flags & ContactFlag.Terrain) !== 0 && isOnSeam(sim, contact);
  ints[contact + Contact.Flags] = nearness.onSeam
    ? flags | ContactFlag.Unvetted
    : flags & ~ContactFlag.Unvetted;
  return true;
}

/** Copies the points of `encounter` into a contact. Each starts from the impulse that it had before. */
function storePoints({ contacts: { ints, floats } }: Simulation, contact: number): void {
  const { count, points } = encounter.manifold;
  const flags = ints[contact + Contact.Flags];
  const first = contact + Contact.FirstPoint;
  const second = contact + Contact.SecondPoint;
  const hadTwo = (flags & ContactFlag.TwoPoints) !== 0;
  let firstImpulse = floats[first + ContactPoint.Impulse];
  let secondImpulse = hadTwo ? floats[second + ContactPoint.Impulse] : 0;
  const firstId = points[ManifoldPoint.Id];
  const isSwapped =
    (hadTwo && firstId === ints[second + ContactPoint.Id]) ||
    (count > 1 && points[ManifoldPoint.Size + ManifoldPoint.Id] === ints[first + ContactPoint.Id]);
  // Without a cached manifold the ids are stale, and a snapshot leaves them out.
  if (flags & ContactFlag.Cached && isSwapped && firstId !== ints[first + ContactPoint.Id]) {
    const impulse = firstImpulse;
    firstImpulse = secondImpulse;
    secondImpulse = impulse;
  }

  for (let i = 0; i < count; i++) {
    const from = i * ManifoldPoint.Size;
    const to = first + i * ContactPoint.Size;
    floats[to + ContactPoint.X] = points[from + ManifoldPoint.X];
    floats[to + ContactPoint.Y] = points[from + ManifoldPoint.Y];
    floats[to + ContactPoint.Separation] = points[from + ManifoldPoint.Separation];
    floats[to + ContactPoint.Impulse] = i === 0 ? firstImpulse : secondImpulse;
    ints[to + ContactPoint.Id] = points[from + ManifoldPoint.Id];
  }
  ints[contact + Contact.Flags] = count > 1 ? flags | ContactFlag.TwoPoints : flags & ~ContactFlag.TwoPoints;
}
