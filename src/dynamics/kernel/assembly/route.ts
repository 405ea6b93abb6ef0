// Whether a contact is for the solver or for the impact stage.

import { BodyField, BodyFlag } from '../../state/body-store';
import { isInsideHeap } from '../../state/bounce-rules';
import { Contact, ContactFlag, ContactPoint } from '../../state/contact-store';
import { Setting } from '../header';
import { ContactClass, ContactTable } from '../subjects/contacts';
import { SolverList } from '../subjects/solver';
import { armOf, partingSpeed, pullOf, slidingSpeed } from './contact-points';
import { append, bodyFlags, get, getFloat, getInt, greater, setInt, setting, table } from './memory';
import { solverHorizon } from './near-miss';

/**
 * The `ContactClass` of a contact whose gaps are current and may close. `a` and `b` are its bodies' addresses. The
 * solver takes pairs that rest, slide, meet softly or lie in a heap. Bounces, fast hits and misses are left to fly.
 */
export function routeContact(contact: usize, flags: i32, a: usize, b: usize): i32 {
  const gap = getFloat(contact, Contact.Gap);
  const touches = gap < setting(Setting.Slop);
  if (flags & ContactFlag.NeedsSeamCheck && isLanding(contact, flags, b)) return ContactClass.TimeOfImpact;
  if (touches && !(flags & (ContactFlag.Bouncy | ContactFlag.Stops))) return ContactClass.Solve;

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
      append(SolverList.Bounces, <i32>((contact - table(ContactTable.Contacts)) >> 2));
    }
    return ContactClass.Solve;
  }
  const isLoaded = getFloat(contact, Contact.Impulse) > 0;
  const isSunk = speed < 0 && gap <= -setting(Setting.Slop);
  if (flags & ContactFlag.Bouncy && !isSunk && abs(speed) > leastBounce(isLoaded, gain))
    return ContactClass.TimeOfImpact;
  if (touches || isLoaded) return ContactClass.Solve;
  if (couldTunnel(contact, flags, flagsA | flagsB, speed)) return ContactClass.TimeOfImpact;

  // The solver looks one sub-step ahead, and stops the pair at a plane, though B may be about to pass the end of it.
  const mayPass =
    endGap <= speed * setting(Setting.SubStep) &&
    slidingSpeed(contact, a, b) * timeStep >= setting(Setting.Slop);
  return mayPass ? ContactClass.SolveIfHit : ContactClass.Solve;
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

/** Whether a pair that may never pass would go too deep in a step. Joints are cheaper in the solver, but for a bullet. */
function couldTunnel(contact: usize, flags: i32, either: i32, speed: f64): bool {
  return (
    (flags & ContactFlag.Continuous) != 0 &&
    (either & (BodyFlag.Jointed | BodyFlag.Bullet)) != BodyFlag.Jointed &&
    speed * setting(Setting.TimeStep) > getFloat(contact, Contact.InnerRadius) * 0.5
  );
}

/**
 * Whether B is about to strike terrain, and may do so at several points. The solver would take the tiles under it,
 * and friction, in turn, and make it hop. The impact stage takes them together.
 */
function isLanding(contact: usize, flags: i32, b: usize): bool {
  const parting =
    get(b, BodyField.VelocityX) * getFloat(contact, Contact.NormalX) +
    get(b, BodyField.VelocityY) * getFloat(contact, Contact.NormalY);
  return (
    (flags & (ContactFlag.Static | ContactFlag.Touching)) == ContactFlag.Static &&
    parting < -setting(Setting.CreepSpeed) &&
    get(b, BodyField.Reach) > 0 &&
    !(bodyFlags(getInt(contact, Contact.BodyB)) & BodyFlag.Jointed)
  );
}
