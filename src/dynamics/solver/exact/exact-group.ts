// Moves a group through a stretch of time with the exact solver. Each sub-step is a half kick, a drift and a half kick
// (the RATTLE scheme), which keeps the energy of a mechanism. Errors of position are undone by a solve of their own,
// which moves the bodies and leaves their velocities alone.
import { grow, NO_DOUBLES } from '../../../math/buffers.js';
import { clamp } from '../../../math/vector.js';
import { NONE } from '../../state/slots.js';
import type { State } from '../../state/state.js';
import { CONTACT_MARGIN, MAX_JOINT_GAP, MAX_PUSH_SPEED, TOUCH_DISTANCE } from '../../state/tuning.js';
import type { Kernel } from '../../kernel/kernel.js';
import { addContactRows, ContactSite } from '../rows/contact-rows.js';
import { Group } from '../rows/group.js';
import { JointRows } from '../rows/joint-rows.js';
import { Motion, Row, RowKind, type RowSet } from '../rows/row-set.js';
import { EnergyLedger } from './energy-ledger.js';
import { ExactSolver } from './exact-solver.js';

/** A rigid row's stiffness, in masses of its group. More builds up stress between redundant rows; less lets a taut bridge tremble. */
const STIFFNESS = 1e5;
/** The most that this may be of a row's own effective mass, or the factor would lose the light bodies to rounding. */
const MAX_STIFFNESS = 1e12;

/** m/s. A solve ends when its rows are this near their targets. */
const TOLERANCE = 1e-4;
/** A solve is made up to this many times, if it keeps finding that joints need more steadying. */
const MAX_TRIES = 6;
/** Each round of closing takes about half of a gap. */
const MAX_CLOSING_ROUNDS = 30;
/** m/s. Rows that then still miss by more than this contradict each other. */
const CONTRADICTION = 0.05;

/** rad. Sub-steps are shortened, down to an eighth, so that no arm turns further than this in one. */
const MAX_TURN = 0.2;
const MAX_DIVISION = 8;

/** The inertia that steadies an arm loses this share of its momentum in each solve. More damps a pendulum; less lets a rope ring. */
const STEADYING_LOSS = 0.1;

/** The share of a lock's small error that each sub-step takes away. */
const DRIFT_SHARE = 0.1;

/** The operations that making one row is counted as. */
const ROW_SET_UP_COST = 400;

/** A group, its rows, and the exact solver that works on them. */
export class ExactGroup extends Group {
  readonly jointRows = new JointRows();
  readonly solver = new ExactSolver();
  /** The first `siteCount` are those of its contacts, in the order of their rows. */
  readonly sites: ContactSite[] = [];
  siteCount = 0;
  /** The length of the sub-step that the rows' last impulses were for half of. */
  subStep = NaN;
  /** The members' velocities when `integrate` last began. */
  start = NO_DOUBLES;
  /** The members' dampings in the last kick. Inertia that has been added since carries no momentum. */
  private lastDampings = NO_DOUBLES;
  private readonly ledger = new EnergyLedger();
  private scratch = NO_DOUBLES;

  /** Loads the bodies as they are at `state.now`, makes the rows, and readies the solver. */
  makeRows(state: State, kernel: Kernel, keepsCaps = false): void {
    const { set, sites, contacts } = this;
    this.load(state);
    this.siteCount = 0;
    for (let i = 0; i < contacts.count; i++) {
      const site = (sites[this.siteCount] ??= new ContactSite());
      site.contact = contacts.items[i];
      if (addContactRows(state, kernel, this, site)) this.siteCount++;
    }
    this.jointRows.add(state, this);
    this.solver.budget -= (ROW_SET_UP_COST * set.rowsEnd) / Row.Size;
    const { rows } = set;
    for (let row = 0; row < set.rowsEnd; row += Row.Size) {
      if (!keepsCaps) rows[row + Row.Cap] = Infinity;
      const linear = rows[row + Row.X] * rows[row + Row.X] + rows[row + Row.Y] * rows[row + Row.Y];
      const mass = (rows[row + Row.Mass] =
        linear > 0 ? this.mass / linear : this.inertia / (rows[row + Row.Twist] * rows[row + Row.Twist]));
      const response = (rows[row + Row.Response] = set.response(row, row));
      const isRigid = rows[row + Row.Kind] !== RowKind.Spring;
      // A row that nothing can move gets no impulse.
      rows[row + Row.Stiffness] = response > 0 ? Math.min(STIFFNESS * mass, MAX_STIFFNESS / response) : 0;
      rows[row + Row.IsRigid] = +(isRigid && response > 0);
      rows[row + Row.IsActive] = 1;
    }
    this.solver.prepare(set);
    this.subStep = state.settings.subStep;
  }

