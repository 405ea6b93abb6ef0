// When an impact bounces, and what is noted of one.
import { addToHit } from '../contacts/hits.js';
import type { Touch } from '../contacts/scratch.js';
import { beginTouch, endTouch, readVelocities } from '../contacts/touch.js';
import type { ContactSite } from './site.js';
import { BodyField, BodyFlag } from '../state/body-store.js';
import { bounceThreshold, isInsideHeap } from '../state/bounce-rules.js';
import { Bounce } from '../state/bounces.js';
import { Contact, ContactFlag } from '../state/contact-store.js';
import { Topic } from '../state/event-queue.js';
import type { State } from '../state/state.js';
import { HEAP_LOSS } from '../state/tuning.js';

/** Whether a contact is inside a heap, where the solver deals with all but perfectly elastic hits. */
export function isInHeap({ bodies, contacts: { ints } }: State, contact: number): boolean {
  const flagsA = bodies.flags(ints[contact + Contact.BodyA]);
  return isInsideHeap(ints[contact + Contact.Flags], flagsA, bodies.flags(ints[contact + Contact.BodyB]));
}

/** Before a site's impulse: sets its restitution from its speed, and notes the velocities for its events. */
export function findRestitution(state: State, site: ContactSite): void {
  const { bodies, contacts, settings } = state;
  if (state.events.mayBeHeard(Topic.Contact | Topic.Hit))
    readVelocities(state, site.contact, state.now, site.velocities);
  const a = contacts.ints[site.contact + Contact.BodyA];
  const b = contacts.ints[site.contact + Contact.BodyB];
  const threshold = bounceThreshold(
    contacts.flags(site.contact),
    bodies.flags(a),
    bodies.flags(b),
    settings.bounceSpeed,
  );
  site.restitution = site.speed > threshold ? contacts.floats[site.contact + Contact.Restitution] : 0;
}

/** Raises the events of a site that has had an impulse. */
export function reportImpact(state: State, site: ContactSite, touch: Touch): void {
  const { contact } = site;
  state.stats.impacts++;
  countLoss(state, contact);
  reportImpulse(state, site, touch);
  if (site.restitution > 0) endBounce(state, site);
}

/** Ends the touch of a site that has bounced, and notes where it was. */
function endBounce(state: State, site: ContactSite): void {
  const { bodies, bounces, colliders } = state;
  const { ints } = state.contacts;
  const { contact } = site;
  const b = ints[contact + Contact.BodyB] * BodyField.Size;
  const at = bounces.add();
  const { data } = bounces;
  data[at + Bounce.ColliderA] = colliders.id(ints[contact + Contact.ColliderA]);
  data[at + Bounce.ColliderB] = colliders.id(ints[contact + Contact.ColliderB]);
  data[at + Bounce.X] = bodies.data[b + BodyField.X] + site.x;
  data[at + Bounce.Y] = bodies.data[b + BodyField.Y] + site.y;
  data[at + Bounce.NormalX] = site.normalX;
  data[at + Bounce.NormalY] = site.normalY;
  endTouch(state, contact);
}

/** Begins a site's touch, if it is new, and counts its impulse towards a hit. */
export function reportImpulse(state: State, site: ContactSite, touch: Touch): void {
  const { contact } = site;
  const isNew = !(state.contacts.flags(contact) & ContactFlag.Touching);
  if (state.events.mayBeHeard(Topic.Contact | Topic.Hit)) {
    const at = state.contacts.ints[contact + Contact.BodyB] * BodyField.Size;
    touch.time = state.now;
    touch.x = state.bodies.data[at + BodyField.X] + site.x;
    touch.y = state.bodies.data[at + BodyField.Y] + site.y;
    touch.normalX = site.normalX;
    touch.normalY = site.normalY;
    touch.speed = site.speed;
    touch.impulse = site.impulse;
    touch.velocities.set(site.velocities);
  }
  if (isNew) beginTouch(state, contact, touch);
  if (state.events.mayBeHeard(Topic.Hit)) addToHit(state, contact, touch);
}

/** Loose bodies that have lost their speed in impacts with each other are collapsing into a heap. */
function countLoss({ bodies, contacts: { ints, floats } }: State, contact: number): void {
  const loss = 1 - floats[contact + Contact.Restitution];
  if (loss <= 0 || ints[contact + Contact.Flags] & ContactFlag.Continuous) return;
  for (let edge = contact; edge < contact + 2; edge++) {
    const body = ints[edge + Contact.BodyA];
    if ((bodies.data[body * BodyField.Size + BodyField.Loss] += loss) > HEAP_LOSS)
      bodies.setFlag(body, BodyFlag.InHeap, true);
  }
}
