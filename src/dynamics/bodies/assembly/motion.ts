// Free flight. A body that nothing touches follows its exact parabola, in doubles.

import { setRotation } from '../../../math/rotation';
import {
  append,
  bodyAt,
  bodyFlags,
  bodyMetaAt,
  get,
  getInt,
  markBody,
  set,
  setInt,
  setting,
  table,
} from '../../kernel/assembly/memory';
import { Pose } from '../../kernel/assembly/portable';
import { Setting } from '../../kernel/header';
import { Narrow } from '../../kernel/narrow-layout';
import { MotionList, MotionSetting, MotionTable } from '../../kernel/subjects/motion';
import { BodyField, BodyFlag, BodyMeta } from '../../state/body-store';
import { RUNAWAY } from '../../state/limits';
import { SETTLING_TIME } from '../../state/tuning';
import { applyHalfDrag, holdByFriction } from './drag';

/** The flags that last one step. */
const FLEETING =
  BodyFlag.HasTarget |
  BodyFlag.Solved |
  BodyFlag.Leaning |
  BodyFlag.Waiting |
  BodyFlag.Runaway |
  BodyFlag.Struck;

/** Gives an awake body its path for the step, from its velocity, gravity and the forces on it. */
export function predictMotion(slot: i32): void {
  const body = bodyAt(slot);
  set(body, BodyField.PreviousX, get(body, BodyField.X));
  set(body, BodyField.PreviousY, get(body, BodyField.Y));
  set(body, BodyField.PreviousAngle, get(body, BodyField.Angle));
  set(body, BodyField.Waypoint, 0);
  let gain = 0.0;
  if (bodyFlags(slot) & BodyFlag.Dynamic) {
    accelerate(slot, body);
    gain = get(body, BodyField.AngularAcceleration) * setting(Setting.TimeStep);
  }
  set(body, BodyField.PathX, get(body, BodyField.VelocityX));
  set(body, BodyField.PathY, get(body, BodyField.VelocityY));
  if (bodyFlags(slot) & BodyFlag.Jointed)
    for (let axis = 0; axis < 3; axis++)
      set(body, BodyField.StartX + axis, get(body, BodyField.VelocityX + axis));
  // Spin is steady along a path, so the path takes the mean over the step.
  set(body, BodyField.PathSpin, get(body, BodyField.Spin) + gain * 0.5);
  set(body, BodyField.Spin, get(body, BodyField.Spin) + gain);
}

function accelerate(slot: i32, body: usize): void {
  const inverseMass = get(body, BodyField.InverseMass);
  const scale = get(body, BodyField.GravityScale);
  let x = setting(Setting.GravityX) * scale + get(body, BodyField.ForceX) * inverseMass;
  let y = setting(Setting.GravityY) * scale + get(body, BodyField.ForceY) * inverseMass;
  if (bodyFlags(slot) & BodyFlag.LockX) {
    x = 0;
    set(body, BodyField.VelocityX, 0);
  }
  if (bodyFlags(slot) & BodyFlag.LockY) {
    y = 0;
    set(body, BodyField.VelocityY, 0);
  }
  let angular = get(body, BodyField.Torque) * get(body, BodyField.InverseInertia);
  if ((abs(x) + abs(y) + abs(angular)) * setting(Setting.TimeStep) > RUNAWAY) {
    markBody(slot, BodyFlag.Runaway);
    x = y = angular = 0;
  }
  set(body, BodyField.AccelerationX, x);
  set(body, BodyField.AccelerationY, y);
  set(body, BodyField.AngularAcceleration, angular);
  set(body, BodyField.ForceX, 0);
  set(body, BodyField.ForceY, 0);
  set(body, BodyField.Torque, 0);
  if (bodyFlags(slot) & BodyFlag.Drag) {
    holdByFriction(body);
    applyHalfDrag(body);
  }
}

