import { grow, NO_DOUBLES } from '../../math/buffers.js';

/** A body in an {@link ImpulseSystem}. */
export const enum Member {
  InverseMass,
  InverseInertia,
  VelocityX,
  VelocityY,
  Spin,
  /** The change of velocity that the search direction gives. */
  TrialX,
  TrialY,
  TrialSpin,
  Size,
}

/** One direction at one point, along which an impulse pushes B and its opposite pushes A. */
export const enum Row {
  /** Offsets of members. */
  A,
  B,
  DirectionX,
  DirectionY,
  /** The cross product of each body's anchor and the direction. */
  ArmA,
  ArmB,
  /** The parting speed that is wanted, and the bounds on the impulse that may be spent on it. */
  Target,
  Low,
  High,
  Impulse,
  /** The parting speed before any impulse. */
  Start,
  /** The change of speed for a unit impulse. */
  Response,
  /** The speed still wanted, or zero if a bound is in the way; and the search direction. */
  Residual,
  Search,
  Size,
}

/** Conjugate gradients need about one round for each row. Larger systems make do with this many. */
const MAX_ROUNDS = 32;

/** The solve ends when the squared residual has fallen to this share of the problem's size. */
const CONVERGED = 1e-22;

/**
 * Finds the impulses that several points need at one instant. It treats all rows alike and at once, by
 * conjugate gradients within bounds, so that a symmetric hit has a symmetric answer.
 */
export class ImpulseSystem {
  members = NO_DOUBLES;
  rows = NO_DOUBLES;
  /** The offsets just past the last member and the last row. */
  membersEnd = 0;
  rowsEnd = 0;
  /** Directions that respond less than this share of their rows' own response are given up as a squeeze. */
  leastResponse = NaN;

  /** Returns the offset of a new member, which the caller fills. */
  addMember(): number {
    this.members = grow(this.members, (this.membersEnd += Member.Size));
    return this.membersEnd - Member.Size;
  }

  /** Returns the offset of a new row, which the caller fills up to `ArmB` and then hands to `resetRow`. */
  addRow(): number {
    this.rows = grow(this.rows, (this.rowsEnd += Row.Size));
    return this.rowsEnd - Row.Size;
  }

  /** Takes the members as they now are for a row's start, and lets it push without limit. */
  resetRow(row: number): void {
    const { members, rows } = this;
    const a = rows[row + Row.A] | 0;
    const b = rows[row + Row.B] | 0;
    rows[row + Row.Response] =
      members[a + Member.InverseMass] +
      members[b + Member.InverseMass] +
      members[a + Member.InverseInertia] * rows[row + Row.ArmA] * rows[row + Row.ArmA] +
      members[b + Member.InverseInertia] * rows[row + Row.ArmB] * rows[row + Row.ArmB];
    rows[row + Row.Start] = this.speed(row, Member.VelocityX);
    rows[row + Row.Impulse] = rows[row + Row.Low] = rows[row + Row.Target] = 0;
    rows[row + Row.High] = rows[row + Row.Response] > 0 ? Infinity : 0;
  }

  /** The parting speed along a row, from the three fields of its members that begin at `field`. */
  speed(row: number, field: Member): number {
    const { members, rows } = this;
    const a = (rows[row + Row.A] | 0) + field;
    const b = (rows[row + Row.B] | 0) + field;
    return (
      (members[b] - members[a]) * rows[row + Row.DirectionX] +
      (members[b + 1] - members[a + 1]) * rows[row + Row.DirectionY] +
      (members[b + 2] * rows[row + Row.ArmB] - members[a + 2] * rows[row + Row.ArmA])
    );
  }

  /** Applies a row's `Search` as an impulse to the three fields of its members that begin at `field`. */
  apply(row: number, field: Member): void {
    const { members, rows } = this;
    const a = rows[row + Row.A] | 0;
    const b = rows[row + Row.B] | 0;
    const impulse = rows[row + Row.Search];
    const x = impulse * rows[row + Row.DirectionX];
    const y = impulse * rows[row + Row.DirectionY];
    members[a + field] -= members[a + Member.InverseMass] * x;
    members[a + field + 1] -= members[a + Member.InverseMass] * y;
    members[a + field + 2] -= members[a + Member.InverseInertia] * impulse * rows[row + Row.ArmA];
    members[b + field] += members[b + Member.InverseMass] * x;
    members[b + field + 1] += members[b + Member.InverseMass] * y;
    members[b + field + 2] += members[b + Member.InverseInertia] * impulse * rows[row + Row.ArmB];
  }

