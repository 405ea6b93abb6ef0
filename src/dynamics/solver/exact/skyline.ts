import { grow, NO_DOUBLES, NO_INTS } from '../../../math/buffers.js';
import { Motion, Row, type RowSet, Term } from '../rows/row-set.js';

/**
 * The symmetric matrix M + Jᵀ·W·J of a row set's weights, and its Cholesky factor. Each line of the matrix is
 * stored from the first unknown that it is coupled to, so a chain or a column costs in proportion to its length.
 */
export class SkylineMatrix {
  /** The multiplications that one factorisation takes, and one solve with the factor. */
  factorCost = 0;
  solveCost = 0;
  /** For each line: its first column, and where its column zero would be in `entries`. */
  private firsts = NO_INTS;
  private origins = NO_INTS;
  private entries = NO_DOUBLES;
  private size = 0;

  /** Finds the outline that holds any choice of the set's rows. */
  layOut({ rows, rowsEnd, terms, unknowns }: RowSet): void {
    const firsts = (this.firsts = grow(this.firsts, unknowns));
    const origins = (this.origins = grow(this.origins, unknowns));
    for (let member = 0; member < unknowns; member += Motion.Size) firsts[member] = member;
    for (let row = 0; row < rowsEnd; row += Row.Size) {
      const first = rows[row + Row.FirstTerm] | 0;
      const end = rows[row + Row.EndTerm] | 0;
      let least = unknowns;
      for (let term = first; term < end; term += Term.Size)
        least = Math.min(least, terms[term + Term.Member] | 0);
      for (let term = first; term < end; term += Term.Size) {
        const member = terms[term + Term.Member] | 0;
        firsts[member] = Math.min(firsts[member], least);
      }
    }
    let size = 0;
    let cost = 0;
    for (let line = 0; line < unknowns; line++) {
      const first = (firsts[line] = firsts[line - (line % Motion.Size)]);
      origins[line] = size - first;
      size += line - first + 1;
      cost += ((line - first + 4) * (line - first + 4)) >> 1;
    }
    this.size = size;
    this.factorCost = cost;
    this.solveCost = 2 * size;
  }

  factor(set: RowSet): void {
    this.entries = grow(this.entries, this.size);
    this.assemble(set);
    const { entries, firsts, origins } = this;
    for (let line = 0; line < set.unknowns; line++) {
      const first = firsts[line];
      const origin = origins[line];
      let pivot = entries[origin + line];
      // Rounding must not take away the mass, which keeps the matrix positive definite.
      const least = pivot * Number.EPSILON;
      for (let column = first; column < line; column++) {
        const other = origins[column];
        let sum = entries[origin + column];
        for (let k = first > firsts[column] ? first : firsts[column]; k < column; k++)
          sum -= entries[origin + k] * entries[other + k];
        sum *= entries[other + column];
        entries[origin + column] = sum;
        pivot -= sum * sum;
      }
      // The diagonal is kept as its reciprocal.
      entries[origin + line] = 1 / Math.sqrt(pivot > least ? pivot : least);
    }
  }

  /** Replaces the first `unknowns` entries of `vector` by the matrix's inverse times them. */
  solve(vector: Float64Array, unknowns: number): void {
    const { entries, firsts, origins } = this;
    for (let line = 0; line < unknowns; line++) {
      const origin = origins[line];
      let sum = vector[line];
      for (let k = firsts[line]; k < line; k++) sum -= entries[origin + k] * vector[k];
      vector[line] = sum * entries[origin + line];
    }
    for (let line = unknowns - 1; line >= 0; line--) {
      const origin = origins[line];
      const value = (vector[line] *= entries[origin + line]);
      for (let k = firsts[line]; k < line; k++) vector[k] -= entries[origin + k] * value;
    }
  }

  private assemble({ rows, rowsEnd, terms, unknowns, masses, dampings }: RowSet): void {
    const { entries, origins } = this;
    entries.fill(0, 0, this.size);
    for (let line = 0; line < unknowns; line++)
      entries[origins[line] + line] = masses[line] + dampings[line] || 1;
    for (let row = 0; row < rowsEnd; row += Row.Size) {
      if (rows[row + Row.Weight] === 0) continue;
      const first = rows[row + Row.FirstTerm] | 0;
      const end = rows[row + Row.EndTerm] | 0;
      for (let one = first; one < end; one += Term.Size) {
        const member = terms[one + Term.Member] | 0;
        for (let two = first; two < end; two += Term.Size) {
          const other = terms[two + Term.Member] | 0;
          if (other > member) continue;
          for (let axis = 0; axis < Motion.Size; axis++) {
            const at = origins[member + axis] + other;
            const scale = rows[row + Row.Weight] * terms[one + axis];
            entries[at + Motion.X] += scale * terms[two + Term.X];
            if (other < member || axis >= Motion.Y) entries[at + Motion.Y] += scale * terms[two + Term.Y];
            if (other < member || axis >= Motion.Angle)
              entries[at + Motion.Angle] += scale * terms[two + Term.Angle];
          }
        }
      }
    }
  }
}
