import { setRotation } from '../../../../math/rotation';
import { setting } from '../../../kernel/assembly/memory';
import { Setting } from '../../../kernel/header';
import { SMALL_TURN, STIFF_PERIOD } from '../../../state/tuning';
import { measureJoint } from './joint-rows';
import { Group, ROW_BYTES, RowKind, addressOf, rowAt } from './records';
import { speedOf } from './rows';

/**
 * Integrates the nodes' positions over `time`, and updates the rows. Joints get new Jacobians, and contacts only new
 * separations.
 */
export function drift(group: Group, time: f64): void {
  for (let node = group.firstNode; addressOf(node); node = node.following) {
    node.x += time * node.velocityX;
    node.y += time * node.velocityY;
    node.angle += time * node.spin;
    // Only joints read a node's sine and cosine.
    if (group.hasJoints && node.spin != 0) setRotation(node);
  }
  group.turnRate = 0;
  for (let link = group.firstLink; addressOf(link); link = link.next) {
    if (link.isJoint) measureJoint(group, link);
    else
      for (let at = link.rows; at < link.rowsEnd && rowAt(at).kind == RowKind.Stop; at += ROW_BYTES)
        rowAt(at).value += time * speedOf(rowAt(at));
  }
  // At this rate of turn the integrator's drift in energy is larger than the error of `energyOf`, so `holdEnergy` may
  // act on it.
  if (group.turnRate * STIFF_PERIOD * setting(Setting.SubStep) > SMALL_TURN) group.isViolent = true;
}
