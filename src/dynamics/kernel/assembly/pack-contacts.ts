// Copies contacts into blocks, and their impulses back out.

import { Batch, Narrow } from '../narrow-layout';
import { prefetchRecords } from './prefetch';
import { BodyFlag } from '../../state/body-store';
import { ColliderField } from '../../state/collider-store';
import { Contact, ContactFlag, ContactPoint, ContactPose } from '../../state/contact-store';
import { Header, Setting } from '../header';
import { SolverList } from '../subjects/solver';
import { Block, BlockPoint, ContactBlock, ContactPart, Lanes, SolverBody } from '../layout';
import { hasPart } from './blocks';
import { solverBodyFor } from './bodies';
import { addLane } from './coloring';
import { linkContacts, startIslands } from './islands';
import { armOf, partingSpeed } from './contact-points';
import {
  append,
  bodyAt,
  bodyFlags,
  colliderAt,
  contactAt,
  get,
  getFloat,
  getInt,
  greater,
  header,
  markBody,
  setFloat,
  setInt,
  setting,
} from './memory';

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
  const lane = addLane(
    SolverBody.ContactColors,
    a,
    b,
    i32(hasTwo),
    words,
    parts | (getInt(a, SolverBody.Inverse) == 0 ? ContactPart.Firm : 0),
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
  const radiusA =
    bodyFlags(getInt(contact, Contact.BodyA)) & BodyFlag.Dynamic ? get(a, ColliderField.Radius) : 0;
  const resistance = greater(
    get(a, ColliderField.RollingResistance),
    get(b, ColliderField.RollingResistance),
  );
  setFloat(
    lane,
    ContactBlock.SurfaceSpeed,
    get(a, ColliderField.SurfaceSpeed) + get(b, ColliderField.SurfaceSpeed),
  );
  setFloat(lane, ContactBlock.RollingLimit, resistance * greater(radiusA, get(b, ColliderField.Radius)));
  copy(contact, Contact.RollingImpulse, lane, ContactBlock.RollingImpulse);
}

/**
 * Takes the blocks up to address `end`, which meets the contacts nearly in their own order. Keeps the impulses for the
 * next step, links the islands, marks the bodies that were pushed, and marks and lists the contacts that have begun to
 * touch. The bodies must still have their velocities from before. Returns how many contacts there were.
 */
export function unpackContacts(end: usize): i32 {
  let count = 0;
  startIslands();
  for (let block: usize = header(Header.Bottom); block < end;) {
    // Copying has no branches, so its cache misses overlap.
    let length = 0;
    for (; block < end && length + Lanes.Count <= Batch.Size; block += getInt(block, Block.Words) * 4) {
      if (getInt(block, Block.Filled) == 0) continue;
      const last = hasPart(block, ContactPart.SecondPoint)
        ? ContactBlock.SecondPoint
        : ContactBlock.FirstPoint;
      for (let lane = block; lane < block + getInt(block, Block.Filled) * 4; lane += 4) {
        const contact = contactAt(getInt(lane, Block.Owner));
        setInt(BATCH, length++, getInt(lane, Block.Owner));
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
      linkContacts(block);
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

/** Whether a pair that is barely in touch bore nothing, and is on its way apart. */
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
