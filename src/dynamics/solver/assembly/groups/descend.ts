// Finds a group's velocities v and impulses λ. With u the velocities before any impulse, they satisfy
//
//     M (v - u) = Jᵀ λ,    λ = clamp(λ - w (J v + bias + compliance λ), low, high)    for any weights w > 0.
//
// The second equation is the complementarity condition of each row, written as a projection. Each iteration holds the λ
// on its right fixed, which makes these the conditions for the minimum of a convex, piecewise quadratic cost in v, and
// takes one full Newton step on that cost. The first equation holds throughout, so momentum is conserved even if the
// iterations stop early.

import { clamp, greater, lesser } from '../../../kernel/assembly/memory';
import { MAX_WEIGHT, RESOLUTION } from '../../../state/tuning';
import { addRow, clearSystem, solveSystem } from './factor';
import { keepVelocities, scaleChanges } from './nodes';
import { Group, Node, ROW_BYTES, Row, RowKind, addressOf, rowAt } from './records';
import { apply, drivenSpeedOf, residualOf, speedAt, speedOf } from './rows';

/**
 * Takes up to `rounds` Newton steps, until no row's error is above the speed `tolerance`, and returns whether that was
 * reached. It takes none if the error starts within `negligible`. `weighRows` explains `yielding`.
 */
export function descend(group: Group, negligible: f64, tolerance: f64, yielding: f64, rounds: i32): bool {
  for (let round = 0; round < rounds; round++) {
    const error = weighRows(group, yielding, round > 0 ? 0.1 : 0, 3 * tolerance);
    if (error <= (round > 0 ? tolerance : negligible)) return true;
    if (round > 1) group.isRestless = true;
    clearSystem(group);
    for (let at = group.active; at < group.activeEnd; at += 4) addRow(load<Row>(at));
    solveSystem(group);
    takeStep(group);
    // A Newton step reduces a small error by far more than a factor of three, so the result needs no check.
    if (error <= tolerance * 3) return true;
  }
  // The steps have not converged, and may have diverged. The impulses are taken back, and applied again only as far as
  // they add no energy.
  for (let at = group.rows; at < group.rowsEnd; at += ROW_BYTES)
    if (rowAt(at).impulse != 0) apply(rowAt(at), -rowAt(at).impulse);
  applyImpulses(group, 0, 1, 2);
  return false;
}

/**
 * A line search along the rows' impulses λ, on the dual cost ½ λᵀ (J M⁻¹ Jᵀ + compliance) λ + λᵀ (J u + bias). `had` is
 * 1 if the nodes' velocities already include λ, and otherwise 0. It applies up to `more` times λ on top, but goes at
 * most `overshoot` times as far as the minimum. An overshoot of 2 ends at the cost that it began with, so the impulses
 * add no energy beyond what the biases ask for.
 */
export function applyImpulses(group: Group, had: f64, more: f64, overshoot: f64): void {
  let slope = 0.0;
  let curve = 0.0;
  let share = more;
  keepVelocities(group);
  for (let at = group.rows, end = group.rowsEnd; at < end; at += ROW_BYTES) {
    const row = rowAt(at);
    const impulse = row.impulse;
    if (impulse == 0) continue;
    const pulls = row.kind == RowKind.Stop && impulse < 0;
    slope += impulse * (pulls ? lesser(row.bias, 0) : row.bias);
    curve += impulse * impulse * row.compliance;
    apply(row, impulse);
    if (!row.isDriven) continue;
    slope += impulse * drivenSpeedOf(row);
    if (row.kind <= RowKind.Stop && row.high > 0) share = lesser((2 * row.high) / abs(impulse), share);
  }
  slope += had * curve;
  curve *= 1 - had;
  for (let node = group.firstNode; addressOf(node); node = node.following) {
    const x = node.velocityX - node.keptX;
    const y = node.velocityY - node.keptY;
    const spin = node.spin - node.keptSpin;
    slope += node.mass * (x * node.keptX + y * node.keptY) + node.inertia * spin * node.keptSpin;
    curve += node.mass * (x * x + y * y) + node.inertia * spin * spin;
  }
  if (curve > 0) share = clamp((-slope * overshoot) / curve, 0, share);

  if (share != 1) scaleChanges(group, share);
  scaleImpulses(group, had + share);
}

export function scaleImpulses(group: Group, factor: f64): void {
  if (factor != 1) for (let at = group.rows; at < group.rowsEnd; at += ROW_BYTES) rowAt(at).impulse *= factor;
}

/**
 * One pass of projected Gauss-Seidel. It also runs before Newton steps, which treat the bounds of friction as fixed and
 * so need an estimate of the normal impulses.
 */
export function sweep(group: Group): void {
  for (let at = group.rows, end = group.rowsEnd; at < end; at += ROW_BYTES) {
    const row = rowAt(at);
    if (row.mass == 0) continue;
    if (row.kind >= RowKind.Friction && !findBounds(row)) continue;
    // An impulse that Newton steps have left out of bounds is left for the next ones to fix. Clamping it here, alone,
    // would fling a light body.
    const slack = group.isCorrected ? row.impulse : row.low;
    const impulse = clamp(
      row.impulse - row.mass * residualOf(row),
      lesser(row.low, slack),
      greater(row.high, slack),
    );
    if (impulse == row.impulse) continue;
    apply(row, impulse - row.impulse);
    row.impulse = impulse;
  }
}

