// The pass over the active contacts. It deals with the ordinary ones itself, and lists the rest for the step.

import { BodyFlag } from '../../state/body-store';
import { Contact, ContactFlag, ContactPoint } from '../../state/contact-store';
import { Header, List, Setting, Table, Verdict } from '../header';
import { ContactBlock } from '../layout';
import { boxesTouch } from './bounds';
import { hasRoom } from './coloring';
import { fetchContacts } from './prefetch';
import { judge } from './classify';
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
import { watch } from './impact-candidates';

/**
 * Routes the active contacts from the cursor up to `count`. It drops from the list, keeping its order, those that
 * have died, parted or fallen asleep. Returns false if it stopped for want of memory.
 */
export function routeActive(count: i32): bool {
  const active = table(Table.Active);
  let kept = header(Header.Kept);
  let i = header(Header.Cursor);
  for (; i < count && hasRoom(ContactBlock.Size); i++) {
    fetchContacts(active, i, count);
    const offset = getInt(active, i);
    const contact = contactAt(offset);
    const flags = getInt(contact, Contact.Flags) & ~(ContactFlag.Struck | ContactFlag.Aloof);
    const a = getInt(contact, Contact.ColliderA);
    const b = getInt(contact, Contact.ColliderB);
    const either = bodyFlags(getInt(contact, Contact.BodyA)) | bodyFlags(getInt(contact, Contact.BodyB));
    if (flags & ContactFlag.Dead || ((changesOf(a) | changesOf(b)) != 0 && !boxesTouch(boxAt(a), boxAt(b)))) {
      setInt(contact, Contact.Flags, (flags & ~ContactFlag.Active) | ContactFlag.Parted);
      append(List.Review, offset);
    } else if (!(either & BodyFlag.Awake || flags & ContactFlag.Unchecked)) {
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

/** Routes, from the cursor on, the contacts that were stale and have new manifolds. Returns as `routeActive` does. */
export function routeStale(count: i32): bool {
  let i = header(Header.Cursor);
  for (; i < count && hasRoom(ContactBlock.Size); i++) {
    fetchContacts(header(Header.Lists + List.Stale), i, count);
    route(itemOf(List.Stale, i));
  }
  setHeader(Header.Cursor, i);
  return i == count;
}

export function judgeContact(offset: i32): i32 {
  return judge(contactAt(offset));
}

/** Hands the contact that was last judged to the solver. */
export function solveContact(offset: i32): void {
  const contact = contactAt(offset);
  const flags = getInt(contact, Contact.Flags);
  setInt(contact, Contact.Flags, (flags & ~ContactFlag.Unchecked) | ContactFlag.Solved);
  packContact(offset, contact, flags);
  if (flags & ContactFlag.Hard) append(List.Watched, offset);
}

/** Keeps a contact out of the solver in this step. When it goes back in, it starts cold. */
export function releaseContact(offset: i32): void {
  const contact = contactAt(offset);
  const flags = getInt(contact, Contact.Flags);
  setInt(contact, Contact.Flags, flags & ~(ContactFlag.Unchecked | ContactFlag.Solved));
  if (flags & (ContactFlag.Hard | ContactFlag.Bouncy | ContactFlag.Stops)) watch(offset);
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
  const verdict = flags & ContactFlag.Sensor ? Verdict.Apart : judge(contact);
  if (verdict == Verdict.Stale) append(List.Stale, offset);
  else if (needsReview(contact, flags, verdict)) append(List.Review, offset);
  else if (verdict == Verdict.Solve) solveContact(offset);
  else releaseContact(offset);
}

function needsReview(contact: usize, flags: i32, verdict: i32): bool {
  if (flags & (ContactFlag.Sensor | ContactFlag.Refused | ContactFlag.OneWay)) return true;
  const flagsA = bodyFlags(getInt(contact, Contact.BodyA));
  const hasSleeper =
    !(bodyFlags(getInt(contact, Contact.BodyB)) & BodyFlag.Awake) ||
    (flagsA & (BodyFlag.Dynamic | BodyFlag.Awake)) == BodyFlag.Dynamic;
  if (verdict >= Verdict.Solve)
    return hasSleeper || verdict == Verdict.SolveIfHit || (flags & ContactFlag.Unvetted) != 0;
  const hasEnded = flags & ContactFlag.Touching && getFloat(contact, Contact.Gap) > setting(Setting.Slop);
  return hasEnded || (hasSleeper && (flags & (ContactFlag.Solved | ContactFlag.Unchecked)) != 0);
}
