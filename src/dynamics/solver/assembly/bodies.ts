// The bodies as the solver sees them: 32-bit velocities, and offsets from where the step began.

import { clearFields } from '../../kernel/assembly/lane-math';
import { add, Lane, mul, nextLane, read, splat, sub, write } from '../../kernel/assembly/lanes';
import {
  append,
  bodyAt,
  bodyMetaAt,
  get,
  getFloat,
  getInt,
  header,
  itemOf,
  lengthOf,
  markBody,
  set,
  setFloat,
  setInt,
  setting,
} from '../../kernel/assembly/memory';
import { Setting } from '../../kernel/header';
import { Axis, FixedBody, Note, SolverBody } from '../../kernel/layout';
import { ImpactList } from '../../kernel/subjects/impacts';
import { SolverList } from '../../kernel/subjects/solver';
import { BodyField, BodyFlag, BodyMeta } from '../../state/body-store';
import { RUNAWAY } from '../../state/limits';
import { LEAST_ACCELERATION } from '../../state/tuning';

/**
 * A solved body keeps a parabolic path if its mean velocity differs from a parabola's by less than this share of its
 * change of velocity.
 */
const STEADINESS = 0.2;

/** The address of an awake or immovable body in the solver. It is put there if it is not yet. */
export function solverBodyFor(slot: i32): usize {
  const meta = bodyMetaAt(slot);
  const known = getInt(meta, BodyMeta.SolverBody);
  if (known != 0) return known;
  return getInt(meta, BodyMeta.Flags) & BodyFlag.Awake ? addMember(slot) : FixedBody.Ground;
}

function addMember(slot: i32): usize {
  const body = bodyAt(slot);
  const member = memberAt(lengthOf(SolverList.Bodies));
  const subStep = setting(Setting.SubStep);
  append(SolverList.Bodies, slot);
  setInt(bodyMetaAt(slot), BodyMeta.SolverBody, <i32>member);
  clearFields(member, SolverBody.Size / Axis.Size);

  // The stage that predicts motion has already added this step's torque to the spin. The sub-steps add it again, so it
  // is taken out.
  const angular = get(body, BodyField.AngularAcceleration);
  const spin = get(body, BodyField.Spin) - angular * setting(Setting.TimeStep);
  setGroup(member, SolverBody.Velocity, get(body, BodyField.VelocityX), get(body, BodyField.VelocityY), spin);
  setFloat(member, Note.Strength, Infinity);
  setInt(member, SolverBody.Root, slot);
  setGroup(
    member,
    SolverBody.Gain,
    get(body, BodyField.AccelerationX) * subStep,
    get(body, BodyField.AccelerationY) * subStep,
    angular * subStep,
  );
  setFloat(member, SolverBody.InverseMass, get(body, BodyField.InverseMass));
  setFloat(member, SolverBody.InverseInertia, get(body, BodyField.InverseInertia));
  return member;
}

function setGroup(member: usize, group: i32, x: f64, y: f64, angle: f64): void {
  setFloat(member, group + Axis.X, x);
  setFloat(member, group + Axis.Y, y);
  setFloat(member, group + Axis.Angle, angle);
}

function readGroup(at: usize, group: i32): Lane {
  return read(at, group / Axis.Size);
}

function writeGroup(at: usize, group: i32, value: Lane): void {
  write(at, group / Axis.Size, value);
}

/** The address of the solver body with this index. */
export function memberAt(index: i32): usize {
  return header(SolverList.BodyRecords) + index * (SolverBody.Size * 4);
}

/** Readies the solver bodies for the sub-steps, by overwriting the `Note` words. */
export function startBodies(): void {
  const end = memberAt(lengthOf(SolverList.Bodies));
  for (let body = memberAt(0); body < end; body += SolverBody.Size * 4) {
    let at = body;
    do {
      writeGroup(at, SolverBody.Offset, splat(0));
      writeGroup(at, SolverBody.Unconstrained, readGroup(at, SolverBody.Velocity));
    } while ((at = nextLane(at)));
  }
}

/**
 * Adds gravity and forces to the velocities, and warm starts. A contact's Jacobian is constant through a step, so
 * applying all impulses again is the same as repeating the change of velocity that they caused in the last sub-step.
 * That costs one addition for each body, and no pass over the contacts.
 */
export function integrateVelocities(): void {
  const end = memberAt(lengthOf(SolverList.Bodies));
  for (let body = memberAt(0); body < end; body += SolverBody.Size * 4) {
    let at = body;
    do {
      const velocity = readGroup(at, SolverBody.Velocity);
      const fromConstraints = sub(velocity, readGroup(at, SolverBody.Unconstrained));
      const unconstrained = add(velocity, readGroup(at, SolverBody.Gain));
      writeGroup(at, SolverBody.Unconstrained, unconstrained);
      writeGroup(at, SolverBody.Velocity, add(unconstrained, fromConstraints));
    } while ((at = nextLane(at)));
  }
}

