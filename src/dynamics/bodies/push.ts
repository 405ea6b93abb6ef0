// Forces, impulses and velocities that the user gives.
import { refuse } from '../../math/checks.js';
import { MAX_MAGNITUDE } from '../../math/limits.js';
import type { Vec2 } from '../../math/vector.js';
import type { Simulation } from '../simulation.js';
import { wake } from '../islands/sleep.js';
import { BodyField, BodyFlag } from '../state/body-store.js';

/** A push on a body: a vector, where it acts if not at the centre of mass, and a pure turn. */
export interface Push {
  readonly vector: Readonly<Vec2>;
  readonly point?: Readonly<Vec2>;
  readonly turn: number;
  /** The argument to blame if it is too great. */
  readonly name: string;
}

/** What `resolvePush` found: the x, y and angular parts of a velocity or a force. */
const pushed = /* @__PURE__ */ new Float64Array(3);

/** Adds a push to the force of the next step, or to the velocity as an impulse. Only dynamic bodies feel it. */
export function applyPush(sim: Simulation, body: number, push: Push, isImpulse: boolean): void {
  if (!resolvePush(sim, body, push, isImpulse)) return;
  sim.bodies.data.set(pushed, body * BodyField.Size + (isImpulse ? BodyField.VelocityX : BodyField.ForceX));
  wake(sim, body);
}

/** Works out a push without applying it, and throws if it is too great. Returns whether the body feels it. */
export function resolvePush(sim: Simulation, body: number, push: Push, isImpulse: boolean): boolean {
  const { data } = sim.bodies;
  const at = body * BodyField.Size;
  const { vector, point } = push;
  const lever = point
    ? (point[0] - data[at + BodyField.X]) * vector[1] - (point[1] - data[at + BodyField.Y]) * vector[0]
    : 0;
  const turn = push.turn + lever;
  if (!(sim.bodies.flags(body) & BodyFlag.Dynamic) || (vector[0] === 0 && vector[1] === 0 && turn === 0))
    return false;

  const inverseMass = data[at + BodyField.InverseMass];
  const inverseInertia = data[at + BodyField.InverseInertia];
  // Both triples of fields run x, y, angular.
  const first = at + (isImpulse ? BodyField.VelocityX : BodyField.ForceX);
  const x = (pushed[0] = data[first] + vector[0] * (isImpulse ? inverseMass : 1));
  const y = (pushed[1] = data[first + 1] + vector[1] * (isImpulse ? inverseMass : 1));
  const angular = (pushed[2] = data[first + 2] + turn * (isImpulse ? inverseInertia : 1));
  const linear = Math.max(Math.abs(x), Math.abs(y));
  const speed = isImpulse
    ? Math.max(linear, Math.abs(angular))
    : Math.max(linear * inverseMass, Math.abs(angular) * inverseInertia) * sim.settings.timeStep;
  if (speed > MAX_MAGNITUDE) refuseSpeed(push.turn || vector, push.name);
  return true;
}

/** Sets the velocity of a body that can move, and calls off a `moveTo`. */
export function setMotion(sim: Simulation, body: number, x: number, y: number, spin: number): void {
  const { bodies } = sim;
  const at = body * BodyField.Size;
  const flags = bodies.flags(body);
  if (!(flags & BodyFlag.Movable)) return;
  bodies.data[at + BodyField.VelocityX] = x;
  bodies.data[at + BodyField.VelocityY] = y;
  bodies.data[at + BodyField.Spin] = flags & BodyFlag.FixedRotation ? 0 : spin + 0;
  bodies.setFlag(body, BodyFlag.HasTarget, false);
  if (bodies.isMoving(body)) wake(sim, body);
}

/** Gives a kinematic body the velocity that takes it to a pose in one step. */
export function sendTo(sim: Simulation, body: number, position: Vec2, rotation: number): void {
  const { bodies } = sim;
  const { data } = bodies;
  const { timeStep } = sim.settings;
  const at = body * BodyField.Size;
  const x = (position[0] - data[at + BodyField.X]) / timeStep;
  const y = (position[1] - data[at + BodyField.Y]) / timeStep;
  const spin = (rotation - data[at + BodyField.Angle]) / timeStep;
  if (Math.max(Math.abs(x), Math.abs(y)) > MAX_MAGNITUDE) refuseSpeed(position, 'position');
  if (Math.abs(spin) > MAX_MAGNITUDE) refuseSpeed(rotation, 'rotation');
  setMotion(sim, body, x, y, spin);
  data[at + BodyField.TargetX] = position[0];
  data[at + BodyField.TargetY] = position[1];
  data[at + BodyField.TargetAngle] =
    bodies.flags(body) & BodyFlag.FixedRotation ? data[at + BodyField.Angle] : rotation + 0;
  bodies.setFlag(body, BodyFlag.HasTarget, bodies.isMoving(body));
}

function refuseSpeed(value: unknown, name: string): never {
  refuse(value, name, `such that the body stays slower than ${MAX_MAGNITUDE.toExponential()}`, RangeError);
}
