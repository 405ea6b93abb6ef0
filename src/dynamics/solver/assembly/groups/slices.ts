// The soft step for a group, in slices of time. A slice gives the nodes their pull, finds velocities that hold the rows
// while they drift and that close their errors as stiff springs would, and moves them. A relax pass then takes back the
// speed that closing gave. With rigid rows this is RATTLE (Andersen, 1983), so slices may differ in length.

import { clamp, greater, lesser, setting } from '../../../kernel/assembly/memory';
import { Setting } from '../../../kernel/header';
import {
  MAX_PARTS,
  NEWTON_STEPS,
  NOTICEABLE_SPEED,
  SMALL_TURN,
  SPAN_DAMPING,
  SQUEEZE_ACCELERATION,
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
 * Takes a group that no lane acts on through `time`. Its velocities are those of `lag` ago, and it leaves them half a
 * sub-step behind, as the lanes do.
 */
export function simulate(group: Group, time: f64, lag: f64): void {
  const subStep = setting(Setting.SubStep);
  // Only a direct solve bears loads in a longer slice, and a spring's formula is made for a sub-step.
  const most = group.isCalm && group.isCorrected && !group.hasSprings ? STIFF_PERIOD : 1;
  group.isLossless = isLossless(group);
  while (time > 0) {
    // Nor may a body sway by more than a radian in it, or two if that is damped. It would sway ever harder.
    const longest = clamp((group.anchors > 1 ? 2 : 1) / group.swayRate, subStep, most * subStep);
    // Half a slice is kept to spare, since a swing may speed up within it.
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
  // The pull of the last half slice, which the rows go on bearing as far as that lowers the cost.
  const rest = lag - 0.5 * subStep;
  accelerate(group, rest);
  if (rest > 1e-6 * subStep) {
    applyImpulses(group, 1, rest / group.kick, 1);
    group.kick += rest;
  }
  relax(group, true);
}

/** How many slices `time` needs, so that the rows hold as the joints turn, with `extra` to spare. */
export function countSlices(group: Group, time: f64, extra: f64): f64 {
  const most = (MAX_PARTS * time) / setting(Setting.SubStep);
  return ceil(clamp((group.turnRate * time) / SMALL_TURN + extra, 1e-9, most - 1e-6));
}

/** Scales the rows' impulses to stand for a force that acts for `kick`. */
export function setKick(group: Group, kick: f64): void {
  scaleImpulses(group, kick / group.kick);
  group.kick = kick;
}

/** Aims the rows for a slice, and repeats their impulses as far as that lowers the cost. */
export function begin(group: Group, slice: f64, kick: f64): void {
  setKick(group, kick);
  group.slice = slice;
  // A taut span between two anchors has nothing else to damp its ringing. A swing on two arms is far less taut.
  const damping = group.anchors > 1 ? SPAN_DAMPING * lesser(group.swayRate / SUB_STEP_RATE, 1) : 0;
  if (group.hasJoints) stiffen(group, slice, false, damping);
  aimPushes(group, true);
  // A blow is over after one slice, and must not be dealt again.
  applyImpulses(group, 0, 1, 1);
}

/** Finds the velocities of the slice that has begun. */
export function push(group: Group): void {
  // A snap loads the joints far more than they were stiffened for. It is solved again, with no allowance for arcs.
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
  // Each link, of about three rows, adds its error. That shows as a distance, so a long slice has a smaller tolerance.
  const meter = setting(Setting.Meter);
  const length = group.slice * SUB_STEP_RATE;
  const scale = meter / greater(length, 1);
  const tolerance = lesser(NOTICEABLE_SPEED, 3 * YIELD_SPEED * <f64>group.linkCount) * scale;
  const yielding = YIELD_SPEED * scale;
  descend(group, 0.3 * YIELD_SPEED * scale * lesser(length, 1), tolerance, yielding, NEWTON_STEPS);
  const pull = SQUEEZE_ACCELERATION * meter + abs(setting(Setting.GravityX)) + abs(setting(Setting.GravityY));
  if (limitSqueeze(group, group.mass * group.kick * pull))
    descend(group, 0, tolerance, yielding, NEWTON_STEPS);
}

/** The next push undoes what an equality is off by, so only the last relax pass, overlap and joints that can break need one. */
export function relax(group: Group, isLast: bool): void {
  if (isLast || group.canBreak || !group.isCorrected || group.isPushingOut) {
    aimRelaxes(group);
    do solve(group);
    while (breakWeakestJoint(group));
  }
  addToTotals(group);
  if (isLast) holdEnergy(group);
}
