// A step as the user sees it: the handlers around the stages of step.ts.
import { step } from '../step.js';
import { deliverEvents } from './deliver-events.js';
import { combineErrors } from './listeners.js';
import { pairFilterOf, type PassFilter } from './pair-filter.js';
import { touchFilterOf } from './pre-solve.js';
import { workspace } from './workspace.js';
import type { WorldCore } from './world-core.js';

/** Throws if `action` may not be done now, because a step is under way. */
export function checkOutsideStep(core: WorldCore, action: string): void {
  if (core.isInStep || core.isLocked || workspace.isInUse) {
    throw new Error(`${action} cannot be called from inside a step. Call it after the step has returned`);
  }
}

/** Runs one step with all its handlers, and then throws what they threw. */
export function runStep(core: WorldCore): void {
  const { state, errors } = core;
  core.isInStep = true;
  try {
    core.beforeHandlers?.(core);
    core.listeners.call('beforeStep', undefined, errors);
    (core.aroundStages ?? runStages)(core);
    deliverEvents(core);
    state.stats.tick('events');
  } finally {
    core.isInStep = false;
  }
  if (errors.length > 0) throw combineErrors(errors.splice(0));
}

/** Runs the stages with the world locked. Pairs for which `passesThrough` is true do not collide. */
export function runStages(core: WorldCore, passesThrough?: PassFilter): void {
  core.isLocked = true;
  try {
    const filter = core.shouldCollide || passesThrough ? pairFilterOf(core, passesThrough) : undefined;
    step(core.state, core.binding, workspace, filter, core.preSolve && touchFilterOf(core, core.preSolve));
  } finally {
    core.isLocked = false;
    core.retireJoints();
  }
}
