// Measures a contact at the start of the step, and says whether it is for the solver or the impact stage.

import { BodyField, BodyFlag } from '../../state/body-store';
import { Contact, ContactFlag, ContactPoint, ContactPose } from '../../state/contact-store';
import { FLY_BY_RUN, RECYCLE_ANGLE } from '../../state/tuning';
import { Setting } from '../header';
import { ContactClass, ContactWord } from '../subjects/contacts';
import { bodyAt, bodyFlags, get, getFloat, getInt, greater, set, setFloat, setting } from './memory';

/** Sets the contact's `Gap` and, unless it is stale or apart, the separations in the header. */
export function measureAndClassify(contact: usize): i32 {
  const flags = getInt(contact, Contact.Flags);
  const a = bodyAt(getInt(contact, Contact.BodyA));
  const b = bodyAt(getInt(contact, Contact.BodyB));
  const contactClass =
    flags & ContactFlag.Balls ? measureBalls(contact, a, b) : measureShapes(contact, flags, a, b);
  if (contactClass != ContactClass.Solve) return contactClass;
  const isResting = getFloat(contact, Contact.Gap) < setting(Setting.Slop);
  return isResting && !(flags & (ContactFlag.Bouncy | ContactFlag.Stops))
    ? ContactClass.Solve
    : classify(contact, flags, a, b);
}

function measureBalls(contact: usize, a: usize, b: usize): i32 {
  const offsetX = get(b, BodyField.X) - get(a, BodyField.X);
  const offsetY = get(b, BodyField.Y) - get(a, BodyField.Y);
  const distance = sqrt(offsetX * offsetX + offsetY * offsetY);
  const gap = distance - get(contact, ContactPose.Radii);
  setFloat(contact, Contact.Gap, gap);
  const beyond = gap - setting(Setting.ContactMargin);
  if (beyond > 0) {
    const velocityX = get(b, BodyField.VelocityX) - get(a, BodyField.VelocityX);
    const velocityY = get(b, BodyField.VelocityY) - get(a, BodyField.VelocityY);
    if (beyond * distance + (velocityX * offsetX + velocityY * offsetY) * setting(Setting.TimeStep) > 0)
      return ContactClass.Apart;
  }

  const inverse = 1 / distance;
  const normalX = distance > 0 ? offsetX * inverse : 0;
  const normalY = distance > 0 ? offsetY * inverse : 1;
  const toMiddle = get(contact, ContactPose.RadiusB) + gap * 0.5;
  set(contact, ContactPose.OffsetX, offsetX);
  set(contact, ContactPose.OffsetY, offsetY);
  setFloat(contact, Contact.NormalX, normalX);
  setFloat(contact, Contact.NormalY, normalY);
  setFloat(contact, Contact.FirstPoint + ContactPoint.X, -normalX * toMiddle);
  setFloat(contact, Contact.FirstPoint + ContactPoint.Y, -normalY * toMiddle);
  setFloat(0, ContactWord.FirstSeparation, gap);
  return ContactClass.Solve;
}

/**
 * A pair that has barely shifted keeps its normal and its anchors, and only its separations follow the
 * bodies. That saves time, and it is what holds a tall column up.
 */
