// Sensors follow each straight or curved stretch of the two paths, so that they notice the briefest pass.
import { findImpact } from '../../narrowphase/time-of-impact.js';
import { BodyField } from '../state/body-store.js';
import { findContact } from '../state/contact-lookup.js';
import { Contact, ContactFlag } from '../state/contact-store.js';
import { NONE } from '../state/slots.js';
import type { State } from '../state/state.js';
import { addContact } from './pairing.js';
import { disturb } from './refresh.js';
import type { ContactScratch } from './scratch.js';
import { loadSweepPair, searchForTouch } from './sweep-pairs.js';
import { beginOverlap, endTouch } from './touch.js';

/** In impact tolerances: shapes enter at the first depth and leave at the second. Touching is not overlapping. */
const ENTRY_DEPTH = 3;
const EXIT_DEPTH = 1;

/** Halvings that place an exit within its stretch. Only the order of events depends on them. */
const EXIT_ROUNDS = 12;

/** Notices whether a sensor's pair overlaps at the start of the step. */
export function checkSensor(state: State, work: ContactScratch, contact: number): void {
  const { pair } = work;
  loadSweepPair(state, pair, contact);
  const overlaps = isInside(state, work);
  if (overlaps === ((state.contacts.flags(contact) & ContactFlag.Touching) !== 0)) return;
  if (overlaps) beginOverlap(state, contact, 0);
  else endTouch(state, contact);
}

/** Begins the overlap of a collider that has been swept into a sensor between steps. The next step ends it if it is over. */
export function tripSensor(state: State, sensor: number, collider: number): void {
  const known = findContact(state, sensor, collider);
  const contact = known === NONE ? addContact(state, sensor, collider) : known;
  if (contact === NONE || state.contacts.flags(contact) & ContactFlag.Touching) return;
  disturb(state, contact, false);
  state.index.renew(collider, state.settings);
  beginOverlap(state, contact, 0);
}

/** Follows a sensor's pair from when either body last changed course until `state.now`. */
export function sweepSensor(state: State, work: ContactScratch, contact: number): void {
  const { pair, search } = work;
  const { now } = state;
  const { data } = state.bodies;
  const { ints } = state.contacts;
  const timeA = data[ints[contact + Contact.BodyA] * BodyField.Size + BodyField.Time];
  const timeB = data[ints[contact + Contact.BodyB] * BodyField.Size + BodyField.Time];
  // The stretch lies in the pair's past.
  let inside = (timeA > timeB ? timeA : timeB) - now;
  if (inside === 0 || ints[contact + Contact.Flags] & ContactFlag.Refused) return;
  loadSweepPair(state, pair, contact);

  if (!(ints[contact + Contact.Flags] & ContactFlag.Touching)) {
    searchForTouch(state, search);
    search.duration = 0;
    search.target = -ENTRY_DEPTH * search.tolerance;
    pair.time = inside;
    if (!findImpact(pair, search)) pair.time = 0;
    // A search that ran out of rounds, or an entry too slow for it, is settled by a plain look.
    if (!isInside(state, work)) {
      if (pair.time === 0) return;
      pair.time = 0;
      if (!isInside(state, work)) return;
    }
    inside = pair.time;
    beginOverlap(state, contact, now + inside);
  }

  pair.time = 0;
  if (isInside(state, work)) return;
  let outside = 0;
  for (let round = 0; round < EXIT_ROUNDS; round++) {
    pair.time = (inside + outside) / 2;
    if (isInside(state, work)) inside = pair.time;
    else outside = pair.time;
  }
  endTouch(state, contact, now + outside);
}

function isInside({ settings }: State, { pair }: ContactScratch): boolean {
  pair.measure();
  return pair.manifold.separation < -EXIT_DEPTH * settings.impactTolerance;
}