/** Moves a body along its path to now. */
export function advanceBody(slot: i32): void {
  const body = bodyAt(slot);
  const time = setting(Setting.Now) - get(body, BodyField.Time);
  const gainX = get(body, BodyField.AccelerationX) * time;
  const gainY = get(body, BodyField.AccelerationY) * time;
  const pathX = get(body, BodyField.PathX);
  const pathY = get(body, BodyField.PathY);
  const turn = get(body, BodyField.PathSpin) * time;
  set(body, BodyField.Time, setting(Setting.Now));
  set(body, BodyField.X, get(body, BodyField.X) + (pathX + gainX * 0.5) * time);
  set(body, BodyField.Y, get(body, BodyField.Y) + (pathY + gainY * 0.5) * time);
  set(body, BodyField.Angle, get(body, BodyField.Angle) + turn);
  set(body, BodyField.PathX, pathX + gainX);
  set(body, BodyField.PathY, pathY + gainY);
  set(body, BodyField.VelocityX, get(body, BodyField.VelocityX) + gainX);
  set(body, BodyField.VelocityY, get(body, BodyField.VelocityY) + gainY);
  if (turn != 0) updateRotation(body);
}

export function updateRotation(body: usize): void {
  const pose = changetype<Pose>(Narrow.Neighbour);
  pose.angle = get(body, BodyField.Angle);
  setRotation(pose);
  set(body, BodyField.Cos, pose.cos);
  set(body, BodyField.Sin, pose.sin);
}

/** Takes the awake bodies to the end of the step, and lists those that are drowsy or ran away. */
export function finalizeMotions(count: i32): void {
  for (let i = 0; i < count; i++) {
    const slot = getInt(table(MotionTable.Awake), i);
    const body = bodyAt(slot);
    const meta = bodyMetaAt(slot);
    let flags = getInt(meta, BodyMeta.Flags);
    advanceBody(slot);
    if (flags & BodyFlag.HasTarget) arrive(body);
    else if (flags & BodyFlag.Drag && flags & BodyFlag.Dynamic) applyHalfDrag(body);

    const speed = abs(get(body, BodyField.VelocityX)) + abs(get(body, BodyField.VelocityY));
    const size =
      speed + abs(get(body, BodyField.Spin)) + abs(get(body, BodyField.X)) + abs(get(body, BodyField.Y));
    if (!(size < RUNAWAY) || flags & BodyFlag.Runaway) append(MotionList.Runaways, slot);
    else if (setting(MotionSetting.SleepSpeed) >= 0) {
      const rested = isSlow(body, flags, speed)
        ? get(body, BodyField.RestTime) + setting(Setting.TimeStep)
        : 0;
      set(body, BodyField.RestTime, rested);
      if (rested >= SETTLING_TIME) append(MotionList.SleepCandidates, slot);
    }

    if (!(flags & BodyFlag.Leaning) && get(body, BodyField.Loss) == 0) flags &= ~BodyFlag.InHeap;
    set(body, BodyField.Time, 0);
    set(body, BodyField.Loss, 0);
    setInt(meta, BodyMeta.Flags, flags & ~FLEETING);
    setInt(meta, BodyMeta.Impacts, 0);
  }
}

function arrive(body: usize): void {
  set(body, BodyField.X, get(body, BodyField.TargetX));
  set(body, BodyField.Y, get(body, BodyField.TargetY));
  set(body, BodyField.Angle, get(body, BodyField.TargetAngle));
  updateRotation(body);
  set(body, BodyField.VelocityX, 0);
  set(body, BodyField.VelocityY, 0);
  set(body, BodyField.Spin, 0);
}

/** A kinematic body rests only when it is quite still. The path includes pushing out of overlap, which the velocity does not. */
function isSlow(body: usize, flags: i32, speed: f64): bool {
  const own = get(body, BodyField.SleepSpeed);
  const limit = !(flags & BodyFlag.Dynamic) ? 0 : own < 0 ? setting(MotionSetting.SleepSpeed) : own;
  if (speed > 2 * limit || !(flags & BodyFlag.AllowSleep)) return false;
  const spare = limit - abs(get(body, BodyField.PathSpin)) * get(body, BodyField.Extent);
  const pathX = get(body, BodyField.PathX);
  const pathY = get(body, BodyField.PathY);
  return spare >= 0 && pathX * pathX + pathY * pathY <= spare * spare;
}
