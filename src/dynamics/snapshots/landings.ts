// The table `landings`: the impulses that the last step's hits counted ahead of the solver.
import { checkInteger, checkRange } from '../../math/checks.js';
import type { Loading, Saving } from './parts.js';

/** They depend on who listens and change no motion, so a hash leaves them out. */
export function saveLandings({ state, writer }: Saving): void {
  if (!writer.isForHash) writer.rows('landings', state.events.landings);
}

/** Checks the landings, and returns the function that loads them. */
export function loadLandings({ state, reader, world }: Loading): () => void {
  const landings = reader
    .table('landings')
    .toRows()
    .map((row) => ({
      colliderA: checkInteger(row.colliderA, 'landings.colliderA', 1, world.nextCollider - 1),
      colliderB: checkInteger(row.colliderB, 'landings.colliderB', 1, world.nextCollider - 1),
      ahead: checkRange(row.ahead, 'landings.ahead', 0, Infinity),
    }));
  return () => {
    state.events.landings = landings;
  };
}
