// The impact stage's part of the option `preSolve`.
import { askAboutTouch, isUnasked } from '../contacts/pre-solve.js';
import type { Kernel } from '../kernel/kernel.js';
import { BodyFlag } from '../state/body-store.js';
import { Contact, ContactFlag } from '../state/contact-store.js';
import type { State } from '../state/state.js';
import type { ImpactScratch } from './scratch.js';

/** Asks about the touches that are due, before any has an impulse. Those that pass are due no more. */
export function askAboutDue(
  state: State,
  kernel: Kernel,
  { due, dueTimes, narrow, stopped }: ImpactScratch,
): void {
  const { bodies, colliders, contacts } = state;
  for (let i = 0; i < due.count; i++) {
    const contact = due.items[i];
    if (!isUnasked(contacts.flags(contact))) continue;
    state.now = dueTimes[i];
    narrow.touch.measure(kernel, contact, state.now);
    const stops = askAboutTouch(state, narrow, contact);
    const { ints } = contacts;
    if (contacts.flags(contact) & ContactFlag.Passes) contacts.setFlag(contact, ContactFlag.Due, false);
    // The body of a collider that asks stops or, if it is not dynamic, the other.
    for (let edge = contact; stops && edge < contact + 2; edge++) {
      const body = ints[edge + Contact.BodyA];
      if (colliders.asks(ints[edge + Contact.ColliderA]))
        stopped.push(bodies.isDynamic(body) ? body : contacts.otherBody(edge));
    }
  }
}

/** Once those impacts are resolved, keeps the bodies that were told to stop where they are until the step ends. */
export function stopAsAsked({ bodies }: State, { stopped, deflected }: ImpactScratch): void {
  while (stopped.count > 0) {
    const body = stopped.items[--stopped.count];
    bodies.haltPath(body);
    bodies.setFlag(body, BodyFlag.Waiting, true);
    deflected.push(body);
  }
}