  /** Advances the members by `duration`, in sub-steps of at most `longest`. Returns false if the solver failed. */
  integrate(state: State, duration: number, longest: number): boolean {
    const { jointRows } = this;
    const hasJoints = this.joints.count > 0;
    this.lastDampings = grow(this.lastDampings, this.set.unknowns).fill(Infinity, 0, this.set.unknowns);
    this.start = grow(this.start, this.set.unknowns);
    for (let i = 0; i < this.set.unknowns; i++) this.start[i] = this.set.velocities[i];
    this.ledger.open(this.set, state.settings.slop / 5);
    for (let left = duration, count = 0; count !== 1; left -= this.subStep) {
      count = Math.ceil(left / clamp(MAX_TURN / jointRows.turnRate, longest / MAX_DIVISION, longest) - 1e-6);
      if (!(count >= 1)) return false;
      if (left === duration || Math.abs(left / count / this.subStep - 1) > 1e-6)
        this.setSubStep(state, left / count);
      if (!this.kick(state, true)) return false;
      this.move(this.set.velocities, this.subStep, this.subStep);
      if (hasJoints) this.measureJoints(state);
      if (this.correctPositions(state, MAX_TRIES) && hasJoints) this.measureJoints(state);
      // Contacts alone are held well enough by the first kick, if the budget does not reach to the second.
      if (!this.kick(state, false) && (hasJoints || this.solver.budget >= 0)) return false;
    }
    if (hasJoints && !isForced(this.set)) this.ledger.close(this.set);
    return true;
  }

  /** Shifts the members until every joint is within the contact margin, if any is visibly open. Returns whether it moved them. */
  closeGaps(state: State): boolean {
    const { rows, rowsEnd } = this.set;
    // An angle past its limit opens nothing, and would make each round far more costly.
    for (let row = this.jointRows.firstRow; row < rowsEnd; row += Row.Size) {
      if (rows[row + Row.Kind] === RowKind.Stop && rows[row + Row.Twist] !== 0) rows[row + Row.Strength] = 0;
    }
    let rounds = 0;
    for (; rounds < MAX_CLOSING_ROUNDS; rounds++) {
      let isOpen = false;
      for (let row = this.jointRows.firstRow; row < rowsEnd; row += Row.Size)
        isOpen ||=
          Math.abs(errorOf(rows, row)) > (rounds > 0 ? CONTACT_MARGIN : MAX_JOINT_GAP) * rows[row + Row.Unit];
      if (!isOpen) break;
      if (!this.correctPositions(state, 1)) break;
      this.measureJoints(state);
    }
    return rounds > 0;
  }

  private setSubStep(state: State, subStep: number): void {
    const { rows, rowsEnd } = this.set;
    for (let row = 0; row < rowsEnd; row += Row.Size)
      rows[row + Row.Load] = rows[row + Row.LastImpulse] *= subStep / this.subStep;
    this.subStep = this.jointRows.subStep = subStep;
    this.measureJoints(state);
  }

  private measureJoints(state: State): void {
    this.jointRows.measure(state, this);
    this.solver.invalidate();
  }

  /** Applies the forces and the rows for half a sub-step: the half before the drift, or the one after. */
  private kick(state: State, isBefore: boolean): boolean {
    const { set, solver, subStep } = this;
    const { rows, rowsEnd, velocities, accelerations, masses, dampings, unknowns } = set;
    const before = (this.scratch = grow(this.scratch, unknowns));
    for (let i = 0; i < unknowns; i++) before[i] = velocities[i];
    for (
      let tries = 0;
      tries === 0 ||
      (isBefore &&
        tries < MAX_TRIES &&
        (this.steady(state, 1) || (tries === 1 && solver.error > CONTRADICTION)));
      tries++
    ) {
      // A snap, as of a rope that comes taut, is too quick to follow. It is solved as an impact, which can only lose energy.
      const isSnap = tries > 0 || this.jointRows.turnRate * subStep > 3 * MAX_TURN;
      const carried = isSnap ? 0 : 1 - STEADYING_LOSS;
      for (let row = 0; row < rowsEnd && isSnap; row += Row.Size) rows[row + Row.Curvature] = 0;
      for (let i = 0; i < unknowns; i++) {
        const kept = dampings[i] && (carried * Math.min(dampings[i], this.lastDampings[i])) / masses[i];
        solver.free[i] = (1 + kept) * before[i] + 0.5 * subStep * accelerations[i];
      }
      for (let row = 0; row < rowsEnd; row += Row.Size) aimRow(rows, row, subStep, isBefore);
      if (solver.solve(set, velocities, TOLERANCE)) continue;
      for (let i = 0; i < unknowns; i++) velocities[i] = before[i];
      return false;
    }
    if (solver.error > CONTRADICTION && isForced(set)) return false;
    for (let row = 0; row < rowsEnd; row += Row.Size) {
      rows[row + Row.PreviousImpulse] = rows[row + Row.LastImpulse];
      rows[row + Row.Load] = rows[row + Row.LastImpulse] = rows[row + Row.Impulse];
      rows[row + Row.PreviousValue] = rows[row + Row.Value];
    }
    for (let i = 0; i < unknowns; i++) this.lastDampings[i] = dampings[i];
    if (this.joints.count > 0) this.ledger.book(set, before);
    addToTotals(set);
    return true;
  }

