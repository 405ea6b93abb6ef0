// Where the two ends of a joint are in the present sub-step. Rows are made from these.
import { Pose } from '../../math/pose.js';
import { setRotation } from '../../math/trigonometry.js';
import type { Kernel } from '../kernel/kernel.js';
import { Axis, FixedBody, SolverBody } from '../kernel/layout.js';
import { BodyField } from '../state/body-store.js';
import { JointField } from '../state/joint-record.js';
import type { State } from '../state/state.js';

/** An anchor in the world, with the rotation of its body. */
class End extends Pose {
  /** The word offset of the solver body. */
  body = 0;
  /** From the body's centre to the anchor. */
  armX = NaN;
  armY = NaN;

  /** Goes to the anchor of the body whose slot is in `side`, `SlotA` or `SlotB`, of the record at `at`. */
  place(state: State, kernel: Kernel, at: number, side: JointField): void {
    const { data } = state.joints;
    const bodies = state.bodies.data;
    const slot = data[at + side] | 0;
    const body = slot * BodyField.Size;
    const offset = (this.body = kernel.run.solverBodyFor(slot) >> 2) + SolverBody.Offset;
    const { floats } = kernel;
    this.angle = bodies[body + BodyField.Angle] + floats[offset + Axis.Angle];
    if (floats[offset + Axis.Angle] === 0) {
      this.cos = bodies[body + BodyField.Cos];
      this.sin = bodies[body + BodyField.Sin];
    } else setRotation(this);
    const x = data[at + JointField.LocalAX + 2 * side] - bodies[body + BodyField.CenterX];
    const y = data[at + JointField.LocalAY + 2 * side] - bodies[body + BodyField.CenterY];
    this.armX = this.cos * x - this.sin * y;
    this.armY = this.sin * x + this.cos * y;
    this.x = bodies[body + BodyField.X] + floats[offset + Axis.X] + this.armX;
    this.y = bodies[body + BodyField.Y] + floats[offset + Axis.Y] + this.armY;
  }

  /** Goes to the fixed point that starts at `data[index]`. */
  pin(data: Float64Array, index: number): void {
    this.body = FixedBody.Ground;
    this.x = data[index];
    this.y = data[index + 1];
    this.armX = this.armY = 0;
  }
}

export const endA = /* @__PURE__ */ new End();
export const endB = /* @__PURE__ */ new End();

/** Puts both ends on the anchors of the joint whose record is at `at`. */
export function placeEnds(state: State, kernel: Kernel, at: number): void {
  endA.place(state, kernel, at, JointField.SlotA);
  endB.place(state, kernel, at, JointField.SlotB);
}
