// The option `preSolve`. Such a pair stays out of the solver until the user has been asked about its touch.
import { ManifoldPoint } from '../../narrowphase/manifold.js';
import { Setting } from '../kernel/header.js';
import type { Kernel } from '../kernel/kernel.js';
import { Query } from '../kernel/narrow-layout.js';
import { ContactClass } from '../kernel/subjects/contacts.js';
import { BodyField } from '../state/body-store.js';
import { Contact, ContactFlag } from '../state/contact-store.js';
import type { State } from '../state/state.js';
import { describeContact } from './pairing.js';
import type { ContactScratch, Touch } from './scratch.js';
import { describeTouch, readVelocities } from './touch.js';

/** Whether the user has yet to be asked about the next touch of a contact with these flags. */
export function isUnasked(flags: number): boolean {
  return (flags & (ContactFlag.Asks | ContactFlag.Asked | ContactFlag.Touching)) === ContactFlag.Asks;
}

/**
 * The `ContactClass` of a contact that asks. A pair that rests or overlaps is asked here. One that approaches is
 * left to the impact stage, which asks at the time of impact.
 */
export function classifyAsking(state: State, kernel: Kernel, work: ContactScratch, contact: number): number {
  const { contacts, settings } = state;
  const contactClass = kernel.run.classifyContact(contact);
  const flags = contacts.flags(contact);
  if (flags & ContactFlag.Touching) {
    const hasParted = contacts.floats[contact + Contact.Gap] > settings.slop;
    if (contactClass === ContactClass.Open || (hasParted && contactClass !== ContactClass.Solve))
      forgetAnswer(state, contact);
    return contactClass;
  }
  if (!(flags & ContactFlag.Answer) && contactClass !== ContactClass.Solve) return contactClass;

  const separation = measureTouch(state, kernel, contact, work.touch);
  if (separation > settings.slop) forgetAnswer(state, contact);
  if (contactClass === ContactClass.Solve && isUnasked(contacts.flags(contact))) {
    const rests = Math.abs(work.touch.speed) * settings.timeStep <= settings.impactTolerance;
    if (separation > (rests ? settings.touchDistance : -settings.slop)) return ContactClass.TimeOfImpact;
    askAboutTouch(state, work, contact);
    return classifyAsking(state, kernel, work, contact);
  }
  return contacts.flags(contact) & ContactFlag.Passes ? ContactClass.Open : contactClass;
}

/** Fills in `touch` from where a contact's bodies are at `state.now`, and returns their separation. */
export function measureTouch(state: State, { doubles, run }: Kernel, contact: number, touch: Touch): number {
  const { data } = state.bodies;
  const { velocities } = touch;
  doubles[Setting.Now] = touch.time = state.now;
  const count = run.measureContact(contact);
  const separation = doubles[Query.Separation];
  // The deeper point, or the middle of two that are as deep.
  const isDeepest = (point: number): boolean =>
    doubles[point + ManifoldPoint.Separation] <= separation + state.settings.touchDistance;
  const second = Query.Points + (count - 1) * ManifoldPoint.Size;
  const from = isDeepest(Query.Points) ? Query.Points : second;
  const to = isDeepest(second) ? second : from;
  const x = (doubles[from + ManifoldPoint.X] + doubles[to + ManifoldPoint.X]) / 2;
  const y = (doubles[from + ManifoldPoint.Y] + doubles[to + ManifoldPoint.Y]) / 2;

  const a = state.contacts.ints[contact + Contact.BodyA] * BodyField.Size;
  const b = state.contacts.ints[contact + Contact.BodyB] * BodyField.Size;
  const since = state.now - data[b + BodyField.Time];
  const [centerX, centerY] = [b, b + 1].map(
    (at) =>
      data[at + BodyField.X] +
      (data[at + BodyField.PathX] + 0.5 * data[at + BodyField.AccelerationX] * since) * since,
  );
  const normalX = (touch.normalX = doubles[Query.NormalX]);
  const normalY = (touch.normalY = doubles[Query.NormalY]);
  touch.x = centerX + x;
  touch.y = centerY + y;
  readVelocities(state, contact, state.now, velocities);
  const [velocityAX, velocityAY, velocityBX, velocityBY] = velocities;
  touch.speed =
    (velocityAX - velocityBX) * normalX +
    (velocityAY - velocityBY) * normalY +
    data[a + BodyField.Spin] *
      ((x + doubles[Query.ApartX]) * normalY - (y + doubles[Query.ApartY]) * normalX) -
    data[b + BodyField.Spin] * (x * normalY - y * normalX);
  return separation;
}

/** Asks about the touch in `work.touch`, and keeps the answer in the contact. Returns whether it says to stop. */
export function askAboutTouch(state: State, work: ContactScratch, contact: number): boolean {
  forgetAnswer(state, contact);
  work.touch.speed = Math.max(work.touch.speed, 0);
  const answer = work.preSolve?.(describeTouch(state, contact, 'preSolve', work.touch));
  const { ints, floats } = state.contacts;
  const { friction, restitution, stop = false } = answer || {};
  ints[contact + Contact.Flags] |= ContactFlag.Asked | (answer === false ? ContactFlag.Passes : 0);
  if (friction !== undefined) {
    floats[contact + Contact.Friction] = friction;
    ints[contact + Contact.Flags] |= ContactFlag.OwnFriction;
  }
  if (restitution !== undefined) {
    floats[contact + Contact.Restitution] = restitution;
    ints[contact + Contact.Flags] |= ContactFlag.OwnRestitution;
    describeContact(state, contact);
  }
  return stop;
}

function forgetAnswer(state: State, contact: number): void {
  const flags = state.contacts.flags(contact);
  state.contacts.ints[contact + Contact.Flags] &= ~ContactFlag.Answer;
  if (flags & (ContactFlag.OwnFriction | ContactFlag.OwnRestitution)) describeContact(state, contact);
}
