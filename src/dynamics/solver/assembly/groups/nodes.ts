// The bodies of a group.

import { setRotation } from '../../../../math/rotation';
import {
  bodyAt,
  bodyFlags,
  bodyMetaAt,
  get,
  getInt,
  greater,
  setInt,
  setting,
} from '../../../kernel/assembly/memory';
import { Setting } from '../../../kernel/header';
import { BodyField, BodyFlag, BodyMeta } from '../../../state/body-store';
import { Group, Node, addressOf, create } from './records';

/** A node that stands still at the origin. */
export function addGround(group: Group): Node {
  const node = create<Node>();
  node.cos = 1;
  node.slot = -1;
  node.following = group.firstNode;
  return (group.firstNode = node);
}

/** A body's node, which is made if it has none. Its `Mark` leads there until `closeNodes`. */
export function nodeFor(group: Group, slot: i32, mayMove: bool): Node {
  const known = getInt(bodyMetaAt(slot), BodyMeta.Mark);
  if (known != 0) return changetype<Node>(known);
  const node = addGround(group);
  setInt(bodyMetaAt(slot), BodyMeta.Mark, <i32>addressOf(node));

  // The body as it is now, along its path.
  const body = bodyAt(slot);
  const since = setting(Setting.Now) - get(body, BodyField.Time);
  const gainX = get(body, BodyField.AccelerationX) * since;
  const gainY = get(body, BodyField.AccelerationY) * since;
  const turn = get(body, BodyField.PathSpin) * since;
  node.slot = slot;
  node.body = body;
  node.x = get(body, BodyField.X) + (get(body, BodyField.PathX) + 0.5 * gainX) * since;
  node.y = get(body, BodyField.Y) + (get(body, BodyField.PathY) + 0.5 * gainY) * since;
  node.angle = get(body, BodyField.Angle) + turn;
  node.cos = get(body, BodyField.Cos);
  node.sin = get(body, BodyField.Sin);
  if (turn != 0) setRotation(node);
  node.velocityX = get(body, BodyField.VelocityX) + gainX;
  node.velocityY = get(body, BodyField.VelocityY) + gainY;
  node.spin = get(body, BodyField.Spin);

  const flags = bodyFlags(slot);
  // A sleeper has no solver body of its own to take the result.
  if (!mayMove || ~flags & (BodyFlag.Dynamic | BodyFlag.Awake)) return node;
  node.isFree = true;
  node.isJointed = (flags & BodyFlag.Jointed) != 0;
  node.mass = get(body, BodyField.Mass);
  node.inverseX = flags & BodyFlag.LockX ? 0 : get(body, BodyField.InverseMass);
  node.inverseY = flags & BodyFlag.LockY ? 0 : get(body, BodyField.InverseMass);
  node.inverseInertia = node.ownInverseInertia = get(body, BodyField.InverseInertia);
  node.pullX = get(body, BodyField.AccelerationX);
  node.pullY = get(body, BodyField.AccelerationY);
  node.inertia = get(body, BodyField.Inertia);
  group.freeCount++;
  return node;
}

/** Clears the bodies' marks, and finds the group's mass and radius of gyration. */
export function closeNodes(group: Group): void {
  let mass = 0.0;
  let inertia = 0.0;
  let x = 0.0;
  let y = 0.0;
  for (let node = group.firstNode; addressOf(node); node = node.following) {
    if (node.slot >= 0) setInt(bodyMetaAt(node.slot), BodyMeta.Mark, 0);
    if (!node.isFree) continue;
    const share = node.mass / (mass + node.mass);
    const dx = node.x - x;
    const dy = node.y - y;
    inertia += node.inertia + mass * share * (dx * dx + dy * dy);
    mass += node.mass;
    x += share * dx;
    y += share * dy;
  }
  group.mass = mass;
  group.radius = greater(sqrt(inertia / mass), setting(Setting.Slop));
}

/**
 * Whether a node's body can move, though the group cannot move it: it is kinematic, or is a dynamic body that an impact
 * has left out.
 */
export function isDriver(node: Node): bool {
  return !node.isFree && node.slot >= 0 && (bodyFlags(node.slot) & BodyFlag.Movable) != 0;
}

export function isKinematic(node: Node): bool {
  return node.slot >= 0 && (bodyFlags(node.slot) & BodyFlag.Kinematic) != 0;
}

/** Applies gravity and forces to the nodes for `time`. */
export function accelerate(group: Group, time: f64): void {
  for (let node = group.firstNode; addressOf(node); node = node.following) {
    if (node.inverseX > 0) node.velocityX += time * node.pullX;
    if (node.inverseY > 0) node.velocityY += time * node.pullY;
    node.spin += time * node.pullSpin;
  }
}

/** Copies one of each node's velocities to another. They go by the offsets of their first fields. */
export function copyVelocities(group: Group, from: usize, to: usize): void {
  for (let node = group.firstNode; addressOf(node); node = node.following) {
    const at = addressOf(node);
    store<f64>(at + to, load<f64>(at + from));
    store<f64>(at + to, load<f64>(at + from, 8), 8);
    store<f64>(at + to, load<f64>(at + from, 16), 16);
  }
}

/** Sets the nodes' velocities aside. */
export function keepVelocities(group: Group): void {
  copyVelocities(group, offsetof<Node>('velocityX'), offsetof<Node>('keptX'));
}

/** Leaves each node with `share` of the change in its velocity since it was set aside. */
export function scaleChanges(group: Group, share: f64): void {
  for (let node = group.firstNode; addressOf(node); node = node.following) {
    node.velocityX = node.keptX + share * (node.velocityX - node.keptX);
    node.velocityY = node.keptY + share * (node.velocityY - node.keptY);
    node.spin = node.keptSpin + share * (node.spin - node.keptSpin);
  }
}
