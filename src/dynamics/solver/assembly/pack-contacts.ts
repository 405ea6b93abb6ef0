// Gives contacts their lanes, and copies their impulses back out.

import { armOf, partingSpeed } from '../../contacts/assembly/contact-points';
import {
  append,
  bodyAt,
  getFloat,
  getInt,
  getLaneInt,
  header,
  markBody,
  offsetOfContact,
  setInt,
  setting,
} from '../../kernel/assembly/memory';
import { Header, Setting } from '../../kernel/header';
import {
  Block,
  BlockHead,
  BlockPoint,
  ContactBlock,
  ContactPart,
  Lanes,
  SolverBody,
} from '../../kernel/layout';
import { Batch, Narrow } from '../../kernel/narrow-layout';
import { SolverList } from '../../kernel/subjects/solver';
import { BodyFlag } from '../../state/body-store';
import { Contact, ContactFlag, ContactPoint } from '../../state/contact-store';
import { addParts, blockOf, hasPart, isEmpty, isLastLane } from './blocks';
import { solverBodyFor } from './bodies';
import { addLane } from './coloring';
import { pointAt } from './contacts';
import { fillContacts } from './fill-contacts';
import { linkBodies } from './notes';

/** Gives a lane to the contact at an address, whose gaps are current. */
export function packContact(contact: usize, flags: i32): void {
  const a = solverBodyFor(getInt(contact, Contact.BodyA));
  const b = solverBodyFor(getInt(contact, Contact.BodyB));
  const hasTwo = flags & ContactFlag.TwoPoints;
  const kind = (hasTwo ? ContactPart.SecondPoint : 0) | (linkBodies(a, b) ? 0 : ContactPart.Firm);
  const fields = hasTwo ? ContactBlock.Size : ContactBlock.SecondPoint;
  const lane = addLane(SolverBody.ContactColors, a, b, kind >> BlockHead.KindShift, fields, contact);
  if (flags & ContactFlag.Driven) addParts(lane, ContactPart.Driven);
  if (isLastLane(lane)) fillContacts(blockOf(lane));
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
    for (; block < end && length + Lanes.Count <= Batch.Size; block += getInt(block, BlockHead.Bytes)) {
      const last = i32(hasPart(block, ContactPart.SecondPoint));
      for (let lane = block; lane < block + getInt(block, BlockHead.Used); lane += 4) {
        const contact = getLaneInt(lane, Block.Owner);
        setInt(Narrow.List, length, contact);
        length += i32(contact != 0);
        if (isEmpty(lane)) continue;
        copy(lane, ContactBlock.TotalImpulse, contact, Contact.Impulse);
        copy(lane, ContactBlock.TangentImpulse, contact, Contact.TangentImpulse);
        copy(lane, ContactBlock.RollingImpulse, contact, Contact.RollingImpulse);
        copy(pointAt(lane, 0), BlockPoint.Impulse, contact, Contact.FirstPoint + ContactPoint.Impulse);
        copy(pointAt(lane, last), BlockPoint.Impulse, contact, Contact.SecondPoint + ContactPoint.Impulse);
      }
    }
    count += length;
    markPushed(length);
  }
  return count;
}

function markPushed(length: i32): void {
  let touches = 0;
  for (let i = 0; i < length; i++) {
    const contact = getInt(Narrow.List, i);
    const flags = getInt(contact, Contact.Flags);
    const gap = getFloat(contact, Contact.Gap);
    const hasPushed = i32(getFloat(contact, Contact.Impulse) > 0) | i32(gap < 0);
    const marks = hasPushed * (BodyFlag.Solved | (i32(!(flags & ContactFlag.Continuous)) * BodyFlag.Leaning));
    markBody(getInt(contact, Contact.BodyA), marks);
    markBody(getInt(contact, Contact.BodyB), marks);
    setInt(Narrow.List, touches, contact);
    touches += i32(!(flags & ContactFlag.Touching)) & (hasPushed | i32(gap < setting(Setting.TouchDistance)));
  }
  for (let i = 0; i < touches; i++) {
    const contact = getInt(Narrow.List, i);
    if (isLeaving(contact)) continue;
    setInt(contact, Contact.Flags, getInt(contact, Contact.Flags) | ContactFlag.Touching);
    append(SolverList.Touched, offsetOfContact(contact));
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

function copy(lane: usize, field: i32, contact: usize, word: i32): void {
  setInt(contact, word, getLaneInt(lane, field));
}
