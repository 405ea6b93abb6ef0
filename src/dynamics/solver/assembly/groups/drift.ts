import { setRotation } from '../../../../math/rotation';
import { setting } from '../../../kernel/assembly/memory';
import { Setting } from '../../../kernel/header';
import { SMALL_TURN, STIFF_PERIOD } from '../../../state/tuning';
import { measureJoint } from './joint-rows';
import { Group, ROW_BYTES, RowKind, addressOf, rowAt } from './records';
import { speedOf } from './rows';

/** Moves the nodes, and follows them with the rows. Contacts keep their directions. */
export function drift(group: Group, time: f64): void {
  for (let node = group.firstNode; addressOf(node); node = node.following) {
    node.x += time * node.velocityX;
    node.y += time * node.velocityY;
    node.angle += time * node.spin;
    // Only joints need to know how they have turned.
    if (group.hasJoints && node.spin != 0) setRotation(node);
  }
  group.turnRate = 0;
  for (let link = group.firstLink; addressOf(link); link = link.next) {
    if (link.isJoint) measureJoint(group, link);
    else
      for (let at = link.rows; at < link.rowsEnd && rowAt(at).kind == RowKind.Stop; at += ROW_BYTES)
        rowAt(at).value += time * speedOf(rowAt(at));
  }
  // Joints that turn this fast gain or lose more energy than its count is off by.
  if (group.turnRate * STIFF_PERIOD * setting(Setting.SubStep) > SMALL_TURN) group.isViolent = true;
}
