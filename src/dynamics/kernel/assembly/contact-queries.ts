// Questions about one contact on its bodies' paths, from `Setting.Now` on. Their answers are in the `Query` record.

import { measurePair } from '../../../narrowphase/measure-pair';
import { findImpact } from '../../../narrowphase/time-of-impact';
import { Contact, ContactFlag } from '../../state/contact-store';
import { Setting } from '../header';
import { Impact, Query } from '../narrow-layout';
import { ManifoldPoint } from './manifold';
import { contactAt, getInt, set, setting } from './memory';
import { passesOneWay } from './one-way';
import { isOnSeam, mayHaveSeams } from './seams';
import { loadPair } from './sweep-pair';

/** Finds a contact's manifold and relative motion now, and returns its number of points: 1 or 2. */
export function measureContact(offset: i32): i32 {
  const pair = loadPair(contactAt(offset));
  const manifold = pair.manifold;
  measurePair(pair, 0);
  set(0, Query.ApartX, pair.apartX);
  set(0, Query.ApartY, pair.apartY);
  set(0, Query.VelocityX, pair.velocityX);
  set(0, Query.VelocityY, pair.velocityY);
  set(0, Query.AccelerationX, pair.accelerationX);
  set(0, Query.AccelerationY, pair.accelerationY);
  set(0, Query.NormalX, manifold.normalX);
  set(0, Query.NormalY, manifold.normalY);
  set(0, Query.Separation, manifold.separation);
  for (let i = 0; i < manifold.count * ManifoldPoint.Size; i++) set(0, Query.Points + i, manifold.points[i]);
  return manifold.count;
}

/**
 * Searches the step, from `Query.Time` on, for a contact's next approach to `Query.Target` that is faster than
 * `Query.MinSpeed`. Returns `Impact` bits, and sets `Query.Deepest` and, if it found one, `Query.Time`.
 */
export function findContactImpact(offset: i32): i32 {
  const contact = contactAt(offset);
  const pair = loadPair(contact);
  const end = setting(Setting.TimeStep) - setting(Setting.Now);
  const isFound = findImpact(pair, setting(Query.Time), end, setting(Query.Target), setting(Query.MinSpeed));
  set(0, Query.Deepest, pair.deepest);
  if (!isFound) return Impact.None;
  set(0, Query.Time, pair.time);
  const manifold = pair.manifold;
  const isOpen =
    getInt(contact, Contact.Flags) & ContactFlag.OneWay &&
    passesOneWay(contact, manifold.normalX, manifold.normalY, manifold.separation);
  return (
    Impact.Found | (isOpen ? Impact.Open : 0) | (mayHaveSeams(contact) && isOnSeam(pair) ? Impact.OnSeam : 0)
  );
}
