// One sub-step of the soft step for a group. The push pass finds velocities that hold the rows over the coming
// sub-step, and close their errors as stiff springs would. After the bodies have moved, the relax pass takes back the
// speed that closing gave them.

import { BodyField } from '../../../state/body-store';
import { JointField, Part } from '../../../state/joint-record';
import {
  CORRECTION_SOFTNESS,
  DRIVE_ACCELERATION,
  ENERGY_ALLOWANCE,
  MAX_GIVE,
  MAX_PUSH_SPEED,
  MAX_SLICES,
  MAX_SPEED_ERROR,
  NEWTON_STEPS,
  REBOUND_SPEED,
  RELAX_GIVE,
  SLACK_GIVE,
  SLICE_TURN,
  SPEED_PER_LINK,
  SQUEEZE_ACCELERATION,
  SUB_STEP_RATE,
  YIELD_SPEED,
} from '../../../state/tuning';
import { Setting } from '../../header';
import { SolverWord, Spring } from '../../subjects/solver';
import { get, getFloat, greater, lesser, setting } from '../memory';
import { applyImpulses, descend, scaleImpulses, sweep } from './descend';
import { closeCount, giveBackLoss, openCount, takeBackGain } from './energy';
import { measureJoint } from './joint-rows';
import { addToTotals, breakWeakestJoint } from './loads';
import { moveNodes } from './nodes';
import { Group, Link, ROW_BYTES, Row, RowKind, addressOf, rowAt } from './records';
import { aim, clamp, responseOf, speedOf, switchOff } from './rows';
import { limitSqueeze } from './squeeze';

/** Begins a sub-step of length `time`. It is cut into slices if the joints turn too far in it for their rows to hold. */
export function begin(group: Group, time: f64): void {
  const slices = <i32>ceil(clamp((group.turnRate * time) / SLICE_TURN, 1, MAX_SLICES));
  scaleImpulses(group, time / (<f64>slices * group.slice));
  group.slices = slices;
  group.slice = time / <f64>slices;
  warmStart(group, group.slice);
}

/** Solves the sub-step that has begun, and leaves the nodes with the velocities of its last slice. */
export function push(group: Group): void {
  pushSlice(group, group.slice);
  for (let i = 1; i < group.slices; i++) {
    drift(group, group.slice);
    relax(group, false);
    warmStart(group, group.slice);
    pushSlice(group, group.slice);
  }
}

/** Aims the rows for a slice of length `time`, and repeats their impulses as far as that lowers the cost. */
function warmStart(group: Group, time: f64): void {
  if (group.hasJoints) stiffen(group, time, true);
  openCount(group, 0);
  aimPushes(group, time, true);
  // A blow is over after one sub-step, and must not be dealt again.
  applyImpulses(group, 1);
}

function pushSlice(group: Group, time: f64): void {
  solve(group, time);
  // A snap loads the joints far more than they were stiffened for. It is solved again, with no allowance for arcs.
  for (let tries = 0; group.hasJoints && tries < NEWTON_STEPS && isSnap(group, time); tries++) {
    stiffen(group, time, true);
    for (let at = group.rows; at < group.rowsEnd; at += ROW_BYTES) rowAt(at).curvature = rowAt(at).jerk = 0;
    aimPushes(group, time, false);
    solve(group, time);
  }
  closeCount(group);
  takeBackGain(group, ENERGY_ALLOWANCE);
}

function solve(group: Group, time: f64): void {
  sweep(group);
  if (!group.isCorrected) return;
  const meter = setting(Setting.Meter);
  const tolerance = lesser(MAX_SPEED_ERROR, SPEED_PER_LINK * <f64>group.linkCount) * meter;
  descend(
    group,
    0.3 * YIELD_SPEED * meter * lesser(SUB_STEP_RATE * time, 1),
    tolerance,
    YIELD_SPEED * meter,
    NEWTON_STEPS,
  );
  if (limitSqueeze(group, squeezeOf(group, time)))
    descend(group, 0, tolerance, YIELD_SPEED * meter, NEWTON_STEPS);
}

function squeezeOf(group: Group, time: f64): f64 {
  return (
    group.mass *
    time *
    (SQUEEZE_ACCELERATION * setting(Setting.Meter) +
      abs(setting(Setting.GravityX)) +
      abs(setting(Setting.GravityY)))
  );
}

/** Moves the nodes, and follows them with the rows. Contacts keep their directions. */
export function drift(group: Group, time: f64): void {
  moveNodes(group, time);
  group.turnRate = 0;
  for (let link = group.firstLink; addressOf(link); link = link.next) {
    if (link.isJoint) measureJoint(group, link);
    else
      for (let at = link.rows; at < link.rowsEnd && rowAt(at).kind == RowKind.Stop; at += ROW_BYTES)
        rowAt(at).value += time * speedOf(rowAt(at));
  }
}

