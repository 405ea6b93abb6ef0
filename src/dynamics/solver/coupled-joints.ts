// Gears and pulleys couple up to four bodies, so the soft solver takes them one at a time, between the kernel's passes.
import { grow, type IntList, NO_INTS } from '../../math/buffers.js';
import type { Kernel } from '../kernel/kernel.js';
import { FixedBody, SolverBody } from '../kernel/layout.js';
import { SolverWord } from '../kernel/subjects/solver.js';
import { BodyField } from '../state/body-store.js';
import { JointField, JointType } from '../state/joint-record.js';
import type { State } from '../state/state.js';
import { MAX_JOINT_ERROR, MAX_JOINT_SAG } from '../state/tuning.js';
import { Group } from './rows/group.js';
import { JointRows } from './rows/joint-rows.js';
import { Motion, Row, RowKind, Term } from './rows/row-set.js';

export class CoupledJoints {
  private readonly group = new Group();
  private readonly jointRows = new JointRows();
  /** By member: the word offset of its solver body. */
  private solverBodies = NO_INTS;

  /** Starts a step with these joints, each of which has one row. */
  prepare(state: State, kernel: Kernel, list: IntList): void {
    const { group } = this;
    const { joints } = state;
    group.clear(state);
    for (let i = 0; i < list.count; i++) {
      const joint = list.items[i];
      group.joints.push(joint);
      for (let end = 0; end < 4; end++) {
        const isGear = joints.type(joint) === JointType.Gear;
        group.add(
          state,
          joints.body(
            isGear ? joints.find(joints.data[joint + JointField.JointA + (end >> 1)]) : joint,
            end & 1,
          ),
        );
      }
    }
    group.load(state);
    this.jointRows.add(state, group);
    const { set } = group;
    this.solverBodies = grow(this.solverBodies, set.membersEnd);
    for (let member = 0; member < set.membersEnd; member += Motion.Size)
      this.solverBodies[member] =
        member === group.ground ? FixedBody.Ground : kernel.run.solverBodyFor(set.slots[member]) >> 2;
    for (let row = 0; row < set.rowsEnd; row += Row.Size) {
      set.rows[row + Row.LastImpulse] = set.rows[row + Row.Sign] * joints.data[set.rows[row + Row.Home] | 0];
      joints.forgetImpulses(set.rows[row + Row.Owner] | 0);
    }
    this.repeatImpulses(kernel.floats, -1);
  }

  /** Makes the rows again after the bodies have moved. The next sub-step must repeat the impulses along the new ones. */
  measure(state: State, { floats }: Kernel): void {
    const { group, solverBodies } = this;
    const { set } = group;
    this.repeatImpulses(floats, 1);
    for (let member = 0; member < set.membersEnd; member += Motion.Size) {
      if (member === group.ground) continue;
      for (let axis = 0; axis < Motion.Size; axis++) {
        const start = state.bodies.data[set.slots[member] * BodyField.Size + BodyField.X + axis];
        set.poses[member + axis] = start + floats[solverBodies[member] + SolverBody.Offset + axis];
      }
      group.updateRotation(member);
    }
    this.jointRows.measure(state, group);
    this.repeatImpulses(floats, -1);
  }

  /** One pass: with a bias before the bodies move, or rigid after. */
  solve({ joints: { data }, settings }: State, { floats }: Kernel, isPush: boolean): void {
    const { set } = this.group;
    const { rows, terms } = set;
    for (let row = 0; row < set.rowsEnd; row += Row.Size) {
      let speed = rows[row + Row.Offset];
      for (let term = rows[row + Row.FirstTerm] | 0; term < rows[row + Row.EndTerm]; term += Term.Size) {
        const at = this.solverBodies[terms[term + Term.Member] | 0] + SolverBody.Velocity;
        for (let axis = 0; axis < Motion.Size; axis++) speed += terms[term + axis] * floats[at + axis];
      }
      const value = rows[row + Row.Value];
      const isStop = rows[row + Row.Kind] === RowKind.Stop;
      const isSlack = isStop && value > 0;
      const rate = isSlack ? 1 / settings.subStep : isPush ? floats[SolverWord.JointRate] : 0;
      const kept = isPush && !isSlack ? floats[SolverWord.JointKept] : 1;
      const response = set.response(row, row);
      const wanted =
        response > 0 ? kept * (rows[row + Row.LastImpulse] - (speed + rate * value) / response) : 0;
      const impulse = isStop && wanted < 0 ? 0 : wanted;
      rows[row + Row.Change] = impulse - rows[row + Row.LastImpulse];
      rows[row + Row.LastImpulse] = impulse;
      this.applyChange(floats, row, SolverBody.Velocity);
      // The greatest so far.
      rows[row + Row.PreviousImpulse] = Math.max(rows[row + Row.PreviousImpulse], Math.abs(impulse));
      if (isPush) continue;
      const joint = rows[row + Row.Owner] | 0;
      data[rows[row + Row.Home] | 0] = rows[row + Row.Sign] * impulse;
      data[joint + JointField.ReactionX] += impulse * rows[row + Row.X];
      data[joint + JointField.ReactionY] += impulse * rows[row + Row.Y];
      data[joint + JointField.ReactionTurn] += impulse * rows[row + Row.Twist];
    }
  }

  /** Joins the islands of each joint's bodies, and says how far it has given. */
  link({ run, floats }: Kernel): void {
    const { set } = this.group;
    const { rows, terms } = set;
    for (let row = 0; row < set.rowsEnd; row += Row.Size) {
      const value = rows[row + Row.Value];
      const error = rows[row + Row.Kind] === RowKind.Stop ? Math.max(-value, 0) : Math.abs(value);
      const sag =
        Math.abs(rows[row + Row.LastImpulse]) * set.response(row, row) * floats[SolverWord.JointCompliance];
      const strain =
        (sag / MAX_JOINT_SAG + error / MAX_JOINT_ERROR) / rows[row + Row.Unit] +
        (rows[row + Row.PreviousImpulse] * rows[row + Row.Swing]) / 4;
      const first = rows[row + Row.FirstTerm] | 0;
      for (let term = first; term < rows[row + Row.EndTerm]; term += Term.Size) {
        const a = this.solverBodies[terms[first + Term.Member] | 0];
        const b = this.solverBodies[terms[term + Term.Member] | 0];
        run.linkJoint(4 * a, 4 * b, strain < Infinity ? strain : Infinity);
      }
    }
  }

  /** Adds `sign` times each row's impulse to the unconstrained velocities. Taking it away makes it the warm start. */
  private repeatImpulses(floats: Float32Array, sign: number): void {
    const { rows, rowsEnd } = this.group.set;
    for (let row = 0; row < rowsEnd; row += Row.Size) {
      rows[row + Row.Change] = sign * rows[row + Row.LastImpulse];
      this.applyChange(floats, row, SolverBody.Unconstrained);
    }
  }

  /** Applies a row's `Change`, as an impulse, to one of the velocity groups of its solver bodies. */
  private applyChange(floats: Float32Array, row: number, velocity: SolverBody): void {
    const { rows, terms, masses } = this.group.set;
    for (let term = rows[row + Row.FirstTerm] | 0; term < rows[row + Row.EndTerm]; term += Term.Size) {
      const member = terms[term + Term.Member] | 0;
      for (let axis = 0; axis < Motion.Size; axis++) {
        if (terms[term + axis] !== 0)
          floats[this.solverBodies[member] + velocity + axis] +=
            (rows[row + Row.Change] * terms[term + axis]) / masses[member + axis];
      }
    }
  }
}
