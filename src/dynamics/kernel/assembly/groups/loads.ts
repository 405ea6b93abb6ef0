// What a group's contacts and joints bear: their warm starts, their totals, and the breaking of joints.

import { Contact } from '../../../state/contact-store';
import { JointField } from '../../../state/joint-record';
import { Setting } from '../../header';
import { get, getFloat, greater, set, setFloat, setting } from '../memory';
import { Group, Link, ROW_BYTES, Row, RowKind, addressOf, rowAt } from './records';
import { apply, switchOff } from './rows';

/** The impulse that `sumRows` last found on B: linear, and angular about its anchor. */
let sumX = 0.0;
let sumY = 0.0;
let sumTurn = 0.0;
/** Whether a stop was among those that gave it. */
let hasStopped = false;

/** Gives the rows the impulses that their contacts and joints have kept from the last sub-step. */
export function loadImpulses(group: Group): void {
  for (let link = group.firstLink; addressOf(link); link = link.next) {
    for (let at = link.rows; at < link.rowsEnd; at += ROW_BYTES) {
      const row = rowAt(at);
      if (row.kind == RowKind.Sway) row.impulse = 0;
      else
        row.impulse = link.isJoint ? row.sign * get(link.record, row.home) : getFloat(link.record, row.home);
      if (row.kind == RowKind.Stop && link.isJoint) row.impulse = greater(row.impulse, 0);
    }
  }
}

/** Has a link's contact or joint keep its rows' impulses, and their totals. */
export function storeImpulses(link: Link): void {
  const record = link.record;
  if (link.isJoint) {
    set(record, JointField.LimitImpulse, 0);
    set(record, JointField.ReactionX, link.totalX);
    set(record, JointField.ReactionY, link.totalY);
    set(record, JointField.ReactionTurn, link.totalTurn);
  } else {
    setFloat(record, Contact.Impulse, greater(link.totalX, 0));
    setFloat(record, Contact.TangentImpulse, 0);
    setFloat(record, Contact.RollingImpulse, 0);
  }
  for (let at = link.rows; at < link.rowsEnd; at += ROW_BYTES) {
    const row = rowAt(at);
    // A pull that is left at a point balances the other impulses, so it is for the next Newton steps to take out.
    if (!link.isJoint) setFloat(record, row.home, row.impulse);
    else if (row.kind == RowKind.Stop) set(record, row.home, get(record, row.home) + row.sign * row.impulse);
    else if (row.kind != RowKind.Sway) set(record, row.home, row.impulse);
  }
}

/** Adds the rows' impulses to their links' totals. A joint that has broken keeps the load that broke it. */
export function addToTotals(group: Group): void {
  for (let link = group.firstLink; addressOf(link); link = link.next) {
    if (link.isBroken) continue;
    sumRows(link);
    if (hasStopped) group.hasStopped = true;
    link.totalX += sumX;
    link.totalY += sumY;
    link.totalTurn += sumTurn;
  }
}

function sumRows(link: Link): void {
  sumX = sumY = sumTurn = 0;
  hasStopped = false;
  for (let at = link.rows; at < link.rowsEnd; at += ROW_BYTES) {
    const row = rowAt(at);
    if (row.kind == RowKind.Stop && row.impulse > 0) hasStopped = true;
    if (!link.isJoint) sumX += row.kind == RowKind.Stop ? row.impulse : 0;
    else if (row.kind != RowKind.Sway) addJointRow(link, row);
  }
}

function addJointRow(link: Link, row: Row): void {
  // A gear's B may be the A of the joint that it drives.
  const impulse = link.b.slot == <i32>get(link.record, JointField.SlotB) ? row.impulse : -row.impulse;
  sumX += impulse * row.bx;
  sumY += impulse * row.by;
  if (row.bx == 0 && row.by == 0) sumTurn += impulse * row.ba;
}

/**
 * Breaks the joint that the present impulses take furthest past what it can bear in a step. It passes on that much, and
 * the caller solves again for the rest. Returns whether any joint broke.
 */
export function breakWeakestJoint(group: Group): bool {
  let weakest = changetype<Link>(0);
  let worst = 1.0;
  for (let link = group.firstLink; addressOf(link); link = link.next) {
    if (!link.isJoint || link.isBroken) continue;
    sumRows(link);
    const overload = overloadOf(link, 1);
    if (!(overload > worst)) continue;
    weakest = link;
    worst = overload;
  }
  if (!addressOf(weakest)) return false;

  sumRows(weakest);
  const before = overloadOf(weakest, 0);
  const share = before < 1 ? (1 - before) / (worst - before) : 0;
  weakest.isBroken = true;
  weakest.totalX += sumX;
  weakest.totalY += sumY;
  weakest.totalTurn += sumTurn;
  for (let at = weakest.rows; at < weakest.rowsEnd; at += ROW_BYTES) {
    const row = rowAt(at);
    apply(row, (share - 1) * row.impulse);
    row.impulse *= share;
    switchOff(row);
  }
  return true;
}

/** A joint's total, with `share` of the last sum, as a multiple of what it can bear. */
function overloadOf(link: Link, share: f64): f64 {
  const x = link.totalX + share * sumX;
  const y = link.totalY + share * sumY;
  const linear = sqrt(x * x + y * y) / (get(link.record, JointField.BreakForce) * setting(Setting.TimeStep));
  const angular =
    abs(link.totalTurn + share * sumTurn) /
    (get(link.record, JointField.BreakTorque) * setting(Setting.TimeStep));
  return greater(linear > 0 ? linear : 0, angular > 0 ? angular : 0);
}
