// Runs the direct solver beside the SIMD one. The constraints of the bodies that islands.ts has chosen leave their
// lanes, and form one group for each island. A group is solved in doubles, between the lanes' passes, on the same
// solver bodies and in the same sub-steps. A group that is a whole island shares nothing with the lanes, and takes the
// step by itself.

import { splat } from '../../kernel/assembly/lanes';
import {
  bodyFlags,
  bodyMetaAt,
  get,
  getFloat,
  getInt,
  getLaneInt,
  header,
  jointAt,
  setFloat,
  setHeader,
  setInt,
  setLaneInt,
  setting,
} from '../../kernel/assembly/memory';
import { Header, Setting } from '../../kernel/header';
import { Axis, Block, BlockHead, Choice, SolverBody } from '../../kernel/layout';
import { Narrow } from '../../kernel/narrow-layout';
import { SolverWord } from '../../kernel/subjects/solver';
import { BodyField, BodyFlag, BodyMeta } from '../../state/body-store';
import { JointField } from '../../state/joint-record';
import { TOUCH_DISTANCE } from '../../state/tuning';
import { emptyLanes, isEmpty, loadBodies, nextBlock, switchOffLane } from './blocks';
import { solverBodyFor } from './bodies';
import { addLink, addNodes, closeGroup, closeRows, hasRoomFor, openRows } from './groups/build';
import { closeGaps } from './groups/close-gaps';
import { addCachedRows } from './groups/contact-rows';
import { drift } from './groups/drift';
import { energyOf } from './groups/energy';
import { loadImpulses, storeImpulses, weighLoads } from './groups/loads';
import { addressOf, create, Group, Link, ROW_BYTES, rowAt, RowKind, wordsOf } from './groups/records';
import { begin, countSlices, push, relax, setKick, simulate } from './groups/slices';
import { islandOf } from './islands';
import { correctsLoads, freeOf, linkJointed, markChoice, noteLinks, noteLoads } from './notes';
import { listNotable } from './pack-joints';

/**
 * Records a joint that only a group can solve: a gear, a pulley, a mouse joint or a motor joint. It takes the slots of the
 * bodies that the joint links, and marks one of them as chosen.
 */
export function noteCoupledJoint(slotA: i32, slotB: i32): void {
  const a = solverBodyFor(slotA);
  const b = solverBodyFor(slotB);
  markChoice(freeOf(a, b), Choice.Chosen);
  if (a == b) return;
  linkJointed(a, b);
  // It is noted as the first lane of a scratch block.
  emptyLanes(Narrow.Placed);
  setLaneInt(Narrow.Placed, Block.BodyA, <i32>a);
  setLaneInt(Narrow.Placed, Block.BodyB, <i32>b);
  loadBodies(Narrow.Placed);
  noteLinks(Narrow.Placed, splat(1));
  noteLoads(Narrow.Placed, splat(0), splat(0));
}

/** Adds such a joint to its island's group. A gear has the offsets of the joints that it couples. */
export function takeCoupledJoint(offset: i32, slotA: i32, slotB: i32, first: i32, second: i32): void {
  const free = freeOf(solverBodyFor(slotA), solverBodyFor(slotB));
  const link = addLink(groupOf(free), jointAt(offset), true);
  if (first < 0) return;
  link.firstGeared = jointAt(first);
  link.secondGeared = jointAt(second);
}

/** The memory that `takeLanes` and `takeCoupledJoint` need, for this many links and groups. */
export function wordsForLinks(count: i32): i32 {
  return count * max(wordsOf<Link>(), wordsOf<Group>());
}

/** Takes the constraints of chosen bodies out of a list of blocks. Returns the first block that has any left, or zero. */
export function takeLanes(first: usize, areJoints: bool): usize {
  let last: usize = 0;
  for (let block = first; block != 0; block = nextBlock(block)) {
    let left = 0;
    for (let lane = block; lane < block + getInt(block, BlockHead.Used); lane += 4) {
      const a: usize = getLaneInt(lane, Block.BodyA);
      const b: usize = getLaneInt(lane, Block.BodyB);
      if (isChosen(a) || isChosen(b)) {
        addLink(groupOf(isChosen(a) ? a : b), getLaneInt(lane, Block.Owner), areJoints);
        switchOffLane(lane);
      } else left += i32(!isEmpty(lane));
    }
    if (left > 0) last = block;
    else if (last != 0) setInt(last, BlockHead.Next, <i32>nextBlock(block));
    else first = nextBlock(block);
  }
  return first;
}

