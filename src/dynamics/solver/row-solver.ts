// Solves joints row by row, in doubles, on the kernel's bodies and between its passes.
import { IntList } from '../../math/buffers.js';
import { addJointRows } from '../joints/joint-rows.js';
import { Row, rows } from '../joints/rows.js';
import type { Kernel } from '../kernel/kernel.js';
import { Axis, SolverBody } from '../kernel/layout.js';
import { JointField, Part } from '../state/joint-record.js';
import { NONE } from '../state/slots.js';
import type { State } from '../state/state.js';
import { JOINT_PERIOD, MENDING_GIVE } from '../state/tuning.js';
import { factorChain, solveChain, steadyLinks } from './chains.js';
import { applyChange, findSpeed, separateRow, weighCoupledRow } from './jacobian.js';
import type { Softness } from './softness.js';

/** For each joint in this step, the offset of its record, and then that of the end of its rows. */
export const rowJoints = /* @__PURE__ */ new IntList();

/** Where the rows of each chain end. Chains come before all other joints. */
const chainEnds = /* @__PURE__ */ new IntList();

/** Starts a step with the joints of the plan that are not for the kernel. */
export function beginRows(state: State, kernel: Kernel): void {
  const { chains, others } = state.joints.plan;
  rowJoints.count = chainEnds.count = rows.top = 0;
  for (let i = 0; i < chains.count; i++)
    if (chains.items[i] !== NONE) steadyLinks(state, kernel, chains.items[i]);
  for (let i = 0, first = 0; i < chains.count; i++) {
    if (chains.items[i] !== NONE) addRowJoint(state, kernel, chains.items[i]);
    else {
      factorChain(first, rows.top, kernel.floats);
      chainEnds.push((first = rows.top));
    }
  }
  for (let i = 0; i < others.count; i++) addRowJoint(state, kernel, others.items[i]);
}

/** Takes the joint whose record is at `at` for this step. */
export function addRowJoint(state: State, kernel: Kernel, at: number): void {
  state.joints.data.fill(0, at + JointField.ReactionX, at + JointField.ReactionTurn + 1);
  measure(state, kernel, at);
  rowJoints.push(at);
  rowJoints.push(rows.top);
}

/** Makes the rows afresh, after the bodies have moved. */
export function measureRows(state: State, kernel: Kernel): void {
  const { floats } = kernel;
  rows.top = 0;
  for (let i = 0; i < rowJoints.count; i += 2) {
    const { data } = rows;
    // The next sub-step must repeat the impulses along the new rows, and not along these.
    for (let row = rows.top; row < rowJoints.items[i + 1]; row += Row.Size) {
      data[row + Row.Change] = data[row + Row.Impulse];
      applyChange(data, row, floats, SolverBody.Unconstrained);
    }
    measure(state, kernel, rowJoints.items[i]);
  }
}

/** One pass over all rows: with bias before the bodies move, or rigid after. */
export function solveRows(state: State, kernel: Kernel, softness: Softness, isPush: boolean): void {
  const out = rows.data;
  for (let i = 0, row = 0; i < rowJoints.count; i += 2) {
    const at = rowJoints.items[i];
    const solved = state.joints.data[at + JointField.InChain] === 0 ? ~0 : ~Part.Lock;
    const first = row;
    for (; row < rowJoints.items[i + 1]; row += Row.Size) {
      if (out[row + Row.Parts] & solved) solveRow(state, kernel, softness, at, row, isPush);
    }
    if (out[first + Row.Parts] & Part.Pull) capPull(state, kernel, at, first, row);
  }
  for (let i = 0, first = 0; i < chainEnds.count; first = chainEnds.items[i++]) {
    if (!isPush) factorChain(first, chainEnds.items[i], kernel.floats);
    solveChain(state, kernel, first, chainEnds.items[i], isPush);
  }
  for (let i = 0, first = 0; i < rowJoints.count && !isPush; first = rowJoints.items[i + 1], i += 2) {
    addReaction(state, kernel, rowJoints.items[i], first, rowJoints.items[i + 1]);
  }
}

