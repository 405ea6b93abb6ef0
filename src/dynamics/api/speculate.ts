// `world.speculate`: a checkpoint and its restore, with what they leave out.
import type { World } from './world.js';

/** Runs `fn` with the handlers silent that were added before, and then puts the world back. */
export function speculate<Result>(world: World, fn: () => Result): Result {
  const core = world.worldCore;
  const { state, speculation, shouldCollide, preSolve, bodyChanges } = core;
  const { bounces, waypoints, hasNewPairFilter } = state;
  const saved = world.checkpoint();
  // What is drawn of the last step.
  const logs = [bounces, waypoints].map(({ data, end }) => ({ data: data.slice(0, end), end }));
  core.bodyChanges = [];
  core.speculation = [];
  try {
    return fn();
  } finally {
    for (const unsubscribe of core.speculation) unsubscribe();
    world.restore(saved, { keepClock: false });
    Object.assign(core, { speculation, shouldCollide, preSolve, bodyChanges });
    Object.assign(bounces, logs[0]);
    Object.assign(waypoints, logs[1]);
    state.hasNewPairFilter = hasNewPairFilter;
  }
}