function isChosen(member: usize): bool {
  return getInt(member, SolverBody.Choices) != 0;
}

function groupOf(member: usize): Group {
  const island = islandOf(member);
  if (addressOf(island.group)) return island.group;
  const group = create<Group>();
  const list = island.chosen == island.size ? SolverWord.WholeGroups : SolverWord.Groups;
  group.next = changetype<Group>(header(list));
  setHeader(list, <i32>addressOf(group));
  return (island.group = group);
}

function firstGroup(): Group {
  return changetype<Group>(header(SolverWord.Groups));
}

/**
 * Gives the groups from `group` on their nodes and rows. Those that `areWhole` are also taken through the step, one at a
 * time in the same memory, which stays in the cache. Returns the first for which there was no room, or zero.
 */
export function buildGroups(group: Group, areWhole: bool): Group {
  for (; addressOf(group) && hasRoomFor(group.linkCount); group = group.next) {
    const top = header(Header.Top);
    buildGroup(group);
    if (!areWhole) continue;
    simulate(group, setting(Setting.TimeStep), 0.5 * setting(Setting.SubStep));
    writeOffsets(group);
    writeMembers(group, false);
    unpackGroup(group);
    setHeader(Header.Top, top);
  }
  return group;
}

function buildGroup(group: Group): void {
  addNodes(group, true);
  group.isCalm = true;
  for (let node = group.firstNode; addressOf(node); node = node.following) {
    if (!node.isFree) continue;
    node.member = solverBodyFor(node.slot);
    node.pullSpin = get(node.body, BodyField.AngularAcceleration);
    // The stage that predicts motion has already added this step's torque to the spin. The slices add it again, so it
    // is taken out.
    node.spin -= node.pullSpin * setting(Setting.TimeStep);
    node.seenX = velocityOf(node.member, Axis.X);
    node.seenY = velocityOf(node.member, Axis.Y);
    node.seenSpin = velocityOf(node.member, Axis.Angle);
    if (!(bodyFlags(node.slot) & BodyFlag.Calm)) group.isCalm = false;
  }
  for (let link = group.firstLink; addressOf(link); link = link.next) {
    openRows(link);
    if (!link.isJoint) addCachedRows(link);
    closeRows(group, link);
  }
  loadImpulses(group);
  closeGroup(group, correctsLoads());
  if (group.hasJoints) {
    closeGaps(group, true);
    weighLoads(group, group.kick);
    group.energy = energyOf(group, 0.5 * setting(Setting.SubStep));
  }
  setHeader(SolverWord.CorrectedGroups, header(SolverWord.CorrectedGroups) + i32(group.isCorrected));
}

/** Begins a sub-step for the groups that share bodies with the lanes: chooses their slices, and warm starts them. */
export function warmGroups(): void {
  for (let group = firstGroup(); addressOf(group); group = group.next) {
    readMembers(group);
    group.slices = countSlices(group, setting(Setting.SubStep), 0);
    const slice = setting(Setting.SubStep) / group.slices;
    begin(group, slice, slice);
    writeMembers(group, false);
  }
}

/** Their push pass. A group with several slices in the sub-step goes through all but the last one's move here. */
export function pushGroups(): void {
  for (let group = firstGroup(); addressOf(group); group = group.next) {
    readMembers(group);
    push(group);
    for (let i = 1.0; i < group.slices; i++) {
      drift(group, group.slice);
      relax(group, false);
      begin(group, group.slice, group.slice);
      push(group);
    }
    writeMembers(group, group.hasJoints);
  }
}

/** Moves their nodes to the end of the sub-step, and runs their relax pass. `isLast` marks the step's last sub-step. */
export function relaxGroups(isLast: bool): void {
  for (let group = firstGroup(); addressOf(group); group = group.next) {
    drift(group, group.slice);
    if (isLast && group.hasJoints) closeGaps(group);
    readMembers(group);
    relax(group, isLast);
    writeOffsets(group);
    writeMembers(group, false);
    if (isLast) unpackGroup(group);
  }
}

