// Solved exactly, a kinematic body would shoot what it traps in a narrow wedge out at any speed.
import { MAX_CRUSH_RATIO } from '../../state/tuning.js';
import { Motion, Row, RowKind } from '../rows/row-set.js';
import type { Group } from '../rows/group.js';

/**
 * The share, up to 1, of the change from the velocities `before` that kinematic bodies may give a group. A mechanism
 * may gear a push up as it likes.
 */
export function allowedShare({ set, joints }: Group, before: Float64Array): number {
  const { rows, rowsEnd, velocities, unknowns } = set;
  let drive = 0;
  for (let row = 0; row < rowsEnd && joints.count === 0; row += Row.Size) {
    if (rows[row + Row.Kind] === RowKind.Stop && rows[row + Row.Impulse] > 0)
      drive = Math.max(drive, -rows[row + Row.Offset]);
  }
  if (drive === 0) return 1;
  let fastest = 0;
  let change = 0;
  for (let member = 0; member < unknowns; member += Motion.Size) {
    const x = before[member + Motion.X];
    const y = before[member + Motion.Y];
    const gainX = velocities[member + Motion.X] - x;
    const gainY = velocities[member + Motion.Y] - y;
    fastest = Math.max(fastest, x * x + y * y);
    change = Math.max(change, gainX * gainX + gainY * gainY);
  }
  return Math.min((MAX_CRUSH_RATIO * drive + 2 * Math.sqrt(fastest)) / Math.sqrt(change), 1);
}
