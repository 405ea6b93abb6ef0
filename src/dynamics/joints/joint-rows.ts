// The rows of each type of joint, made from its record alone.
import type { Kernel } from '../kernel/kernel.js';
import { JointField, JointType, Part } from '../state/joint-record.js';
import type { State } from '../state/state.js';
import { endA, endB, placeEnds } from './ends.js';
import { addPoint, addSlide, addSpan, addTurn, coupleRows, Row, rows } from './rows.js';

/** Adds the rows of the joint at `at`, as the bodies stand in this sub-step. */
export function addJointRows(state: State, kernel: Kernel, at: number): void {
  const { data } = state.joints;
  const parts = data[at + JointField.Parts] | 0;
  placeEnds(state, kernel, at);
  switch (state.joints.type(at)) {
    case JointType.Revolute:
      addPoint(Part.Lock);
      return addTurn(data, at, parts);
    case JointType.Prismatic:
      addTurn(data, at, Part.Lock);
      addSlide(data, at, Part.Lock, true);
      return addSlide(data, at, parts, false);
    case JointType.Distance: {
      const row = addSpan(parts || Part.Lock);
      if (parts === 0) rows.data[row + Row.Value] -= data[at + JointField.Rest];
      return;
    }
    case JointType.Weld:
      addPoint(Part.Lock);
      return addTurn(data, at, parts & Part.Spring || Part.Lock);
    case JointType.Wheel:
      addSlide(data, at, Part.Lock, true);
      addTurn(data, at, parts & Part.Motor);
      return addSlide(data, at, parts & ~Part.Motor, false);
    case JointType.Motor:
      addPoint(Part.Pull);
      return addTurn(data, at, Part.Motor);
    case JointType.Mouse:
      endA.pin(data, at + JointField.GroundAX);
      return addPoint(Part.Pull);
    case JointType.Pulley:
      for (let side = JointField.SlotA; side <= JointField.SlotB; side++) {
        endA.pin(data, at + JointField.GroundAX + 2 * side);
        endB.place(state, kernel, at, side);
        addSpan(Part.None);
      }
      return coupleRows(data, at, Part.Limit);
    case JointType.Gear:
      for (let side = 0; side < 2; side++) {
        const geared = state.joints.find(data[at + JointField.JointA + side]);
        placeEnds(state, kernel, geared);
        if (state.joints.type(geared) === JointType.Revolute) addTurn(data, geared, Part.None);
        else addSlide(data, geared, Part.None, false);
      }
      return coupleRows(data, at, Part.Lock);
  }
}
