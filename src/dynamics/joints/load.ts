import { BodyField } from '../state/body-store.js';
import { JointField } from '../state/joint-record.js';
import type { State } from '../state/state.js';

/** Acts on what a joint has borne in this step: notes whether it has broken, and keeps a running motor awake. */
export function reviewLoad(
  { bodies, joints, settings }: Pick<State, 'bodies' | 'joints' | 'settings'>,
  at: number,
): void {
  const { data } = joints;
  const x = data[at + JointField.ReactionX];
  const y = data[at + JointField.ReactionY];
  const turn = Math.abs(data[at + JointField.ReactionTurn]);
  const most = data[at + JointField.BreakForce] * settings.timeStep;
  if (!(x * x + y * y + turn < Infinity)) joints.forgetImpulses(at);
  else if (x * x + y * y > most * most || turn > data[at + JointField.BreakTorque] * settings.timeStep)
    joints.broken.add(at);

  // However slowly a motor runs, its bodies do not rest until something stalls it.
  const spare =
    data[at + JointField.MotorStrength] * settings.subStep - Math.abs(data[at + JointField.MotorImpulse]);
  if (data[at + JointField.MotorSpeed] === 0 || spare <= 0) return;
  for (let side = 0; side < 2; side++) {
    const body = joints.body(at, side);
    if (bodies.isDynamic(body)) bodies.write(body, BodyField.RestTime, 0);
  }
}
