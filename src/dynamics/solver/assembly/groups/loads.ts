// The impulses of a group's contacts and joints: loading and storing them for warm starts, summing them into reactions,
// and breaking joints.

import { get, getFloat, getInt, greater, set, setFloat, setting } from '../../../kernel/assembly/memory';
import { Setting } from '../../../kernel/header';
import { Contact, ContactFlag, ContactPoint } from '../../../state/contact-store';
import { JointField } from '../../../state/joint-record';
import { NOTICEABLE_SPEED } from '../../../state/tuning';
import { Group, Link, ROW_BYTES, RowKind, addressOf, rowAt } from './records';
import { apply, switchOff } from './rows';

/** Gives the rows the impulses that their contacts and joints have kept from the last sub-step. */
export function loadImpulses(group: Group): void {
  for (let link = group.firstLink; addressOf(link); link = link.next) {
    for (let at = link.rows; at < link.rowsEnd; at += ROW_BYTES) {
      const row = rowAt(at);
      if (row.kind == RowKind.Sway || (!link.isJoint && isNewPoint(link.record, row.home))) row.impulse = 0;
      else
        row.impulse = link.isJoint ? row.sign * get(link.record, row.home) : getFloat(link.record, row.home);
      if (row.kind == RowKind.Stop && link.isJoint) row.impulse = greater(row.impulse, 0);
    }
  }
}

/** An impact measures a manifold afresh, and may find a second point for which the contact has no impulse. */
function isNewPoint(contact: usize, home: i32): bool {
  return (
    home == Contact.SecondPoint + ContactPoint.Impulse &&
    !(getInt(contact, Contact.Flags) & ContactFlag.TwoPoints)
  );
}

/** Stores the impulses of a link's rows, and their totals, in its contact or joint. */
export function storeImpulses(link: Link): void {
  const record = link.record;
  if (link.isJoint) {
    set(record, JointField.LimitImpulse, 0);
    setReaction(link, false);
  } else {
    setFloat(record, Contact.Impulse, greater(link.totalX, 0));
    setFloat(record, Contact.TangentImpulse, 0);
    setFloat(record, Contact.RollingImpulse, 0);
  }
  for (let at = link.rows; at < link.rowsEnd; at += ROW_BYTES) {
    const row = rowAt(at);
    // A contact point's impulse is stored even if it is negative. It balances the other impulses, so the next Newton
    // steps must remove it together with them.
    if (!link.isJoint) setFloat(record, row.home, row.impulse);
    else if (row.kind == RowKind.Stop) set(record, row.home, get(record, row.home) + row.sign * row.impulse);
    else if (row.kind != RowKind.Sway) set(record, row.home, row.impulse);
  }
}

/** Sets a joint's reaction to its totals or, if it is `kept`, adds them to it. */
export function setReaction(link: Link, kept: bool): void {
  const record = link.record;
  // A gear's B may be the A of the joint that it drives.
  const sign = link.b.slot == <i32>get(record, JointField.SlotB) ? 1.0 : -1.0;
  for (let axis = 0; axis < 3; axis++) {
    const total = sign * load<f64>(addressOf(link) + offsetof<Link>('totalX') + 8 * axis);
    set(record, JointField.ReactionX + axis, kept ? get(record, JointField.ReactionX + axis) + total : total);
  }
}

/**
 * Sums the impulses of each link's rows, and finds the geometric stiffness that they give to each node, rod and rope.
 * An impulse divided by the time `kick` is a force.
 */
