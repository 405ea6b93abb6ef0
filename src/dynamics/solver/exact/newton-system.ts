import { grow, NO_DOUBLES } from '../../../math/buffers.js';
import { Motion, Row, type RowSet, Term } from '../rows/row-set.js';
import { SkylineMatrix } from './skyline.js';

/** The operations that one look at a row is counted as, where a multiplication in the factor is one. */
const ROW_COST = 100;

/**
 * The linear step that both methods of the exact solver take. Each row acts as a damper of strength `Row.Weight` that
 * starts from the impulse `Row.Force`. The matrix has a block for each body and is always positive definite, so
 * redundant rows need no care, and the ratio of the masses does not matter.
 */
export class NewtonSystem {
  /** The operations that are left. The caller sets it, and a solve that spends it all fails. */
  budget = NaN;
  /** The velocities that the unknowns would have without the rows. The caller fills it after `prepare`. */
  free = NO_DOUBLES;
  /** The last step's change of the velocities. */
  direction = NO_DOUBLES;
  private readonly matrix = new SkylineMatrix();
  private isFactored = false;

  /** Readies it for a set whose members and rows are in place. */
  prepare(set: RowSet): void {
    this.free = grow(this.free, set.unknowns);
    this.direction = grow(this.direction, set.unknowns);
    this.matrix.layOut(set);
    this.isFactored = false;
  }

  /** Says that a Jacobian or a damping has changed. */
  invalidate(): void {
    this.isFactored = false;
  }

  setWeight(rows: Float64Array, row: number, weight: number): void {
    this.isFactored &&= rows[row + Row.Weight] === weight;
    rows[row + Row.Weight] = weight;
  }

  /** What one step with new weights takes from the budget. */
  stepCost(set: RowSet): number {
    return this.matrix.factorCost + this.matrix.solveCost + (ROW_COST * set.rowsEnd) / Row.Size;
  }

  /** Sets `direction`, and each row's `Change` of speed along it. Returns false if the budget is spent. */
  step(set: RowSet, velocities: Float64Array): boolean {
    const { rows, rowsEnd, terms, unknowns, masses, dampings } = set;
    const { direction, free, matrix } = this;
    this.budget -= this.stepCost(set) - (this.isFactored ? matrix.factorCost : 0);
    if (this.budget < 0) return false;
    if (!this.isFactored) matrix.factor(set);
    this.isFactored = true;

    for (let i = 0; i < unknowns; i++)
      direction[i] = masses[i] * (free[i] - velocities[i]) - dampings[i] * velocities[i];
    for (let row = 0; row < rowsEnd; row += Row.Size) {
      const impulse = rows[row + Row.Force];
      if (impulse === 0) continue;
      for (
        let term = rows[row + Row.FirstTerm] | 0, end = rows[row + Row.EndTerm] | 0;
        term < end;
        term += Term.Size
      ) {
        const member = terms[term + Term.Member] | 0;
        direction[member + Motion.X] += impulse * terms[term + Term.X];
        direction[member + Motion.Y] += impulse * terms[term + Term.Y];
        direction[member + Motion.Angle] += impulse * terms[term + Term.Angle];
      }
    }
    matrix.solve(direction, unknowns);
    for (let row = 0; row < rowsEnd; row += Row.Size) rows[row + Row.Change] = set.project(row, direction);
    return true;
  }

  /** Goes `length` of the way along the last step. */
  advance({ rows, rowsEnd, unknowns }: RowSet, velocities: Float64Array, length: number): void {
    for (let i = 0; i < unknowns; i++) velocities[i] += length * this.direction[i];
    for (let row = 0; row < rowsEnd; row += Row.Size)
      rows[row + Row.Excess] += length * rows[row + Row.Change];
  }
}
