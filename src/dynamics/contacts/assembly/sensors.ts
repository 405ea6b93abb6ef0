// Sensors follow each straight or curved stretch of the two paths, so that they notice the briefest pass.

import { measurePair } from '../../../narrowphase/measure-pair';
import { findImpact } from '../../../narrowphase/time-of-impact';
import { contactAt, get, getInt, greater, set, setting } from '../../kernel/assembly/memory';
import { SweepPair, anySpeed, loadPair } from '../../kernel/assembly/sweep-pair';
import { Setting } from '../../kernel/header';
import { Crossing, Query } from '../../kernel/narrow-layout';
import { BodyField } from '../../state/body-store';
import { Contact, ContactFlag } from '../../state/contact-store';

/** In impact tolerances: shapes enter at the first depth and leave at the second. Touching is not overlapping. */
const ENTRY_DEPTH = 3.0;
const EXIT_DEPTH = 1.0;

/** Halvings that place an exit within its stretch. Only the order of events depends on them. */
const EXIT_ROUNDS = 12;

/** Whether a sensor's pair overlaps now. */
export function sensorOverlaps(offset: i32): bool {
  return isInside(loadPair(contactAt(offset)), 0);
}

/**
 * Follows a sensor's pair from when either body last changed course until now. Returns `Crossing` bits, whose times,
 * which are not positive, are `Query.Time` and `Query.ExitTime`.
 */
export function findCrossings(offset: i32): i32 {
  const contact = contactAt(offset);
  const flags = getInt(contact, Contact.Flags);
  const pair = loadPair(contact);
  let inside =
    greater(get(pair.a.body, BodyField.Time), get(pair.b.body, BodyField.Time)) - setting(Setting.Now);
  if (inside == 0 || flags & ContactFlag.Refused) return 0;

  let crossings = 0;
  if (!(flags & ContactFlag.Touching)) {
    const target = -ENTRY_DEPTH * setting(Setting.ImpactTolerance);
    inside = findImpact(pair, inside, 0, target, anySpeed()) ? pair.time : 0;
    // A search that ran out of rounds, or an entry too slow for it, is settled by a plain look.
    while (!isInside(pair, inside)) {
      if (inside == 0) return 0;
      inside = 0;
    }
    set(0, Query.Time, inside);
    crossings = Crossing.Entered;
  }

  if (isInside(pair, 0)) return crossings;
  let outside = 0.0;
  for (let round = 0; round < EXIT_ROUNDS; round++) {
    const time = (inside + outside) * 0.5;
    if (isInside(pair, time)) inside = time;
    else outside = time;
  }
  set(0, Query.ExitTime, outside);
  return crossings | Crossing.Left;
}

function isInside(pair: SweepPair, time: f64): bool {
  measurePair(pair, time);
  return pair.manifold.separation < -EXIT_DEPTH * setting(Setting.ImpactTolerance);
}
