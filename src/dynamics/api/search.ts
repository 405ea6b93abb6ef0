// The search of a world's trees, which queries, characters, zones and predictions share.
import { IndexSearch } from '../queries/index-search.js';
import { workspace } from './workspace.js';
import { coreOf, type World } from './world.js';
import type { WorldCore } from './world-core.js';

/** Gives a world's index its search, unless it has one. Returns `core`. */
export function attachSearch(core: WorldCore): WorldCore {
  core.state.index.search ??= new IndexSearch(core.state, core.binding, workspace);
  return core;
}

/** Checks the argument `world`, and returns its core, ready to be searched. */
export function searchableCoreOf(world: World): WorldCore {
  return attachSearch(coreOf(world));
}
