// Each contact is a miss of the cache, and in a very large world so is each of its bodies. A pass would wait for them
// one at a time. In a short loop with no branches the misses overlap, so such a loop runs ahead.

import { bodyAt, bodyFlags, contactAt, getInt, header, setInt } from '../../kernel/assembly/memory';
import { Header } from '../../kernel/header';
import { FixedBody } from '../../kernel/layout';
import { Batch } from '../../kernel/narrow-layout';
import { BodyField } from '../../state/body-store';
import { Contact } from '../../state/contact-store';

/** Pulls into the cache the next contacts of the list at address `list`, which has `count`, if it is time to. */
export function prefetchContacts(list: usize, index: i32, count: i32): void {
  if (!ASC_FEATURE_SIMD || index % Batch.Size != 0) return;
  const length = min(count - index, Batch.Size);
  prefetchRecords(list + index * 4, length);
  if (header(Header.IsHuge)) prefetchBodies(list + index * 4, length);
}

/** Pulls in the part of each contact that every step reads. */
function prefetchRecords(list: usize, length: i32): void {
  let sum = 0;
  for (let i = 0; i < length; i++) {
    const contact = contactAt(getInt(list, i));
    sum += getInt(contact, 0) + getInt(contact, Contact.Flags);
  }
  keep(sum);
}

/** Pulls in the bodies of each contact. */
export function prefetchBodies(list: usize, length: i32): void {
  let sum = 0;
  for (let i = 0; i < length; i++) {
    const contact = contactAt(getInt(list, i));
    sum += touchBody(getInt(contact, Contact.BodyA)) + touchBody(getInt(contact, Contact.BodyB));
  }
  keep(sum);
}

/** Stores the sum of some loads. If it went nowhere they would be optimised away, as they are in the plain build. */
export function keep(sum: i32): void {
  if (ASC_FEATURE_SIMD) setInt(0, FixedBody.Sink, sum);
}

function touchBody(slot: i32): i32 {
  const body = bodyAt(slot);
  return bodyFlags(slot) + getInt(body, 2 * BodyField.X) + getInt(body, 2 * BodyField.Reach);
}
