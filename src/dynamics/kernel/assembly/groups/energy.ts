// Locks and stops do no work. But near a dead point of a mechanism their rows hold only over a tiny move, and closing
// their errors can add any amount of energy. This keeps count of what they add, and takes it back.

import { ENERGY_ALLOWANCE, MAX_PUSH_SPEED } from '../../../state/tuning';
import { Setting } from '../../header';
import { greater, lesser, setting } from '../memory';
import { Group, Node, ROW_BYTES, RowKind, addressOf, rowAt } from './records';
import { speedOf } from './rows';

/** Starts to count what the rows do to a group's energy. `share` is how much of their impulses the nodes already have. */
export function openCount(group: Group, share: f64): void {
  if (!isCounted(group)) return;
  group.gain -= countedEnergy(group);
  for (let at = group.rows; at < group.rowsEnd && group.hasDrives; at += ROW_BYTES) {
    const row = rowAt(at);
    if (!isDrive(row.kind)) continue;
    row.startSpeed = speedOf(row);
    row.startImpulse = share * row.impulse;
  }
}

/** Stops counting. What springs and motors have done since `openCount` is theirs to give. */
export function closeCount(group: Group): void {
  if (!isCounted(group)) return;
  group.gain += countedEnergy(group);
  for (let at = group.rows; at < group.rowsEnd && group.hasDrives; at += ROW_BYTES) {
    const row = rowAt(at);
    if (!isDrive(row.kind)) continue;
    // Its speeds must lag as those of `countedEnergy` do.
    const pull = row.ax * row.a.pullX + row.ay * row.a.pullY + row.bx * row.b.pullX + row.by * row.b.pullY;
    const speeds = row.startSpeed + speedOf(row) - setting(Setting.SubStep) * pull;
    group.gain -= 0.5 * (row.impulse - row.startImpulse) * speeds;
  }
}

/**
 * Slows a group that has gained more than a share of its kinetic energy. What its bends and gaps cannot explain is left
 * alone: that is the rebound of a structure, or an error of the count.
 */
export function takeBackGain(group: Group, allowance: f64): void {
  const speed = MAX_PUSH_SPEED * setting(Setting.Meter);
  const excess = lesser(group.gain, 8 * group.bend);
  if (excess > 0 && excess > allowance * (kineticEnergy(group, 0, 0, false) + group.mass * speed * speed))
    group.gain += addEnergy(group, -excess, true);
}

/** Gives back the little that a group of locks alone has lost in turning fast. A greater loss was a real snap. */
export function giveBackLoss(group: Group): void {
  if (
    !(group.gain < 0) ||
    group.turnRate * setting(Setting.SubStep) < 0.02 ||
    group.hasDrives ||
    group.hasStopped ||
    group.anchors > 1
  )
    return;
  if (-group.gain < ENERGY_ALLOWANCE * kineticEnergy(group, 0, 0, false))
    group.gain += addEnergy(group, -group.gain, false);
}

/** The kinetic energy half a sub-step ago. The soft step's velocities lead its positions by that much. */
export function countedEnergy(group: Group): f64 {
  const lead = 0.5 * setting(Setting.SubStep);
  let sum = 0.0;
  for (let node = group.firstNode; addressOf(node); node = node.following) {
    const x = node.velocityX - lead * node.pullX;
    const y = node.velocityY - lead * node.pullY;
    sum += node.mass * (x * x + y * y) + node.inertia * node.spin * node.spin;
  }
  return 0.5 * sum;
}

/** A kinematic body or a conveyor can give any energy. */
function isCounted(group: Group): bool {
  return group.hasJoints && !group.isDriven;
}

function isDrive(kind: i32): bool {
  return kind == RowKind.Motor || kind == RowKind.Spring || kind == RowKind.Pull;
}

/**
 * Changes the kinetic energy of a group, or of `onlyJointed` nodes, by scaling their velocities. It at most doubles it, and
 * nodes that no joint ties down keep their momentum. Returns the change that it has made.
 */
export function addEnergy(group: Group, energy: f64, onlyJointed: bool): f64 {
  let mass = 0.0;
  let x = 0.0;
  let y = 0.0;
  for (let node = group.firstNode; addressOf(node) && group.anchors == 0; node = node.following) {
    if (!takesPart(node, onlyJointed)) continue;
    mass += node.mass;
    x += (node.mass / mass) * (node.velocityX - x);
    y += (node.mass / mass) * (node.velocityY - y);
  }
  const kinetic = kineticEnergy(group, x, y, onlyJointed);
  if (!(kinetic > 0)) return 0;
  const ratio = greater(lesser(1 + energy / kinetic, 2), 0);
  const factor = sqrt(ratio);
  for (let node = group.firstNode; addressOf(node); node = node.following) {
    if (!takesPart(node, onlyJointed)) continue;
    if (node.inverseX > 0) node.velocityX = x + factor * (node.velocityX - x);
    if (node.inverseY > 0) node.velocityY = y + factor * (node.velocityY - y);
    if (node.inverseInertia > 0) node.spin *= factor;
  }
  return kinetic * (ratio - 1);
}

/** In a frame that moves at (x, y). */
export function kineticEnergy(group: Group, x: f64, y: f64, onlyJointed: bool): f64 {
  let sum = 0.0;
  for (let node = group.firstNode; addressOf(node); node = node.following) {
    const dx = node.velocityX - x;
    const dy = node.velocityY - y;
    if (takesPart(node, onlyJointed))
      sum += node.mass * (dx * dx + dy * dy) + node.inertia * node.spin * node.spin;
  }
  return 0.5 * sum;
}

function takesPart(node: Node, onlyJointed: bool): bool {
  return onlyJointed ? node.isJointed : node.isFree;
}
