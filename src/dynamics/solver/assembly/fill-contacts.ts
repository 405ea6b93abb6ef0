// Fills a block from its four contacts at once, while they are still in the cache.

import { rollingLimitOf, surfaceSpeedOf } from '../../contacts/assembly/contact-points';
import { cross, dot, gatherWord, negate, settingLane } from '../../kernel/assembly/lane-math';
import {
  add,
  anyAbove,
  div,
  gatherDouble,
  greatest,
  ifPositive,
  Lane,
  least,
  mul,
  nextLane,
  read,
  readAll,
  splat,
  sub,
  write,
} from '../../kernel/assembly/lanes';
import { fieldAt, getFloat, getInt, getLaneInt, setLane, setting } from '../../kernel/assembly/memory';
import { Setting } from '../../kernel/header';
import { Axis, Block, BlockPoint, ContactBlock, ContactPart, Lanes, SolverBody } from '../../kernel/layout';
import { SolverSetting, Spring } from '../../kernel/subjects/solver';
import { Contact, ContactFlag, ContactPoint, ContactPose } from '../../state/contact-store';
import { HEAVY_RATIO } from '../../state/tuning';
import { angularResponse, hasPart, invert, linearResponse, loadBodies, ofA, ofB } from './blocks';
import { alongNormal, atPoint, pointAt, springOf } from './contacts';
import { correctsLoads, noteLinks, noteLoads } from './notes';

/** Finds the arms and effective masses of a block whose lanes have their contacts and bodies, and notes their loads. */
export function fillContacts(block: usize): void {
  let at = block;
  do fillLanes(block, at);
  while ((at = nextLane(at)));
  if (hasPart(block, ContactPart.Driven))
    for (let index = 0; index < Lanes.Count; index++) fillDrive(block + 4 * index);
}

function fillDrive(lane: usize): void {
  const contact = getLaneInt(lane, Block.Owner);
  const isDriven = getInt(contact, Contact.Flags) & ContactFlag.Driven;
  setLane(lane, ContactBlock.SurfaceSpeed, isDriven ? surfaceSpeedOf(contact) : 0);
  setLane(lane, ContactBlock.RollingLimit, isDriven ? rollingLimitOf(contact) : 0);
  if (isDriven) setLane(lane, ContactBlock.RollingImpulse, getFloat(contact, Contact.RollingImpulse));
}

function fillLanes(block: usize, at: usize): void {
  const normalX = ofContact(at, Contact.NormalX);
  const normalY = ofContact(at, Contact.NormalY);
  const firstX = ofContact(at, Contact.FirstPoint + ContactPoint.X);
  const firstY = ofContact(at, Contact.FirstPoint + ContactPoint.Y);
  const secondX = ofContact(at, Contact.SecondPoint + ContactPoint.X);
  const secondY = ofContact(at, Contact.SecondPoint + ContactPoint.Y);
  const offsetX = gatherDouble(fieldAt(at, Block.Owner), ContactPose.OffsetX);
  const offsetY = gatherDouble(fieldAt(at, Block.Owner), ContactPose.OffsetY);
  const firstGap = ofContact(at, Contact.FirstPoint + ContactPoint.Gap);
  const secondGap = ofContact(at, Contact.SecondPoint + ContactPoint.Gap);
  const firstImpulse = ofContact(at, Contact.FirstPoint + ContactPoint.Impulse);
  const secondImpulse = ofContact(at, Contact.SecondPoint + ContactPoint.Impulse);
  const tangentImpulse = ofContact(at, Contact.TangentImpulse);
  const stepImpulse = ofContact(at, Contact.Impulse);
  write(at, ContactBlock.Friction, ofContact(at, Contact.Friction));
  write(at, ContactBlock.TangentImpulse, tangentImpulse);
  write(at, ContactBlock.TotalImpulse, splat(0));
  write(at, ContactBlock.RollingImpulse, splat(0));
  write(at, ContactBlock.NormalX, normalX);
  write(at, ContactBlock.NormalY, normalY);
  loadBodies(at);

  // A's anchors are B's plus the offset between the centres.
  const offsetArm = cross(offsetX, offsetY, normalX, normalY);
  const first = pointAt(at, 0);
  const second = pointAt(at, 1);
  const hasSecond = hasPart(block, ContactPart.SecondPoint);
  fillPoint(at, first, cross(firstX, firstY, normalX, normalY), offsetArm, firstGap, firstImpulse);
  let arm = dot(firstX, firstY, normalX, normalY);
  let gap = firstGap;
  let impulse = firstImpulse;
  if (hasSecond) {
    fillPoint(at, second, cross(secondX, secondY, normalX, normalY), offsetArm, secondGap, secondImpulse);
    write(
      at,
      ContactBlock.Coupling,
      response(
        at,
        read(second, BlockPoint.ArmA),
        read(second, BlockPoint.ArmB),
        read(first, BlockPoint.ArmA),
        read(first, BlockPoint.ArmB),
      ),
    );
    arm = ifPositive(sub(firstGap, secondGap), dot(secondX, secondY, normalX, normalY), arm);
    gap = least(firstGap, secondGap);
    impulse = add(firstImpulse, secondImpulse);
  }

  // Friction acts at the deeper point, on each body's own surface however far apart they still are.
  const halfGap = mul(greatest(gap, splat(0)), splat(0.5));
  const armA = sub(sub(halfGap, arm), dot(offsetX, offsetY, normalX, normalY));
  const armB = sub(negate(arm), halfGap);
  write(at, ContactBlock.TangentArmA, armA);
  write(at, ContactBlock.TangentArmB, armB);
  write(at, ContactBlock.TangentMass, invert(response(at, armA, armB, armA, armB)));
  if (!correctsLoads()) return noteLinks(at, splat(1));

  const clearance = sub(gap, settingLane(Setting.Slop));
  const speed = approachOf(at, hasSecond);
  const bears = ifPositive(speed, splat(1), ifPositive(clearance, splat(0), splat(1)));
  noteLinks(at, bears);
  noteLoads(at, sagOf(block, at, impulse, stepImpulse, clearance), speed);
}

