import type { ExactGroup } from '../solver/exact/exact-group.js';
import { Motion, Row } from '../solver/rows/row-set.js';
import { BodyField, BodyFlag } from '../state/body-store.js';
import { Contact, ContactFlag } from '../state/contact-store.js';
import type { State } from '../state/state.js';
import type { ImpactScratch } from './scratch.js';

/**
 * Gives the bodies of a jointed group, which has just been struck, paths on which their joints stay shut. It solves
 * the group for the rest of the step, and fits a parabola to each body. If that fails, they keep the paths that they have.
 */
export function finishStep(state: State, work: ImpactScratch, group: ExactGroup): void {
  const { bodies, settings } = state;
  const { data } = bodies;
  const { set, sites } = group;
  const { rows, slots, poses, velocities, accelerations, unknowns } = set;
  const left = settings.timeStep - state.now;
  if (left < 1e-6 * settings.timeStep) return;

  // A contact that is closing fast, or is free to bounce, will strike in its turn.
  const { ints, floats } = state.contacts;
  for (let i = 0; i < group.siteCount; i++) {
    const { contact, firstRow, pointsEnd } = sites[i];
    const bounces =
      ints[contact + Contact.Flags] & ContactFlag.Bouncy && !(floats[contact + Contact.Impulse] > 0);
    for (let row = firstRow; row < pointsEnd; row += Row.Size)
      if ((bounces && sites[i].restitution > 0) || set.speed(row) < -settings.creepSpeed)
        rows[row + Row.Strength] = 0;
  }
  for (let member = 0; member < unknowns; member += Motion.Size) {
    const at = slots[member] * BodyField.Size;
    if (!(bodies.flags(slots[member]) & (BodyFlag.Solved | BodyFlag.Jointed))) continue;
    const x = settings.gravityX * data[at + BodyField.GravityScale];
    const y = settings.gravityY * data[at + BodyField.GravityScale];
    // A body that falls on a straight path has had the whole step's gravity already.
    const hasHadGravity =
      accelerations[member + Motion.X] === 0 &&
      accelerations[member + Motion.Y] === 0 &&
      data[at + BodyField.PathX] * x + data[at + BodyField.PathY] * y > (x * x + y * y) * settings.timeStep;
    accelerations[member + Motion.X] = hasHadGravity ? 0 : x * set.freedoms[member + Motion.X];
    accelerations[member + Motion.Y] = hasHadGravity ? 0 : y * set.freedoms[member + Motion.Y];
  }
  if (!group.integrate(state, left, left)) return;

  for (let member = 0; member < unknowns; member += Motion.Size) {
    const at = slots[member] * BodyField.Size;
    const gainX = velocities[member + Motion.X] - data[at + BodyField.VelocityX];
    const gainY = velocities[member + Motion.Y] - data[at + BodyField.VelocityY];
    const spin = data[at + BodyField.Spin] - data[at + BodyField.AngularAcceleration] * left;
    data[at + BodyField.AccelerationX] = gainX / left;
    data[at + BodyField.AccelerationY] = gainY / left;
    data[at + BodyField.AngularAcceleration] = (velocities[member + Motion.Angle] - spin) / left;
    data[at + BodyField.Spin] = velocities[member + Motion.Angle];
    data[at + BodyField.PathX] = (poses[member + Motion.X] - data[at + BodyField.X]) / left - gainX / 2;
    data[at + BodyField.PathY] = (poses[member + Motion.Y] - data[at + BodyField.Y]) / left - gainY / 2;
    data[at + BodyField.PathSpin] = (poses[member + Motion.Angle] - data[at + BodyField.Angle]) / left;
    work.deflected.push(slots[member]);
  }
}
