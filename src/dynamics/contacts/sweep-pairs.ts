import type { Sweep, SweepPair } from '../../narrowphase/sweep-pair.js';
import type { ImpactSearch } from '../../narrowphase/time-of-impact.js';
import { BodyField } from '../state/body-store.js';
import { Contact, ContactFlag, ContactPose } from '../state/contact-store.js';
import type { State } from '../state/state.js';

/** Loads `pair` with a contact's shapes and paths. Its time 0 is `state.now`, and its `time` is set to that. */
export function loadSweepPair(state: State, pair: SweepPair, contact: number): void {
  const { now } = state;
  const { data } = state.bodies;
  const { geometries } = state.colliders;
  const { ints, doubles } = state.contacts;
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
  pair.offsetX = data[b + BodyField.X] - data[a + BodyField.X] + movedX;
  pair.offsetY = data[b + BodyField.Y] - data[a + BodyField.Y] + movedY;
  pair.velocityX = data[b + BodyField.PathX] + gainedBX - (data[a + BodyField.PathX] + gainedAX);
  pair.velocityY = data[b + BodyField.PathY] + gainedBY - (data[a + BodyField.PathY] + gainedAY);
  pair.accelerationX = data[b + BodyField.AccelerationX] - data[a + BodyField.AccelerationX];
  pair.accelerationY = data[b + BodyField.AccelerationY] - data[a + BodyField.AccelerationY];
  pair.time = 0;

  const geometryB = geometries[ints[contact + Contact.ColliderB]];
  pair.b.shape = geometryB.convex;
  pair.circles = (ints[contact + Contact.Flags] & ContactFlag.Balls) !== 0;
  if (pair.circles) {
    pair.radii = doubles[(contact >> 1) + ContactPose.Radii];
    pair.a.spin = pair.b.spin = 0;
    return;
  }
  const geometryA = geometries[ints[contact + Contact.ColliderA]];
  pair.a.shape = geometryA.convex;
  pair.skin = geometryA.innerRadius + geometryB.innerRadius < state.settings.slop ? state.settings.slop : 0;
  loadSweep(state, a, pair.a);
  loadSweep(state, b, pair.b);
}

function loadSweep({ bodies: { data }, now }: State, at: number, mover: Sweep): void {
  mover.pivotX = data[at + BodyField.CenterX];
  mover.pivotY = data[at + BodyField.CenterY];
  mover.angle = data[at + BodyField.Angle];
  mover.cos = data[at + BodyField.Cos];
  mover.sin = data[at + BodyField.Sin];
  mover.spin = data[at + BodyField.Reach] > 0 ? data[at + BodyField.PathSpin] : 0;
  mover.elapsed = now - data[at + BodyField.Time];
}

/** Sets `search` to look for the first touch, at any speed, in what is left of the step. */
export function searchForTouch({ settings, now }: State, search: ImpactSearch): void {
  search.duration = settings.timeStep - now;
  search.target = 0;
  search.tolerance = settings.impactTolerance;
  search.minSpeed = settings.impactTolerance / settings.timeStep;
}
