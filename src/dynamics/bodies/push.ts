// Forces, impulses and velocities that the user gives.
import { refuse } from '../../math/checks.js';
import { MAX_MAGNITUDE } from '../../math/limits.js';
import type { Vec2 } from '../../math/vector.js';
import { wake } from '../islands/sleep.js';
import { BodyField, BodyFlag, type BodyStore } from '../state/body-store.js';
import type { State } from '../state/state.js';

/** A push on a body: a vector, where it acts if not at the centre of mass, and a pure turn. */
export interface Push {
  readonly vector: Readonly<Vec2>;
  readonly point?: Readonly<Vec2>;
  readonly turn: number;
  /** The argument to blame if it is too great. */
  readonly name: string;
}

/** Adds a push to the force of the next step, or to the velocity as an impulse. Only dynamic bodies feel it. */
export function applyPush(state: State, body: number, push: Push, isImpulse: boolean): void {
  if (resolvePush(state, body, push, isImpulse, true)) wake(state, body);
}

/** Throws if an impulse is too great for a body, and changes nothing. */
export function checkImpulse(state: State, body: number, push: Push): void {
  resolvePush(state, body, push, true, false);
}

/** Works out a push, throws if it is too great, and stores it if it `applies`. Returns whether the body feels it. */
function resolvePush(state: State, body: number, push: Push, isImpulse: boolean, applies: boolean): boolean {
  const data = state.bodies.edit(body);
  const at = body * BodyField.Size;
  const { vector, point } = push;
  const lever = point
    ? (point[0] - data[at + BodyField.X]) * vector[1] - (point[1] - data[at + BodyField.Y]) * vector[0]
    : 0;
  const turn = push.turn + lever;
  if (!(state.bodies.flags(body) & BodyFlag.Dynamic) || (vector[0] === 0 && vector[1] === 0 && turn === 0))
    return false;

  const inverseMass = data[at + BodyField.InverseMass];
  const inverseInertia = data[at + BodyField.InverseInertia];
  // Both triples of fields run x, y, angular.
  const first = at + (isImpulse ? BodyField.VelocityX : BodyField.ForceX);
  const x = data[first] + vector[0] * (isImpulse ? inverseMass : 1);
  const y = data[first + 1] + vector[1] * (isImpulse ? inverseMass : 1);
  const angular = data[first + 2] + turn * (isImpulse ? inverseInertia : 1);
  const linear = Math.max(Math.abs(x), Math.abs(y));
  const speed = isImpulse
    ? Math.max(linear, Math.abs(angular))
    : Math.max(linear * inverseMass, Math.abs(angular) * inverseInertia) * state.settings.timeStep;
  if (speed > MAX_MAGNITUDE) refuseSpeed(push.turn || vector, push.name);
  if (applies) {
    data[first] = x;
    data[first + 1] = y;
    data[first + 2] = angular;
    state.bodies.applyLocks(body, BodyField.VelocityX);
  }
  return true;
}

/** Sets the velocity of a body that can move, and calls off a `moveTo`. */
export function setMotion(state: State, body: number, x: number, y: number, spin: number): void {
  const { bodies } = state;
  const flags = bodies.flags(body);
  if (!(flags & BodyFlag.Movable)) return;
  bodies.writePair(body, BodyField.VelocityX, x, y);
  bodies.applyLocks(body, BodyField.VelocityX);
  bodies.write(body, BodyField.Spin, flags & BodyFlag.FixedRotation ? 0 : spin + 0);
  bodies.setFlag(body, BodyFlag.HasTarget, false);
  if (bodies.isMoving(body)) wake(state, body);
}

/** Gives a kinematic body the velocity that takes it to a pose in one step. */
export function sendTo(state: State, body: number, position: Vec2, rotation: number): void {
  const { bodies } = state;
  const data = bodies.edit(body);
  const { timeStep } = state.settings;
  const at = body * BodyField.Size;
  const x = (position[0] - data[at + BodyField.X]) / timeStep;
  const y = (position[1] - data[at + BodyField.Y]) / timeStep;
  const spin = (rotation - data[at + BodyField.Angle]) / timeStep;
  if (Math.max(Math.abs(x), Math.abs(y)) > MAX_MAGNITUDE) refuseSpeed(position, 'position');
  if (Math.abs(spin) > MAX_MAGNITUDE) refuseSpeed(rotation, 'rotation');
  setMotion(state, body, x, y, spin);
  data[at + BodyField.TargetX] = position[0];
  data[at + BodyField.TargetY] = position[1];
  data[at + BodyField.TargetAngle] =
    bodies.flags(body) & BodyFlag.FixedRotation ? data[at + BodyField.Angle] : rotation + 0;
  bodies.setFlag(body, BodyFlag.HasTarget, bodies.isMoving(body));
  lockMotion(bodies, body);
}

/** Takes out of a body's velocity, and of its `moveTo`, what its locks forbid. */
export function lockMotion(bodies: BodyStore, body: number): void {
  bodies.applyLocks(body, BodyField.VelocityX);
  if (bodies.flags(body) & BodyFlag.LockX)
    bodies.write(body, BodyField.TargetX, bodies.read(body, BodyField.X));
  if (bodies.flags(body) & BodyFlag.LockY)
    bodies.write(body, BodyField.TargetY, bodies.read(body, BodyField.Y));
}

function refuseSpeed(value: unknown, name: string): never {
  refuse(value, name, `such that the body stays slower than ${MAX_MAGNITUDE.toExponential()}`, RangeError);
}