  /**
   * If a solve has put a joint under far more load than it was steadied for, as when a rope snaps taut, steadies it for
   * that load, and returns true: the solve must be repeated. The loads are `scale` times the rows' impulses.
   */
  private steady(state: State, scale: number): boolean {
    const { rows, rowsEnd } = this.set;
    let isUnsteady = false;
    for (let row = this.jointRows.firstRow; row < rowsEnd; row += Row.Size) {
      const load = scale * Math.abs(rows[row + Row.Impulse]);
      isUnsteady ||= load * rows[row + Row.Swing] > 1 && load > 1.5 * Math.abs(rows[row + Row.Load]);
    }
    if (!isUnsteady) return false;
    for (let row = this.jointRows.firstRow; row < rowsEnd; row += Row.Size)
      rows[row + Row.Load] = Math.max(
        scale * Math.abs(rows[row + Row.Impulse]),
        Math.abs(rows[row + Row.Load]),
      );
    this.measureJoints(state);
    return true;
  }

  /** Moves the dynamic members by `scale` times `motion`, and the others for `time`. Contacts follow to first order. */
  private move(motion: Float64Array, scale: number, time: number): void {
    const { set } = this;
    const { rows, poses } = set;
    for (let i = 0; i < set.membersEnd; i++)
      poses[i] += i < set.unknowns ? scale * motion[i] : time * set.velocities[i];
    for (let member = 0; member < set.membersEnd && this.joints.count > 0; member += Motion.Size)
      this.updateRotation(member);
    for (let row = 0; row < this.jointRows.firstRow; row += Row.Size)
      rows[row + Row.Value] += scale * set.project(row, motion) + time * rows[row + Row.Offset];
  }

  /** Undoes overlaps and gaps, if any is visible, and returns whether it moved the members. */
  private correctPositions(state: State, maxTries: number): boolean {
    const { set, solver } = this;
    const { rows, rowsEnd, unknowns } = set;
    let isNeeded = false;
    for (let row = 0; row < rowsEnd && !isNeeded; row += Row.Size)
      isNeeded = Math.abs(errorOf(rows, row)) > TOUCH_DISTANCE * rows[row + Row.Unit];
    if (!isNeeded) return false;

    const shifts = (this.scratch = grow(this.scratch, unknowns));
    solver.free.fill(0, 0, unknowns);
    for (let tries = 0; tries === 0 || (tries < maxTries && this.steady(state, 1 / this.subStep)); tries++) {
      for (let row = 0; row < rowsEnd; row += Row.Size) aimCorrection(rows, row, this.subStep);
      if (!solver.solve(set, shifts.fill(0, 0, unknowns), TOUCH_DISTANCE / 10)) return false;
    }
    // The rows hold only for small turns.
    let turn = MAX_TURN;
    for (let at: number = Motion.Angle; at < unknowns; at += Motion.Size)
      turn = Math.max(turn, Math.abs(shifts[at]));
    this.move(shifts, MAX_TURN / turn, 0);
    return true;
  }
}

/** Whether a kinematic body or an infinite motor drives a set. Otherwise, standing still would satisfy all its rows. */
function isForced({ rows, rowsEnd }: RowSet): boolean {
  for (let row = 0; row < rowsEnd; row += Row.Size) {
    if (rows[row + Row.High] === Infinity && (rows[row + Row.Offset] !== 0 || rows[row + Row.Speed] !== 0))
      return true;
  }
  return false;
}

/** Whether a row is a lock or a stop that is at work. */
function holdsPosition(rows: Float64Array, row: number): boolean {
  const isRigid =
    rows[row + Row.IsRigid] === 1 && rows[row + Row.Cap] === Infinity && rows[row + Row.Strength] > 0;
  return isRigid && rows[row + Row.Kind] <= RowKind.Stop;
}

