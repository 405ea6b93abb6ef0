// The events `bodyAdded` and `bodyRemoved`. They are no part of the state, and go out before the call that caused them returns.
import type { Body } from './body.js';
import { combineErrors } from './listeners.js';
import type { WorldCore } from './world-core.js';

/** A body that has come or gone. */
export type BodyChange = readonly [name: 'bodyAdded' | 'bodyRemoved', body: Body];

/** Tells the handlers of one body that has come or gone. */
export function announceBody(core: WorldCore, name: BodyChange[0], body: Body): void {
  if (core.listeners.topics === 0 && !body.listeners) return;
  core.bodyChanges.push([name, body]);
  if (core.bodyChanges.length === 1) deliver(core);
}

/** After a restore: tells them of the bodies that are in only one of the two sets. Removals come first, each in id order. */
export function announceBodies(core: WorldCore, before: ReadonlySet<Body>, after: ReadonlySet<Body>): void {
  const isIdle = core.bodyChanges.length === 0;
  for (const [name, bodies, others] of [
    ['bodyRemoved', before, after],
    ['bodyAdded', after, before],
  ] as const) {
    const changed = [...bodies].filter((body) => !others.has(body));
    for (const body of changed.sort((a, b) => a.id - b.id)) core.bodyChanges.push([name, body]);
  }
  if (isIdle) deliver(core);
}

/** What a handler causes joins the end of the list, so that every handler hears all in the order in which it happened. */
function deliver(core: WorldCore): void {
  const errors = core.isInStep ? core.errors : [];
  for (const [name, body] of core.bodyChanges) {
    const event = { body };
    core.listeners.call(name, event, errors);
    body.listeners?.call(name, event, errors);
  }
  core.bodyChanges.length = 0;
  if (!core.isInStep && errors.length > 0) throw combineErrors(errors);
}
