// A kinematic body applies whatever force it takes to move other bodies, but only a finite force to bodies that are
// trapped. Without that limit, a narrow wedge between it and a wall would shoot them out at any speed.

import { getInt, greater, setInt } from '../../../kernel/assembly/memory';
import { Contact, ContactFlag } from '../../../state/contact-store';
import { isKinematic } from './nodes';
import { Group, ROW_BYTES, RowKind, addressOf, rowAt } from './records';
import { apply, drivenSpeedOf } from './rows';

/**
 * Detects a squeeze: the impulses from kinematic bodies mostly cancel against those from other immovable bodies, or
 * they shoot a body out. It then scales all impulses down until those from kinematic bodies sum to `most`, makes that
 * their upper bound, and returns true. The caller must solve again.
 */
export function limitSqueeze(group: Group, most: f64): bool {
  let driven = 0.0;
  let speed = 0.0;
  let netX = 0.0;
  let netY = 0.0;
  // A squeeze needs two different immovable bodies, the jaws. One body alone squeezes nothing, whatever its shape.
  let jaw = -1;
  let jaws = 0;
  for (let at = group.rows; at < group.rowsEnd && group.isDriven; at += ROW_BYTES) {
    const row = rowAt(at);
    if (!row.isContact || row.kind != RowKind.Stop || row.a.isFree == row.b.isFree || !(row.impulse > 0))
      continue;
    const slot = row.b.isFree ? row.a.slot : row.b.slot;
    jaws += i32(slot != jaw);
    jaw = slot;
    if (row.isDriven) driven += row.impulse;
    speed = greater(abs(drivenSpeedOf(row)), speed);
    netX += row.impulse * (row.b.isFree ? row.bx : row.ax);
    netY += row.impulse * (row.b.isFree ? row.by : row.ay);
  }
  if (!(jaws > 1 && driven > most)) return false;
  if (!(2 * sqrt(netX * netX + netY * netY) < driven || shootsOut(group, speed))) return false;

  const share = most / driven;
  for (let link = group.firstLink; addressOf(link); link = link.next) {
    for (let at = link.rows; at < link.rowsEnd; at += ROW_BYTES) {
      const row = rowAt(at);
      if (row.isContact && row.isDriven && row.impulse > 0 && isKinematic(link.a))
        setInt(link.record, Contact.Flags, getInt(link.record, Contact.Flags) | ContactFlag.Yielded);
      apply(row, (share - 1) * row.impulse);
      row.impulse *= share;
      if (row.isContact && row.isDriven && row.kind == RowKind.Stop)
        row.high = row.impulse > 0 ? row.impulse : 0;
    }
  }
  return true;
}

/**
 * Whether a node has become faster than any collision could make it: twice the sum of the jaws' `speed` and the
 * greatest speed before the solve.
 */
function shootsOut(group: Group, speed: f64): bool {
  let before = 0.0;
  let after = 0.0;
  for (let node = group.firstNode; addressOf(node); node = node.following) {
    if (!node.isFree) continue;
    before = greater(node.keptX * node.keptX + node.keptY * node.keptY, before);
    after = greater(node.velocityX * node.velocityX + node.velocityY * node.velocityY, after);
  }
  return sqrt(after) > 2 * (sqrt(before) + speed);
}
