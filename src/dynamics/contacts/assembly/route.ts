// Whether a contact is for the solver or for the impact stage.

import {
  append,
  bodyFlags,
  get,
  getFloat,
  getInt,
  greater,
  offsetOfContact,
  setInt,
  setting,
} from '../../kernel/assembly/memory';
import { Setting } from '../../kernel/header';
import { ContactClass } from '../../kernel/subjects/contacts';
import { SolverList } from '../../kernel/subjects/solver';
import { BodyField } from '../../state/body-store';
import { isInsideHeap } from '../../state/bounce-rules';
import { Contact, ContactFlag, ContactPoint } from '../../state/contact-store';
import { armOf, partingSpeed, pullOf, slidingSpeed } from './contact-points';
import { solverHorizon } from './near-miss';
import { isLinkage, leastImpact } from './threshold';

/**
 * Decides whether the solver or the impact stage takes a contact whose gaps are current and may close. `a` and `b` are
 * its bodies' addresses. The first of these that fits gives its `ContactClass`:
 *
 * 1. It has touched, and can neither bounce nor stop its body: the solver.
 * 2. It stays clear for the whole step, or has yet to stop a `stopAtImpact` body: the impact stage.
 * 3. It is inside a heap: the solver, which also applies its restitution.
 * 4. It is bouncy, and closes, parts or turns fast enough to bounce: the impact stage.
 * 5. It is continuous, has yet to touch, and closes faster than `leastImpact`: the impact stage, unless it has a
 *    jointed body and no bullet.
 * 6. Anything else: the solver, unless a sweep shows a near miss.
 */
export function routeContact(contact: usize, flags: i32, a: usize, b: usize): i32 {
  if (rests(contact, flags)) return ContactClass.Solve;
  const gap = getFloat(contact, Contact.Gap);
  const timeStep = setting(Setting.TimeStep);
  const point = leadingPoint(contact, flags, a, b);
  const speed = -partingSpeed(contact, a, b, armOf(contact, point));
  const gain = pullOf(contact, a, b) * timeStep;
  const endGap = getFloat(contact, point + ContactPoint.Gap) - (speed + gain) * timeStep;
  const misses = endGap > setting(Setting.ContactMargin) && gap > setting(Setting.ContactMargin);
  const mustStop = (flags & (ContactFlag.Stops | ContactFlag.Touching)) == ContactFlag.Stops && gap > 0;
  if (misses || mustStop) return ContactClass.TimeOfImpact;

  const flagsA = bodyFlags(getInt(contact, Contact.BodyA));
  const flagsB = bodyFlags(getInt(contact, Contact.BodyB));
  if (isInsideHeap(flags, flagsA, flagsB)) {
    if (
      (flags & (ContactFlag.Bouncy | ContactFlag.Bounces)) == ContactFlag.Bouncy &&
      speed > leastBounce(true, gain)
    ) {
      setInt(contact, Contact.Flags, flags | ContactFlag.Bounces);
      append(SolverList.Bounces, offsetOfContact(contact));
    }
    return ContactClass.Solve;
  }
  const isLoaded = getFloat(contact, Contact.Impulse) > 0;
  const isSunk = speed < 0 && gap <= -setting(Setting.Slop);
  // Corners move on arcs, so a pair that turns fast may come to close much faster within the step.
  const spin = abs(get(a, BodyField.Spin)) + abs(get(b, BodyField.Spin));
  const swing = isLoaded ? 0 : spin * spin * get(b, BodyField.Reach) * timeStep;
  if (flags & ContactFlag.Bouncy && !isSunk && abs(speed) + swing > leastBounce(isLoaded, gain))
    return ContactClass.TimeOfImpact;
  const mayLand =
    isArriving(flags) && !isLoaded && gap > -setting(Setting.Slop) && !isLinkage(flagsA | flagsB);
  if (mayLand && speed > leastImpact(contact)) return ContactClass.TimeOfImpact;
  if (gap < setting(Setting.Slop) || isLoaded) return ContactClass.Solve;

  // The solver looks one sub-step ahead, and stops the pair at a plane, though B may be about to pass the end of it.
  const mayPass =
    endGap <= speed * setting(Setting.SubStep) &&
    slidingSpeed(contact, a, b) * timeStep >= setting(Setting.Slop);
  return mayPass ? ContactClass.SolveIfHit : ContactClass.Solve;
}

/** Whether a pair has touched, and can neither bounce nor stop its body. */
export function rests(contact: usize, flags: i32): bool {
  const mayStrike = i32(isArriving(flags)) | (flags & (ContactFlag.Bouncy | ContactFlag.Stops));
  return (i32(getFloat(contact, Contact.Gap) < setting(Setting.Slop)) & i32(!mayStrike)) != 0;
}

/** The solver would take the tiles under a landing body, and friction, in turn, and make it hop. */
function isArriving(flags: i32): bool {
  return (flags & (ContactFlag.Continuous | ContactFlag.Touching)) == ContactFlag.Continuous;
}

/** The point that ends the step deepest. */
function leadingPoint(contact: usize, flags: i32, a: usize, b: usize): i32 {
  if (!(flags & ContactFlag.TwoPoints)) return Contact.FirstPoint;
  const turn = (get(b, BodyField.Spin) - get(a, BodyField.Spin)) * solverHorizon();
  const first =
    getFloat(contact, Contact.FirstPoint + ContactPoint.Gap) + turn * armOf(contact, Contact.FirstPoint);
  const second =
    getFloat(contact, Contact.SecondPoint + ContactPoint.Gap) + turn * armOf(contact, Contact.SecondPoint);
  return Contact.FirstPoint + i32(second < first);
}

/** A pair that others press on needs more than a creep to bounce, and a free one more than the step's `gain` would undo. */
function leastBounce(isPressed: bool, gain: f64): f64 {
  return greater(setting(Setting.BounceSpeed), isPressed ? setting(Setting.CreepSpeed) : abs(gain));
}
