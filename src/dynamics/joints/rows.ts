// A row is one coordinate of a joint, such as an angle or a length, and how the bodies' velocities change it.
// Each type of joint is a few rows, made from `endA` and `endB`.
import { grow, NO_DOUBLES } from '../../math/buffers.js';
import { JointField, Part } from '../state/joint-record.js';
import { endA, endB } from './ends.js';

/** A row's record in `rows.data`. */
export const enum Row {
  /** What acts along it, as {@link Part} bits. */
  Parts,
  /** Word offsets of the solver bodies. */
  BodyA,
  BodyB,
  /** The Jacobian: a unit impulse gives B (x, y) and `ArmB`, and takes (x, y) and `ArmA` from A. */
  X,
  Y,
  ArmA,
  ArmB,
  /** The part of `ArmB` that is a pure torque about the anchor. */
  Twist,
  /** The coordinate. */
  Value,
  Mass,
  /** The sum of its parts' impulses in a sub-step. */
  Impulse,
  /** A spring or pull sets its impulse to kept · (impulse - mass · (speed + bias)). */
  Kept,
  Bias,
  /** How far a spring acts as a lock in the rigid pass, from 0 to 1. */
  Rigidity,
  /** Doubles on their way in and out of functions: the coordinate's rate of change, and an impulse to apply. */
  Speed,
  Change,
  /** Where `JointStore.data` keeps the impulse of a lock or pull. */
  Home,
  /** In a chain: 1 / D, or zero if it is not locked. Then L·D for each of the `Band` rows before it, nearest first. */
  Pivot,
  /** A joint has three rows at most, so no row reaches further back than this. */
  Band = 5,
  Size = Pivot + 1 + Band,
}

/** The rows of the world that is stepping. The next one goes at `top`. */
export const rows = { data: NO_DOUBLES, top: 0 };

/** Adds two rows, for how far B's anchor is from A's along x and along y. */
export function addPoint(parts: Part): void {
  for (let y = 0; y < 2; y++) {
    const row = addRow(parts);
    rows.data[row + Row.X] = 1 - y;
    rows.data[row + Row.Y] = y;
    aim(row);
  }
}

/** Adds a row for how far B has turned against A. */
export function addTurn(data: Float64Array, at: number, parts: Part): void {
  const row = addRow(parts);
  const out = rows.data;
  out[row + Row.X] = out[row + Row.Y] = 0;
  out[row + Row.ArmA] = out[row + Row.ArmB] = out[row + Row.Twist] = 1;
  out[row + Row.Value] = endB.angle - endA.angle - data[at + JointField.RestAngle];
}

/** Adds a row for how far B's anchor has slid along A's axis, or across it. */
export function addSlide(data: Float64Array, at: number, parts: Part, isAcross: boolean): void {
  const row = addRow(parts);
  const out = rows.data;
  const x = endA.cos * data[at + JointField.AxisX] - endA.sin * data[at + JointField.AxisY];
  const y = endA.sin * data[at + JointField.AxisX] + endA.cos * data[at + JointField.AxisY];
  out[row + Row.X] = isAcross ? -y : x;
  out[row + Row.Y] = isAcross ? x : y;
  aim(row);
  // The axis turns with A, so A is pushed where B's anchor is.
  out[row + Row.ArmA] += (endB.x - endA.x) * out[row + Row.Y] - (endB.y - endA.y) * out[row + Row.X];
}

/** Adds a row for the distance between the anchors. */
export function addSpan(parts: Part): number {
  const row = addRow(parts);
  const x = endB.x - endA.x;
  const y = endB.y - endA.y;
  const length = Math.sqrt(x * x + y * y);
  rows.data[row + Row.X] = length > 0 ? x / length : 1;
  rows.data[row + Row.Y] = length > 0 ? y / length : 0;
  aim(row);
  return row;
}

/** Makes one row of the last two: the first plus the joint's ratio times the second, less its rest value. */
export function coupleRows(data: Float64Array, at: number, parts: Part): void {
  const out = rows.data;
  const second = rows.top - Row.Size;
  const first = second - Row.Size;
  for (let field = Row.X; field <= Row.Value; field++) out[second + field] *= data[at + JointField.Ratio];
  out[first + Row.Value] += out[second + Row.Value] - data[at + JointField.Rest];
  out[first + Row.Parts] = parts | Part.Coupled;
}

function addRow(parts: Part): number {
  const row = rows.top;
  rows.top += Row.Size;
  if (rows.top > rows.data.length) rows.data = grow(rows.data, rows.top);
  const out = rows.data;
  out[row + Row.Parts] = parts;
  out[row + Row.BodyA] = endA.body;
  out[row + Row.BodyB] = endB.body;
  return row;
}

/** Completes a row that pushes the anchors apart along its x and y. */
function aim(row: number): void {
  const out = rows.data;
  const x = out[row + Row.X];
  const y = out[row + Row.Y];
  out[row + Row.ArmA] = endA.armX * y - endA.armY * x;
  out[row + Row.ArmB] = endB.armX * y - endB.armY * x;
  out[row + Row.Twist] = 0;
  out[row + Row.Value] = (endB.x - endA.x) * x + (endB.y - endA.y) * y;
}