/** The next push undoes what an equality is off by, so only the last relax pass, and overlap, need Newton steps. */
export function relax(group: Group, isLast: bool): void {
  const time = group.slice;
  if (isLast || group.canBreak || !group.isCorrected || isPushingOut(group)) {
    for (let link = group.firstLink; addressOf(link); link = link.next)
      for (let at = link.rows; at < link.rowsEnd && !link.isBroken; at += ROW_BYTES)
        aimRelax(group, link, rowAt(at), time);
    openCount(group, 1);
    do solve(group, time);
    while (group.canBreak && breakWeakestJoint(group));
    closeCount(group);
  }
  addToTotals(group);
  if (!isLast) return;
  takeBackGain(group, 0);
  giveBackLoss(group);
}

/** Whether a stop is parting fast enough to show as a rebound, if that speed were not taken back. */
function isPushingOut(group: Group): bool {
  let parting = 0.0;
  for (let at = group.rows; at < group.rowsEnd; at += ROW_BYTES) {
    const row = rowAt(at);
    const pushes = f64(i32(row.kind == RowKind.Stop) & i32(row.impulse > 0));
    parting = greater(-pushes * row.reach * (row.bias + row.compliance * row.impulse), parting);
  }
  return parting > REBOUND_SPEED * setting(Setting.Meter);
}

/** Before a warm start, `isStart`, it also drops the impulses that are not to be repeated. */
function aimPushes(group: Group, time: f64, isStart: bool): void {
  const perTime = 1 / time;
  const fastest = MAX_PUSH_SPEED * setting(Setting.Meter);
  const give = group.isCorrected
    ? lesser(0.5 * <f64>max(group.linkCount - group.freeCount + 1, 1), MAX_GIVE)
    : Infinity;
  const contactSoftness = 1 / getFloat((SolverWord.Springs + Spring.Size) * 4, Spring.Kept) - 1;
  const jointSoftness = 1 / getFloat(0, SolverWord.JointKept) - 1;
  for (let link = group.firstLink; addressOf(link); link = link.next) {
    const rate = link.isJoint
      ? getFloat(0, SolverWord.JointRate)
      : getFloat((SolverWord.Springs + Spring.Size) * 4, Spring.Rate);
    const softness = link.isJoint ? jointSoftness : contactSoftness;
    for (let at = link.rows; at < link.rowsEnd; at += ROW_BYTES) {
      const row = rowAt(at);
      if (link.isBroken) switchOff(row);
      else if (row.kind <= RowKind.Stop) {
        if (link.isJoint) row.response = responseOf(row);
        const isSlack = i32(row.kind == RowKind.Stop) & i32(row.value >= 0);
        const most = fastest / row.reach;
        const bias = select(row.value * perTime, clamp(row.value * rate, -most, most), isSlack);
        const bound = row.isDriven ? boundOf(row, time) : Infinity;
        row.bias = bias + time * (0.5 * row.curvature + (1.0 / 6) * time * row.jerk);
        row.compliance = select(
          SLACK_GIVE * row.perBehind,
          softness * lesser(give * row.perBehind, row.response),
          isSlack,
        );
        row.low = row.kind == RowKind.Stop ? 0 : -bound;
        row.high = bound;
        row.mass = row.response > 0 ? 1 / (row.response + row.compliance) : 0;
      } else if (row.kind == RowKind.Friction) {
        row.bias = -row.speed;
        row.mass = row.response > 0 ? 1 / row.response : 0;
      } else if (row.kind == RowKind.Sway) {
        if (row.stiffness > 0) aim(row, -link.swaySpeed, 1 / row.stiffness, -Infinity, Infinity);
        else switchOff(row);
      } else aimDrive(link, row, time, true);
      if (isStart && (row.mass == 0 || row.kind == RowKind.Sway)) row.impulse = 0;
    }
  }
}

function aimDrive(link: Link, row: Row, time: f64, isPush: bool): void {
  if (row.kind == RowKind.Spring || (row.kind == RowKind.Pull && get(link.record, JointField.Frequency) > 0))
    aimSpring(row, time, isPush);
  else aimMotor(link, row, time);
}

function aimRelax(group: Group, link: Link, row: Row, time: f64): void {
  const kind = row.kind;
  if (kind <= RowKind.Stop) {
    const compliance = group.isCorrected ? RELAX_GIVE * row.compliance : 0;
    const bias = kind == RowKind.Stop ? greater(row.value, 0) / time : 0;
    if (link.isJoint) aim(row, bias - compliance * row.impulse, compliance, row.low, row.high);
    else {
      // A contact's Jacobian has not changed, and its effective mass hardly.
      row.bias = bias - compliance * row.impulse;
      row.compliance = compliance;
    }
  } else if (kind == RowKind.Sway) switchOff(row);
  else if (kind != RowKind.Friction) aimDrive(link, row, time, false);
}

/** The greatest impulse of a lock or a stop. That on a kinematic body can bring the whole group to its speed, and little more. */
function boundOf(row: Row, time: f64): f64 {
  const hasSunk =
    !row.isContact &&
    abs(row.value) * row.reach > setting(Setting.ContactMargin) &&
    (row.kind == RowKind.Lock || row.value < 0);
  return (
    row.behind *
    ((DRIVE_ACCELERATION * setting(Setting.Meter) * time) / row.reach + (hasSunk ? 0 : 2 * abs(speedOf(row))))
  );
}

