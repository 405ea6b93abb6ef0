// Whether a contact is for the solver or for the impact stage.

import { BodyField, BodyFlag } from '../../state/body-store';
import { Contact, ContactFlag, ContactPoint, ContactPose } from '../../state/contact-store';
import { FLY_BY_RUN } from '../../state/tuning';
import { Setting } from '../header';
import { ContactClass } from '../subjects/contacts';
import { armOf } from './contact-points';
import { bodyFlags, get, getFloat, getInt, greater, setFloat, setting } from './memory';
import { listBounce } from './restitution';

/** The `ContactClass` of a contact whose gaps are current and may close. `a` and `b` are its bodies' addresses. */
export function routeContact(contact: usize, flags: i32, a: usize, b: usize): i32 {
  const isResting = getFloat(contact, Contact.Gap) < setting(Setting.Slop);
  return isResting && !(flags & (ContactFlag.Bouncy | ContactFlag.Stops))
    ? ContactClass.Solve
    : classify(contact, flags, a, b);
}

/** Most terrain that a very fast body meets is behind it a step later. A sweep serves, with no manifold. */
export function isFlyingBy(contact: usize, flags: i32, b: usize): bool {
  const wanted = ContactFlag.Static | ContactFlag.NeedsUpdate;
  if ((flags & (wanted | ContactFlag.Solved | ContactFlag.Touching | ContactFlag.OneWay)) != wanted)
    return false;
  const run =
    (abs(get(b, BodyField.VelocityX)) + abs(get(b, BodyField.VelocityY))) * setting(Setting.TimeStep);
  setFloat(contact, Contact.Gap, 0);
  return (
    run > FLY_BY_RUN * get(b, BodyField.Extent) &&
    !(bodyFlags(getInt(contact, Contact.BodyB)) & BodyFlag.Jointed)
  );
}

/**
 * Whether B is about to strike terrain, and may do so at several points. The solver would take the tiles under it,
 * and friction, in turn, and make it hop. The impact stage takes them together.
 */
export function isLanding(contact: usize, flags: i32, b: usize): bool {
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

/** The solver takes pairs that rest, slide or meet softly. Bounces, fast hits and near misses are left to fly. */
function classify(contact: usize, flags: i32, a: usize, b: usize): i32 {
  const timeStep = setting(Setting.TimeStep);
  const slop = setting(Setting.Slop);
  const gap = getFloat(contact, Contact.Gap);
  const normalX = getFloat(contact, Contact.NormalX);
  const normalY = getFloat(contact, Contact.NormalY);
  const spinA = get(a, BodyField.Spin);
  const spin = get(b, BodyField.Spin) - spinA;
  const velocityX =
    get(b, BodyField.VelocityX) - get(a, BodyField.VelocityX) + spinA * get(contact, ContactPose.OffsetY);
  const velocityY =
    get(b, BodyField.VelocityY) - get(a, BodyField.VelocityY) - spinA * get(contact, ContactPose.OffsetX);
  const closing = -(velocityX * normalX + velocityY * normalY);
  const pull =
    (get(a, BodyField.AccelerationX) - get(b, BodyField.AccelerationX)) * normalX +
    (get(a, BodyField.AccelerationY) - get(b, BodyField.AccelerationY)) * normalY;

  // The point that ends the step deepest decides.
  let speed = closing - spin * armOf(contact, Contact.FirstPoint);
  let endGap = getFloat(contact, Contact.FirstPoint + ContactPoint.Gap) - speed * timeStep;
  if (flags & ContactFlag.TwoPoints) {
    const otherSpeed = closing - spin * armOf(contact, Contact.SecondPoint);
    const otherGap = getFloat(contact, Contact.SecondPoint + ContactPoint.Gap) - otherSpeed * timeStep;
    if (otherGap < endGap) {
      speed = otherSpeed;
      endGap = otherGap;
    }
  }
  endGap -= pull * timeStep * timeStep;
  if (endGap > setting(Setting.ContactMargin) && gap > setting(Setting.ContactMargin))
    return ContactClass.TimeOfImpact;
  if (flags & ContactFlag.Stops && !(flags & ContactFlag.Touching) && gap > 0)
    return ContactClass.TimeOfImpact;

  const isLoaded = getFloat(contact, Contact.Impulse) > 0;
  const flagsA = bodyFlags(getInt(contact, Contact.BodyA));
  const flagsB = bodyFlags(getInt(contact, Contact.BodyB));
  const isInHeap =
    flagsB & BodyFlag.InHeap &&
    (flagsA & (BodyFlag.Dynamic | BodyFlag.InHeap)) != BodyFlag.Dynamic &&
    getFloat(contact, Contact.Restitution) < 1;
  if (isInHeap) {
    if (
      (flags & (ContactFlag.Bouncy | ContactFlag.Bounces)) == ContactFlag.Bouncy &&
      speed > greater(setting(Setting.BounceSpeed), setting(Setting.CreepSpeed))
    )
      listBounce(contact);
    return ContactClass.Solve;
  }
  if (flags & ContactFlag.Bouncy) {
    // A bounce that would be over within a step is none.
    const threshold = greater(
      setting(Setting.BounceSpeed),
      isLoaded ? setting(Setting.CreepSpeed) : abs(pull) * timeStep,
    );
    if (speed > threshold || (speed < -threshold && gap > -slop)) return ContactClass.TimeOfImpact;
  }
  if (gap < slop || isLoaded) return ContactClass.Solve;

  // Only the solver can pass a blow on through joints, so it takes those that it safely can.
  const needsSolver = ((flagsA | flagsB) & (BodyFlag.Jointed | BodyFlag.Bullet)) == BodyFlag.Jointed;
  if (
    flags & ContactFlag.Continuous &&
    !needsSolver &&
    speed * timeStep > getFloat(contact, Contact.InnerRadius) * 0.5
  )
    return ContactClass.TimeOfImpact;

  // The solver looks one sub-step ahead, and stops the pair at a plane, though B may be about to pass the end of it.
  const sideways = abs(velocityX * normalY - velocityY * normalX) + abs(spin) * get(b, BodyField.Reach);
  return endGap > speed * setting(Setting.SubStep) || sideways * timeStep < slop
    ? ContactClass.Solve
    : ContactClass.SolveIfHit;
}