/** Adds a joint's rows at `rows.top`, and readies their warm start as `turnHinges` does in the kernel. */
function measure(state: State, kernel: Kernel, at: number): void {
  const { data } = state.joints;
  const { floats } = kernel;
  const first = rows.top;
  addJointRows(state, kernel, at);
  const out = rows.data;
  for (let row = first, lock = at + JointField.FirstImpulse; row < rows.top; row += Row.Size) {
    const parts = out[row + Row.Parts] | 0;
    if (parts & Part.Coupled) weighCoupledRow(out, row, floats);
    else if (parts !== 0) separateRow(out, first, row, floats);
    if (parts & (Part.Spring | Part.Pull)) tuneSpring(state, kernel, at, row, row === first);
    out[row + Row.Home] = lock;
    let impulse = parts & (Part.Lock | Part.Pull) ? data[lock++] : 0;
    if (parts & Part.Limit) impulse += data[at + JointField.LimitImpulse];
    if (parts & Part.Motor) impulse += data[at + JointField.MotorImpulse];
    if (parts & Part.Spring) impulse += data[at + JointField.SpringImpulse];
    out[row + Row.Impulse] = impulse;
    out[row + Row.Change] = -impulse;
    applyChange(out, row, floats, SolverBody.Unconstrained);
  }
}

/**
 * Sets `Kept` and `Bias`. A spring acts on the mean of its stretch over the sub-steps before, at and after
 * this one, weighted 1, 2, 1, which neither gains nor loses energy at any stiffness. One too quick for the
 * sub-steps to follow shades into a lock: it acts on the stretch after alone, and joins the rigid pass.
 * Stiffer than a lock, a lattice of them would shake itself apart.
 */
function tuneSpring(state: State, kernel: Kernel, at: number, row: number, isFirst: boolean): void {
  const { data } = state.joints;
  const { subStep } = state.settings;
  const out = rows.data;
  const stretch = out[row + Row.Value] - data[at + JointField.Rest];
  let turn = 2 * Math.PI * data[at + JointField.Frequency] * subStep;
  if (turn === 0) {
    // A motor joint, or a mouse joint with no spring.
    out[row + Row.Kept] = 1 - MENDING_GIVE * data[at + JointField.Correction];
    out[row + Row.Bias] = (stretch * data[at + JointField.Correction]) / state.settings.timeStep;
    return;
  }
  let dampingRatio = data[at + JointField.DampingRatio];
  if (isFirst && out[row + Row.Parts] & Part.Spring) {
    // The mass along a lone row changes as the bodies turn, and a stiffness that followed it would pump energy.
    const linear =
      kernel.floats[(out[row + Row.BodyA] | 0) + SolverBody.Inverse + Axis.X] +
      kernel.floats[(out[row + Row.BodyB] | 0) + SolverBody.Inverse + Axis.X];
    const scale = 1 / Math.sqrt(linear * out[row + Row.Mass]);
    turn *= scale;
    dampingRatio *= scale;
  }
  turn = Math.min(turn, (2 * Math.PI) / JOINT_PERIOD);
  const stiffness = turn * turn;
  const before = 0.25 / (1 + stiffness * stiffness);
  out[row + Row.Rigidity] = (1 - 4 * before) * (1 - 4 * before);
  const damping = 2 * dampingRatio * turn + stiffness * (1 - 3 * before);
  findSpeed(out, row, kernel.floats);
  out[row + Row.Kept] = damping / (1 + damping);
  out[row + Row.Bias] =
    damping > 0 ? (stiffness / damping) * (stretch / subStep - before * out[row + Row.Speed]) : 0;
}