/**
 * Copies the nodes' positions to their solver bodies. A node that took several slices has not moved in a straight line.
 */
function writeOffsets(group: Group): void {
  for (let node = group.firstNode; addressOf(node); node = node.following) {
    if (!node.isFree) continue;
    setFloat(node.member, SolverBody.Offset + Axis.X, node.x - get(node.body, BodyField.X));
    setFloat(node.member, SolverBody.Offset + Axis.Y, node.y - get(node.body, BodyField.Y));
    setFloat(node.member, SolverBody.Offset + Axis.Angle, node.angle - get(node.body, BodyField.Angle));
  }
}

/** Adds to the nodes what gravity and the lanes have done to their solver bodies. */
function readMembers(group: Group): void {
  for (let node = group.firstNode; addressOf(node); node = node.following) {
    if (!node.isFree) continue;
    node.velocityX += velocityOf(node.member, Axis.X) - node.seenX;
    node.velocityY += velocityOf(node.member, Axis.Y) - node.seenY;
    node.spin += velocityOf(node.member, Axis.Angle) - node.seenSpin;
  }
}

function velocityOf(member: usize, axis: i32): f64 {
  return getFloat(member, SolverBody.Velocity + axis);
}

/**
 * Copies the nodes' velocities to their solver bodies. With `counts`, the work that the lanes' impulses do in the
 * coming move is added to the group's energy budget.
 */
function writeMembers(group: Group, counts: bool): void {
  for (let node = group.firstNode; addressOf(node); node = node.following) {
    if (!node.isFree) continue;
    const member = node.member;
    if (counts)
      group.energy +=
        node.mass *
          (node.velocityX * fromLanes(member, Axis.X) + node.velocityY * fromLanes(member, Axis.Y)) +
        node.inertia * node.spin * fromLanes(member, Axis.Angle);
    node.seenX = writeVelocity(member, Axis.X, node.velocityX);
    node.seenY = writeVelocity(member, Axis.Y, node.velocityY);
    node.seenSpin = writeVelocity(member, Axis.Angle, node.spin);
  }
}

/** What the lanes have added to a velocity in this sub-step. */
function fromLanes(member: usize, axis: i32): f64 {
  return velocityOf(member, axis) - getFloat(member, SolverBody.Unconstrained + axis);
}

/**
 * Writes a velocity, and returns it as rounded to a float. A group warm starts itself, so its change is also added to
 * the unconstrained velocity, which keeps `integrateVelocities` from repeating it.
 */
function writeVelocity(member: usize, axis: i32, velocity: f64): f64 {
  setFloat(member, SolverBody.Unconstrained + axis, velocity - fromLanes(member, axis));
  setFloat(member, SolverBody.Velocity + axis, velocity);
  return <f64>(<f32>velocity);
}

/** Stores the impulses for the next step's warm start, and lists the joints that have broken or whose motors run. */
function unpackGroup(group: Group): void {
  setKick(group, setting(Setting.SubStep));
  for (let node = group.firstNode; addressOf(node); node = node.following)
    if (node.isFree)
      setInt(
        bodyMetaAt(node.slot),
        BodyMeta.Flags,
        (bodyFlags(node.slot) & ~BodyFlag.Calm) | (group.isRestless ? 0 : BodyFlag.Calm),
      );
  for (let link = group.firstLink; addressOf(link); link = link.next) {
    storeImpulses(link);
    const isFinite = abs(link.totalX) + abs(link.totalY) + abs(link.totalTurn) < Infinity;
    if (link.isJoint && (link.isBroken || !isFinite || isRunning(link))) listNotable(link.record);
  }
}

/** Whether a joint has a motor with a speed, and no limit that has stopped it. */
function isRunning(link: Link): bool {
  const speed = abs(get(link.record, JointField.MotorSpeed));
  for (let at = link.rows; at < link.rowsEnd && speed > 0; at += ROW_BYTES) {
    const row = rowAt(at);
    if (row.kind == RowKind.Motor)
      return abs(row.bias) >= speed || abs(row.bias) * setting(Setting.SubStep) >= TOUCH_DISTANCE;
  }
  return false;
}
