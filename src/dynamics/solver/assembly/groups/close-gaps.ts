// Position correction, like the position solver of Box2D 2. Bodies that spin too fast for the sub-steps, or that the
// user has moved, leave their joints visibly open. This moves them until the joints are closed, as far as their
// contacts allow, and leaves their velocities alone.

import { clamp, getFloat, greater, lesser, setting } from '../../../kernel/assembly/memory';
import { Setting } from '../../../kernel/header';
import { SolverWord } from '../../../kernel/subjects/solver';
import { Frame } from '../../../state/joint-record';
import { LOAD_TOLERANCE, MAX_TURN, SETTLING_TIME } from '../../../state/tuning';
import { descend } from './descend';
import { drift } from './drift';
import { frameOf } from './joint-rows';
import { weighLoads } from './loads';
import { copyVelocities } from './nodes';
import { Group, Node, ROW_BYTES, Row, RowKind, addressOf, rowAt } from './records';
import { aim, switchOff } from './rows';
import { stiffen } from './stiffen';

/** Closes a group's joints, and returns whether it had to. If so, the caller must set the rows' biases again. */
export function closeGaps(group: Group, isStart: bool = false): bool {
  if (!group.isCorrected) return false;
  // The stretch that a soft constraint has under its load is not an error, so `kept` holds it as an allowance. At the
  // start of a step the compliance is not yet known, and any loaded row gets the largest allowance.
  const perRate = 1 / getFloat(0, SolverWord.JointRate);
  for (let at = group.rows; at < group.rowsEnd; at += ROW_BYTES) {
    const row = rowAt(at);
    if (row.kind <= RowKind.Stop)
      row.kept = lesser(
        isStart && row.impulse != 0 ? Infinity : abs(row.impulse) * row.compliance * perRate,
        (0.5 * setting(Setting.ContactMargin)) / row.reach,
      );
  }
  const first = widestGap(group);
  let gap = first;
  if (!(gap > 1)) return false;
  copyVelocities(group, offsetof<Node>('velocityX'), offsetof<Node>('savedX'));
  for (let at = group.rows; at < group.rowsEnd; at += ROW_BYTES) rowAt(at).saved = rowAt(at).impulse;

  for (let setbacks = 0; setbacks < 3 && gap > 1;) {
    for (let node = group.firstNode; addressOf(node); node = node.following)
      node.velocityX = node.velocityY = node.spin = 0;
    for (let link = group.firstLink; addressOf(link); link = link.next) {
      for (let at = link.rows; at < link.rowsEnd; at += ROW_BYTES) {
        const row = rowAt(at);
        row.impulse = 0;
        // A spring resists the move, which would otherwise stretch it and so add energy.
        if (row.kind == RowKind.Spring && row.stiffness > 0 && !link.isBroken)
          aim(row, 0, 1 / (row.stiffness * SETTLING_TIME * SETTLING_TIME), -Infinity, Infinity);
        else if (row.kind > RowKind.Stop || link.isBroken || (row.isDriven && row.isContact)) switchOff(row);
        else
          aim(
            row,
            row.isContact ? greater(row.value, 0) : excessOf(row),
            0.01 / row.behind,
            row.kind == RowKind.Stop ? 0 : -Infinity,
            Infinity,
          );
      }
    }
    const tolerance = 0.05 * gap * LOAD_TOLERANCE * setting(Setting.Meter);
    descend(group, 0, tolerance, 0.1 * tolerance, 4);
    let turn = MAX_TURN;
    for (let node = group.firstNode; addressOf(node); node = node.following)
      turn = greater(abs(node.spin), turn);
    drift(group, MAX_TURN / turn);
    // Light links would turn too far in the next iteration too, so they get the inertia that their geometric stiffness
    // calls for.
    if (turn > MAX_TURN) {
      weighLoads(group, 1);
      stiffen(group, 1, false, 0);
    }
    const before = gap;
    gap = widestGap(group);
    if (!(gap < 0.95 * before)) setbacks++;
    if (gap < first) continue;
    // The gap is no smaller than at first, so this move is undone. Joints that contradict each other, or are at a
    // singular pose, would diverge.
    drift(group, -MAX_TURN / turn);
    break;
  }

  copyVelocities(group, offsetof<Node>('savedX'), offsetof<Node>('velocityX'));
  for (let at = group.rows; at < group.rowsEnd; at += ROW_BYTES) rowAt(at).impulse = rowAt(at).saved;
  drift(group, 0);
  group.isViolent = true;
  weighLoads(group, group.kick);
  stiffen(group, group.slice, false, 0);
  return true;
}

/** The widest gap of any joint, as a multiple of what is allowed. Angular errors do not count. */
function widestGap(group: Group): f64 {
  let widest = 0.0;
  for (let link = group.firstLink; addressOf(link); link = link.next) {
    if (!link.isJoint || link.isBroken) continue;
    let gap = 0.0;
    for (let at = link.rows; at < link.rowsEnd; at += ROW_BYTES) {
      const row = rowAt(at);
      if (row.kind <= RowKind.Stop && (row.bx != 0 || row.by != 0))
        gap = greater(row.kind == RowKind.Lock ? abs(excessOf(row)) : -excessOf(row), gap);
    }
    const span = frameOf(link.record) == Frame.Span ? greater(link.span, setting(Setting.Slop)) : Infinity;
    widest = greater(gap / lesser(LOAD_TOLERANCE * setting(Setting.Meter), 0.02 * span), widest);
  }
  return widest;
}

/** A row's position error, less the stretch that its load accounts for. */
function excessOf(row: Row): f64 {
  return row.value - clamp(row.value, -row.kept, row.kind == RowKind.Lock ? row.kept : 0);
}
