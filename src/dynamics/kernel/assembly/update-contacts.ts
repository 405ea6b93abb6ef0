// The pass over the active contacts. It deals with the ordinary ones itself, and lists the rest for the step.

import { BodyFlag } from '../../state/body-store';
import { Contact, ContactFlag, ContactPoint } from '../../state/contact-store';
import { Header, Setting } from '../header';
import { ContactBlock } from '../layout';
import { ContactClass, ContactList, ContactTable } from '../subjects/contacts';
import { ImpactList } from '../subjects/impacts';
import { boxesTouch } from './bounds';
import { measureAndClassify } from './classify';
import { hasRoom } from './coloring';
import { watch } from './impact-candidates';
import {
  append,
  bodyFlags,
  boxAt,
  changesOf,
  contactAt,
  getFloat,
  getInt,
  header,
  itemOf,
  setFloat,
  setHeader,
  setInt,
  setting,
  table,
} from './memory';
import { packContact } from './pack-contacts';
import { prefetchContacts } from './prefetch';

/**
 * Routes the active contacts from the cursor up to `count`. It drops from the list, keeping its order, those that
 * have died, parted or fallen asleep. Returns false if it stopped for want of memory.
 */
export function updateActiveContacts(count: i32): bool {
  const active = table(ContactTable.Active);
  let kept = header(Header.Kept);
  let i = header(Header.Cursor);
  for (; i < count && hasRoom(ContactBlock.Size); i++) {
    prefetchContacts(active, i, count);
    const offset = getInt(active, i);
    const contact = contactAt(offset);
    const flags = getInt(contact, Contact.Flags) & ~(ContactFlag.Struck | ContactFlag.OutOfRange);
    const a = getInt(contact, Contact.ColliderA);
    const b = getInt(contact, Contact.ColliderB);
    const either = bodyFlags(getInt(contact, Contact.BodyA)) | bodyFlags(getInt(contact, Contact.BodyB));
    if (flags & ContactFlag.Dead || ((changesOf(a) | changesOf(b)) != 0 && !boxesTouch(boxAt(a), boxAt(b)))) {
      setInt(contact, Contact.Flags, (flags & ~ContactFlag.Active) | ContactFlag.Parted);
      append(ContactList.SpecialCases, offset);
    } else if (!(either & BodyFlag.Awake || flags & ContactFlag.NeedsUpdate)) {
      setInt(contact, Contact.Flags, flags & ~ContactFlag.Active);
    } else {
      setInt(active, kept++, offset);
      setInt(contact, Contact.Flags, flags);
      route(offset);
    }
  }
  setHeader(Header.Cursor, i);
  setHeader(Header.Kept, kept);
  return i == count;
}

/** Routes, from the cursor on, the contacts that were stale and have new manifolds. Returns as `updateActiveContacts` does. */
export function updateRemeasuredContacts(count: i32): bool {
  let i = header(Header.Cursor);
  for (; i < count && hasRoom(ContactBlock.Size); i++) {
    prefetchContacts(header(ContactList.NeedsManifold), i, count);
    route(itemOf(ContactList.NeedsManifold, i));
  }
  setHeader(Header.Cursor, i);
  return i == count;
}

export function classifyContact(offset: i32): i32 {
  return measureAndClassify(contactAt(offset));
}

/** Hands the contact that was last judged to the solver. */
export function solveContact(offset: i32): void {
  const contact = contactAt(offset);
  const flags = getInt(contact, Contact.Flags);
  setInt(contact, Contact.Flags, (flags & ~ContactFlag.NeedsUpdate) | ContactFlag.Solved);
  packContact(offset, contact, flags);
  if (flags & ContactFlag.Continuous) append(ImpactList.Candidates, offset);
}

/** Keeps a contact out of the solver in this step. When it goes back in, it starts cold. */
export function releaseContact(offset: i32): void {
  const contact = contactAt(offset);
  const flags = getInt(contact, Contact.Flags);
  setInt(contact, Contact.Flags, flags & ~(ContactFlag.NeedsUpdate | ContactFlag.Solved));
  if (flags & (ContactFlag.Continuous | ContactFlag.Bouncy | ContactFlag.Stops)) watch(offset);
  if (!(flags & ContactFlag.Solved)) return;
  setFloat(contact, Contact.Impulse, 0);
  setFloat(contact, Contact.TangentImpulse, 0);
  setFloat(contact, Contact.RollingImpulse, 0);
  setFloat(contact, Contact.FirstPoint + ContactPoint.Impulse, 0);
  setFloat(contact, Contact.SecondPoint + ContactPoint.Impulse, 0);
}

function route(offset: i32): void {
  const contact = contactAt(offset);
  const flags = getInt(contact, Contact.Flags);
  const contactClass = flags & ContactFlag.Sensor ? ContactClass.Apart : measureAndClassify(contact);
  if (contactClass == ContactClass.NeedsManifold) append(ContactList.NeedsManifold, offset);
  else if (isSpecialCase(contact, flags, contactClass)) append(ContactList.SpecialCases, offset);
  else if (contactClass == ContactClass.Solve) solveContact(offset);
  else releaseContact(offset);
}

function isSpecialCase(contact: usize, flags: i32, contactClass: i32): bool {
  if (flags & (ContactFlag.Sensor | ContactFlag.Refused | ContactFlag.OneWay)) return true;
  const flagsA = bodyFlags(getInt(contact, Contact.BodyA));
  const hasSleeper =
    !(bodyFlags(getInt(contact, Contact.BodyB)) & BodyFlag.Awake) ||
    (flagsA & (BodyFlag.Dynamic | BodyFlag.Awake)) == BodyFlag.Dynamic;
  if (contactClass >= ContactClass.Solve)
    return hasSleeper || contactClass == ContactClass.SolveIfHit || (flags & ContactFlag.NeedsSeamCheck) != 0;
  const hasEnded = flags & ContactFlag.Touching && getFloat(contact, Contact.Gap) > setting(Setting.Slop);
  return hasEnded || (hasSleeper && (flags & (ContactFlag.Solved | ContactFlag.NeedsUpdate)) != 0);
}
