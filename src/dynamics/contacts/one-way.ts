import { Contact, ContactFlag } from '../state/contact-store.js';
import { oneWayStops } from '../state/one-way.js';
import type { State } from '../state/state.js';

/** Whether a pair that meets at this normal, from A to B, and this separation passes through a one-way collider. */
export function passesOneWay(
  state: State,
  contact: number,
  normalX: number,
  normalY: number,
  separation: number,
): boolean {
  const { ints } = state.contacts;
  // What is already held stays held, however deep it is pressed.
  const depth = ints[contact + Contact.Flags] & ContactFlag.Touching ? 0 : -separation;
  for (let edge = contact; edge < contact + 2; edge++) {
    const collider = ints[edge + Contact.ColliderA];
    const sign = edge === contact ? 1 : -1;
    if (
      state.colliders.isOneWay(collider) &&
      !oneWayStops(state, collider, sign * normalX, sign * normalY, depth)
    )
      return true;
  }
  return false;
}
