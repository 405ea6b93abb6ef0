// Ideal constraints do no work. But near a singular pose of a mechanism a Jacobian is valid only over a tiny move, and
// correcting a position error can add any amount of energy. This file keeps an energy budget for a group, and removes
// what exceeds it.

import { get, greater, setting } from '../../../kernel/assembly/memory';
import { Setting } from '../../../kernel/header';
import { BodyField } from '../../../state/body-store';
import { MAX_PUSH_SPEED, TYPICAL_GRAVITY } from '../../../state/tuning';
import { addressOf, Group, ROW_BYTES, rowAt, RowKind } from './records';
import { speedOf } from './rows';

/**
 * A group's kinetic energy, plus the potential energy of gravity, applied forces and springs. Its velocities are `lag`
 * seconds behind its positions.
 */
export function energyOf(group: Group, lag: f64): f64 {
  let sum = 0.0;
  for (let node = group.firstNode; addressOf(node); node = node.following) {
    if (!node.isFree) continue;
    const body = node.body;
    const x = node.velocityX;
    const y = node.velocityY;
    sum +=
      node.mass *
        (0.5 * (x * x + y * y) +
          node.pullX * (lag * x - (node.x - get(body, BodyField.X))) +
          node.pullY * (lag * y - (node.y - get(body, BodyField.Y)))) +
      get(body, BodyField.Inertia) *
        (0.5 * node.spin * node.spin +
          node.pullSpin * (lag * node.spin - (node.angle - get(body, BodyField.Angle))));
  }
  for (let at = group.rows; at < group.rowsEnd && group.hasSprings; at += ROW_BYTES) {
    const row = rowAt(at);
    if (row.kind == RowKind.Spring) sum += row.stiffness * row.value * (0.5 * row.value - lag * speedOf(row));
  }
  return sum;
}

/** Adds to a group's energy budget the work that its motors and pulls do in the coming move. */
export function countWork(group: Group): void {
  for (let at = group.rows; at < group.rowsEnd && group.hasDrives; at += ROW_BYTES) {
    const row = rowAt(at);
    if (row.kind == RowKind.Motor || row.kind == RowKind.Pull)
      group.energy += (row.impulse * speedOf(row) * group.slice) / group.kick;
  }
}

/**
 * Whether a group must conserve energy until a contact or a limit pushes. It must have joints, no motor or spring, at
 * most one joint to an immovable body, and velocities that already satisfy its equality constraints.
 */
export function isLossless(group: Group): bool {
  if (!group.hasJoints || group.hasDrives || group.anchors > 1) return false;
  for (let at = group.rows; at < group.rowsEnd; at += ROW_BYTES) {
    const row = rowAt(at);
    if (row.kind == RowKind.Lock && abs(speedOf(row)) * row.reach > setting(Setting.CreepSpeed)) return false;
  }
  return true;
}

/**
 * Brings a jointed group's energy back to its budget. If its joints have turned fast, any gain is removed, and a
 * lossless group gets a loss back. Otherwise the budget is less exact than the solver, and only a large gain is
 * removed. A group that a kinematic body or a conveyor drives is left alone.
 */
export function holdEnergy(group: Group): void {
  if (group.isDriven || !group.hasJoints) return;
  const lack = group.energy - energyOf(group, 0.5 * setting(Setting.SubStep));
  // About the most that a step can lift the group by, in pushing it out of overlap.
  const lift = group.mass * TYPICAL_GRAVITY * MAX_PUSH_SPEED * setting(Setting.TimeStep);
  const meter = setting(Setting.Meter);
  if (group.isViolent ? lack < 0 || (group.isLossless && !group.hasStopped) : lack < -lift * meter * meter)
    addEnergy(group, lack);
}

/**
 * Adds `energy` to a group's jointed nodes, by scaling their velocities. If they have no joint to an immovable body,
 * their linear momentum is conserved.
 */
export function addEnergy(group: Group, energy: f64): void {
  // The velocity of their centre of mass, and twice their energy in its frame.
  let mass = group.anchors > 0 ? Infinity : 0.0;
  let x = 0.0;
  let y = 0.0;
  let twice = 0.0;
  for (let node = group.firstNode; addressOf(node); node = node.following) {
    if (!node.isJointed) continue;
    const share = node.mass / (mass += node.mass);
    const dx = node.velocityX - x;
    const dy = node.velocityY - y;
    twice +=
      (1 - share) * node.mass * (dx * dx + dy * dy) +
      get(node.body, BodyField.Inertia) * node.spin * node.spin;
    x += share * dx;
    y += share * dy;
  }
  const factor = sqrt(greater(1 + (2 * energy) / twice, 0));
  for (let node = group.firstNode; addressOf(node) && twice > 0; node = node.following) {
    if (!node.isJointed) continue;
    if (node.inverseX > 0) node.velocityX = x + factor * (node.velocityX - x);
    if (node.inverseY > 0) node.velocityY = y + factor * (node.velocityY - y);
    if (node.inverseInertia > 0) node.spin *= factor;
  }
}
