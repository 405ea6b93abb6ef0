// The bookkeeping of an impact: its events, its statistics, and the detection of inelastic collapse. A site is the
// place where a contact touches, with its normal, speed of approach and impulse.
import { addToHit } from '../contacts/hits.js';
import type { Touch } from '../contacts/site.js';
import { beginTouch, endTouch, readVelocities } from '../contacts/touch.js';
import { BodyField, BodyFlag } from '../state/body-store.js';
import { isInsideHeap } from '../state/bounce-rules.js';
import { Bounce } from '../state/bounces.js';
import { Contact, ContactFlag } from '../state/contact-store.js';
import { Topic } from '../state/event-queue.js';
import type { State } from '../state/state.js';

/** Whether a contact is inside a heap, where the solver deals with all but perfectly elastic hits. */
export function isInHeap({ bodies, contacts: { ints } }: State, contact: number): boolean {
  const flagsA = bodies.flags(ints[contact + Contact.BodyA]);
  return isInsideHeap(ints[contact + Contact.Flags], flagsA, bodies.flags(ints[contact + Contact.BodyB]));
}

/** Raises the events of a site that is to have an impulse. Its bodies still have their velocities from before. */
export function reportImpact(state: State, site: Touch): void {
  state.stats.impacts++;
  countLoss(state, site.contact);
  reportImpulse(state, site);
  if (site.restitution > 0) endBounce(state, site);
}

/** Ends the touch of a site that has bounced, and notes where it was. */
function endBounce(state: State, site: Touch): void {
  const { bounces, colliders } = state;
  const { ints } = state.contacts;
  const { contact } = site;
  const at = bounces.add();
  const { data } = bounces;
  data[at + Bounce.ColliderA] = colliders.id(ints[contact + Contact.ColliderA]);
  data[at + Bounce.ColliderB] = colliders.id(ints[contact + Contact.ColliderB]);
  data[at + Bounce.X] = site.x;
  data[at + Bounce.Y] = site.y;
  data[at + Bounce.NormalX] = site.normalX;
  data[at + Bounce.NormalY] = site.normalY;
  endTouch(state, contact);
}

/** Begins a site's touch, if it is new, and counts its impulse towards a hit. */
export function reportImpulse(state: State, site: Touch): void {
  const { contact } = site;
  if (state.events.mayBeHeard(Topic.Contact | Topic.Hit))
    readVelocities(state, contact, state.now, site.velocities);
  if (!(state.contacts.flags(contact) & ContactFlag.Touching)) beginTouch(state, contact, site);
  if (state.events.mayBeHeard(Topic.Hit)) addToHit(state, contact, site);
}

/**
 * Detects inelastic collapse, in which bodies would have endless ever smaller impacts. Each impact of a pair that is
 * not continuous adds 1 - restitution to the loss of both bodies. A body whose loss in this step exceeds 1 becomes part
 * of a heap.
 */
function countLoss({ bodies, contacts: { ints, floats } }: State, contact: number): void {
  const loss = 1 - floats[contact + Contact.Restitution];
  if (loss <= 0 || ints[contact + Contact.Flags] & ContactFlag.Continuous) return;
  for (let edge = contact; edge < contact + 2; edge++) {
    const body = ints[edge + Contact.BodyA];
    if ((bodies.edit(body)[body * BodyField.Size + BodyField.Loss] += loss) > 1)
      bodies.setFlag(body, BodyFlag.InHeap, true);
  }
}
