// What a row's Jacobian does with the solver bodies in `floats`.
import { Row } from '../joints/rows.js';
import { Axis, SolverBody } from '../kernel/layout.js';
import { Part } from '../state/joint-record.js';

const INVERSE_MASS = SolverBody.Inverse + Axis.X;
const INVERSE_INERTIA = SolverBody.Inverse + Axis.Y;

/** Sets the row's `Speed` from the bodies' velocities. */
export function findSpeed(rows: Float64Array, row: number, floats: Float32Array): void {
  let speed = 0;
  for (let term = row; ; term += Row.Size) {
    const a = (rows[term + Row.BodyA] | 0) + SolverBody.Velocity;
    const b = (rows[term + Row.BodyB] | 0) + SolverBody.Velocity;
    speed +=
      (floats[b + Axis.X] - floats[a + Axis.X]) * rows[term + Row.X] +
      (floats[b + Axis.Y] - floats[a + Axis.Y]) * rows[term + Row.Y] +
      (floats[b + Axis.Angle] * rows[term + Row.ArmB] - floats[a + Axis.Angle] * rows[term + Row.ArmA]);
    if (!(rows[term + Row.Parts] & Part.Coupled)) break;
  }
  rows[row + Row.Speed] = speed;
}

/** Applies the row's `Change` to a velocity group of its dynamic bodies. */
export function applyChange(rows: Float64Array, row: number, floats: Float32Array, group: SolverBody): void {
  const change = rows[row + Row.Change];
  if (change === 0) return;
  for (let term = row; ; term += Row.Size) {
    for (let side = 0; side < 2; side++) {
      const body = rows[term + Row.BodyA + side] | 0;
      if (floats[body + INVERSE_MASS] === 0) continue;
      const impulse = side === 0 ? -change : change;
      const linear = impulse * floats[body + INVERSE_MASS];
      floats[body + group + Axis.X] += linear * rows[term + Row.X];
      floats[body + group + Axis.Y] += linear * rows[term + Row.Y];
      floats[body + group + Axis.Angle] +=
        impulse * floats[body + INVERSE_INERTIA] * rows[term + Row.ArmA + side];
    }
    if (!(rows[term + Row.Parts] & Part.Coupled)) break;
  }
}

/**
 * Takes from a row all that the joint's locked rows before it would undo (Gram-Schmidt, with the inverse
 * masses as the metric), and sets its `Mass`. The rows of a joint then do not disturb each other, so one
 * pass solves them all exactly: a motor on a long arm feels the inertia about the hinge, not about the centre.
 */
export function separateRow(rows: Float64Array, first: number, row: number, floats: Float32Array): void {
  const a = rows[row + Row.BodyA] | 0;
  const b = rows[row + Row.BodyB] | 0;
  const linear = floats[a + INVERSE_MASS] + floats[b + INVERSE_MASS];
  const parts = rows[row + Row.Parts];
  for (let other = first; other <= row; other += Row.Size) {
    if (other < row && !(rows[other + Row.Parts] & (Part.Lock | Part.Pull))) continue;
    const product =
      linear * (rows[row + Row.X] * rows[other + Row.X] + rows[row + Row.Y] * rows[other + Row.Y]) +
      floats[a + INVERSE_INERTIA] * rows[row + Row.ArmA] * rows[other + Row.ArmA] +
      floats[b + INVERSE_INERTIA] * rows[row + Row.ArmB] * rows[other + Row.ArmB];
    if (other === row) rows[row + Row.Mass] = product > 0 ? 1 / product : 0;
    else {
      const share = product * rows[other + Row.Mass];
      // A limit or spring goes by the true coordinate.
      const last = parts & Part.Lock || rows[other + Row.Parts] & Part.Pull ? Row.Value : Row.Twist;
      for (let field = Row.X; field <= last; field++) rows[row + field] -= share * rows[other + field];
    }
  }
}

/** Sets the `Mass` of a coupled row. One body may stand in both of its pairs, as the frame of a gearbox does. */
export function weighCoupledRow(rows: Float64Array, row: number, floats: Float32Array): void {
  rows[row + Row.Speed] = 0;
  for (let i = 0; i < 4; i++)
    addCoupling(rows, row, row + (i & 1) * Row.Size, row + (i >> 1) * Row.Size, floats);
  rows[row + Row.Mass] = rows[row + Row.Speed] > 0 ? 1 / rows[row + Row.Speed] : 0;
}

/** Adds to the `Speed` of `row` the speed that a unit impulse along `one` causes along `other`. */
export function addCoupling(
  rows: Float64Array,
  row: number,
  one: number,
  other: number,
  floats: Float32Array,
): void {
  for (let i = 0; i < 4; i++) {
    const side = i & 1;
    const otherSide = i >> 1;
    const body = rows[one + Row.BodyA + side] | 0;
    if (body !== rows[other + Row.BodyA + otherSide]) continue;
    const product =
      floats[body + INVERSE_MASS] *
        (rows[one + Row.X] * rows[other + Row.X] + rows[one + Row.Y] * rows[other + Row.Y]) +
      floats[body + INVERSE_INERTIA] * rows[one + Row.ArmA + side] * rows[other + Row.ArmA + otherSide];
    rows[row + Row.Speed] += side === otherSide ? product : -product;
  }
}
