// Copies contacts into blocks, and their impulses back out.

import { armOf, partingSpeed } from '../../contacts/assembly/contact-points';
import { prefetchRecords } from '../../contacts/assembly/prefetch';
import {
  append,
  bodyAt,
  colliderAt,
  contactAt,
  get,
  getFloat,
  getInt,
  greater,
  header,
  lesser,
  markBody,
  setFloat,
  setInt,
  setting,
} from '../../kernel/assembly/memory';
import { Header, Setting } from '../../kernel/header';
import {
  Axis,
  Block,
  BlockPoint,
  ContactBlock,
  ContactPart,
  Lanes,
  Note,
  SolverBody,
} from '../../kernel/layout';
import { Batch, Narrow } from '../../kernel/narrow-layout';
import { SolverList, SolverSetting, SolverWord, Spring } from '../../kernel/subjects/solver';
import { BodyFlag } from '../../state/body-store';
import { ColliderField } from '../../state/collider-store';
import { Contact, ContactFlag, ContactPoint, ContactPose } from '../../state/contact-store';
import { HEAVY_RATIO } from '../../state/tuning';
import { hasPart } from './blocks';
import { solverBodyFor } from './bodies';
import { addLane, isTaken } from './coloring';
import { rollingLimitOf } from './groups/contact-rows';
import { corrects, noteConstraint } from './islands';

/** The address of a list with room for a batch of contacts. */
const BATCH: usize = Narrow.List;

/** Fills a lane from the contact whose gaps are current. */
export function packContact(offset: i32, contact: usize, flags: i32): void {
  const hasTwo = (flags & ContactFlag.TwoPoints) != 0;
  const parts =
    (hasTwo ? ContactPart.SecondPoint : 0) | (flags & ContactFlag.Driven ? ContactPart.Driven : 0);
  const a = solverBodyFor(getInt(contact, Contact.BodyA));
  const b = solverBodyFor(getInt(contact, Contact.BodyB));
  const words = hasTwo ? ContactBlock.Size : ContactBlock.SecondPoint;
  const isFirm = getInt(a, SolverBody.Inverse) == 0;
  const lane = addLane(
    SolverBody.ContactColors,
    a,
    b,
    i32(hasTwo) + 2 * i32(isFirm),
    words,
    parts | (isFirm ? ContactPart.Firm : 0),
    offset,
  );

  // A's anchors are B's plus the offset between the centres. Static bodies need none, and theirs can be huge.
  const weightA = f64(!(flags & ContactFlag.Static));
  const normalX = getFloat(contact, Contact.NormalX);
  const normalY = getFloat(contact, Contact.NormalY);
  const offsetX = get(contact, ContactPose.OffsetX);
  const offsetY = get(contact, ContactPose.OffsetY);
  const offsetArm = offsetX * normalY - offsetY * normalX;
  let deeper = contact + Contact.FirstPoint * 4;
  packPoint(contact, Contact.FirstPoint, lane + ContactBlock.FirstPoint * 4, offsetArm, weightA);
  if (hasTwo) {
    packPoint(contact, Contact.SecondPoint, lane + ContactBlock.SecondPoint * 4, offsetArm, weightA);
    deeper +=
      i32(
        getFloat(contact, Contact.SecondPoint + ContactPoint.Gap) <
          getFloat(contact, Contact.FirstPoint + ContactPoint.Gap),
      ) * 4;
  }

  // Friction acts at the deeper point, on each body's own surface however far apart they still are.
  const gap = getFloat(contact, Contact.Gap);
  const halfGap = (gap + abs(gap)) * 0.25;
  const arm = -(getFloat(deeper, ContactPoint.X) * normalX + getFloat(deeper, ContactPoint.Y) * normalY);
  setFloat(
    lane,
    ContactBlock.TangentArmA,
    weightA * (arm - (offsetX * normalX + offsetY * normalY) + halfGap),
  );
  setFloat(lane, ContactBlock.TangentArmB, arm - halfGap);
  copy(contact, Contact.NormalX, lane, ContactBlock.NormalX);
  copy(contact, Contact.NormalY, lane, ContactBlock.NormalY);
  copy(contact, Contact.Friction, lane, ContactBlock.Friction);
  copy(contact, Contact.TangentImpulse, lane, ContactBlock.TangentImpulse);
  setFloat(lane, ContactBlock.SurfaceSpeed, 0);
  setFloat(lane, ContactBlock.RollingLimit, 0);
  setFloat(lane, ContactBlock.RollingImpulse, 0);
  if (flags & ContactFlag.Driven) packDrive(contact, lane);
  noteContact(contact, lane, a, b, hasTwo);
}

