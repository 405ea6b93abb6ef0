// The pass over the active contacts. It deals with the ordinary ones itself, and lists the rest for the step.

import { BodyField, BodyFlag } from '../../bodies/body-store';
import { Contact, ContactFlag, ContactPoint, ContactPose } from '../../contacts/contact-store';
import { Header, List, Setting, Table, Verdict } from '../header';
import { ContactBlock } from '../layout';
import { boxesTouch } from './bounds';
import { hasRoom } from './coloring';
import { fetchContacts } from './fetch';
import { judge } from './judge';
import {
  append,
  bodyAt,
  bodyFlags,
  boxAt,
  changesOf,
  clear,
  contactAt,
  get,
  getFloat,
  getInt,
  header,
  itemOf,
  lengthOf,
  setFloat,
  setHeader,
  setInt,
  setting,
  table,
} from './memory';
import { packContact } from './pack-contacts';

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
    const flags = getInt(contact, Contact.Flags) & ~ContactFlag.Struck;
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
  if (flags & (ContactFlag.Hard | ContactFlag.Bouncy | ContactFlag.Stops)) append(List.Watched, offset);
  if (!(flags & ContactFlag.Solved)) return;
  setFloat(contact, Contact.Impulse, 0);
  setFloat(contact, Contact.TangentImpulse, 0);
  setFloat(contact, Contact.RollingImpulse, 0);
  setFloat(contact, Contact.FirstPoint + ContactPoint.Impulse, 0);
  setFloat(contact, Contact.SecondPoint + ContactPoint.Impulse, 0);
}

/** Cuts the watched contacts down to those whose gap the paths can close, now that the solver has set them. */
export function siftWatched(): void {
  const count = lengthOf(List.Watched);
  clear(List.Watched);
  for (let i = 0; i < count; i++) {
    fetchContacts(header(Header.Lists + List.Watched), i, count);
    if (mayStrike(contactAt(itemOf(List.Watched, i)))) append(List.Watched, itemOf(List.Watched, i));
  }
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

function mayStrike(contact: usize): bool {
  const timeStep = setting(Setting.TimeStep);
  const flags = getInt(contact, Contact.Flags);
  const a = bodyAt(getInt(contact, Contact.BodyA));
  const b = bodyAt(getInt(contact, Contact.BodyB));
  const offsetX = get(b, BodyField.X) - get(a, BodyField.X);
  const offsetY = get(b, BodyField.Y) - get(a, BodyField.Y);
  const pathX = get(b, BodyField.PathX) - get(a, BodyField.PathX);
  const pathY = get(b, BodyField.PathY) - get(a, BodyField.PathY);
  const pull =
    abs(get(b, BodyField.AccelerationX) - get(a, BodyField.AccelerationX)) +
    abs(get(b, BodyField.AccelerationY) - get(a, BodyField.AccelerationY));
  const depth = flags & ContactFlag.Solved ? getFloat(contact, Contact.Girth) * 0.5 : 0;
  const slack = 0.5 * pull * timeStep * timeStep + setting(Setting.TouchDistance);
  if (flags & ContactFlag.Balls) {
    // The closest approach of the straight paths.
    const squared = pathX * pathX + pathY * pathY;
    const time = squared > 0 ? min(max(-(pathX * offsetX + pathY * offsetY) / squared, 0), timeStep) : 0;
    const x = offsetX + pathX * time;
    const y = offsetY + pathY * time;
    const reach = get(contact, ContactPose.Radii) - depth + slack;
    return x * x + y * y <= reach * reach;
  }
  // B's speed in A's frame, which turns.
  const spinA = get(a, BodyField.Reach) > 0 ? get(a, BodyField.PathSpin) : 0;
  const speed =
    abs(pathX + spinA * offsetY) +
    abs(pathY - spinA * offsetX) +
    abs(spinA) * (abs(pathX) + abs(pathY) + pull * timeStep) * timeStep +
    abs(get(b, BodyField.PathSpin) - spinA) * get(b, BodyField.Reach);
  return speed * timeStep + slack >= getFloat(contact, Contact.Gap) + depth;
}
