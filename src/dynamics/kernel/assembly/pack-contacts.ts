// Copies contacts into blocks, and their impulses back out.

import { BodyFlag } from '../../state/body-store';
import { ColliderField } from '../../state/collider-store';
import { Contact, ContactFlag, ContactPoint, ContactPose } from '../../state/contact-store';
import { Setting } from '../header';
import { Block, BlockPoint, ContactBlock, ContactPart, SolverBody } from '../layout';
import { ContactWord } from '../subjects/contacts';
import { SolverList } from '../subjects/solver';
import { nextBlock } from './blocks';
import { solverBodyFor } from './bodies';
import { armOf } from './classify';
import { addLane } from './coloring';
import {
  append,
  bodyFlags,
  colliderAt,
  contactAt,
  get,
  getFloat,
  getInt,
  greater,
  markBody,
  setFloat,
  setInt,
  setting,
} from './memory';

/** Fills a lane from the contact that was last judged. */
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
    hasTwo,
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
  packPoint(
    contact,
    Contact.FirstPoint,
    lane + ContactBlock.FirstPoint * 4,
    ContactWord.FirstSeparation,
    offsetArm,
    weightA,
  );
  if (hasTwo) {
    packPoint(
      contact,
      Contact.SecondPoint,
      lane + ContactBlock.SecondPoint * 4,
      ContactWord.SecondSeparation,
      offsetArm,
      weightA,
    );
    deeper +=
      i32(getFloat(0, ContactWord.SecondSeparation) < getFloat(0, ContactWord.FirstSeparation)) *
      (ContactPoint.Size * 4);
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

function packPoint(
  contact: usize,
  point: i32,
  to: usize,
  separation: i32,
  offsetArm: f64,
  weightA: f64,
): void {
  const arm = armOf(contact, point);
  setFloat(to, BlockPoint.ArmA, weightA * (arm + offsetArm));
  setFloat(to, BlockPoint.ArmB, arm);
  copy(0, separation, to, BlockPoint.StartSeparation);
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
 * Keeps the impulses for the next step, marks the bodies that were pushed, and lists the contacts that may have
 * begun to touch. Returns how many contacts there were.
 */
export function unpackContacts(first: usize): i32 {
  let count = 0;
  for (let block = first; block != 0; block = nextBlock(block)) {
    const filled = getInt(block, Block.Filled);
    count += filled;
    for (let lane = block; lane < block + filled * 4; lane += 4) {
      const contact = contactAt(getInt(lane, Block.Owner));
      const flags = getInt(contact, Contact.Flags);
      copy(lane, ContactBlock.TotalImpulse, contact, Contact.Impulse);
      copy(lane, ContactBlock.TangentImpulse, contact, Contact.TangentImpulse);
      copy(lane, ContactBlock.RollingImpulse, contact, Contact.RollingImpulse);
      copy(
        lane,
        ContactBlock.FirstPoint + BlockPoint.Impulse,
        contact,
        Contact.FirstPoint + ContactPoint.Impulse,
      );
      if (flags & ContactFlag.TwoPoints) {
        copy(
          lane,
          ContactBlock.SecondPoint + BlockPoint.Impulse,
          contact,
          Contact.SecondPoint + ContactPoint.Impulse,
        );
      }

      const gap = getFloat(contact, Contact.Gap);
      const hasPushed = i32(getFloat(lane, ContactBlock.TotalImpulse) > 0) | i32(gap < 0);
      const marks = hasPushed * (BodyFlag.Solved | (flags & ContactFlag.Continuous ? 0 : BodyFlag.Leaning));
      markBody(getInt(contact, Contact.BodyA), marks);
      markBody(getInt(contact, Contact.BodyB), marks);
      if (!(flags & ContactFlag.Touching) && (hasPushed || gap < setting(Setting.TouchDistance))) {
        append(SolverList.Touched, getInt(lane, Block.Owner));
      }
    }
  }
  return count;
}

function copy(from: usize, fromWord: i32, to: usize, toWord: i32): void {
  setInt(to, toWord, getInt(from, fromWord));
}
