// The exact solver: finds the impulses that bring every row of a set to its target, within its bounds. It first guesses
// which rows are within their bounds, which in a calm group is right at once. If not, an interior-point method decides.
import { clamp } from '../../../math/vector.js';
import { Row, type RowSet } from '../rows/row-set.js';
import { solveFromInside } from './interior-point.js';
import { NewtonSystem } from './newton-system.js';
import { tiedBound } from './tied-bounds.js';

/** How often a guess may turn out wrong, and the most steps that refine a right one. */
const MAX_WRONG_GUESSES = 3;
const MAX_STEPS = 12;

/** m/s. A guess that gets no further than this error is kept. */
const GOOD_ENOUGH = 2e-3;

/** The interior-point method aims for no less than this error, in metres a second. */
const INTERIOR_TOLERANCE = 1e-4;

export class ExactSolver extends NewtonSystem {
  /** The greatest error in the speed of a row after the last solve, in metres or radians a second. */
  error = NaN;

  /**
   * Sets `velocities` and each row's `Impulse`, to within `tolerance`. The rows' `IsActive` is the guess, and `Base` the
   * warm start. Returns false if it ran out of budget, and the results then mean nothing.
   */
  solve(set: RowSet, velocities: Float64Array, tolerance: number): boolean {
    const { rows, rowsEnd } = set;
    for (let row = 0; row < rowsEnd; row += Row.Size) {
      rows[row + Row.Excess] = set.project(row, velocities) + rows[row + Row.Offset] - rows[row + Row.Target];
      rows[row + Row.Impulse] = clamp(rows[row + Row.Base], rows[row + Row.Low], rows[row + Row.High]);
    }
    if (this.solveByGuess(set, velocities, tolerance)) return this.error < Infinity;

    for (let row = 0; row < rowsEnd; row += Row.Size) {
      if (rows[row + Row.TiedBound] > 0)
        rows[row + Row.Low] = -(rows[row + Row.High] = rows[row + Row.TiedBound]);
    }
    if (this.budget < 0 || !solveFromInside(this, set, velocities, Math.max(tolerance, INTERIOR_TOLERANCE)))
      return false;
    this.error = 0;
    for (let row = 0; row < rowsEnd; row += Row.Size) {
      if (rows[row + Row.Weight] === 0) continue;
      // A row is at a bound if it would go past that by itself.
      const impulse = rows[row + Row.Impulse];
      const give =
        rows[row + Row.IsRigid] === 1 ? 0 : (impulse - rows[row + Row.Base]) / rows[row + Row.Stiffness];
      const wanted = impulse - (rows[row + Row.Excess] + give) / rows[row + Row.Response];
      const bounded = clamp(wanted, rows[row + Row.Low], rows[row + Row.High]);
      rows[row + Row.IsActive] = +(bounded === wanted);
      if (bounded !== wanted) rows[row + Row.Impulse] = bounded;
      this.error = Math.max(
        this.error,
        (Math.abs(bounded - impulse) * rows[row + Row.Response]) / rows[row + Row.Unit],
      );
    }
    return this.error < Infinity;
  }

