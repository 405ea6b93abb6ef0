// The option `preSolve`. Such a pair stays out of the solver until the user has been asked about its touch.
import type { Kernel } from '../kernel/kernel.js';
import { ContactClass } from '../kernel/subjects/contacts.js';
import { Contact, ContactFlag } from '../state/contact-store.js';
import type { State } from '../state/state.js';
import { describeContact } from './pairing.js';
import type { ContactScratch } from './scratch.js';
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

  const { separation } = work.touch.measure(kernel, contact, state.now);
  if (separation > settings.slop) forgetAnswer(state, contact);
  if (contactClass === ContactClass.Solve && isUnasked(contacts.flags(contact))) {
    const rests = Math.abs(work.touch.speed) * settings.timeStep <= settings.impactTolerance;
    if (separation > (rests ? settings.touchDistance : -settings.slop)) return ContactClass.TimeOfImpact;
    askAboutTouch(state, work, contact);
    return classifyAsking(state, kernel, work, contact);
  }
  return contacts.flags(contact) & ContactFlag.Passes ? ContactClass.Open : contactClass;
}

/** Asks about the touch in `work.touch`, and keeps the answer in the contact. Returns whether it says to stop. */
export function askAboutTouch(state: State, work: ContactScratch, contact: number): boolean {
  forgetAnswer(state, contact);
  readVelocities(state, contact, state.now, work.touch.velocities);
  work.touch.speed = Math.max(work.touch.speed, 0);
  const answer = work.preSolve?.(describeTouch(state, contact, 'preSolve', work.touch));
  const ints = state.contacts.editWords(contact);
  const floats = state.contacts.edit(contact);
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
  state.contacts.setFlag(contact, ContactFlag.Answer, false);
  if (flags & (ContactFlag.OwnFriction | ContactFlag.OwnRestitution)) describeContact(state, contact);
}