/** Moves the bodies for one sub-step. */
export function integratePositions(): void {
  const end = memberAt(lengthOf(SolverList.Bodies));
  const time = <f32>setting(Setting.SubStep);
  for (let body = memberAt(0); body < end; body += SolverBody.Size * 4) {
    let at = body;
    do {
      const moved = mul(readGroup(at, SolverBody.Velocity), splat(time));
      writeGroup(at, SolverBody.Offset, add(readGroup(at, SolverBody.Offset), moved));
    } while ((at = nextLane(at)));
  }
}

/** Gives each body that was pushed its new velocity and path. Any other keeps its exact parabola. */
export function readBodies(): void {
  const timeStep = setting(Setting.TimeStep);
  const perStep = 1 / timeStep;
  const leastGain = LEAST_ACCELERATION * setting(Setting.Meter) * timeStep;
  for (let i = 0; i < lengthOf(SolverList.Bodies); i++) {
    const slot = itemOf(SolverList.Bodies, i);
    const flags = getInt(bodyMetaAt(slot), BodyMeta.Flags);
    setInt(bodyMetaAt(slot), BodyMeta.SolverBody, 0);
    if (!(flags & BodyFlag.Dynamic && flags & (BodyFlag.Solved | BodyFlag.Jointed))) continue;

    const body = bodyAt(slot);
    const member = memberAt(i);
    const velocityX = getFloat(member, SolverBody.Velocity + Axis.X);
    const velocityY = getFloat(member, SolverBody.Velocity + Axis.Y);
    const spin = getFloat(member, SolverBody.Velocity + Axis.Angle);
    const pathX = getFloat(member, SolverBody.Offset + Axis.X) * perStep;
    const pathY = getFloat(member, SolverBody.Offset + Axis.Y) * perStep;
    const pathSpin = getFloat(member, SolverBody.Offset + Axis.Angle) * perStep;
    const change =
      abs(pathX - get(body, BodyField.PathX)) +
      abs(pathY - get(body, BodyField.PathY)) +
      abs(pathSpin - get(body, BodyField.PathSpin)) * get(body, BodyField.Reach);
    if (!(change + abs(velocityX) + abs(velocityY) + abs(spin) < RUNAWAY)) {
      markBody(slot, BodyFlag.Runaway);
      continue;
    }
    if (change * timeStep > setting(Setting.ContactMargin) * 0.5) append(ImpactList.Deflected, slot);

    // Under a constant acceleration, the mean velocity follows from the first and the last. The formula allows for
    // semi-implicit Euler, whose velocities lag its positions by half a sub-step.
    const gainX = velocityX - get(body, BodyField.VelocityX);
    const gainY = velocityY - get(body, BodyField.VelocityY);
    const gain = abs(gainX) + abs(gainY);
    const lag = 0.5 - 0.5 * setting(Setting.SubStep) * perStep;
    const unsteadiness = abs(velocityX - lag * gainX - pathX) + abs(velocityY - lag * gainY - pathY);
    const isSteady = i32(unsteadiness < STEADINESS * gain) & i32(gain > leastGain);
    set(body, BodyField.Spin, spin);
    set(body, BodyField.PathSpin, pathSpin);
    if (isSteady && (flags & BodyFlag.Jointed || isWithinPull(body, gainX * perStep, gainY * perStep))) {
      // A jointed body must end where the solver left it, or its joints would open. Any other body's path drops the
      // lag, and so conserves energy.
      const share = flags & BodyFlag.Jointed ? 0.5 : 1 - lag;
      set(body, BodyField.PathX, pathX - share * gainX);
      set(body, BodyField.PathY, pathY - share * gainY);
      set(body, BodyField.AccelerationX, gainX * perStep);
      set(body, BodyField.AccelerationY, gainY * perStep);
    } else {
      set(body, BodyField.VelocityX, velocityX);
      set(body, BodyField.VelocityY, velocityY);
      set(body, BodyField.PathX, pathX);
      set(body, BodyField.PathY, pathY);
      set(body, BodyField.AccelerationX, 0);
      set(body, BodyField.AccelerationY, 0);
    }
  }
}

/** Whether an acceleration is no more than gravity and the forces on a body give it, as when it slides or rolls. */
function isWithinPull(body: usize, x: f64, y: f64): bool {
  const pullX = get(body, BodyField.AccelerationX);
  const pullY = get(body, BodyField.AccelerationY);
  return x * x + y * y <= pullX * pullX + pullY * pullY;
}