  /**
   * Each row that is within its bounds acts as a very stiff damper about its last impulse (an augmented Lagrangian), so
   * a step cuts the error by orders of magnitude. The others stay at their bounds. Returns false if the guesses fail.
   */
  private solveByGuess(set: RowSet, velocities: Float64Array, tolerance: number): boolean {
    const { rows, rowsEnd } = set;
    this.followBounds(set);
    this.error = Infinity;
    for (let step = 0, wrong = 0; step < MAX_STEPS; step++) {
      for (let row = 0; row < rowsEnd; row += Row.Size) {
        const isActive =
          rows[row + Row.IsActive] === 1 && (rows[row + Row.High] > 0 || rows[row + Row.TiedBound] > 0);
        if (!isActive && rows[row + Row.Low] === 0 && rows[row + Row.Impulse] < rows[row + Row.High])
          rows[row + Row.Impulse] = 0;
        this.setWeight(rows, row, isActive ? rows[row + Row.Stiffness] : 0);
        rows[row + Row.Force] = isActive ? wantedImpulse(rows, row) : rows[row + Row.Impulse];
      }
      if (!this.step(set, velocities)) return false;
      this.advance(set, velocities, 1);

      const lastError = this.error;
      let isWrong = false;
      this.error = 0;
      for (let row = 0; row < rowsEnd; row += Row.Size) {
        if (rows[row + Row.Stiffness] === 0) continue;
        const wasActive = rows[row + Row.IsActive];
        // Friction comes after its contact's points, so it meets their new impulses.
        const drift = this.followBound(rows, row);
        const wanted = wantedImpulse(rows, row);
        const impulse = clamp(wanted, rows[row + Row.Low], rows[row + Row.High]);
        const change = Math.abs(impulse - rows[row + Row.Impulse]);
        const stiffness = rows[row + Row.Stiffness];
        const unit = rows[row + Row.Unit];
        if (wasActive === 1) {
          const miss = (Math.abs(wanted - impulse) * rows[row + Row.Response]) / unit;
          if (miss > tolerance && rows[row + Row.Weight] > 0) rows[row + Row.IsActive] = 0;
          this.error = Math.max(this.error, (rows[row + Row.IsRigid] * change) / (stiffness * unit));
          rows[row + Row.Impulse] = impulse;
        } else {
          if (change > 0 && Math.abs(wanted - rows[row + Row.Impulse]) > tolerance * stiffness * unit)
            rows[row + Row.IsActive] = 1;
          this.error = Math.max(this.error, drift);
        }
        isWrong ||= rows[row + Row.IsActive] !== wasActive;
      }
      if (isWrong) {
        if (++wrong > MAX_WRONG_GUESSES) return false;
        this.error = Infinity;
      } else if (!(this.error > tolerance) || this.error > 0.9 * lastError || step === MAX_STEPS - 1) {
        // Rows that get no nearer have met rounding, or cannot all be at work.
        return !(this.error > Math.max(tolerance, GOOD_ENOUGH));
      }
    }
    return false;
  }

  private followBounds({ rows, rowsEnd }: RowSet): void {
    for (let row = 0; row < rowsEnd; row += Row.Size) this.followBound(rows, row);
  }

  /** Brings a tied row's bounds up to date, and the impulse of one that is at them. Returns the change of speed that this calls for. */
  private followBound(rows: Float64Array, row: number): number {
    if (rows[row + Row.TiedBound] === 0 && rows[row + Row.IsActive] === 1) return 0;
    if (rows[row + Row.TiedBound] > 0) rows[row + Row.Low] = -(rows[row + Row.High] = tiedBound(rows, row));
    if (rows[row + Row.IsActive] === 1 || rows[row + Row.Low] === 0) {
      const before = rows[row + Row.Impulse];
      if (rows[row + Row.IsActive] === 1 || rows[row + Row.High] > 0) return 0;
      return (
        (Math.abs(before - (rows[row + Row.Impulse] = 0)) * rows[row + Row.Response]) / rows[row + Row.Unit]
      );
    }
    const before = rows[row + Row.Impulse];
    const isUp = before === 0 ? wantedImpulse(rows, row) > 0 : before > 0;
    if (rows[row + Row.High] === Infinity) rows[row + Row.IsActive] = 1;
    else rows[row + Row.Impulse] = isUp ? rows[row + Row.High] : rows[row + Row.Low];
    return (Math.abs(rows[row + Row.Impulse] - before) * rows[row + Row.Response]) / rows[row + Row.Unit];
  }
}

/** The impulse that a row's damper or spring asks for, before its bounds. */
function wantedImpulse(rows: Float64Array, row: number): number {
  const base = rows[row + (rows[row + Row.IsRigid] === 1 ? Row.Impulse : Row.Base)];
  return base - rows[row + Row.Stiffness] * rows[row + Row.Excess];
}