/** Records for islands.ts how far a soft contact sinks under its load, and how fast it closes. */
function noteContact(contact: usize, lane: usize, a: usize, b: usize, hasTwo: bool): void {
  if (!corrects()) return noteConstraint(a, b, 0, 0, Note.Contacts, 1);
  const first = lane + ContactBlock.FirstPoint * 4;
  const second = lane + ContactBlock.SecondPoint * 4;
  const inverseA = getFloat(a, SolverBody.Inverse);
  const inverseB = getFloat(b, SolverBody.Inverse);
  const last = getFloat(first, BlockPoint.Impulse) + (hasTwo ? getFloat(second, BlockPoint.Impulse) : 0);
  const mean = getFloat(contact, Contact.Impulse) * (setting(Setting.SubStep) / setting(Setting.TimeStep));
  // A blow between bodies of like mass is over before its overlap shows. For them the load is the smaller of the last
  // sub-step's impulse and the last step's mean.
  const isUneven =
    i32(inverseA > 0) & i32(greater(inverseA, inverseB) > HEAVY_RATIO * lesser(inverseA, inverseB));
  const load = isUneven ? greater(weightOn(lane, a, b), last) : lesser(last, mean);
  const spring = (SolverWord.Springs + i32(inverseA == 0) * Spring.Size) * 4;
  const sag = load * (inverseA + inverseB) * getFloat(spring, Spring.Compliance);

  const parting =
    (getFloat(b, Axis.X) - getFloat(a, Axis.X)) * getFloat(lane, ContactBlock.NormalX) +
    (getFloat(b, Axis.Y) - getFloat(a, Axis.Y)) * getFloat(lane, ContactBlock.NormalY);
  let speed = approachOf(first, a, b, parting);
  if (hasTwo) speed = greater(speed, approachOf(second, a, b, parting));
  const bears = i32(getFloat(contact, Contact.Gap) < setting(Setting.Slop)) | i32(speed > 0);
  noteConstraint(a, b, sag * setting(SolverSetting.PerTolerance), speed, Note.Contacts, bears);
}

/** The impulse with which gravity and forces press the heavier body of a contact on the lighter, if they touch. */
function weightOn(lane: usize, a: usize, b: usize): f64 {
  if (getFloat(contactAt(getInt(lane, Block.Owner)), Contact.Gap) > setting(Setting.Slop)) return 0;
  const heavier = getFloat(a, SolverBody.Inverse) < getFloat(b, SolverBody.Inverse) ? a : b;
  const gain =
    getFloat(heavier, SolverBody.Gain + Axis.X) * getFloat(lane, ContactBlock.NormalX) +
    getFloat(heavier, SolverBody.Gain + Axis.Y) * getFloat(lane, ContactBlock.NormalY);
  return (heavier == a ? gain : -gain) / getFloat(heavier, SolverBody.Inverse);
}

/** How fast a point closes, if it meets within the step. */
function approachOf(point: usize, a: usize, b: usize, parting: f64): f64 {
  const speed =
    getFloat(a, Axis.Angle) * getFloat(point, BlockPoint.ArmA) -
    getFloat(b, Axis.Angle) * getFloat(point, BlockPoint.ArmB) -
    parting;
  return speed * f64(speed * setting(Setting.TimeStep) > getFloat(point, BlockPoint.StartSeparation));
}

function packPoint(contact: usize, point: i32, to: usize, offsetArm: f64, weightA: f64): void {
  const arm = armOf(contact, point);
  setFloat(to, BlockPoint.ArmA, weightA * (arm + offsetArm));
  setFloat(to, BlockPoint.ArmB, arm);
  copy(contact, point + ContactPoint.Gap, to, BlockPoint.StartSeparation);
  copy(contact, point + ContactPoint.Impulse, to, BlockPoint.Impulse);
}

function packDrive(contact: usize, lane: usize): void {
  const a = colliderAt(getInt(contact, Contact.ColliderA));
  const b = colliderAt(getInt(contact, Contact.ColliderB));
  setFloat(
    lane,
    ContactBlock.SurfaceSpeed,
    get(a, ColliderField.SurfaceSpeed) + get(b, ColliderField.SurfaceSpeed),
  );
  setFloat(lane, ContactBlock.RollingLimit, rollingLimitOf(contact));
  copy(contact, Contact.RollingImpulse, lane, ContactBlock.RollingImpulse);
}

