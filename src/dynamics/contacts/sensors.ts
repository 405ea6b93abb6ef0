// The events of sensors. The kernel does their geometry.
import { Setting } from '../kernel/header.js';
import type { Kernel } from '../kernel/kernel.js';
import { Crossing, Query } from '../kernel/narrow-layout.js';
import { findContact } from '../state/contact-lookup.js';
import { ContactFlag } from '../state/contact-store.js';
import { NONE } from '../state/slots.js';
import type { State } from '../state/state.js';
import { addContact } from './pairing.js';
import { disturb } from './refresh.js';
import { beginOverlap, endTouch } from './touch.js';

/** Notices whether a sensor's pair overlaps at `state.now`. */
export function checkSensor(state: State, kernel: Kernel, contact: number): void {
  const overlaps = kernel.run.sensorOverlaps(contact) !== 0;
  if (overlaps === ((state.contacts.flags(contact) & ContactFlag.Touching) !== 0)) return;
  if (overlaps) beginOverlap(state, contact, state.now);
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
export function sweepSensor(state: State, kernel: Kernel, contact: number): void {
  const { doubles } = kernel;
  doubles[Setting.Now] = state.now;
  const crossings = kernel.run.findCrossings(contact);
  if (crossings & Crossing.Entered) beginOverlap(state, contact, state.now + doubles[Query.Time]);
  if (crossings & Crossing.Left) endTouch(state, contact, state.now + doubles[Query.ExitTime]);
}