function ofContact(at: usize, word: i32): Lane {
  return gatherWord(fieldAt(at, Block.Owner), word);
}

function fillPoint(at: usize, point: usize, armB: Lane, offsetArm: Lane, gap: Lane, impulse: Lane): void {
  const armA = add(armB, offsetArm);
  write(point, BlockPoint.Mass, invert(response(at, armA, armB, armA, armB)));
  write(point, BlockPoint.ArmA, armA);
  write(point, BlockPoint.ArmB, armB);
  write(point, BlockPoint.StartSeparation, gap);
  write(point, BlockPoint.Separation, gap);
  write(point, BlockPoint.Impulse, impulse);
}

/** An entry of J M⁻¹ Jᵀ, for two rows that have the same direction and these lever arms. */
function response(at: usize, armA: Lane, armB: Lane, otherA: Lane, otherB: Lane): Lane {
  return add(linearResponse(at), angularResponse(at, armA, armB, otherA, otherB));
}

/** How fast the fastest point closes, of those that meet within the step. */
function approachOf(at: usize, hasSecond: bool): Lane {
  const velocity = SolverBody.Velocity;
  const x = sub(ofB(at, velocity, Axis.X), ofA(at, velocity, Axis.X));
  const y = sub(ofB(at, velocity, Axis.Y), ofA(at, velocity, Axis.Y));
  const spinA = ofA(at, velocity, Axis.Angle);
  const spinB = ofB(at, velocity, Axis.Angle);
  const parting = alongNormal(at, x, y);
  let fastest = splat(0);
  for (let index = 0; index <= i32(hasSecond); index++) {
    const point = pointAt(at, index);
    const speed = negate(atPoint(point, parting, spinA, spinB));
    const overshoot = sub(mul(speed, settingLane(Setting.TimeStep)), read(point, BlockPoint.StartSeparation));
    fastest = greatest(fastest, ifPositive(overshoot, speed, splat(0)));
  }
  return fastest;
}

/**
 * How far a soft contact sinks under its load, in tolerances. `last` is its impulse in the last sub-step, and `total`
 * that over the last step. `clearance` is its gap less the slop.
 */
function sagOf(block: usize, at: usize, last: Lane, total: Lane, clearance: Lane): Lane {
  // A blow between bodies of like mass is over before its overlap shows. For them the load is the smaller of the last
  // sub-step's impulse and the last step's mean.
  let load = least(last, mul(total, splat(<f32>(setting(Setting.SubStep) / setting(Setting.TimeStep)))));
  const inverseA = read(at, Block.InverseMassA);
  const inverseB = read(at, Block.InverseMassB);
  const heavier = least(inverseA, inverseB);
  const unevenness = sub(greatest(inverseA, inverseB), mul(heavier, splat(<f32>HEAVY_RATIO)));
  if (!hasPart(block, ContactPart.Firm) && anyAbove(unevenness, splat(0))) {
    // For others it is at least the impulse with which gravity and forces press the heavier body on the lighter.
    const gain = SolverBody.Gain;
    const pressOfA = alongNormal(at, ofA(at, gain, Axis.X), ofA(at, gain, Axis.Y));
    const pressOfB = negate(alongNormal(at, ofB(at, gain, Axis.X), ofB(at, gain, Axis.Y)));
    const weight = div(ifPositive(sub(inverseB, inverseA), pressOfA, pressOfB), heavier);
    load = ifPositive(unevenness, greatest(last, ifPositive(clearance, splat(0), weight)), load);
  }
  const sag = mul(mul(load, linearResponse(at)), readAll(springOf(block), Spring.Compliance));
  return mul(sag, settingLane(SolverSetting.PerTolerance));
}