/** As in the lanes, where `tuneSpring` in measure-joints.ts explains it. */
function aimSpring(row: Row, time: f64, isPush: bool): void {
  const response = responseOf(row);
  // Unlike theirs, its stiffness has no bound that follows the response. As the arms turn, that would pump energy in.
  const stiffness = row.stiffness * time * time;
  const before = 0.25 / (1 + stiffness * response * stiffness * response);
  const weight = row.damping * time + stiffness * (1 - 3 * before);
  const rigidity = (1 - 4 * before) * (1 - 4 * before);
  row.kept = row.strength * time;
  if (!(weight > 0) || (!isPush && rigidity < 0.01)) switchOff(row);
  else if (isPush)
    aim(row, (stiffness / weight) * (row.value / time - before * row.speed), 1 / weight, -Infinity, Infinity);
  else {
    const compliance = response * (1 / rigidity - 1);
    aim(row, -compliance * row.impulse, compliance, -Infinity, Infinity);
  }
}

/** A motor, or a pull with no spring. A motor joint also corrects a share of its error in each step, and gives a little. */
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
  row.kept = row.strength * time;
  aim(
    row,
    -target,
    give > 0 ? (lesser(responseOf(row), row.perBehind) * give) / (1 - give) : 0,
    -row.kept,
    row.kept,
  );
}

/**
 * A load turns an arm or a span back into line like a spring. Under a great load that geometric stiffness is too quick for
 * a sub-step, unless the inertia is at least time × impulse × arm (Andrews, Teichmann and Kry, 2017). This adds what is
 * missing, which is mostly nothing, and keeps the momentum.
 */
export function stiffen(group: Group, time: f64, slows: bool): void {
  findNeeds(group, time);
  for (let link = group.firstLink; addressOf(link); link = link.next) {
    const row = rowAt(link.rowsEnd - ROW_BYTES);
    if (!link.isJoint || row.kind != RowKind.Sway) continue;
    const own = reducedMassOf(link);
    const before = row.stiffness;
    row.stiffness = greater(link.leastMass - own, 0);
    // A sway is measured only while it adds something.
    if (row.stiffness > 0 && before == 0) {
      const speed = link.swaySpeed;
      measureJoint(group, link);
      link.swaySpeed = speed;
    }
    if (slows && row.stiffness > before) link.swaySpeed *= (before + own) / (row.stiffness + own);
  }
  for (let node = group.firstNode; addressOf(node); node = node.following) {
    if (node.inverseInertia == 0) continue;
    const own = get(node.body, BodyField.Inertia);
    const inertia = greater(own, node.leastInertia);
    // A taut span between two anchors has nothing else to damp its ringing.
    const lost = group.anchors > 1 ? node.leastInertia / (2 * SUB_STEP_RATE * setting(Setting.SubStep)) : 0;
    if (slows) node.spin *= lesser(node.inertia, inertia) / (inertia + lost);
    node.inertia = inertia;
    node.inverseInertia = 1 / inertia;
  }
}

function isSnap(group: Group, time: f64): bool {
  findNeeds(group, time);
  for (let node = group.firstNode; addressOf(node); node = node.following)
    if (node.inverseInertia > 0 && node.leastInertia > 2 * node.inertia) return true;
  for (let link = group.firstLink; addressOf(link); link = link.next)
    if (
      link.leastMass > 0 &&
      link.leastMass > 2 * (reducedMassOf(link) + rowAt(link.rowsEnd - ROW_BYTES).stiffness)
    )
      return true;
  return false;
}

function reducedMassOf(link: Link): f64 {
  return 1 / (greater(link.a.inverseX, link.a.inverseY) + greater(link.b.inverseX, link.b.inverseY));
}

function findNeeds(group: Group, time: f64): void {
  for (let node = group.firstNode; addressOf(node); node = node.following) node.leastInertia = 0;
  for (let link = group.firstLink; addressOf(link); link = link.next) {
    if (!link.isJoint) continue;
    let x = 0.0;
    let y = 0.0;
    let at = link.rows;
    for (; at < link.rowsEnd && rowAt(at).kind != RowKind.Sway; at += ROW_BYTES) {
      x += rowAt(at).impulse * rowAt(at).bx;
      y += rowAt(at).impulse * rowAt(at).by;
      const row = rowAt(at);
      if (row.kind <= RowKind.Stop && abs(row.value) * row.reach > setting(Setting.Slop))
        group.bend += abs(row.impulse * row.bias);
    }
    const load = time * sqrt(x * x + y * y);
    link.a.leastInertia += load * link.armA;
    link.b.leastInertia += load * link.armB;
    group.bend += load * (link.armA * link.a.spin * link.a.spin + link.armB * link.b.spin * link.b.spin);
    if (at < link.rowsEnd) group.bend += (load * link.swaySpeed * link.swaySpeed) / link.span;
    if (at < link.rowsEnd) link.leastMass = (2 * load) / link.span;
  }
}
