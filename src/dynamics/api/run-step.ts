// A step as the user sees it: the handlers and the characters around the stages of step.ts.
import { carryCharacters, findStandings } from '../character/platforms.js';
import { step } from '../step.js';
import { characterFilterOf, hasFilteredMass, passesThrough } from './character-controller.js';
import { deliverEvents } from './deliver-events.js';
import { combineErrors } from './listeners.js';
import { pairFilterOf } from './pair-filter.js';
import { touchFilterOf } from './pre-solve.js';
import { contactListScratch, probeScratch, workspace } from './workspace.js';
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
  const { bodies, characters } = state;
  core.isInStep = true;
  try {
    if (characters.size > 0) for (const body of characters.keys()) bodies.keepPose(body);
    core.listeners.call('beforeStep', undefined, errors);
    const standings =
      characters.size > 0 &&
      findStandings(state, probeScratch, contactListScratch, characterFilterOf(core), errors);
    runStages(core);
    if (standings) carryCharacters(state, standings, errors);
    deliverEvents(core);
    state.stats.tick('events');
  } finally {
    core.isInStep = false;
  }
  if (errors.length > 0) throw combineErrors(errors.splice(0));
}

function runStages(core: WorldCore): void {
  core.isLocked = true;
  try {
    const asksCharacters = core.state.characters.size > 0 && hasFilteredMass(core.state);
    const filter =
      core.shouldCollide || asksCharacters ? pairFilterOf(core, asksCharacters && passesThrough) : undefined;
    step(core.state, core.binding, workspace, filter, core.preSolve && touchFilterOf(core, core.preSolve));
  } finally {
    core.isLocked = false;
    core.retireJoints();
  }
}
