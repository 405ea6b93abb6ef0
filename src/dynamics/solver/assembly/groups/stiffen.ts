// A load turns an arm or a span back into line like a spring. Under a great load this geometric stiffness is too quick for
// a slice, unless the inertia is at least slice² × force × arm (Andrews, Teichmann and Kry, 2017).

import { get, greater, lesser, setting } from '../../../kernel/assembly/memory';
import { Setting } from '../../../kernel/header';
import { BodyField } from '../../../state/body-store';
import { measureJoint } from './joint-rows';
import { Group, ROW_BYTES, addressOf, rowAt } from './records';

/**
 * Adds the inertia that is missing for a slice of length `time`, which is mostly none. If it `slows`, what gains inertia
 * keeps its momentum. `damping` is a time: the stiffness also resists turning as a damper of that times itself would.
 */
export function stiffen(group: Group, time: f64, slows: bool, damping: f64): void {
  for (let link = group.firstLink; addressOf(link); link = link.next) {
    if (link.mass == 0) continue;
    const row = rowAt(link.rowsEnd - ROW_BYTES);
    const own = link.mass;
    const before = row.stiffness;
    row.stiffness = greater(link.stiffness * time * time - own, 0);
    if (row.stiffness == 0) continue;
    // A sway is measured only while it adds something.
    if (before == 0) {
      const speed = link.swaySpeed;
      measureJoint(group, link);
      link.swaySpeed = speed;
    }
    const kept = (slows ? lesser(before, row.stiffness) : row.stiffness) + own;
    link.swaySpeed *= kept / (row.stiffness + own + link.stiffness * time * damping);
  }
  // Contacts keep their directions for a whole step, so their stiffness needs more.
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
