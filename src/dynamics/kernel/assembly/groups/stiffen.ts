// A load turns an arm or a span back into line like a spring. Under a great load this geometric stiffness is too quick for
// a slice, unless the inertia is at least slice² × force × arm (Andrews, Teichmann and Kry, 2017).

import { BodyField } from '../../../state/body-store';
import { get, greater, lesser } from '../memory';
import { measureJoint } from './joint-rows';
import { Group, Link, ROW_BYTES, RowKind, addressOf, rowAt } from './records';

/** Finds the geometric stiffness of each node and each span, from impulses that stand for a force over `kick`. */
export function findNeeds(group: Group, kick: f64): void {
  const perKick = 1 / kick;
  let quickest = 0.0;
  for (let node = group.firstNode; addressOf(node); node = node.following) node.stiffness = 0;
  for (let link = group.firstLink; addressOf(link); link = link.next) {
    if (!link.isJoint) continue;
    let x = 0.0;
    let y = 0.0;
    let at = link.rows;
    for (; at < link.rowsEnd && rowAt(at).kind != RowKind.Sway; at += ROW_BYTES) {
      x += rowAt(at).impulse * rowAt(at).bx;
      y += rowAt(at).impulse * rowAt(at).by;
    }
    const force = perKick * sqrt(x * x + y * y);
    const a = link.a;
    const b = link.b;
    a.stiffness += force * link.armA;
    b.stiffness += force * link.armB;
    if (at < link.rowsEnd) link.stiffness = (2 * force) / link.span;
    quickest = greater(
      greater(a.stiffness * a.ownInverseInertia, b.stiffness * b.ownInverseInertia),
      greater(link.stiffness * inverseMassOf(link), quickest),
    );
  }
  group.swayRate = sqrt(quickest);
}

/**
 * Adds the inertia that is missing for a slice of length `time`, which is mostly none. If it `slows`, what gains inertia
 * keeps its momentum. `damping` is a time: the stiffness also resists turning as a damper of that times itself would.
 */
export function stiffen(group: Group, time: f64, slows: bool, damping: f64): void {
  for (let link = group.firstLink; addressOf(link); link = link.next) {
    const row = rowAt(link.rowsEnd - ROW_BYTES);
    if (!link.isJoint || row.kind != RowKind.Sway) continue;
    const own = 1 / inverseMassOf(link);
    const before = row.stiffness;
    row.stiffness = greater(link.stiffness * time * time - own, 0);
    // A sway is measured only while it adds something.
    if (row.stiffness > 0 && before == 0) {
      const speed = link.swaySpeed;
      measureJoint(group, link);
      link.swaySpeed = speed;
    }
    const kept = (slows ? lesser(before, row.stiffness) : row.stiffness) + own;
    link.swaySpeed *= kept / (row.stiffness + own + link.stiffness * time * damping);
  }
  for (let node = group.firstNode; addressOf(node); node = node.following) {
    if (node.inverseInertia == 0) continue;
    const inertia = greater(get(node.body, BodyField.Inertia), node.stiffness * time * time);
    const lost = node.stiffness * time * damping;
    if (inertia == node.inertia && lost == 0) continue;
    node.spin *= (slows ? lesser(node.inertia, inertia) : inertia) / (inertia + lost);
    node.inertia = inertia;
    node.inverseInertia = 1 / inertia;
  }
}

/** Whether the present impulses need far more inertia than the slice was given. */
export function isSnap(group: Group): bool {
  findNeeds(group, group.kick);
  if (group.swayRate * group.slice < Math.SQRT2) return false;
  const half = 0.5 * group.slice * group.slice;
  for (let node = group.firstNode; addressOf(node); node = node.following)
    if (node.stiffness * half * node.inverseInertia > 1) return true;
  for (let link = group.firstLink; addressOf(link); link = link.next)
    if (
      link.stiffness > 0 &&
      link.stiffness * half > 1 / inverseMassOf(link) + rowAt(link.rowsEnd - ROW_BYTES).stiffness
    )
      return true;
  return false;
}

function inverseMassOf(link: Link): f64 {
  return greater(link.a.inverseX, link.a.inverseY) + greater(link.b.inverseX, link.b.inverseY);
}