/**
 * Stores the impulses of the blocks up to address `end` in their contacts, for the next warm start. It also marks the
 * bodies that were pushed, and marks and lists the contacts that have begun to touch. It goes by address and not by
 * colour, which visits the contacts nearly in their order in memory. The bodies' records must still have their
 * velocities from before the solve. Returns the number of contacts.
 */
export function unpackContacts(end: usize): i32 {
  let count = 0;
  for (let block: usize = header(Header.Bottom); block < end;) {
    // Copying seldom branches, so its cache misses overlap.
    let length = 0;
    for (; block < end && length + Lanes.Count <= Batch.Size; block += getInt(block, Block.Words) * 4) {
      if (getInt(block, Block.Filled) == 0) continue;
      const last = hasPart(block, ContactPart.SecondPoint)
        ? ContactBlock.SecondPoint
        : ContactBlock.FirstPoint;
      for (let lane = block; lane < block + getInt(block, Block.Filled) * 4; lane += 4) {
        const contact = contactAt(getInt(lane, Block.Owner));
        setInt(BATCH, length++, getInt(lane, Block.Owner));
        if (isTaken(lane)) continue;
        copy(lane, ContactBlock.TotalImpulse, contact, Contact.Impulse);
        copy(lane, ContactBlock.TangentImpulse, contact, Contact.TangentImpulse);
        copy(lane, ContactBlock.RollingImpulse, contact, Contact.RollingImpulse);
        copy(
          lane,
          ContactBlock.FirstPoint + BlockPoint.Impulse,
          contact,
          Contact.FirstPoint + ContactPoint.Impulse,
        );
        copy(lane, last + BlockPoint.Impulse, contact, Contact.SecondPoint + ContactPoint.Impulse);
      }
    }
    count += length;
    markPushed(length);
  }
  return count;
}

function markPushed(length: i32): void {
  prefetchRecords(BATCH, length);
  let touches = 0;
  for (let i = 0; i < length; i++) {
    const offset = getInt(BATCH, i);
    const contact = contactAt(offset);
    const flags = getInt(contact, Contact.Flags);
    const gap = getFloat(contact, Contact.Gap);
    const hasPushed = i32(getFloat(contact, Contact.Impulse) > 0) | i32(gap < 0);
    const marks = hasPushed * (BodyFlag.Solved | (i32(!(flags & ContactFlag.Continuous)) * BodyFlag.Leaning));
    markBody(getInt(contact, Contact.BodyA), marks);
    markBody(getInt(contact, Contact.BodyB), marks);
    setInt(BATCH, touches, offset);
    touches += i32(!(flags & ContactFlag.Touching)) & (hasPushed | i32(gap < setting(Setting.TouchDistance)));
  }
  for (let i = 0; i < touches; i++) {
    const contact = contactAt(getInt(BATCH, i));
    if (isLeaving(contact)) continue;
    setInt(contact, Contact.Flags, getInt(contact, Contact.Flags) | ContactFlag.Touching);
    append(SolverList.Touched, getInt(BATCH, i));
  }
}

/**
 * Whether a pair has had no impulse, overlaps by less than the slop, and is separating. It then does not begin to
 * touch.
 */
function isLeaving(contact: usize): bool {
  const slop = setting(Setting.Slop);
  if (getFloat(contact, Contact.Impulse) > 0 || getFloat(contact, Contact.Gap) <= -slop) return false;
  // At the deeper point, or between two that are about as deep.
  const lead =
    getFloat(contact, Contact.FirstPoint + ContactPoint.Gap) -
    getFloat(contact, Contact.SecondPoint + ContactPoint.Gap);
  let arm = armOf(contact, Contact.FirstPoint);
  if (getInt(contact, Contact.Flags) & ContactFlag.TwoPoints && lead > -slop)
    arm += (armOf(contact, Contact.SecondPoint) - arm) * (lead < slop ? 0.5 : 1);
  const a = bodyAt(getInt(contact, Contact.BodyA));
  const b = bodyAt(getInt(contact, Contact.BodyB));
  return partingSpeed(contact, a, b, arm) > 0;
}

function copy(from: usize, fromWord: i32, to: usize, toWord: i32): void {
  setInt(to, toWord, getInt(from, fromWord));
}
