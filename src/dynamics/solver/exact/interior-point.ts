// Mehrotra's predictor-corrector method. Every bounded impulse stays strictly inside its bounds, and each bound has a
// speed, its dual, that may be spent on it. Their products are driven to zero together. That takes ten to twenty steps
// however many rows are on the edge of touching or of slipping, where guessing at them can take hundreds.
import { Row, RowKind, type RowSet } from '../rows/row-set.js';
import type { NewtonSystem } from './newton-system.js';
import { tiedBound } from './tied-bounds.js';

const MAX_STEPS = 30;

/** Friction that is on the edge of slipping can wander for long. After this many steps, each doubles the tolerance. */
const PATIENCE = 10;

/** A step goes this share of the way to the nearest bound. */
const CAUTION = 0.99;

/** Sets `velocities` and the rows' impulses, from no guess. Each row's `Excess` must be current. Returns false if the budget ran out. */
export function solveFromInside(
  system: NewtonSystem,
  set: RowSet,
  velocities: Float64Array,
  tolerance: number,
): boolean {
  const { rows, rowsEnd } = set;
  const least = start(system, set, velocities, tolerance);
  for (let step = 0, slack = 1; step < MAX_STEPS; step++) {
    if (step >= PATIENCE) slack *= 2;
    const gap = meanGap(set, 0);
    aim(system, set, 0, false);
    if (!system.step(set, velocities)) return false;
    const predicted = meanGap(set, Math.min(findChanges(set), 1)) / gap;
    aim(system, set, Math.max(gap * predicted * predicted * predicted || 0, least / 10), true);
    if (!system.step(set, velocities)) return false;
    const length = Math.min(CAUTION * findChanges(set), 1);

    system.advance(set, velocities, length);
    let greatest = 0;
    for (let row = 0; row < rowsEnd; row += Row.Size) {
      if (rows[row + Row.Weight] === 0) continue;
      rows[row + Row.Impulse] += length * rows[row + Row.ImpulseChange];
      rows[row + Row.LowDual] += length * rows[row + Row.LowChange];
      rows[row + Row.HighDual] += length * rows[row + Row.HighChange];
      greatest = Math.max(greatest, Math.abs(rows[row + Row.Change]) / rows[row + Row.Unit]);
    }
    if (!(greatest > slack * tolerance || gap > slack * slack * least)) break;
    followBounds(set);
  }
  return true;
}

/** Starts every impulse and dual far enough inside for the whole problem. Returns the mean gap that counts as none. */
function start(system: NewtonSystem, set: RowSet, velocities: Float64Array, tolerance: number): number {
  const { rows, rowsEnd } = set;
  let speed = tolerance;
  let least = Infinity;
  for (let i = 0; i < set.unknowns; i++) velocities[i] = system.free[i];
  for (let row = 0; row < rowsEnd; row += Row.Size) {
    const excess = (rows[row + Row.Excess] =
      set.project(row, velocities) + rows[row + Row.Offset] - rows[row + Row.Target]);
    if (rows[row + Row.High] === Infinity && rows[row + Row.IsRigid] === 1)
      speed = Math.max(speed, (rows[row + Row.Low] < 0 ? Math.abs(excess) : -excess) / rows[row + Row.Unit]);
  }
  for (let row = 0; row < rowsEnd; row += Row.Size) {
    const unit = rows[row + Row.Unit];
    const low = rows[row + Row.Low];
    if (rows[row + Row.TiedBound] > 0 && rows[row + Row.Kind] === RowKind.Friction) {
      rows[row + Row.High] = tiedBound(rows, row);
      rows[row + Row.Low] = -rows[row + Row.High];
    }
    const high = rows[row + Row.High];
    const inside = Math.min(rows[row + Row.Mass] * speed * unit, high / 2);
    rows[row + Row.Impulse] = low === 0 && rows[row + Row.TiedBound] === 0 ? inside : 0;
    rows[row + Row.LowDual] =
      rows[row + Row.Low] > -Infinity && high > 0 ? Math.max(speed * unit, rows[row + Row.Excess]) : 0;
    rows[row + Row.HighDual] =
      high < Infinity && high > 0 ? Math.max(speed * unit, -rows[row + Row.Excess]) : 0;
    if (rows[row + Row.LowDual] > 0)
      least = Math.min(least, (tolerance * unit * (tolerance * unit)) / rows[row + Row.Response]);
  }
  return least;
}