function measureShapes(contact: usize, flags: i32, a: usize, b: usize): i32 {
  if (!(flags & ContactFlag.Cached))
    return isFlyingBy(contact, flags, b) ? ContactClass.TimeOfImpact : ContactClass.NeedsManifold;
  const reachB = get(b, BodyField.Reach);
  const offsetX = get(contact, ContactPose.OffsetX);
  const offsetY = get(contact, ContactPose.OffsetY);
  const movedX = get(b, BodyField.X) - get(a, BodyField.X) - offsetX;
  const movedY = get(b, BodyField.Y) - get(a, BodyField.Y) - offsetY;
  // A ball is the same however it has turned.
  const turnA =
    (get(a, BodyField.Angle) - get(contact, ContactPose.AngleA)) * f64(get(a, BodyField.Reach) > 0);
  const turnB = (get(b, BodyField.Angle) - get(contact, ContactPose.AngleB)) * f64(reachB > 0);
  const turn = turnB - turnA;
  const normalX = getFloat(contact, Contact.NormalX);
  const normalY = getFloat(contact, Contact.NormalY);
  // How far B's centre has shifted in A's frame, and a bound on how much further any point of B has.
  const shiftX = movedX + turnA * offsetY;
  const shiftY = movedY - turnA * offsetX;
  const slide = abs(shiftX) + abs(shiftY);
  const swing =
    abs(turn) * reachB +
    abs(turnA) * (abs(turnA) * (abs(offsetX) + abs(offsetY)) + abs(movedX) + abs(movedY));

  const first = contact + Contact.FirstPoint * 4;
  const second = first + i32((flags & ContactFlag.TwoPoints) != 0) * (ContactPoint.Size * 4);
  const cached = <f64>(
    min(load<f32>(first + ContactPoint.Separation * 4), load<f32>(second + ContactPoint.Separation * 4))
  );
  // The old normal still separates the pair, however far it has slid.
  const least = cached + shiftX * normalX + shiftY * normalY - swing;
  if (least > setting(Setting.ContactMargin)) {
    setFloat(contact, Contact.Gap, least);
    if (least - travel(a, b, normalX, normalY, turnA) > setting(Setting.ContactMargin))
      return ContactClass.Apart;
  }
  if (
    i32(slide + swing > getFloat(contact, Contact.RecycleDistance)) |
    i32(abs(turnA) > RECYCLE_ANGLE) |
    i32(abs(turnB) > RECYCLE_ANGLE)
  ) {
    return ContactClass.NeedsManifold;
  }

  // To second order, a turn θ moves a point r by θ r⊥ - θ² r / 2. Along the normal, that is linear in the anchor.
  const sag = (turnA * turnA - turnB * turnB) * 0.5;
  const perX = turn * normalY + sag * normalX;
  const perY = sag * normalY - turn * normalX;
  const parted =
    (movedX + turnA * (offsetY + turnA * offsetX * 0.5)) * normalX +
    (movedY - turnA * (offsetX - turnA * offsetY * 0.5)) * normalY;
  const atFirst = <f32>(parted + separationAt(first, perX, perY));
  const atSecond = <f32>(parted + separationAt(second, perX, perY));
  setFloat(contact, Contact.Gap, min(atFirst, atSecond));
  setFloat(0, ContactWord.FirstSeparation, atFirst);
  setFloat(0, ContactWord.SecondSeparation, atSecond);
  return ContactClass.Solve;
}

/** Most terrain that a very fast body meets is behind it a step later. A sweep serves, with no manifold. */
function isFlyingBy(contact: usize, flags: i32, b: usize): bool {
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

function separationAt(point: usize, perX: f64, perY: f64): f64 {
  return (
    getFloat(point, ContactPoint.Separation) +
    perX * getFloat(point, ContactPoint.X) +
    perY * getFloat(point, ContactPoint.Y)
  );
}

/** About how far any point of B goes in this step against a normal of A's, from which A has since turned. */
function travel(a: usize, b: usize, normalX: f64, normalY: f64, turnA: f64): f64 {
  const spinA = get(a, BodyField.Spin) * f64(get(a, BodyField.Reach) > 0);
  const x =
    get(b, BodyField.VelocityX) -
    get(a, BodyField.VelocityX) +
    spinA * (get(b, BodyField.Y) - get(a, BodyField.Y));
  const y =
    get(b, BodyField.VelocityY) -
    get(a, BodyField.VelocityY) -
    spinA * (get(b, BodyField.X) - get(a, BodyField.X));
  return (
    (abs(turnA) * (abs(x) + abs(y)) -
      (x * normalX + y * normalY) +
      abs(get(b, BodyField.Spin) - spinA) * get(b, BodyField.Reach)) *
    setting(Setting.TimeStep)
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
  let endGap = getFloat(0, ContactWord.FirstSeparation) - speed * timeStep;
  if (flags & ContactFlag.TwoPoints) {
    const otherSpeed = closing - spin * armOf(contact, Contact.SecondPoint);
    const otherGap = getFloat(0, ContactWord.SecondSeparation) - otherSpeed * timeStep;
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
  const isJammed =
    flagsA & flagsB & BodyFlag.Jammed &&
    !(flags & ContactFlag.Continuous) &&
    getFloat(contact, Contact.Restitution) < 1;
  if (flags & ContactFlag.Bouncy && !isJammed) {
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

/** The cross product of a point's anchor on B and the normal. */
export function armOf(contact: usize, point: i32): f64 {
  return (
    getFloat(contact, point + ContactPoint.X) * getFloat(contact, Contact.NormalY) -
    getFloat(contact, point + ContactPoint.Y) * getFloat(contact, Contact.NormalX)
  );
}
