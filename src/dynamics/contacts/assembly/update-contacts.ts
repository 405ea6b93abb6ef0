// Updates and classifies the active contacts, for the loop in solver/assembly/take-contacts.ts.
//
// Most of the time would go on waiting for memory and on branches that go the unexpected way. So it takes a batch at
// a time, in short loops that sort the contacts into lists without branching, and whose cache misses overlap. Only
// the last loop has effects outside a contact, and it keeps their order, so no result depends on where a batch ends.

import {
  append,
  bodyAt,
  bodyFlags,
  boxAt,
  changesOf,
  contactAt,
  getFloat,
  getInt,
  header,
  setFloat,
  setHeader,
  setInt,
  setting,
  table,
} from '../../kernel/assembly/memory';
import { thePair } from '../../kernel/assembly/sweep-pair';
import { Header, Setting } from '../../kernel/header';
import { Narrow } from '../../kernel/narrow-layout';
import { ContactClass, ContactList, ContactTable } from '../../kernel/subjects/contacts';
import { ImpactList } from '../../kernel/subjects/impacts';
import { BodyFlag } from '../../state/body-store';
import { isInsideHeap } from '../../state/bounce-rules';
import { Contact, ContactFlag, ContactPoint } from '../../state/contact-store';
import { boxesTouch } from './broadphase/bounds';
import { findManifold } from './manifolds';
import { mayBeNearMiss, solverHorizon, staysApart } from './near-miss';
import { passesOneWay } from './one-way';
import { keep, prefetchBodies } from './prefetch';
import { findRanges, Range } from './ranges';
import { rests, routeContact } from './route';
import { isOnSeam } from './seams';

/** A contact with one of these flags is not for the kernel to measure. */
export const SPECIAL =
  ContactFlag.Dead | ContactFlag.Parted | ContactFlag.Sensor | ContactFlag.Refused | ContactFlag.Asks;

/** The flags that are worked out afresh in each step. */
const FLEETING = ContactFlag.Struck | ContactFlag.Watched | ContactFlag.Yielded;

/** A contact that is apart needs nothing more unless it has one of these flags. */
const UNSETTLED = ContactFlag.Watched | ContactFlag.Touching | ContactFlag.Solved | ContactFlag.NeedsUpdate;

/**
 * Brings up to date the `length` active contacts at address `list`. Leaves in `Narrow.List` those that have yet to be
 * classified, each as its offset plus its `Range`, and returns how many they are.
 */
export function updateBatch(list: usize, length: i32): i32 {
  markParted(list, length);
  if (header(Header.IsHuge)) prefetchBodies(list, length);
  const live = keepLive(list, length);
  findRanges(Narrow.List, live);
  return dropSettled(live);
}

/** Marks the contacts whose boxes have changed and do not touch. Its first loop pulls them all into the cache. */
function markParted(list: usize, length: i32): void {
  const contacts = table(ContactTable.Contacts);
  let changed: usize = Narrow.List;
  let sum = 0;
  for (let at = list; at < list + length * 4; at += 4) {
    const contact = contacts + getInt(at, 0) * 4;
    const changes =
      changesOf(getInt(contact, Contact.ColliderA)) | changesOf(getInt(contact, Contact.ColliderB));
    sum += getInt(contact, 0) + getInt(contact, Contact.Flags);
    setInt(changed, 0, <i32>contact);
    changed += i32(changes != 0) * 4;
  }
  keep(sum);
  for (let at: usize = Narrow.List; at < changed; at += 4) {
    const contact = getInt(at, 0);
    const touch = boxesTouch(
      boxAt(getInt(contact, Contact.ColliderA)),
      boxAt(getInt(contact, Contact.ColliderB)),
    );
    setInt(contact, Contact.Flags, getInt(contact, Contact.Flags) | (i32(!touch) * ContactFlag.Parted));
  }
}

/** Keeps in the active list the contacts that stay in it. Lists those and the ones that have gone, and counts them. */
function keepLive(list: usize, length: i32): i32 {
  const contacts = table(ContactTable.Contacts);
  const active = table(ContactTable.Active);
  let kept = header(Header.Kept);
  let count = 0;
  for (let i = 0; i < length; i++) {
    const offset = getInt(list, i);
    const contact = contacts + offset * 4;
    let flags = getInt(contact, Contact.Flags) & ~FLEETING;
    const flagsA = bodyFlags(getInt(contact, Contact.BodyA));
    const flagsB = bodyFlags(getInt(contact, Contact.BodyB));
    const mayBounce = flags & ContactFlag.Bouncy && !isInsideHeap(flags, flagsA, flagsB);
    flags |=
      (i32((flags & (ContactFlag.Continuous | ContactFlag.Stops)) != 0) | i32(mayBounce != 0)) *
      ContactFlag.Watched;
    const isGone = flags & (ContactFlag.Dead | ContactFlag.Parted);
    if (!(((flagsA | flagsB) & BodyFlag.Awake) | (flags & ContactFlag.NeedsUpdate) | isGone)) {
      setInt(contact, Contact.Flags, flags & ~ContactFlag.Active);
      continue;
    }
    setInt(contact, Contact.Flags, select(flags & ~ContactFlag.Active, flags, isGone));
    setInt(Narrow.List, count++, offset);
    setInt(active, kept, offset);
    kept += i32(!isGone);
  }
  setHeader(Header.Kept, kept);
  return count;
}