export function weighLoads(group: Group, kick: f64): void {
  const perKick = 1 / kick;
  // Over the inequality constraints: the sum of impulse times separating speed, and the greatest impulse.
  let power = 0.0;
  let most = 0.0;
  let quickest = 0.0;
  let unmet = 0.0;
  for (let node = group.firstNode; addressOf(node); node = node.following) node.stiffness = node.rocking = 0;
  for (let link = group.firstLink; addressOf(link); link = link.next) {
    let x = 0.0;
    let y = 0.0;
    let turn = 0.0;
    let pressure = 0.0;
    let at = link.rows;
    for (; at < link.rowsEnd && rowAt(at).kind != RowKind.Sway; at += ROW_BYTES) {
      const row = rowAt(at);
      const impulse = row.impulse;
      if (row.kind == RowKind.Stop) {
        pressure += impulse;
        power -= greater(impulse, 0) * (row.bias + row.compliance * impulse);
        most = greater(impulse / row.reach, most);
      }
      if (!link.isJoint) continue;
      x += impulse * row.bx;
      y += impulse * row.by;
      if (row.bx == 0 && row.by == 0) turn += impulse * row.ba;
    }
    group.hasStopped = bool(i32(group.hasStopped) | i32(pressure > 0));
    link.loadX = link.isJoint ? x : pressure;
    link.loadY = y;
    link.loadTurn = turn;
    const a = link.a;
    const b = link.b;
    if (!link.isJoint) {
      a.rocking += greater(pressure, 0) * perKick * link.armA;
      b.rocking += greater(pressure, 0) * perKick * link.armB;
      continue;
    }

    const force = perKick * sqrt(x * x + y * y);
    a.stiffness += force * link.armA;
    b.stiffness += force * link.armB;
    quickest = greater(
      greater(a.stiffness * a.ownInverseInertia, b.stiffness * b.ownInverseInertia),
      quickest,
    );
    unmet = greater(greater(a.stiffness * a.inverseInertia, b.stiffness * b.inverseInertia), unmet);
    if (at == link.rowsEnd) continue;
    link.stiffness = (2 * force) / link.span;
    quickest = greater(link.stiffness / link.mass, quickest);
    unmet = greater(link.stiffness / (link.mass + rowAt(at).stiffness), unmet);
  }
  group.swayRate = sqrt(quickest);
  group.isSnap = unmet * group.slice * group.slice > 2;
  group.isPushingOut = power > most * 2 * NOTICEABLE_SPEED * setting(Setting.Meter);
}

/** Adds the links' loads to their totals. A joint that has broken keeps the load that broke it. */
export function addToTotals(group: Group): void {
  for (let link = group.firstLink; addressOf(link); link = link.next) if (!link.isBroken) addLoad(link);
}

function addLoad(link: Link): void {
  link.totalX += link.loadX;
  link.totalY += link.loadY;
  link.totalTurn += link.loadTurn;
}

/**
 * Sums the loads, and breaks the joint that is furthest past its breaking impulse for a step. That joint still
 * transmits its breaking impulse, and the caller solves again without it. Returns whether a joint broke.
 */
export function breakWeakestJoint(group: Group): bool {
  weighLoads(group, group.kick);
  if (!group.canBreak) return false;
  let weakest = changetype<Link>(0);
  let worst = 1.0;
  for (let link = group.firstLink; addressOf(link); link = link.next) {
    if (!link.isJoint || link.isBroken) continue;
    const overload = overloadOf(link, 1);
    if (!(overload > worst)) continue;
    weakest = link;
    worst = overload;
  }
  if (!addressOf(weakest)) return false;

  const before = overloadOf(weakest, 0);
  const share = before < 1 ? (1 - before) / (worst - before) : 0;
  weakest.isBroken = true;
  addLoad(weakest);
  for (let at = weakest.rows; at < weakest.rowsEnd; at += ROW_BYTES) {
    const row = rowAt(at);
    apply(row, (share - 1) * row.impulse);
    row.impulse *= share;
    switchOff(row);
  }
  return true;
}

/**
 * A joint's impulse so far in the step, plus `share` of that in the present slice, as a multiple of its breaking
 * impulse.
 */
function overloadOf(link: Link, share: f64): f64 {
  const x = link.totalX + share * link.loadX;
  const y = link.totalY + share * link.loadY;
  const linear = sqrt(x * x + y * y) / (get(link.record, JointField.BreakForce) * setting(Setting.TimeStep));
  const angular =
    abs(link.totalTurn + share * link.loadTurn) /
    (get(link.record, JointField.BreakTorque) * setting(Setting.TimeStep));
  return greater(linear > 0 ? linear : 0, angular > 0 ? angular : 0);
}