  /** Adds a row's `Search` to its impulse, and to the velocities. */
  commit(row: number): void {
    this.rows[row + Row.Impulse] += this.rows[row + Row.Search];
    this.apply(row, Member.VelocityX);
  }

  /** Brings the rows from offset `first` up to `end` to their targets. Returns whether anything had to change. */
  solve(first: number, end: number): boolean {
    if (end - first === Row.Size) return this.solveRow(first);
    const { rows } = this;
    const rounds = Math.min(2 + (2 * (end - first)) / Row.Size, MAX_ROUNDS);
    let before = 0;
    for (let round = 0; round < rounds; round++) {
      let size = 0;
      let error = 0;
      let isRestart = before === 0;
      for (let row = first; row < end; row += Row.Size) {
        const wanted = rows[row + Row.Target] - this.speed(row, Member.VelocityX);
        const impulse = rows[row + Row.Impulse];
        const isAtBound = impulse <= rows[row + Row.Low] || impulse >= rows[row + Row.High];
        const isFree = wanted > 0 ? impulse < rows[row + Row.High] : impulse > rows[row + Row.Low];
        rows[row + Row.Residual] = isFree ? wanted : 0;
        isRestart ||= isFree && isAtBound;
        if (!isFree) continue;
        error += (wanted * wanted) / rows[row + Row.Response];
        size +=
          (wanted * wanted + rows[row + Row.Start] * rows[row + Row.Start]) / rows[row + Row.Response] +
          impulse * impulse * rows[row + Row.Response];
      }
      if (!(error > CONVERGED * size)) return round > 0;

      const carried = isRestart ? 0 : error / before;
      for (let row = first; row < end; row += Row.Size) {
        const residual = rows[row + Row.Residual];
        const steepest = residual === 0 ? 0 : residual / rows[row + Row.Response];
        rows[row + Row.Search] = isRestart ? steepest : steepest + carried * rows[row + Row.Search];
      }
      const outcome = this.descend(first, end);
      if (outcome === Descent.Squeezed) return round > 0;
      before = outcome === Descent.Full ? error : 0;
    }
    return true;
  }

  private solveRow(row: number): boolean {
    const { rows } = this;
    const impulse = rows[row + Row.Impulse];
    const wanted =
      impulse + (rows[row + Row.Target] - this.speed(row, Member.VelocityX)) / rows[row + Row.Response];
    const bounded =
      wanted > rows[row + Row.Low] ? Math.min(wanted, rows[row + Row.High]) : rows[row + Row.Low];
    const change = (rows[row + Row.Search] = bounded - impulse);
    this.commit(row);
    return change * change > CONVERGED * bounded * bounded;
  }

  /** Goes along the search direction to the least error, or to the first bound. */
  private descend(first: number, end: number): Descent {
    const { members, rows } = this;
    for (let at = 0; at < this.membersEnd; at += Member.Size) {
      members[at + Member.TrialX] = members[at + Member.TrialY] = members[at + Member.TrialSpin] = 0;
    }
    for (let row = first; row < end; row += Row.Size) this.apply(row, Member.TrialX);

    let gain = 0;
    let response = 0;
    let ownResponse = 0;
    let room = Infinity;
    for (let row = first; row < end; row += Row.Size) {
      const search = rows[row + Row.Search];
      if (search === 0) continue;
      gain += search * rows[row + Row.Residual];
      response += search * this.speed(row, Member.TrialX);
      ownResponse += search * search * rows[row + Row.Response];
      room = Math.min(
        room,
        (rows[row + (search > 0 ? Row.High : Row.Low)] - rows[row + Row.Impulse]) / search,
      );
    }
    if (!(response > this.leastResponse * ownResponse)) return Descent.Squeezed;
    const best = gain / response;
    const length = Math.min(best, room);

    for (let row = first; row < end; row += Row.Size) {
      const search = rows[row + Row.Search];
      const bound = rows[row + (search > 0 ? Row.High : Row.Low)];
      // Mirror images reach their bounds together, though rounding puts one a hair ahead.
      const reachesBound =
        Math.abs(bound - rows[row + Row.Impulse]) <= Math.abs(length * search) * (1 + 1e-9);
      rows[row + Row.Search] = length * search;
      this.commit(row);
      if (reachesBound) rows[row + Row.Impulse] = bound;
      rows[row + Row.Search] = search;
    }
    return best < room ? Descent.Full : Descent.Bounded;
  }
}

const enum Descent {
  Full,
  Bounded,
  Squeezed,
}
