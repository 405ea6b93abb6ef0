import { BodyField } from '../state/body-store.js';
import { ColliderField } from '../state/collider-store.js';
import type { Simulation } from '../simulation.js';
import { ONE_WAY_COSINE } from '../state/tuning.js';
import { Contact, ContactFlag } from '../state/contact-store.js';

/** Where a pair with a one-way collider meets. */
export interface Meeting {
  /** From A to B. */
  readonly normalX: number;
  readonly normalY: number;
  readonly separation: number;
}

/**
 * Whether a pair passes through a one-way collider: it meets from an open side, or it is already well
 * inside, which it can only be by having come that way.
 */
export function passesOneWay(sim: Simulation, contact: number, meeting: Meeting): boolean {
  const { bodies, colliders } = sim;
  const { ints } = sim.contacts;
  const wasHeld = ints[contact + Contact.Flags] & ContactFlag.Touching;
  if (!wasHeld && meeting.separation < -sim.settings.contactMargin) return true;
  for (let edge = contact; edge < contact + 2; edge++) {
    const collider = ints[edge + Contact.ColliderA];
    if (!colliders.isOneWay(collider)) continue;
    const at = ints[edge + Contact.BodyA] * BodyField.Size;
    const cos = bodies.data[at + BodyField.Cos];
    const sin = bodies.data[at + BodyField.Sin];
    const x = colliders.data[collider * ColliderField.Size + ColliderField.OneWayX];
    const y = colliders.data[collider * ColliderField.Size + ColliderField.OneWayY];
    const facing = (cos * x - sin * y) * meeting.normalX + (sin * x + cos * y) * meeting.normalY;
    if ((edge === contact ? facing : -facing) < ONE_WAY_COSINE) return true;
  }
  return false;
}