/** The mean product of a dual and the room to its bound, after going `length` along the changes. */
function meanGap({ rows, rowsEnd }: RowSet, length: number): number {
  let sum = 0;
  let count = 0;
  for (let row = 0; row < rowsEnd; row += Row.Size) {
    const impulse = rows[row + Row.Impulse] + (length && length * rows[row + Row.ImpulseChange]);
    if (rows[row + Row.LowDual] > 0) {
      sum +=
        (impulse - rows[row + Row.Low]) *
        (rows[row + Row.LowDual] + (length && length * rows[row + Row.LowChange]));
      count++;
    }
    if (rows[row + Row.HighDual] > 0) {
      sum +=
        (rows[row + Row.High] - impulse) *
        (rows[row + Row.HighDual] + (length && length * rows[row + Row.HighChange]));
      count++;
    }
  }
  return count && sum / count;
}

/**
 * Sets each row's weight and force for a step that aims every product at `gap`, and if it `corrects` allows for the
 * second-order error of the last step. It leaves the duals that this aims for in `LowChange` and `HighChange`.
 */
function aim(system: NewtonSystem, { rows, rowsEnd }: RowSet, gap: number, corrects: boolean): void {
  for (let row = 0; row < rowsEnd; row += Row.Size) {
    const impulse = rows[row + Row.Impulse];
    const stiffness = rows[row + Row.Stiffness];
    if (!(rows[row + Row.High] > 0 && stiffness > 0)) {
      system.setWeight(rows, row, 0);
      rows[row + Row.Force] = rows[row + Row.Impulse] = Math.max(
        rows[row + Row.Low],
        Math.min(rows[row + Row.Base], rows[row + Row.High]),
      );
      rows[row + Row.LowDual] = rows[row + Row.HighDual] = 0;
      continue;
    }
    const below = impulse - rows[row + Row.Low];
    const above = rows[row + Row.High] - impulse;
    const change = corrects ? rows[row + Row.ImpulseChange] : 0;
    const low = (rows[row + Row.LowChange] =
      rows[row + Row.LowDual] && (gap - (change && change * rows[row + Row.LowChange])) / below);
    const high = (rows[row + Row.HighChange] =
      rows[row + Row.HighDual] && (gap + (change && change * rows[row + Row.HighChange])) / above);
    const weight = 1 / (1 / stiffness + rows[row + Row.LowDual] / below + rows[row + Row.HighDual] / above);
    const give = rows[row + Row.IsRigid] === 1 ? 0 : (impulse - rows[row + Row.Base]) / stiffness;
    system.setWeight(rows, row, weight);
    rows[row + Row.Force] = impulse + weight * (low - high - rows[row + Row.Excess] - give);
  }
}

/** Works out the changes of the impulses and the duals, and returns how far along them the first bound lies. */
function findChanges({ rows, rowsEnd }: RowSet): number {
  let steepest = 0;
  for (let row = 0; row < rowsEnd; row += Row.Size) {
    if (rows[row + Row.Weight] === 0) continue;
    const impulse = rows[row + Row.Impulse];
    const change = (rows[row + Row.ImpulseChange] =
      rows[row + Row.Force] - impulse - rows[row + Row.Weight] * rows[row + Row.Change]);
    const low = rows[row + Row.LowDual];
    const high = rows[row + Row.HighDual];
    if (low > 0) {
      const share = change / (impulse - rows[row + Row.Low]);
      rows[row + Row.LowChange] -= low * (1 + share);
      steepest = Math.max(steepest, -share, -rows[row + Row.LowChange] / low);
    }
    if (high > 0) {
      const share = -change / (rows[row + Row.High] - impulse);
      rows[row + Row.HighChange] -= high * (1 + share);
      steepest = Math.max(steepest, -share, -rows[row + Row.HighChange] / high);
    }
  }
  return 1 / steepest;
}

/** Brings the tied bounds up to date. Each impulse keeps its place between its bounds. */
function followBounds({ rows, rowsEnd }: RowSet): void {
  for (let row = 0; row < rowsEnd; row += Row.Size) {
    const old = rows[row + Row.High];
    if (old === Infinity || rows[row + Row.Weight] === 0) continue;
    const bound = rows[row + Row.TiedBound] > 0 ? Math.max(tiedBound(rows, row), old * 1e-3) : old;
    // Rounding must not put it on a bound.
    rows[row + Row.Impulse] *= (bound / old) * (1 - 1e-12);
    rows[row + Row.Low] *= bound / old;
    rows[row + Row.High] = bound;
  }
}
