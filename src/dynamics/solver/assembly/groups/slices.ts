// The soft step for a group. A slice is a group's own sub-step, which may be shorter or longer than that of the lanes.
// It applies gravity and forces, solves for velocities that satisfy the constraints over the slice and correct their
// errors as stiff springs would (push), and integrates the positions (drift). A relax pass then removes the velocity
// that the correction added. With rigid constraints this is RATTLE (Andersen, 1983), so slices may differ in length.

import { clamp, greater, lesser, setting } from '../../../kernel/assembly/memory';
import { Setting } from '../../../kernel/header';
import {
  MAX_PARTS,
  NEWTON_STEPS,
  NOTICEABLE_SPEED,
  SMALL_TURN,
  SPAN_DAMPING,
  TYPICAL_GRAVITY,
  STIFF_PERIOD,
  SUB_STEP_RATE,
  YIELD_SPEED,
} from '../../../state/tuning';
import { aimPushes, aimRelaxes } from './aim';
import { closeGaps } from './close-gaps';
import { applyImpulses, descend, scaleImpulses, sweep } from './descend';
import { drift } from './drift';
import { countWork, holdEnergy, isLossless } from './energy';
import { addToTotals, breakWeakestJoint, weighLoads } from './loads';
import { accelerate } from './nodes';
import { Group, ROW_BYTES, rowAt } from './records';
import { limitSqueeze } from './squeeze';
import { stiffen } from './stiffen';

/**
 * Advances by `time` a group that shares no body with the lanes. Its velocities start `lag` seconds behind its
 * positions, and end half a sub-step behind, as those of the lanes do.
 */
export function simulate(group: Group, time: f64, lag: f64): void {
  const subStep = setting(Setting.SubStep);
  // A slice may be longer than a sub-step only with Newton steps, since Gauss-Seidel would sag, and with no springs,
  // whose coefficients assume a sub-step.
  const most = group.isCalm && group.isCorrected && !group.hasSprings ? STIFF_PERIOD : 1;
  group.isLossless = isLossless(group);
  while (time > 0) {
    // A slice also covers at most one radian of the oscillation that geometric stiffness causes, or two if that is
    // damped. A longer one would be unstable.
    const longest = clamp((group.anchors > 1 ? 2 : 1) / group.swayRate, subStep, most * subStep);
    // The count is rounded up by an extra half, since a swing may speed up within a slice.
    const count = greater(countSlices(group, time, 0.5), ceil(time / longest - 1e-6));
    const slice = time / count;
    time -= slice;
    accelerate(group, lag + 0.5 * slice);
    begin(group, slice, lag + 0.5 * slice);
    push(group);
    drift(group, slice);
    lag = 0.5 * slice;
    if (count > 1) relax(group, false);
  }
  if (group.hasJoints) closeGaps(group);
  // Gravity and forces have yet to act for the rest of the last slice. The rows' impulses are extended to match, as far
  // as that lowers the cost.
  const rest = lag - 0.5 * subStep;
  accelerate(group, rest);
  if (rest > 1e-6 * subStep) {
    applyImpulses(group, 1, rest / group.kick, 1);
    group.kick += rest;
  }
  relax(group, true);
}

/**
 * How many slices `time` needs, so that no joint turns by more than `SMALL_TURN` in one. `extra` is added before
 * rounding up.
 */
export function countSlices(group: Group, time: f64, extra: f64): f64 {
  const most = (MAX_PARTS * time) / setting(Setting.SubStep);
  return ceil(clamp((group.turnRate * time) / SMALL_TURN + extra, 1e-9, most - 1e-6));
}

/** Rescales the rows' impulses, so that the same forces act for the time `kick`. */
export function setKick(group: Group, kick: f64): void {
  scaleImpulses(group, kick / group.kick);
  group.kick = kick;
}

/** Begins a slice: adds inertia for geometric stiffness, sets up the rows, and warm starts. */
export function begin(group: Group, slice: f64, kick: f64): void {
  setKick(group, kick);
  group.slice = slice;
  // A chain that is taut between two anchors has nothing else to damp its vibration. The damping grows with the
  // tension, so a swing that hangs by two arms gets very little.
  const damping = group.anchors > 1 ? SPAN_DAMPING * lesser(group.swayRate / SUB_STEP_RATE, 1) : 0;
  if (group.hasJoints) stiffen(group, slice, false, damping);
  aimPushes(group, true);
  // The warm start is a line search, so that the large impulse of a collision in the last slice is not applied again.
  applyImpulses(group, 0, 1, 1);
}

/** The push pass: finds the velocities for the slice that has begun. */
export function push(group: Group): void {
  // A chain that snaps taut has far more geometric stiffness than its inertia was raised for. It is then stiffened and
  // solved again, without the centripetal terms.
  for (let tries = 0; ; tries++) {
    solve(group);
    weighLoads(group, group.kick);
    if (tries == NEWTON_STEPS || !group.isSnap) break;
    stiffen(group, group.slice, true, 0);
    for (let at = group.rows; at < group.rowsEnd; at += ROW_BYTES) rowAt(at).curvature = 0;
    aimPushes(group, false);
  }
  countWork(group);
}

function solve(group: Group): void {
  sweep(group);
  if (!group.isCorrected) return;
  // The tolerance grows with the number of links, since each adds an error of its own. An error of speed shows as a
  // distance, so a longer slice has a smaller tolerance.
  const meter = setting(Setting.Meter);
  const length = group.slice * SUB_STEP_RATE;
  const scale = meter / greater(length, 1);
  const tolerance = lesser(NOTICEABLE_SPEED, 3 * YIELD_SPEED * <f64>group.linkCount) * scale;
  const yielding = YIELD_SPEED * scale;
  const negligible = 0.3 * YIELD_SPEED * scale * lesser(length, 1);
  // What Newton steps leave when they do not converge is mostly in light bodies, which is what a sweep mends best.
  if (!descend(group, negligible, tolerance, yielding, NEWTON_STEPS)) sweep(group);
  const pull = TYPICAL_GRAVITY * meter + abs(setting(Setting.GravityX)) + abs(setting(Setting.GravityY));
  if (limitSqueeze(group, group.mass * group.kick * pull))
    descend(group, 0, tolerance, yielding, NEWTON_STEPS);
}

/**
 * Ends a slice. The relax pass is mostly skipped, since the next push pass corrects the velocities of equality
 * constraints anyway. It runs in the last slice, and where a joint can break, overlap is being pushed out, or the group
 * gets no Newton steps.
 */
export function relax(group: Group, isLast: bool): void {
  if (isLast || group.canBreak || !group.isCorrected || group.isPushingOut) {
    aimRelaxes(group);
    do solve(group);
    while (breakWeakestJoint(group));
  }
  addToTotals(group);
  if (isLast) holdEnergy(group);
}