/**
 * Sets the bounds of a friction or pull row, which depend on other rows. Returns false if its impulse is zero and must
 * stay so.
 */
function findBounds(row: Row): bool {
  const partner = row.partner!;
  if (row.kind == RowKind.Friction) {
    const second = row.secondPartner;
    row.high = row.strength * greater(partner.impulse + (second ? second.impulse : 0), 0);
    row.low = -row.high;
    return (i32(row.high > 0) | i32(row.impulse != 0)) != 0;
  }
  // Both rows of a pull use the same mass for this trial impulse, so that at its greatest force it points straight
  // against the error.
  const mass = partner.mass > 0 ? (row.mass * partner.mass) / (row.mass + partner.mass) : row.mass;
  const own = row.impulse - mass * residualOf(row);
  const other = partner.mass > 0 ? partner.impulse - mass * residualOf(partner) : 0;
  const length = sqrt(own * own + other * other);
  // Below the greatest force, the bounds are a rectangle that lies inside the circle of allowed impulses.
  row.high = length > row.kept ? (own * row.kept) / length : abs(own) + Math.SQRT1_2 * (row.kept - length);
  row.low = length > row.kept ? row.high : -row.high;
  return true;
}

/**
 * Gives each row its weight and its right-hand side for the next Newton step, and lists the rows that take part.
 * Returns the largest error, as a speed. Once that is above `enough`, it may be an underestimate.
 *
 * An equality constraint weighs one over its compliance, up to a cap. A bounded row weighs the distance from its
 * impulse to its bound, divided by its residual speed or by `yielding` if that is more. So a row with little load
 * resists little, and the cost has no sharp corner where a row becomes inactive. This is affine scaling (Coleman and
 * Li, 1996). A row keeps at least `memory` times its last weight, or rows would switch on and off in alternate steps.
 */
function weighRows(group: Group, yielding: f64, memory: f64, enough: f64): f64 {
  const perSpeed = 1 / yielding;
  let error = 0.0;
  let listed = group.active;
  for (let at = group.rows, end = group.rowsEnd; at < end; at += ROW_BYTES) {
    const row = rowAt(at);
    const isStop = row.kind == RowKind.Stop;
    let before = memory * row.weight;
    row.weight = 0;
    if (row.mass == 0 || (row.kind >= RowKind.Friction && !findBounds(row))) continue;
    const center = clamp(row.impulse, row.low, row.high);
    if (center != row.impulse) before = lesser(before, 10 * row.mass);
    const residual = speedOf(row) + (row.bias + row.compliance * center);
    const speed = abs(residual) * row.reach;
    // Without its compliance it would weigh `rigid / per`. Keeping that as a fraction saves a division.
    let rigid = lesser(MAX_WEIGHT * row.behind, row.mass * (1 / RESOLUTION));
    let per = 1.0;
    if (row.low == -Infinity) error = greater(speed, error);
    else {
      const isNear = speed < 4 * yielding;
      if (i32(isStop) & i32(row.impulse == 0) & i32(residual > 0) & i32(!isNear) & i32(before == 0)) continue;
      const ahead = select(
        center - row.low,
        row.high - center,
        residual * row.behind > select(0.0, row.impulse - center, isStop),
      );
      const load = select(center, row.high - row.low, isStop);
      if (error <= enough) {
        // Its error is its residual speed or, if that is less, the change of speed that moving its impulse to its bound
        // would cause.
        const own = lesser(row.mass + load * row.reach * perSpeed * 0.2, row.behind);
        const off =
          lesser(speed * own, ahead * row.reach) +
          abs(center - row.impulse) * row.reach * greater(own * row.perBehind, 0.01) * (memory > 0 ? 1 : 10);
        if (off > error * own) error = off / own;
      }

      // A violated inequality constraint has no near bound, so its room is the impulse that would stop the group's
      // whole mass.
      const needed = center - row.behind * residual * greater(speed * perSpeed, 1);
      let room = select(lesser(needed, ahead), ahead, i32(isStop) & i32(residual <= 0));
      // A row with a small residual keeps some weight, so that this step can make it active again, unless it is
      // friction or a motor at its bound.
      const slips = i32(!isStop) & i32(ahead == 0);
      const least = select(10 * row.mass * yielding, 0.003 * lesser(load, 1e300), isStop);
      room = greater(room, f64(i32(isNear) & ~slips) * least);
      per = greater(speed, yielding);
      rigid = clamp(room * row.reach, lesser(before, rigid) * per, rigid * per);
    }
    if (rigid == 0 && center == row.impulse) continue;
    const weight = rigid / (per + rigid * row.compliance);
    row.change = center - weight * residual - row.impulse;
    row.weight = weight;
    store<Row>(listed, row);
    listed += 4;
  }
  group.activeEnd = listed;
  return error;
}

/** Applies the solution of the linear system: Δv to the nodes, and Δλ = f - W J Δv to the rows. */
function takeStep(group: Group): void {
  for (let at = group.active; at < group.activeEnd; at += 4) {
    const row = load<Row>(at);
    row.impulse += row.change - row.weight * speedAt(row, offsetof<Node>('changeX'));
  }
  for (let node = group.firstNode; addressOf(node); node = node.following) {
    node.velocityX += node.changeX;
    node.velocityY += node.changeY;
    node.spin += node.changeSpin;
  }
}