/** How far a lock or a stop is off, beyond what is left alone so that touching rows stay in touch. */
function errorOf(rows: Float64Array, row: number): number {
  if (!holdsPosition(rows, row)) return 0;
  const kind = rows[row + Row.Kind];
  const value = rows[row + Row.Value];
  const allowed = 0.5 * TOUCH_DISTANCE * rows[row + Row.Unit];
  return value < -allowed ? value + allowed : value > allowed && kind === RowKind.Lock ? value - allowed : 0;
}

/** Asks a row to undo its error by a shift of the members. A spring keeps only its damping, which steadies the shift. */
function aimCorrection(rows: Float64Array, row: number, subStep: number): void {
  const kind = rows[row + Row.Kind];
  const error = errorOf(rows, row);
  // A wide gap, closed at once, would whip the bodies into opening a wider one.
  const most =
    MAX_PUSH_SPEED * rows[row + Row.Unit] * subStep + (kind === RowKind.Lock ? Math.abs(error) / 2 : 0);
  const room = kind === RowKind.Stop ? Math.max(rows[row + Row.Value], 0) : 0;
  const isDamper = rows[row + Row.Home] === NONE;
  const bound = isDamper || holdsPosition(rows, row) ? Infinity : 0;
  if (isDamper) rows[row + Row.Stiffness] = subStep * rows[row + Row.Damping];
  rows[row + Row.Target] = rows[row + Row.Offset] - room - clamp(error, -most, most);
  rows[row + Row.Low] = kind === RowKind.Stop ? 0 : -bound;
  rows[row + Row.High] = bound;
  if (kind <= RowKind.Stop)
    rows[row + Row.IsActive] = +(
      room < TOUCH_DISTANCE * rows[row + Row.Unit] &&
      (kind !== RowKind.Stop || error < 0 || rows[row + Row.LastImpulse] > 0)
    );
  rows[row + Row.Base] = rows[row + Row.TiedBound] = 0;
}

/** Says what the solver is asked of a row in one half of a sub-step. */
function aimRow(rows: Float64Array, row: number, subStep: number, isBefore: boolean): void {
  const kind = rows[row + Row.Kind];
  const value = rows[row + Row.Value];
  const half = 0.5 * subStep;
  const isIdle = kind !== RowKind.Spring && rows[row + Row.IsRigid] === 0;
  let bound = isIdle
    ? 0
    : Math.min(rows[row + Row.Strength], rows[row + Row.Cap]) * (kind === RowKind.Friction ? 1 : half);
  // Over the drift, a coordinate changes by more than its speed says, since the arms turn.
  let target = isBefore && kind <= RowKind.Stop ? -half * rows[row + Row.Curvature] : rows[row + Row.Speed];
  let base = isIdle ? 0 : rows[row + Row.LastImpulse];
  // Drift too small to see is bled off. Undone all at once, it would make a taut rope jump.
  if (kind === RowKind.Lock && isBefore) {
    const most = TOUCH_DISTANCE * rows[row + Row.Unit];
    target -= (DRIFT_SHARE * clamp(errorOf(rows, row), -most, most)) / subStep;
  } else if (kind === RowKind.Stop && isBefore) target -= Math.max(value, 0) / subStep;
  else if (kind === RowKind.Stop && base === 0 && value > TOUCH_DISTANCE * rows[row + Row.Unit]) bound = 0;
  else if (kind === RowKind.Spring) {
    // Both halves take the stretch at the middle of the drift, which keeps the spring's energy.
    const rate = rows[row + Row.SpringRate];
    base = -half * rate * (isBefore ? value : (value + rows[row + Row.PreviousValue]) / 2);
    rows[row + Row.Stiffness] = half * (rows[row + Row.Damping] + (isBefore ? half * rate : 0));
  }
  // The guess: a row that was within its bounds still is.
  const last = rows[row + Row.LastImpulse];
  if (kind === RowKind.Stop) rows[row + Row.IsActive] = +(last > 0);
  else if (bound === Infinity) rows[row + Row.IsActive] = 1;
  const isTied = rows[row + Row.EndTied] > 0 && bound < Infinity;
  rows[row + Row.Target] = target;
  rows[row + Row.Base] = base;
  rows[row + Row.TiedBound] = isTied ? bound : 0;
  rows[row + Row.Low] = kind === RowKind.Stop ? 0 : -bound;
  rows[row + Row.High] = bound;
}

/** Adds each row's impulse to its sums. */
export function addToTotals({ rows, rowsEnd }: RowSet): void {
  for (let row = 0; row < rowsEnd; row += Row.Size) {
    const impulse = rows[row + Row.Impulse];
    rows[row + Row.Total] += impulse;
    rows[row + Row.TotalX] += impulse * rows[row + Row.X];
    rows[row + Row.TotalY] += impulse * rows[row + Row.Y];
    rows[row + Row.TotalTurn] += impulse * rows[row + Row.Twist];
  }
}
