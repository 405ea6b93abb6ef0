import type { Kernel } from '../kernel/kernel.js';
import { Axis } from '../kernel/layout.js';
import { SolverList } from '../kernel/subjects/solver.js';
import { BodyField, BodyMeta } from '../state/body-store.js';
import { Contact, ContactFlag, ContactPoint } from '../state/contact-store.js';
import type { State } from '../state/state.js';

/**
 * The soft solver's last pass: the bounces inside a heap, which the impact stage leaves to it. Each listed contact gets
 * the speed that Newton's law asks for, between the middle of its points. It spends no more than the restitution times the
 * impulse that stopped the pair, so a pair that others have turned back gains nothing.
 */
export function bounceInHeaps(
  { bodies: { data, meta }, contacts: { ints, floats } }: State,
  kernel: Kernel,
): void {
  const members = kernel.floats;
  for (let i = 0; i < kernel.lengthOf(SolverList.Bounces); i++) {
    const contact = kernel.ints[kernel.startOf(SolverList.Bounces) + i];
    const flags = (ints[contact + Contact.Flags] &= ~ContactFlag.Bounces);
    if (!(flags & ContactFlag.Solved)) continue;
    const first = contact + Contact.FirstPoint;
    const second = flags & ContactFlag.TwoPoints ? contact + Contact.SecondPoint : first;
    const b = ints[contact + Contact.BodyB] * BodyField.Size;
    const x = data[b + BodyField.X] + (floats[first + ContactPoint.X] + floats[second + ContactPoint.X]) / 2;
    const y = data[b + BodyField.Y] + (floats[first + ContactPoint.Y] + floats[second + ContactPoint.Y]) / 2;
    const restitution = floats[contact + Contact.Restitution];

    // The first two turns measure A and B, and the last two push them.
    for (let turn = 0, lack = 0, response = 0, impulse = 0; turn < 4; turn++) {
      const body = ints[contact + Contact.BodyA + (turn & 1)];
      const at = body * BodyField.Size;
      const member = meta[body * BodyMeta.Size + BodyMeta.SolverBody] >> 2;
      if (member === 0) continue;
      const normalX = (turn & 1 ? 1 : -1) * floats[contact + Contact.NormalX];
      const normalY = (turn & 1 ? 1 : -1) * floats[contact + Contact.NormalY];
      const arm = (x - data[at + BodyField.X]) * normalY - (y - data[at + BodyField.Y]) * normalX;
      const linear = data[at + BodyField.InverseMass];
      const angular = data[at + BodyField.InverseInertia] * arm;
      if (turn < 2) {
        // A body's own record still holds its velocity from before the step.
        lack -=
          (restitution * data[at + BodyField.VelocityX] + members[member + Axis.X]) * normalX +
          (restitution * data[at + BodyField.VelocityY] + members[member + Axis.Y]) * normalY +
          (restitution * data[at + BodyField.Spin] + members[member + Axis.Angle]) * arm;
        response += linear + angular * arm;
        impulse = Math.max(Math.min(lack / response, restitution * floats[contact + Contact.Impulse]), 0);
        continue;
      }
      members[member + Axis.X] += impulse * linear * normalX;
      members[member + Axis.Y] += impulse * linear * normalY;
      members[member + Axis.Angle] += impulse * angular;
      floats[contact + Contact.Impulse] += (turn & 1) * impulse;
    }
  }
}
