// `world.speculate`: what it needs besides a checkpoint and its restore.
import { checkFunction } from '../../math/checks.js';
import { checkpoint } from './rollback.js';
import { checkOutsideStep } from './run-step.js';
import { coreOf, type World } from './world.js';

/**
 * Runs `fn`, which may change and step the world, and returns its value. Then it puts all back, also if `fn` throws.
 * Only the handlers that `fn` adds hear its events, and they end with it.
 */
export function speculate<Result>(world: World, fn: () => Result): Result {
  const core = coreOf(world);
  checkOutsideStep(core, 'speculate');
  checkFunction(fn, 'fn');
  const saved = checkpoint(world);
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
    saved.contents.keeper.restore(saved, false);
    Object.assign(core, { speculation, shouldCollide, preSolve, bodyChanges });
    Object.assign(bounces, logs[0]);
    Object.assign(waypoints, logs[1]);
    state.hasNewPairFilter = hasNewPairFilter;
  }
}
