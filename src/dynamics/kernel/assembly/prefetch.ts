// In a very large world each contact and each of its bodies is a miss of the cache, and a pass waits for them
// one at a time. In a loop with no branches the misses overlap, so such a loop runs a little ahead.

import { BodyField } from '../../state/body-store';
import { Contact, ContactPoint } from '../../state/contact-store';
import { Fetch, Header } from '../header';
import { FixedBody } from '../layout';
import { bodyAt, bodyFlags, contactAt, getInt, header, setInt } from './memory';

/** Pulls into the cache the next contacts of the list at address `list`, which has `count`, if it is time to. */
export function prefetchContacts(list: usize, index: i32, count: i32): void {
  if (index % Fetch.Stride == 0 && header(Header.IsHuge))
    fetchRun(list + index * 4, min(count - index, Fetch.Stride));
}

function fetchRun(list: usize, count: i32): void {
  let sum = 0;
  for (let i = 0; i < count; i++) {
    const contact = contactAt(getInt(list, i));
    sum +=
      getInt(contact, 0) +
      getInt(contact, Contact.Gap) +
      getInt(contact, Contact.SecondPoint + ContactPoint.Impulse);
  }
  for (let i = 0; i < count; i++) {
    const contact = contactAt(getInt(list, i));
    sum += touchBody(getInt(contact, Contact.BodyA)) + touchBody(getInt(contact, Contact.BodyB));
  }
  // Loads whose results go nowhere would be optimised away.
  setInt(0, FixedBody.Sink, sum);
}

function touchBody(slot: i32): i32 {
  const body = bodyAt(slot);
  return (
    bodyFlags(slot) +
    getInt(body, 2 * BodyField.X) +
    getInt(body, 2 * BodyField.Reach) +
    getInt(body, 2 * BodyField.InverseInertia)
  );
}
