// The solver holds a pair apart at a plane. Near a corner or a curve the shapes fall away from that plane, so it
// would deflect a body that was about to pass clear. A sweep tells such a pair from one that meets.

import { findImpact } from '../../../narrowphase/time-of-impact';
import { bodyFlags, getFloat, getInt, greater, setting } from '../../kernel/assembly/memory';
import { anySpeed, loadPair } from '../../kernel/assembly/sweep-pair';
import { Setting } from '../../kernel/header';
import { BodyFlag } from '../../state/body-store';
import { Contact, ContactFlag, ContactPoint } from '../../state/contact-store';
import { armOf, partingSpeed, pullOf } from './contact-points';

/**
 * Whether the solver would push a pair that has yet to touch, and its paths can be trusted to say if it should. In a
 * heap they cannot, since the solver is about to change them all.
 */
export function mayBeNearMiss(contact: usize, flags: i32, a: usize, b: usize): bool {
  if (flags & ContactFlag.Touching) return false;
  const flagsA = bodyFlags(getInt(contact, Contact.BodyA));
  const flagsB = bodyFlags(getInt(contact, Contact.BodyB));
  if (!(flags & ContactFlag.Continuous) && flagsA & flagsB & BodyFlag.InHeap) return false;

  const pull = pullOf(contact, a, b);
  const time = solverHorizon();
  const last = Contact.FirstPoint + i32((flags & ContactFlag.TwoPoints) != 0);
  for (let point: i32 = Contact.FirstPoint; point <= last; point++) {
    const speed = partingSpeed(contact, a, b, armOf(contact, point)) - greater(pull, 0) * time;
    if (getFloat(contact, point + ContactPoint.Gap) + speed * time < 0) return true;
  }
  return false;
}

/** The solver slows a pair that would meet within this time: the step, and one sub-step more. */
export function solverHorizon(): f64 {
  return setting(Setting.TimeStep) + setting(Setting.SubStep);
}

/** Whether a contact's shapes are apart, and stay so on their paths for this long. */
export function staysApart(contact: usize, time: f64): bool {
  const pair = loadPair(contact);
  return !findImpact(pair, 0, time, 0, anySpeed()) && pair.deepest > setting(Setting.ImpactTolerance);
}
