// Free flight. A body that nothing touches follows its exact parabola, in doubles.
import { Pose } from '../../math/pose.js';
import { setRotation } from '../../math/trigonometry.js';
import { RUNAWAY } from '../limits.js';
import type { Simulation } from '../simulation.js';
import { BodyField, BodyFlag, BodyMeta } from './body-store.js';

const rotation = /* @__PURE__ */ new Pose();

/** Gives an awake body its path for the step, from its velocity, gravity and the forces on it. */
export function launchBody(sim: Simulation, body: number): void {
  const { bodies, settings } = sim;
  const { data } = bodies;
  const { timeStep } = settings;
  const at = body * BodyField.Size;
  const flags = bodies.flags(body);
  bodies.keepPose(body);

  let gain = 0;
  if (flags & BodyFlag.Dynamic) {
    const inverseMass = data[at + BodyField.InverseMass];
    const x =
      settings.gravityX * data[at + BodyField.GravityScale] + data[at + BodyField.ForceX] * inverseMass;
    const y =
      settings.gravityY * data[at + BodyField.GravityScale] + data[at + BodyField.ForceY] * inverseMass;
    const angular = data[at + BodyField.Torque] * data[at + BodyField.InverseInertia];
    data[at + BodyField.AccelerationX] = x;
    data[at + BodyField.AccelerationY] = y;
    data[at + BodyField.AngularAcceleration] = angular;
    data[at + BodyField.ForceX] = data[at + BodyField.ForceY] = data[at + BodyField.Torque] = 0;
    if ((Math.abs(x) + Math.abs(y) + Math.abs(angular)) * timeStep > RUNAWAY) {
      sim.runaways.add(body);
      bodies.halt(body);
      data[at + BodyField.AngularAcceleration] = 0;
    }
    if (flags & BodyFlag.Drag) {
      holdByFriction(sim, at);
      applyHalfDrag(sim, at);
    }
    gain = data[at + BodyField.AngularAcceleration] * timeStep;
  }
  data[at + BodyField.PathX] = data[at + BodyField.VelocityX];
  data[at + BodyField.PathY] = data[at + BodyField.VelocityY];
  // Spin is steady along a path, so the path takes the mean over the step.
  data[at + BodyField.PathSpin] = data[at + BodyField.Spin] + gain / 2;
  data[at + BodyField.Spin] += gain;
}

/** Moves a body along its path to `sim.now`. */
export function advanceBody(sim: Simulation, body: number): void {
  const { data } = sim.bodies;
  const at = body * BodyField.Size;
  const time = sim.now - data[at + BodyField.Time];
  const gainX = data[at + BodyField.AccelerationX] * time;
  const gainY = data[at + BodyField.AccelerationY] * time;
  const turn = data[at + BodyField.PathSpin] * time;
  data[at + BodyField.Time] = sim.now;
  data[at + BodyField.X] += (data[at + BodyField.PathX] + gainX / 2) * time;
  data[at + BodyField.Y] += (data[at + BodyField.PathY] + gainY / 2) * time;
  data[at + BodyField.PathX] += gainX;
  data[at + BodyField.PathY] += gainY;
  data[at + BodyField.VelocityX] += gainX;
  data[at + BodyField.VelocityY] += gainY;
  if (turn !== 0) {
    data[at + BodyField.Angle] += turn;
    updateRotation(data, at);
  }
}

/** Sets the cosine and sine of the record at `at` from its angle. */
export function updateRotation(data: Float64Array, at: number): void {
  rotation.angle = data[at + BodyField.Angle];
  setRotation(rotation);
  data[at + BodyField.Cos] = rotation.cos;
  data[at + BodyField.Sin] = rotation.sin;
}

/** Takes an awake body to the end of the step. */
export function landBody(sim: Simulation, body: number): void {
  const { bodies } = sim;
  const { data, meta } = bodies;
  const at = body * BodyField.Size;
  const metaAt = body * BodyMeta.Size;
  let flags = meta[metaAt + BodyMeta.Flags];
  advanceBody(sim, body);

  if (flags & BodyFlag.Arriving) {
    data[at + BodyField.X] = data[at + BodyField.TargetX];
    data[at + BodyField.Y] = data[at + BodyField.TargetY];
    data[at + BodyField.Angle] = data[at + BodyField.TargetAngle];
    data[at + BodyField.VelocityX] = data[at + BodyField.VelocityY] = data[at + BodyField.Spin] = 0;
    updateRotation(data, at);
  } else if (flags & BodyFlag.Drag && flags & BodyFlag.Dynamic) applyHalfDrag(sim, at);

  if (!(flags & BodyFlag.Leaning) && data[at + BodyField.Loss] === 0) flags &= ~BodyFlag.Jammed;
  meta[metaAt + BodyMeta.Flags] =
    flags & ~(BodyFlag.Arriving | BodyFlag.Solved | BodyFlag.Leaning | BodyFlag.Waiting);
  data[at + BodyField.Time] = data[at + BodyField.Loss] = 0;
  meta[metaAt + BodyMeta.Impacts] = meta[metaAt + BodyMeta.Turns] = 0;

  const size =
    Math.abs(data[at + BodyField.X]) +
    Math.abs(data[at + BodyField.Y]) +
    Math.abs(data[at + BodyField.VelocityX]) +
    Math.abs(data[at + BodyField.VelocityY]) +
    Math.abs(data[at + BodyField.Spin]);
  if (!(size < RUNAWAY)) sim.runaways.add(body);
}

/** Damping and ground friction for half a step. One half before the move and one after gets the distance right. */
function applyHalfDrag({ bodies: { data }, settings }: Simulation, at: number): void {
  const time = settings.timeStep / 2;
  let linear = decay(data[at + BodyField.LinearDamping] * time);
  let angular = decay(data[at + BodyField.AngularDamping] * time);
  const loss = data[at + BodyField.GroundFriction] * time;
  if (loss > 0) {
    const x = data[at + BodyField.VelocityX];
    const y = data[at + BodyField.VelocityY];
    const speed = Math.sqrt(x * x + y * y);
    // Friction acts on spin as if the body stood on a ring at its radius of gyration.
    const rimSpeed =
      Math.abs(data[at + BodyField.Spin]) *
      Math.sqrt(data[at + BodyField.Inertia] * data[at + BodyField.InverseMass]);
    linear *= speed > loss ? 1 - loss / speed : 0;
    angular *= rimSpeed > loss ? 1 - loss / rimSpeed : 0;
  }
  data[at + BodyField.VelocityX] *= linear;
  data[at + BodyField.VelocityY] *= linear;
  data[at + BodyField.Spin] *= angular;
}

/** Ground friction keeps a body that is at rest from moving under a force weaker than itself. */
function holdByFriction({ bodies: { data } }: Simulation, at: number): void {
  const friction = data[at + BodyField.GroundFriction];
  if (friction === 0 || data[at + BodyField.VelocityX] !== 0 || data[at + BodyField.VelocityY] !== 0) return;
  const x = data[at + BodyField.AccelerationX];
  const y = data[at + BodyField.AccelerationY];
  if (x * x + y * y <= friction * friction)
    data[at + BodyField.AccelerationX] = data[at + BodyField.AccelerationY] = 0;
}

/** Close to exp(-x) for a small x, and between 0 and 1 for any. */
function decay(x: number): number {
  return 1 / (1 + x * (1 + x * (1 / 2 + x / 6)));
}
