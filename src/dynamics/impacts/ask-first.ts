// The impact stage's part of the option `preSolve`.
import { askAboutTouch, isUnasked } from '../contacts/pre-solve.js';
import type { Kernel } from '../kernel/kernel.js';
import { BodyFlag } from '../state/body-store.js';
import { Contact, ContactFlag } from '../state/contact-store.js';
import type { State } from '../state/state.js';
import type { ImpactScratch } from './scratch.js';

/**
 * Calls `preSolve` for the due contacts that need it. That comes before any impulse, or a pane would stop a body that
 * is to pass through it. A contact that is let pass loses its `Due` flag.
 */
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
    // If the answer is to stop, that applies to the body whose collider has `preSolve` or, if that body is not dynamic,
    // to the other.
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
