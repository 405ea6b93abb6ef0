// Restitution inside a heap, applied after the sub-steps as in Box2D. The impact stage applies it everywhere else.
import type { Kernel } from '../kernel/kernel.js';
import { SolverList } from '../kernel/subjects/solver.js';
import { BodyField, BodyFlag, BodyMeta } from '../state/body-store.js';
import { Contact, ContactFlag, ContactPoint } from '../state/contact-store.js';
import type { State } from '../state/state.js';

/** For x, y and angle of A, and then of B: the index of the solver body's velocity, and what a unit impulse adds to it. */
const places = /* @__PURE__ */ new Int32Array(6);
const kicks = /* @__PURE__ */ new Float64Array(6);

/**
 * Gives each listed contact the separating speed that Newton's law of restitution asks for, at the middle of its
 * points. The impulse is at most the restitution times the impulse that stopped the pair, so a pair that other contacts
 * have stopped gains no energy.
 */
export function bounceInHeaps({ bodies: { data, meta }, contacts }: State, kernel: Kernel): void {
  for (let i = 0; i < kernel.lengthOf(SolverList.Bounces); i++) {
    const contact = kernel.ints[kernel.startOf(SolverList.Bounces) + i];
    const ints = contacts.editWords(contact);
    const floats = contacts.edit(contact);
    const flags = (ints[contact + Contact.Flags] &= ~ContactFlag.Bounces);
    if (!(flags & ContactFlag.Solved)) continue;
    const first = contact + Contact.FirstPoint;
    const second = flags & ContactFlag.TwoPoints ? contact + Contact.SecondPoint : first;
    const b = ints[contact + Contact.BodyB] * BodyField.Size;
    const x = data[b + BodyField.X] + (floats[first + ContactPoint.X] + floats[second + ContactPoint.X]) / 2;
    const y = data[b + BodyField.Y] + (floats[first + ContactPoint.Y] + floats[second + ContactPoint.Y]) / 2;
    const normalX = floats[contact + Contact.NormalX];
    const normalY = floats[contact + Contact.NormalY];
    const restitution = floats[contact + Contact.Restitution];

    let lack = 0;
    let response = 0;
    let count = 0;
    for (let side = 0; side < 2; side++) {
      const body = ints[contact + Contact.BodyA + side];
      const at = body * BodyField.Size;
      const member = meta[body * BodyMeta.Size + BodyMeta.SolverBody] >> 2;
      const arm = (x - data[at + BodyField.X]) * normalY - (y - data[at + BodyField.Y]) * normalX;
      for (let axis = 0; axis < 3 && member !== 0; axis++, count++) {
        const jacobian = (2 * side - 1) * (axis < 2 ? floats[contact + Contact.NormalX + axis] : arm);
        const isLocked = axis < 2 && meta[body * BodyMeta.Size + BodyMeta.Flags] & (BodyFlag.LockX << axis);
        places[count] = member + axis;
        kicks[count] = isLocked ? 0 : jacobian * data[at + BodyField.InverseMass + (axis >> 1)];
        // A body's own record still holds its velocity from before the step.
        lack -=
          jacobian * (restitution * data[at + BodyField.VelocityX + axis] + kernel.floats[member + axis]);
        response += jacobian * kicks[count];
      }
    }
    const impulse = Math.min(lack / response, restitution * floats[contact + Contact.Impulse]);
    if (!(impulse > 0)) continue;
    floats[contact + Contact.Impulse] += impulse;
    while (count-- > 0) kernel.floats[places[count]] += impulse * kicks[count];
  }
}
