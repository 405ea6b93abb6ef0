// Sets each row's bias, compliance and impulse bounds for a pass. descend.ts has the equations that they go into.

import { clamp, get, getFloat, greater, lesser, setting } from '../../../kernel/assembly/memory';
import { Setting } from '../../../kernel/header';
import { SolverWord, Spring } from '../../../kernel/subjects/solver';
import { JointField, Part } from '../../../state/joint-record';
import {
  CORRECTION_SOFTNESS,
  MAX_GIVE,
  MAX_PUSH_SPEED,
  RELAX_GIVE,
  SLACK_GIVE,
  SUB_STEP_RATE,
} from '../../../state/tuning';
import { Group, Link, ROW_BYTES, Row, RowKind, addressOf, rowAt } from './records';
import { aim, speedOf, switchOff } from './rows';

/**
 * Sets up the rows for the push pass. With `isStart`, before a warm start, it also zeroes the impulses that must not be
 * applied again.
 */
export function aimPushes(group: Group, isStart: bool): void {
  const time = group.slice;
  const perTime = 1 / time;
  const fastest = MAX_PUSH_SPEED * setting(Setting.Meter);
  const give = group.isCorrected
    ? lesser(0.5 * <f64>max(group.linkCount - group.freeCount + 1, 1), MAX_GIVE)
    : Infinity;
  // The lanes' soft constraints, with their coefficients converted to a slice that is longer than a sub-step. A shorter
  // slice keeps the coefficients, which makes its constraints stiffer.
  const subStep = setting(Setting.SubStep);
  const longer = greater(time - subStep, 0);
  const spring = (SolverWord.Springs + Spring.Size) * 4;
  const contactShare = 1 / (1 + longer * getFloat(spring, Spring.Rate));
  const jointShare = 1 / (1 + longer * getFloat(0, SolverWord.JointRate));
  const perKick = lesser(subStep / group.kick, 1);
  const contactSoftness = (1 / getFloat(spring, Spring.Kept) - 1) * contactShare * perKick;
  const jointSoftness = (1 / getFloat(0, SolverWord.JointKept) - 1) * jointShare * perKick;
  for (let link = group.firstLink; addressOf(link); link = link.next) {
    const rate = link.isJoint
      ? jointShare * getFloat(0, SolverWord.JointRate)
      : contactShare * getFloat(spring, Spring.Rate);
    const softness = link.isJoint ? jointSoftness : contactSoftness;
    for (let at = link.rows; at < link.rowsEnd; at += ROW_BYTES) {
      const row = rowAt(at);
      if (link.isBroken) switchOff(row);
      else if (row.kind <= RowKind.Stop) {
        const isSlack = i32(row.kind == RowKind.Stop) & i32(row.value >= 0);
        const most = fastest / row.reach;
        const bias = select(row.value * perTime, clamp(row.value * rate, -most, most), isSlack);
        const bound = !row.isDriven ? Infinity : isStart ? boundOf(row, group.kick) : row.high;
        aim(
          row,
          bias + 0.5 * time * row.curvature,
          select(SLACK_GIVE * row.perBehind, softness * lesser(give * row.perBehind, row.response), isSlack),
          row.kind == RowKind.Stop ? 0 : -bound,
          bound,
        );
      } else if (row.kind == RowKind.Friction) aim(row, -row.speed, 0, 0, 0);
      else if (row.kind == RowKind.Sway) {
        if (row.stiffness > 0) aim(row, -link.swaySpeed, 1 / row.stiffness, -Infinity, Infinity);
        else switchOff(row);
      } else aimDrive(group, link, row, true);
      if (isStart && (row.mass == 0 || row.kind == RowKind.Sway)) row.impulse = 0;
    }
  }
}

function aimDrive(group: Group, link: Link, row: Row, isPush: bool): void {
  row.kept = row.strength * group.kick;
  if (row.kind == RowKind.Spring || (row.kind == RowKind.Pull && get(link.record, JointField.Frequency) > 0))
    aimSpring(row, group.slice, isPush);
  else aimMotor(link, row, isPush ? group.slice : lesser(group.slice, setting(Setting.SubStep)));
}

/**
 * Sets up the rows for the relax pass. Errors get no bias, but an open contact or limit may still close its gap within
 * a sub-step.
 */
export function aimRelaxes(group: Group): void {
  const perTime = 1 / lesser(group.slice, setting(Setting.SubStep));
  for (let link = group.firstLink; addressOf(link); link = link.next) {
    for (let at = link.rows; at < link.rowsEnd && !link.isBroken; at += ROW_BYTES) {
      const row = rowAt(at);
      if (row.kind <= RowKind.Stop) {
        const compliance = group.isCorrected ? RELAX_GIVE * row.compliance : 0;
        const bias = row.kind == RowKind.Stop ? greater(row.value, 0) * perTime : 0;
        aim(row, bias - compliance * row.impulse, compliance, row.low, row.high);
      } else if (row.kind == RowKind.Sway) switchOff(row);
      else if (row.kind != RowKind.Friction) aimDrive(group, link, row, false);
    }
  }
}

/**
 * The greatest impulse of a constraint on a kinematic body. It is enough to bring the whole group to that body's speed,
 * and to push it out of overlap.
 */
function boundOf(row: Row, time: f64): f64 {
  const push = (MAX_PUSH_SPEED * setting(Setting.Meter) * SUB_STEP_RATE * time) / row.reach;
  return row.behind * (push + 2 * abs(speedOf(row)));
}

/** Sets up a spring's row. `tuneSpring`, in solver/assembly/measure-joints.ts, explains the method. */
function aimSpring(row: Row, time: f64, isPush: bool): void {
  const response = row.response;
  // Unlike in the lanes, the stiffness is not capped by the effective mass. That changes as the arms turn, and such a
  // cap would add energy.
  const stiffness = row.stiffness * time * time;
  const before = 0.25 / (1 + stiffness * response * stiffness * response);
  const weight = row.damping * time + stiffness * (1 - 3 * before);
  const rigidity = (1 - 4 * before) * (1 - 4 * before);
  if (!(weight > 0) || (!isPush && rigidity < 0.01)) switchOff(row);
  else if (isPush)
    aim(row, (stiffness / weight) * (row.value / time - before * row.speed), 1 / weight, -Infinity, Infinity);
  else {
    const compliance = response * (1 / rigidity - 1);
    aim(row, -compliance * row.impulse, compliance, -Infinity, Infinity);
  }
}

/**
 * Sets up a motor, or a pull that has no spring. A motor joint also corrects a share of its position error in each
 * step, and is slightly soft.
 */
function aimMotor(link: Link, row: Row, time: f64): void {
  const joint = link.record;
  const correction = get(joint, JointField.Correction);
  let target = -(row.value * correction) / setting(Setting.TimeStep);
  if (row.kind == RowKind.Motor) {
    target += get(joint, JointField.MotorSpeed);
    // The limit wins: the motor never aims for more than the limit allows.
    if (((<i32>get(joint, JointField.Rows)) >> row.coordinate) & Part.Limit) {
      const least = lesser(get(joint, JointField.Lower) - row.value, 0) / time;
      target = clamp(target, least, greater(get(joint, JointField.Upper) - row.value, 0) / time);
    }
  }
  const give = correction * CORRECTION_SOFTNESS;
  aim(
    row,
    -target,
    give > 0 ? (lesser(row.response, row.perBehind) * give) / (1 - give) : 0,
    -row.kept,
    row.kept,
  );
}
