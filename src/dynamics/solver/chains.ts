// Solves a whole chain at once. Joint by joint, a load that is far heavier than the links is passed on too
// slowly, and the chain stretches. But each joint of a chain shares a body with just the next, so the matrix of
// their locked rows is a narrow band, and factoring it as L·D·Lᵀ takes time in proportion to its length.
import type { IntList } from '../../math/buffers.js';
import { endA, endB, placeEnds } from '../joints/ends.js';
import { Row, rows } from '../joints/rows.js';
import type { Kernel } from '../kernel/kernel.js';
import { Axis, SolverBody } from '../kernel/layout.js';
import { BodyField, BodyFlag } from '../state/body-store.js';
import { JointField, JointType, Part } from '../state/joint-record.js';
import type { State } from '../state/state.js';
import { CHAIN_CORRECTION, CHAIN_GIVE, CHAIN_MASS_RATIO, MAX_PUSH_SPEED } from '../state/tuning.js';
import { addCoupling, applyChange, findSpeed } from './jacobian.js';

/** Per second. A gap closes at no more than the push speed, plus this times its width. */
const WIDE_GAP_RATE = 1;

/**
 * Whether `body` is the first link of a chain with a heavy load, which has not been found from its other end.
 * If it is, this has appended the chain's joints to `chain`, in order.
 */
export function findChain(state: State, body: number, chain: IntList): boolean {
  const { joints } = state;
  const masses = state.bodies.data;
  if (!isLink(state, body)) return false;
  const own = joints.ofBody[body];
  let at = own[+isLink(state, joints.otherBody(own[0], body))];
  const start = joints.otherBody(at, body);
  if (isLink(state, start) || joints.data[at + JointField.InChain] !== 0) return false;

  let lightest = Infinity;
  let heaviest =
    state.bodies.flags(start) & BodyFlag.Dynamic ? masses[start * BodyField.Size + BodyField.Mass] : 0;
  for (; ; body = joints.otherBody(at, body)) {
    chain.push(at);
    if (!(state.bodies.flags(body) & BodyFlag.Dynamic)) break;
    // A loop would couple its last rows to its first.
    if (body === start) return false;
    heaviest = Math.max(heaviest, masses[body * BodyField.Size + BodyField.Mass]);
    if (!isLink(state, body)) break;
    lightest = Math.min(lightest, masses[body * BodyField.Size + BodyField.Mass]);
    at = joints.ofBody[body][0] + joints.ofBody[body][1] - at;
  }
  return heaviest >= CHAIN_MASS_RATIO * lightest;
}

/**
 * Tension turns a link back into line like a spring, and under a great load that spring would swing faster
 * than the sub-steps can follow. So for this step, the joint's bodies get enough inertia to slow it.
 */
export function steadyLinks(state: State, kernel: Kernel, at: number): void {
  const { data } = state.joints;
  const { floats } = kernel;
  const x = data[at + JointField.ReactionX];
  const y = data[at + JointField.ReactionY];
  placeEnds(state, kernel, at);
  for (let side = 0; side < 2; side++) {
    const { body, armX, armY } = side === 0 ? endA : endB;
    const moment = Math.sqrt((x * x + y * y) * (armX * armX + armY * armY));
    // Twice this joint's share, since a link has two.
    const inertia = (2 * moment * state.settings.subStep) / state.settings.subSteps;
    const inverse = body + SolverBody.Inverse + Axis.Y;
    if (floats[inverse] * inertia > 1) floats[inverse] = 1 / inertia;
  }
}

/** Factors the matrix of the locked rows from `first` up to `end`. */
export function factorChain(first: number, end: number, floats: Float32Array): void {
  const out = rows.data;
  for (let row = first; row < end; row += Row.Size) {
    const isLocked = out[row + Row.Parts] & Part.Lock && out[row + Row.Mass] > 0;
    const reach = Math.min(Row.Band, ((row - first) / Row.Size) | 0);
    let pivot = (1 + CHAIN_GIVE) / out[row + Row.Mass];
    for (let back = reach; back > 0; back--) {
      const other = row - back * Row.Size;
      out[row + Row.Speed] = 0;
      if (isLocked && out[other + Row.Pivot] > 0) {
        addCoupling(out, row, row, other, floats);
        for (let k = back + 1; k <= reach; k++) {
          out[row + Row.Speed] -=
            out[row + Row.Pivot + k] *
            out[other + Row.Pivot + k - back] *
            out[row - k * Row.Size + Row.Pivot];
        }
      }
      out[row + Row.Pivot + back] = out[row + Row.Speed];
      pivot -= out[row + Row.Speed] * out[row + Row.Speed] * out[other + Row.Pivot];
    }
    out[row + Row.Pivot] = isLocked && pivot > 0 ? 1 / pivot : 0;
  }
}

/** Solves those rows: with bias before the bodies move, or rigid after. */
export function solveChain(
  { joints, settings }: State,
  kernel: Kernel,
  first: number,
  end: number,
  isPush: boolean,
): void {
  const out = rows.data;
  const { floats } = kernel;
  for (let row = first; row < end; row += Row.Size) {
    let wanted = 0;
    if (out[row + Row.Pivot] > 0) {
      findSpeed(out, row, floats);
      wanted = -out[row + Row.Speed];
      if (isPush) {
        // A wide gap, closed at once, would whip the links into opening a wider one. A row with twist is an angle.
        const value = out[row + Row.Value];
        const most =
          MAX_PUSH_SPEED * (out[row + Row.Twist] === 0 ? settings.unitsPerMeter : 1) +
          WIDE_GAP_RATE * Math.abs(value);
        wanted -= Math.max(-most, Math.min((value * CHAIN_CORRECTION) / settings.subStep, most));
        wanted -= (out[row + Row.Impulse] * CHAIN_GIVE) / out[row + Row.Mass];
      }
      for (let back = 1; back <= Row.Band && row - back * Row.Size >= first; back++) {
        wanted -= out[row + Row.Pivot + back] * out[row - back * Row.Size + Row.Change];
      }
    }
    out[row + Row.Change] = wanted * out[row + Row.Pivot];
  }
  for (let row = end - Row.Size; row >= first; row -= Row.Size) {
    if (out[row + Row.Pivot] === 0) continue;
    for (let on = 1, later = row + Row.Size; on <= Row.Band && later < end; on++, later += Row.Size) {
      out[row + Row.Change] -= out[later + Row.Pivot + on] * out[later + Row.Change] * out[row + Row.Pivot];
    }
    joints.data[out[row + Row.Home] | 0] = out[row + Row.Impulse] += out[row + Row.Change];
    applyChange(out, row, floats, SolverBody.Velocity);
  }
}

/** Whether a body is dynamic, and has just two joints, which are at work and hold it to other bodies directly. */
function isLink({ bodies, joints }: State, body: number): boolean {
  const own = joints.ofBody[body];
  if (own.length !== 2 || !(bodies.flags(body) & BodyFlag.Dynamic)) return false;
  for (let i = 0; i < 2; i++) {
    if (joints.type(own[i]) >= JointType.Mouse) return false;
    if (bodies.flags(joints.otherBody(own[i], body)) & BodyFlag.Disabled) return false;
  }
  return true;
}
