// One step of the simulation, as a list of stages. docs/architecture.md walks through it.
import { setReserve } from '../math/buffers.js';
import { disableRunaways, finalizeMotions, predictMotions } from './bodies/motion.js';
import { updateReaches } from './bodies/reach.js';
import { findPairs } from './contacts/pair-finder.js';
import { ContactScratch, type TouchFilter } from './contacts/scratch.js';
import { type PairFilter, reconsiderSleepers } from './contacts/should-collide.js';
import { updateContacts } from './contacts/update-contacts.js';
import { resolveImpacts } from './impacts/impact-stage.js';
import { ImpactScratch } from './impacts/scratch.js';
import { updateSleep } from './islands/sleep.js';
import type { KernelBinding } from './kernel/binding.js';
import { MotionList } from './kernel/subjects/motion.js';
import { solve } from './solver/solver.js';
import type { State } from './state/state.js';
import { SLEEP_INTERVAL } from './state/tuning.js';

/** The scratch objects of the stages. They carry nothing from one step to the next, so worlds can share them. */
export class Workspace {
  /** Whether any world is in its stages, and so has these objects and its kernel. */
  isInUse = false;
  readonly contacts = new ContactScratch();
  readonly impacts = new ImpactScratch(this.contacts);
}

/** Simulates one `timeStep`, and leaves its events pending. `filter` and `preSolve` are the only ways in which it calls the user. */
export function step(
  state: State,
  binding: KernelBinding,
  work: Workspace,
  filter: PairFilter | undefined,
  preSolve: TouchFilter | undefined,
): void {
  const { events, hooks, stats } = state;
  // Memory is taken first, so that a refusal changes nothing. If the host refuses more in mid-step, arrays borrow from it.
  setReserve(binding.reserveStep());
  stats.start();
  events.beginStep();
  state.bounces.end = state.waypoints.end = 0;
  work.isInUse = true;
  work.contacts.preSolve = preSolve;
  let endForces: (() => void) | undefined;
  try {
    updateReaches(state);
    endForces = hooks.addForces?.(state, filter);
    reconsiderSleepers(state, filter);
    hooks.beforeMotion?.(state);
    const kernel = binding.begin();
    predictMotions(state, kernel);
    findPairs(state, kernel, work.contacts, filter);
    stats.tick('pairs');

    // New contacts may have outgrown their arrays in the kernel's memory.
    binding.moveInGrown();
    updateContacts(state, kernel, work.contacts, filter);
    stats.tick('contacts');

    solve(state, kernel, work.contacts.touch);
    stats.tick('solve');

    resolveImpacts(state, kernel, work.impacts, filter);
    stats.tick('impacts');

    finalizeMotions(state, kernel);
    hooks.afterMotion?.(state);
    disableRunaways(state, kernel);
    stats.tick('move');

    const candidates =
      state.stepCount % SLEEP_INTERVAL === 0 ? kernel.lengthOf(MotionList.SleepCandidates) : 0;
    if (candidates > 0) updateSleep(state, kernel.itemsOf(MotionList.SleepCandidates), candidates);
    stats.tick('sleep');
    state.stepCount++;
  } catch (cause) {
    throw binding.fail(cause);
  } finally {
    endForces?.();
    setReserve(undefined);
    events.endStep();
    work.isInUse = false;
    work.contacts.preSolve = undefined;
    state.now = 0;
  }
}
