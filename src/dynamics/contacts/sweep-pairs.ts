import { Encounter, type Mover } from '../../narrowphase/sweep-pair.js';
import { ImpactSearch } from '../../narrowphase/time-of-impact.js';
import { BodyField } from '../state/body-store.js';
import type { Simulation } from '../simulation.js';
import { Contact, ContactFlag, ContactPose } from '../state/contact-store.js';

/** The pair that the step is looking at. One world steps at a time, so all share it. */
export const encounter = /* @__PURE__ */ new Encounter();

/** What the step is looking for in it. */
export const search = /* @__PURE__ */ new ImpactSearch();

/** Loads `encounter` with a contact's shapes and paths. Its time 0 is `sim.now`, and its `time` is set to that. */
export function loadEncounter(sim: Simulation, contact: number): void {
  const { now } = sim;
  const { data } = sim.bodies;
  const { geometries } = sim.colliders;
  const { ints, doubles } = sim.contacts;
  const a = ints[contact + Contact.BodyA] * BodyField.Size;
  const b = ints[contact + Contact.BodyB] * BodyField.Size;
  const sinceA = now - data[a + BodyField.Time];
  const sinceB = now - data[b + BodyField.Time];
  const gainedAX = data[a + BodyField.AccelerationX] * sinceA;
  const gainedAY = data[a + BodyField.AccelerationY] * sinceA;
  const gainedBX = data[b + BodyField.AccelerationX] * sinceB;
  const gainedBY = data[b + BodyField.AccelerationY] * sinceB;
  const movedX =
    (data[b + BodyField.PathX] + gainedBX / 2) * sinceB - (data[a + BodyField.PathX] + gainedAX / 2) * sinceA;
  const movedY =
    (data[b + BodyField.PathY] + gainedBY / 2) * sinceB - (data[a + BodyField.PathY] + gainedAY / 2) * sinceA;
  encounter.offsetX = data[b + BodyField.X] - data[a + BodyField.X] + movedX;
  encounter.offsetY = data[b + BodyField.Y] - data[a + BodyField.Y] + movedY;
  encounter.velocityX = data[b + BodyField.PathX] + gainedBX - (data[a + BodyField.PathX] + gainedAX);
  encounter.velocityY = data[b + BodyField.PathY] + gainedBY - (data[a + BodyField.PathY] + gainedAY);
  encounter.accelerationX = data[b + BodyField.AccelerationX] - data[a + BodyField.AccelerationX];
  encounter.accelerationY = data[b + BodyField.AccelerationY] - data[a + BodyField.AccelerationY];
  encounter.time = 0;

  const geometryB = geometries[ints[contact + Contact.ColliderB]];
  encounter.b.shape = geometryB.convex;
  encounter.circles = (ints[contact + Contact.Flags] & ContactFlag.Balls) !== 0;
  if (encounter.circles) {
    encounter.radii = doubles[(contact >> 1) + ContactPose.Radii];
    encounter.a.spin = encounter.b.spin = 0;
    return;
  }
  const geometryA = geometries[ints[contact + Contact.ColliderA]];
  encounter.a.shape = geometryA.convex;
  encounter.skin = geometryA.innerRadius + geometryB.innerRadius < sim.settings.slop ? sim.settings.slop : 0;
  loadMover(sim, a, encounter.a);
  loadMover(sim, b, encounter.b);
}

function loadMover({ bodies: { data }, now }: Simulation, at: number, mover: Mover): void {
  mover.pivotX = data[at + BodyField.CenterX];
  mover.pivotY = data[at + BodyField.CenterY];
  mover.angle = data[at + BodyField.Angle];
  mover.cos = data[at + BodyField.Cos];
  mover.sin = data[at + BodyField.Sin];
  mover.spin = data[at + BodyField.Reach] > 0 ? data[at + BodyField.PathSpin] : 0;
  mover.elapsed = now - data[at + BodyField.Time];
}

/** Sets `search` to look for the first touch, at any speed, in what is left of the step. */
export function searchForTouch({ settings, now }: Simulation): void {
  search.duration = settings.timeStep - now;
  search.target = 0;
  search.tolerance = settings.impactTolerance;
  search.minSpeed = settings.impactTolerance / settings.timeStep;
}
