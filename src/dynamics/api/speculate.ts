// `world.speculate`: what it needs besides a checkpoint and its restore.
import type { WorldCore } from './world-core.js';

/** Runs `fn` with the handlers silent that were added before, and then puts the world back. `restore` loads its present state. */
export function speculate<Result>(core: WorldCore, fn: () => Result, restore: () => void): Result {
  const { state, speculation, shouldCollide, preSolve, bodyChanges } = core;
  const { bounces, waypoints, hasNewPairFilter } = state;
  // What is drawn of the last step.
  const logs = [bounces, waypoints].map(({ data, end }) => ({ data: data.slice(0, end), end }));
  core.bodyChanges = [];
  core.speculation = [];
  try {
    return fn();
  } finally {
    for (const unsubscribe of core.speculation) unsubscribe();
    restore();
    Object.assign(core, { speculation, shouldCollide, preSolve, bodyChanges });
    Object.assign(bounces, logs[0]);
    Object.assign(waypoints, logs[1]);
    state.hasNewPairFilter = hasNewPairFilter;
  }
}
