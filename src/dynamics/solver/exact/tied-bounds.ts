import { Row, RowKind } from '../rows/row-set.js';

/**
 * The bound on a row that is tied to others. Friction is bounded by the impulses that its contact has so far. The two
 * rows of a pull share one bound, in proportion to the impulses that they would give without it.
 */
export function tiedBound(rows: Float64Array, row: number): number {
  const first = rows[row + Row.FirstTied] | 0;
  const most = rows[row + Row.TiedBound];
  if (rows[row + Row.Kind] === RowKind.Friction) {
    let load = 0;
    for (let normal = first; normal < rows[row + Row.EndTied]; normal += Row.Size)
      load += rows[normal + Row.Impulse];
    return most * load;
  }
  const own = unboundedImpulse(rows, row);
  const other = unboundedImpulse(rows, first);
  const length = Math.sqrt(own * own + other * other);
  return length > most ? (most * Math.abs(own)) / length : Math.sqrt(most * most - other * other);
}

function unboundedImpulse(rows: Float64Array, row: number): number {
  return rows[row + Row.IsRigid] === 0
    ? rows[row + Row.Base] - rows[row + Row.Stiffness] * rows[row + Row.Excess]
    : rows[row + Row.Impulse] - rows[row + Row.Excess] / rows[row + Row.Response];
}