/** Drops from the batch the contacts that need nothing more, and returns how many are left. */
function dropSettled(length: i32): i32 {
  const contacts = table(ContactTable.Contacts);
  let count = 0;
  for (let i = 0; i < length; i++) {
    const entry = getInt(Narrow.List, i);
    const flags = getInt(contacts + (entry & ~Range.Bits) * 4, Contact.Flags);
    setInt(Narrow.List, count, entry);
    count += i32(((entry & Range.Bits) | (flags & (SPECIAL | UNSETTLED))) != 0);
  }
  return count;
}

/** Brings a solid contact's manifold and gaps up to date, and returns its `ContactClass`, which is never `SolveIfHit`. */
export function classifyContact(offset: i32): i32 {
  setInt(Narrow.List, 0, offset);
  findRanges(Narrow.List, 1);
  return classify(contactAt(offset), getInt(Narrow.List, 0) & Range.Bits);
}

/** The same for a contact whose `Range` is known. Most rest on each other, with nothing to rule out. */
export function classify(contact: usize, range: i32): i32 {
  if (range == Range.Apart) return ContactClass.TimeOfImpact;
  const flags = getInt(contact, Contact.Flags);
  const isPlain = (flags & (ContactFlag.Touching | ContactFlag.OneWay)) == ContactFlag.Touching;
  if (i32(range == Range.Near) & i32(isPlain) & i32(rests(contact, flags))) return ContactClass.Solve;
  return classifyNear(contact, range, false);
}

/** Finds a manifold if the cached one will not do, routes the contact, and then rules out seams, open sides and near misses. */
function classifyNear(contact: usize, range: i32, isRetry: bool): i32 {
  let flags = getInt(contact, Contact.Flags);
  const a = bodyAt(getInt(contact, Contact.BodyA));
  const b = bodyAt(getInt(contact, Contact.BodyB));
  if (range == Range.Unknown) {
    findManifold(contact, isRetry);
    flags = getInt(contact, Contact.Flags);
  }
  const contactClass = routeContact(contact, flags, a, b);
  if (flags & ContactFlag.NeedsSeamCheck && contactClass >= ContactClass.Solve) {
    // Such a contact's range is never `Near`, so the pair holds its manifold.
    // It may have been led past the end of its tile, or be a corner that has sunk between two, and needs A's own face.
    if (isOnSeam(thePair()))
      return !isRetry && (flags & ContactFlag.Solved || getFloat(contact, Contact.Gap) < 0)
        ? classifyNear(contact, Range.Unknown, true)
        : ContactClass.Open;
    setInt(contact, Contact.Flags, flags & ~ContactFlag.NeedsSeamCheck);
  }
  if (flags & ContactFlag.OneWay) {
    const gap = getFloat(contact, Contact.Gap);
    if (passesOneWay(contact, getFloat(contact, Contact.NormalX), getFloat(contact, Contact.NormalY), gap))
      return ContactClass.Open;
  }
  if (contactClass < ContactClass.Solve) return contactClass;
  const isSure = contactClass == ContactClass.Solve;
  if (isSure && !mayBeNearMiss(contact, flags, a, b)) return ContactClass.Solve;
  const time = isSure ? solverHorizon() : setting(Setting.TimeStep);
  return staysApart(contact, time) ? ContactClass.TimeOfImpact : ContactClass.Solve;
}

/** Keeps a contact out of the solver in this step, and ends its touch if that is over. It goes back in cold. */
export function releaseContact(offset: i32, contactClass: i32): void {
  const contact = contactAt(offset);
  let flags = getInt(contact, Contact.Flags);
  if (
    flags & ContactFlag.Touching &&
    (contactClass == ContactClass.Open || getFloat(contact, Contact.Gap) > setting(Setting.Slop))
  ) {
    flags &= ~ContactFlag.Touching;
    append(ContactList.Ended, offset);
  }
  setInt(contact, Contact.Flags, flags & ~(ContactFlag.NeedsUpdate | ContactFlag.Solved));
  if (flags & ContactFlag.Watched) append(ImpactList.Candidates, offset);
  if (!(flags & ContactFlag.Solved)) return;
  setFloat(contact, Contact.Impulse, 0);
  setFloat(contact, Contact.TangentImpulse, 0);
  setFloat(contact, Contact.RollingImpulse, 0);
  setFloat(contact, Contact.FirstPoint + ContactPoint.Impulse, 0);
  setFloat(contact, Contact.SecondPoint + ContactPoint.Impulse, 0);
}
