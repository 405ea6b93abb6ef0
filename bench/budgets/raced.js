/** Budgets that set one timed scene against another. Each yields rows: `{ what, measured, budget, isMet }`. */
import { spawnThread } from '../harness/node-thread.js';
import { race } from '../harness/race.js';
import { againstPeers, multiple, raceAtScales } from './comparisons.js';

const RAPIERS = ['rapier', 'rapier-simd'];

export async function* idle() {
  for (const kind of ['sleeping', 'static']) {
    const results = await raceAtScales(`one-among-${kind}`, [100, 1]);
    yield multiple(`One moving body among 100,000 ${kind}, against 1,000`, results, ({ mean }) => mean, 1.5);
  }
}

export async function* worlds() {
  const entrants = ['carom', 'box2d', ...RAPIERS].map((engine) => ({ engine, scene: 'worlds' }));
  yield againstPeers('1,000 worlds of 50 bodies, stepped in turn', await race(entrants, spawnThread));
}

export async function* rollback() {
  const entrants = ['carom', ...RAPIERS].map((engine) => ({ engine, scene: 'rollback' }));
  const what = 'Snapshot and restore of 1,000 piled bodies, against Rapier';
  yield againstPeers(what, await race(entrants, spawnThread));
}
