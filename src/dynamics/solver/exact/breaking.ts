import { JointField } from '../../state/joint-record.js';
import type { JointStore } from '../../state/joint-store.js';
import type { State } from '../../state/state.js';
import { Motion, Row } from '../rows/row-set.js';
import type { ExactGroup } from './exact-group.js';

/**
 * Finds the joint of a group whose rows' totals are furthest past what it can bear in a step, and notes it as broken.
 * Its rows are capped at its strength, and the caller solves again. Returns whether any joint broke.
 */
export function breakWeakestJoint({ joints, settings: { timeStep } }: State, group: ExactGroup): boolean {
  const { rows, rowsEnd } = group.set;
  let weakest = rowsEnd;
  let worst = 1;
  for (let first = group.jointRows.firstRow, row = first; row < rowsEnd; first = row) {
    const joint = rows[row + Row.Owner] | 0;
    let x = 0;
    let y = 0;
    let turn = 0;
    for (; row < rowsEnd && rows[row + Row.Owner] === joint; row += Row.Size) {
      x += rows[row + Row.TotalX];
      y += rows[row + Row.TotalY];
      turn += rows[row + Row.TotalTurn];
    }
    const overload = Math.max(
      Math.sqrt(x * x + y * y) / (joints.data[joint + JointField.BreakForce] * timeStep) || 0,
      Math.abs(turn) / (joints.data[joint + JointField.BreakTorque] * timeStep) || 0,
    );
    if (overload <= worst || rows[first + Row.Cap] < Infinity) continue;
    weakest = first;
    worst = overload;
  }
  if (weakest === rowsEnd) return false;

  const joint = rows[weakest + Row.Owner] | 0;
  joints.broken.add(joint);
  for (let row = weakest; row < rowsEnd && rows[row + Row.Owner] === joint; row += Row.Size) {
    rows[row + Row.Cap] = Math.abs(rows[row + Row.Total]) / (worst * timeStep);
    rows[row + Row.Overload] = rows[row + Row.Total];
  }
  return true;
}

/** Adds the rows' totals to their joints' reactions. A joint that has broken reports the load that broke it. */
export function addReactions({ data }: JointStore, { set: { rows, rowsEnd }, jointRows }: ExactGroup): void {
  for (let row = jointRows.firstRow; row < rowsEnd; row += Row.Size) {
    const joint = rows[row + Row.Owner] | 0;
    const isBroken = rows[row + Row.Cap] < Infinity;
    for (let axis = 0; axis < Motion.Size; axis++)
      data[joint + JointField.ReactionX + axis] += isBroken
        ? rows[row + Row.Overload] * rows[row + Row.X + axis]
        : rows[row + Row.TotalX + axis];
  }
}
