// Geometric stiffness: a force on a lever arm, or tension in a rope, turns it back into line as a spring would. The
// solver integrates that explicitly, which is stable only while the inertia is at least slice² × force × arm. This file
// adds inertia where it is less (Andrews, Teichmann and Kry, 2017).

import { get, greater, lesser, setting } from '../../../kernel/assembly/memory';
import { Setting } from '../../../kernel/header';
import { BodyField } from '../../../state/body-store';
import { measureJoint } from './joint-rows';
import { Group, ROW_BYTES, addressOf, rowAt } from './records';

/**
 * Adds the inertia that a slice of length `time` needs, which is usually none. With `slows`, a body that gains inertia
 * keeps its momentum, and otherwise its velocity. `damping` is in seconds: turning is also damped, with a coefficient
 * of `damping` times the geometric stiffness.
 */
export function stiffen(group: Group, time: f64, slows: bool, damping: f64): void {
  for (let link = group.firstLink; addressOf(link); link = link.next) {
    if (link.mass == 0) continue;
    const row = rowAt(link.rowsEnd - ROW_BYTES);
    const own = link.mass;
    const before = row.stiffness;
    row.stiffness = greater(link.stiffness * time * time - own, 0);
    if (row.stiffness == 0) continue;
    // A `Sway` row's Jacobian is kept up to date only while the row adds mass, so it must be measured when it starts
    // to.
    if (before == 0) {
      const speed = link.swaySpeed;
      measureJoint(group, link);
      link.swaySpeed = speed;
    }
    const kept = (slows ? lesser(before, row.stiffness) : row.stiffness) + own;
    link.swaySpeed *= kept / (row.stiffness + own + link.stiffness * time * damping);
  }
  // A contact's Jacobian is fixed for the whole step, so its geometric stiffness is judged by the step and not by the
  // slice.
  const step = setting(Setting.TimeStep);
  for (let node = group.firstNode; addressOf(node); node = node.following) {
    if (node.inverseInertia == 0) continue;
    const inertia = greater(
      get(node.body, BodyField.Inertia),
      node.stiffness * time * time + node.rocking * step * step,
    );
    const lost = node.stiffness * time * damping;
    if (inertia == node.inertia && lost == 0) continue;
    node.spin *= (slows ? lesser(node.inertia, inertia) : inertia) / (inertia + lost);
    node.inertia = inertia;
    node.inverseInertia = 1 / inertia;
  }
}
