// Sensors follow each straight or curved stretch of the two paths, so that they notice the briefest pass.
import { findImpact } from '../../narrowphase/time-of-impact.js';
import { BodyField } from '../state/body-store.js';
import type { Simulation } from '../simulation.js';
import { NONE } from '../state/slots.js';
import { Contact, ContactFlag } from '../state/contact-store.js';
import { pair, loadSweepPair, search, searchForTouch } from './sweep-pairs.js';
import { addContact, findContact } from './pairing.js';
import { disturb } from './refresh.js';
import { beginTouch, endTouchThen, touch } from './touch.js';

/** In impact tolerances: shapes enter at the first depth and leave at the second. Touching is not overlapping. */
const ENTRY_DEPTH = 3;
const EXIT_DEPTH = 1;

/** Halvings that place an exit within its stretch. Only the order of events depends on them. */
const EXIT_ROUNDS = 12;

/** Notices whether a sensor's pair overlaps at the start of the step. */
export function checkSensor(sim: Simulation, contact: number): void {
  loadSweepPair(sim, contact);
  const overlaps = isInside(sim);
  touch.time = 0;
  if (overlaps === ((sim.contacts.flags(contact) & ContactFlag.Touching) !== 0)) return;
  if (overlaps) beginTouch(sim, contact);
  else endTouchThen(sim, contact);
}

/** Begins the overlap of a collider that has been swept into a sensor between steps. The next step ends it if it is over. */
export function tripSensor(sim: Simulation, sensor: number, collider: number): void {
  const known = findContact(sim, sensor, collider);
  const contact = known === NONE ? addContact(sim, sensor, collider) : known;
  if (contact === NONE || sim.contacts.flags(contact) & ContactFlag.Touching) return;
  disturb(sim, contact, false);
  sim.index.renew(collider);
  beginTouch(sim, contact);
}

/** Follows a sensor's pair from when either body last changed course until `sim.now`. */
export function sweepSensor(sim: Simulation, contact: number): void {
  const { now } = sim;
  const { data } = sim.bodies;
  const { ints } = sim.contacts;
  const timeA = data[ints[contact + Contact.BodyA] * BodyField.Size + BodyField.Time];
  const timeB = data[ints[contact + Contact.BodyB] * BodyField.Size + BodyField.Time];
  // The stretch lies in the pair's past.
  let inside = (timeA > timeB ? timeA : timeB) - now;
  if (inside === 0 || ints[contact + Contact.Flags] & ContactFlag.Refused) return;
  loadSweepPair(sim, contact);

  if (!(ints[contact + Contact.Flags] & ContactFlag.Touching)) {
    searchForTouch(sim);
    search.duration = 0;
    search.target = -ENTRY_DEPTH * search.tolerance;
    pair.time = inside;
    if (!findImpact(pair, search)) pair.time = 0;
    // A search that ran out of rounds, or an entry too slow for it, is settled by a plain look.
    if (!isInside(sim)) {
      if (pair.time === 0) return;
      pair.time = 0;
      if (!isInside(sim)) return;
    }
    inside = pair.time;
    touch.time = now + inside;
    beginTouch(sim, contact);
  }

  pair.time = 0;
  if (isInside(sim)) return;
  let outside = 0;
  for (let round = 0; round < EXIT_ROUNDS; round++) {
    pair.time = (inside + outside) / 2;
    if (isInside(sim)) inside = pair.time;
    else outside = pair.time;
  }
  touch.time = now + outside;
  endTouchThen(sim, contact);
}

function isInside({ settings }: Simulation): boolean {
  pair.measure();
  return pair.manifold.separation < -EXIT_DEPTH * settings.impactTolerance;
}
