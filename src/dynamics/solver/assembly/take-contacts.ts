// The loop over the active contacts. It classifies each with contacts/assembly/update-contacts.ts, and packs those that
// need solving while they are still in the cache. It lists for the step only those that need the user or a sleeper woken.

import { Range } from '../../contacts/assembly/ranges';
import { classify, releaseContact, SPECIAL, updateBatch } from '../../contacts/assembly/update-contacts';
import {
  append,
  bodyFlags,
  contactAt,
  getInt,
  header,
  setHeader,
  setInt,
  table,
} from '../../kernel/assembly/memory';
import { Header } from '../../kernel/header';
import { ContactBlock } from '../../kernel/layout';
import { Batch, Narrow } from '../../kernel/narrow-layout';
import { ContactClass, ContactList, ContactTable } from '../../kernel/subjects/contacts';
import { ImpactList } from '../../kernel/subjects/impacts';
import { BodyFlag } from '../../state/body-store';
import { Contact, ContactFlag } from '../../state/contact-store';
import { hasRoom } from './coloring';
import { packContact } from './pack-contacts';

/**
 * Updates the active contacts from the cursor up to `count`. It drops from the list, keeping its order, those that
 * have died, parted or fallen asleep. Returns false if it stopped for want of room for a batch of blocks.
 */
export function updateActiveContacts(count: i32): bool {
  for (let i = header(Header.Cursor); i < count; i += Batch.Size) {
    setHeader(Header.Cursor, i);
    if (!hasRoom(Batch.Size * ContactBlock.Size)) return false;
    const unsettled = updateBatch(table(ContactTable.Active) + i * 4, min(count - i, Batch.Size));
    for (let j = 0; j < unsettled; j++) updateContact(getInt(Narrow.List, j));
  }
  return true;
}

/** Classifies a contact and hands it on, or lists it as a special case. `entry` is its offset, plus its `Range`. */
function updateContact(entry: i32): void {
  const offset = entry & ~Range.Bits;
  const contact = contactAt(offset);
  const flags = getInt(contact, Contact.Flags);
  if (flags & SPECIAL) return append(ContactList.SpecialCases, offset);
  const contactClass = classify(contact, entry & Range.Bits);
  const isSolved = contactClass == ContactClass.Solve;
  if (hasSleeper(contact)) {
    if (isSolved || flags & (ContactFlag.Solved | ContactFlag.NeedsUpdate))
      return append(ContactList.SpecialCases, offset);
  }
  if (isSolved) solveContact(offset);
  else releaseContact(offset, contactClass);
}

function hasSleeper(contact: usize): bool {
  const flagsA = bodyFlags(getInt(contact, Contact.BodyA));
  return (
    !(bodyFlags(getInt(contact, Contact.BodyB)) & BodyFlag.Awake) ||
    (flagsA & (BodyFlag.Dynamic | BodyFlag.Awake)) == BodyFlag.Dynamic
  );
}

/** Hands to the solver a contact that has been classified in this step. There must be room for one more run of blocks. */
export function solveContact(offset: i32): void {
  const contact = contactAt(offset);
  const flags = getInt(contact, Contact.Flags);
  setInt(contact, Contact.Flags, (flags & ~ContactFlag.NeedsUpdate) | ContactFlag.Solved);
  packContact(contact, flags);
  if (flags & ContactFlag.Continuous) append(ImpactList.Candidates, offset);
}