function solveRow(
  { joints, settings }: State,
  kernel: Kernel,
  softness: Softness,
  at: number,
  row: number,
  isPush: boolean,
): void {
  const { data } = joints;
  const { subStep } = settings;
  const { floats } = kernel;
  const out = rows.data;
  const parts = out[row + Row.Parts] | 0;
  const lock = out[row + Row.Home] | 0;
  const mass = out[row + Row.Mass];
  const value = out[row + Row.Value];
  const rate = isPush ? softness.rate : 0;
  const kept = isPush ? 1 - softness.give : 1;
  findSpeed(out, row, floats);
  // The further impulse that would stop the row is `stop - change`.
  const stop = -mass * out[row + Row.Speed];
  let change = 0;

  if (parts & Part.Lock) {
    change = kept * (data[lock] + stop - mass * rate * value) - data[lock];
    data[lock] += change;
  }
  if (parts & (Part.Spring | Part.Pull)) {
    const field = parts & Part.Pull ? lock : at + JointField.SpringImpulse;
    // A pull with no spring is a motor, which aims for its speed in both passes.
    change =
      isPush || data[at + JointField.Frequency] === 0
        ? out[row + Row.Kept] * (data[field] + stop - mass * out[row + Row.Bias]) - data[field]
        : stop * out[row + Row.Rigidity];
    data[field] += change;
  }
  if (parts & Part.Motor) {
    const old = data[at + JointField.MotorImpulse];
    const most = mass > 0 ? data[at + JointField.MotorStrength] * subStep : 0;
    const mending = (value * data[at + JointField.Correction]) / settings.timeStep;
    const rigid = old + stop - change + mass * (data[at + JointField.MotorSpeed] - mending);
    const wanted = (1 - MENDING_GIVE * data[at + JointField.Correction]) * rigid;
    change +=
      (data[at + JointField.MotorImpulse] = wanted > most ? most : wanted < -most ? -most : wanted) - old;
  }
  if (parts & Part.Limit) {
    // Short of a stop, the row may cover just the room that is left. At most one of the stops pushes.
    const old = data[at + JointField.LimitImpulse];
    const rigid = old + stop - change;
    const below = value - data[at + JointField.Lower];
    const above = data[at + JointField.Upper] - value;
    const up = below > 0 ? rigid - (mass * below) / subStep : kept * (rigid - mass * rate * below);
    const down = above > 0 ? rigid + (mass * above) / subStep : kept * (rigid + mass * rate * above);
    change += (data[at + JointField.LimitImpulse] = mass === 0 ? 0 : up > 0 ? up : down < 0 ? down : 0) - old;
  }
  out[row + Row.Impulse] += out[row + Row.Change] = change;
  applyChange(out, row, floats, SolverBody.Velocity);
}

/** Keeps the force of a joint's rows within its greatest, by changing the two pulling rows that they start with. */
function capPull(
  { joints: { data }, settings }: State,
  kernel: Kernel,
  at: number,
  first: number,
  end: number,
): void {
  const out = rows.data;
  const second = first + Row.Size;
  let x = 0;
  let y = 0;
  for (let row = first; row < end; row += Row.Size) {
    x += out[row + Row.Impulse] * out[row + Row.X];
    y += out[row + Row.Impulse] * out[row + Row.Y];
  }
  const share = (data[at + JointField.MaxForce] * settings.subStep) / Math.sqrt(x * x + y * y);
  if (!(share < 1)) return;
  // The first row lies along x. The second has a y of 1, and leans.
  out[second + Row.Change] = (share - 1) * y;
  out[first + Row.Change] = (share - 1) * (x - y * out[second + Row.X]);
  for (let row = first; row <= second; row += Row.Size) {
    data[out[row + Row.Home] | 0] = out[row + Row.Impulse] += out[row + Row.Change];
    applyChange(out, row, kernel.floats, SolverBody.Velocity);
  }
}

/** Adds what B received in this sub-step to the joint's reaction. */
function addReaction(state: State, kernel: Kernel, at: number, first: number, end: number): void {
  const { data } = state.joints;
  const out = rows.data;
  for (let row = first; row < end; row += Row.Size) {
    let impulse = out[row + Row.Impulse];
    if (out[row + Row.Parts] & Part.Coupled) {
      row += Row.Size;
      // A gear's B may be the A of the joint that it drives.
      if (out[row + Row.BodyB] !== kernel.run.solverBodyFor(data[at + JointField.SlotB] | 0) >> 2)
        impulse = -impulse;
    }
    data[at + JointField.ReactionX] += impulse * out[row + Row.X];
    data[at + JointField.ReactionY] += impulse * out[row + Row.Y];
    data[at + JointField.ReactionTurn] += impulse * out[row + Row.Twist];
  }
}
