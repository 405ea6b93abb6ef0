/** Budgets that set one timed scene against another. Each yields rows: `{ what, measured, budget, isMet }`. */
import { engines } from '../engines/index.js';
import { figure } from '../harness/markdown.js';
import { spawnThread } from '../harness/node-thread.js';
import { compare, isTimed, race } from '../harness/race.js';

const RAPIERS = ['rapier', 'rapier-simd'];

const faultOf = (results) => results.find(({ engine, fault }) => engine === 'carom' && fault)?.fault;

/** A row for two of carom's results, the first of which may take `limit` times as long as the second. */
function multiple(what, results, timeOf, limit) {
  const budget = `at most ${limit} times`;
  if (!results.every(isTimed)) return { what, measured: `wrong, ${faultOf(results)}`, budget, isMet: false };
  const [first, second] = results.map(timeOf);
  const measured = `${figure(first / second)} times (${figure(first)} and ${figure(second)} ms)`;
  return { what, measured, budget, isMet: first / second <= limit };
}

/** A row for carom against the fastest peer among the results. */
function againstPeers(what, results) {
  const { carom, peer, ratio } = compare(results);
  const measured = ratio
    ? `ratio ${figure(ratio)} (${figure(carom.mean)} ms; ${engines[peer.engine].title} ${figure(peer.mean)})`
    : `wrong, ${faultOf(results) ?? 'no peer ran it'}`;
  return { what, measured, budget: 'ratio 1', isMet: ratio >= 1 };
}

function raceAtScales(scene, scales) {
  const entrants = scales.map((scale) => ({ engine: 'carom', scene, scale }));
  return race(entrants, spawnThread);
}

export async function* growth() {
  for (const scene of ['bounce', 'pile', 'churn']) {
    const results = await raceAtScales(scene, [10, 1]);
    yield multiple(
      `\`${scene}\` at ten times the bodies, built and run`,
      results,
      (run) => run.builtAndRun,
      16,
    );
  }
}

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
  const [step, ...rollbacks] = await race([{ engine: 'carom', scene: 'settled' }, ...entrants], spawnThread);
  const what = 'Snapshot and restore of 1,000 piled bodies';
  yield multiple(`${what}, against a step`, [rollbacks[0], step], ({ mean }) => mean, 2);
  yield againstPeers(`${what}, against Rapier`, rollbacks);
}
