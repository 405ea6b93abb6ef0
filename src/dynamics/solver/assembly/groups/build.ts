// Makes a group from a list of contacts and joints.

import { get, getInt, greater, setting } from '../../../kernel/assembly/memory';
import { Setting } from '../../../kernel/header';
import { Contact } from '../../../state/contact-store';
import { Frame, JointField } from '../../../state/joint-record';
import { addJointRows, frameOf, measureJoint, tuneSpring } from './joint-rows';
import { addGround, closeNodes, isDriver, nodeFor } from './nodes';
import { FACTOR_BYTES, orderGroup } from './ordering';
import {
  addressOf,
  create,
  Group,
  hasSpace,
  Link,
  Node,
  ROW_BYTES,
  rowAt,
  RowKind,
  skip,
  take,
} from './records';

/** Whether the memory has room for a group of so many links. A slider has the most rows, and a gear the most nodes. */
export function hasRoomFor(links: i32): bool {
  return hasSpace(
    <usize>(links + 8) * (offsetof<Link>() + 2 * offsetof<Node>() + 6 * ROW_BYTES + FACTOR_BYTES + 96),
  );
}

/** Appends the contact or the joint at an address to a group. */
export function addLink(group: Group, record: usize, isJoint: bool): Link {
  const link = create<Link>();
  link.isJoint = isJoint;
  link.record = record;
  if (group.linkCount++ == 0) group.firstLink = link;
  else group.lastLink.next = link;
  return (group.lastLink = link);
}

/** Gives the links their nodes. Dynamic bodies that have none yet are free if they `mayMove`. */
export function addNodes(group: Group, mayMove: bool): void {
  for (let link = group.firstLink; addressOf(link); link = link.next) {
    const record = link.record;
    if (!link.isJoint) {
      link.a = nodeFor(group, getInt(record, Contact.BodyA), mayMove);
      link.b = nodeFor(group, getInt(record, Contact.BodyB), mayMove);
      continue;
    }
    group.hasJoints = true;
    if (get(record, JointField.BreakForce) < Infinity || get(record, JointField.BreakTorque) < Infinity)
      group.canBreak = true;
    const own = link.secondGeared ? link.secondGeared : record;
    link.a =
      frameOf(own) == Frame.Target
        ? addGround(group)
        : nodeFor(group, <i32>get(own, JointField.SlotA), mayMove);
    link.b = nodeFor(group, <i32>get(own, JointField.SlotB), mayMove);
    group.anchors += i32(!link.a.isFree || !link.b.isFree || frameOf(own) == Frame.Pulley);
    if (!link.firstGeared) continue;
    // A gear's other two bodies go in a second record, whose address waits in `link.rows` until `openRows`.
    const tail = rowAt(take(ROW_BYTES));
    tail.a = nodeFor(group, <i32>get(link.firstGeared, JointField.SlotA), mayMove);
    tail.b = nodeFor(group, <i32>get(link.firstGeared, JointField.SlotB), mayMove);
    link.rows = addressOf(tail);
  }
  closeNodes(group);
  group.rows = group.rowsEnd = skip(0);
  group.slice = group.kick = setting(Setting.SubStep);
}

/** Starts a link's rows, and makes those of a joint. The caller makes those of a contact. */
export function openRows(link: Link): void {
  const tail = link.rows;
  link.rows = skip(0);
  if (!link.isJoint) return;
  addJointRows(link);
  if (tail) rowAt(link.rows).tail = rowAt(tail);
}

/** Ends a link's rows, and measures them. */
export function closeRows(group: Group, link: Link): void {
  group.rowsEnd = link.rowsEnd = skip(0);
  if (link.isJoint) measureJoint(group, link);
  const isDriven = isDriver(link.a) || isDriver(link.b);
  if (isDriven) group.isDriven = true;
  for (let at = link.rows; at < link.rowsEnd; at += ROW_BYTES) {
    const row = rowAt(at);
    row.isDriven = isDriven;
    if (row.kind == RowKind.Friction && row.speed != 0) group.isDriven = true;
    if (row.kind > RowKind.Stop && row.kind != RowKind.Sway && link.isJoint) group.hasDrives = true;
    if (row.kind != RowKind.Spring && row.kind != RowKind.Pull) continue;
    tuneSpring(link, row);
    group.hasSprings = true;
  }
}

/** Readies a group that has its rows for the solver. One that is too dense to factor gets no Newton steps. */
export function closeGroup(group: Group, isCorrected: bool): void {
  for (let link = group.firstLink; addressOf(link); link = link.next)
    group.radius = greater(
      greater(link.a.isFree ? link.armA : 0, link.b.isFree ? link.armB : 0),
      group.radius,
    );
  for (let at = group.rows; at < group.rowsEnd; at += ROW_BYTES) {
    const row = rowAt(at);
    row.reach = row.bx == 0 && row.by == 0 && row.kind != RowKind.Sway ? group.radius : 1;
    row.behind = group.mass * row.reach * row.reach;
    row.perBehind = 1 / row.behind;
  }
  group.active = skip(4 * ((group.rowsEnd - group.rows) / ROW_BYTES + 1));
  group.isCorrected = isCorrected && orderGroup(group);
}
