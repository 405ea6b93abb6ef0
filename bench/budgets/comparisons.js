/** Races for the budgets, and their results as rows: `{ what, measured, budget, isMet }`. */
import { engines } from '../engines/index.js';
import { figure } from '../harness/markdown.js';
import { spawnThread } from '../harness/node-thread.js';
import { compare, isTimed, race } from '../harness/race.js';

const faultOf = (results) => results.find(({ engine, fault }) => engine === 'carom' && fault)?.fault;

/** A row for two of carom's results, the first of which may take `limit` times as long as the second. */
export function multiple(what, results, timeOf, limit) {
  const budget = `at most ${limit} times`;
  if (!results.every(isTimed)) return { what, measured: `wrong, ${faultOf(results)}`, budget, isMet: false };
  const [first, second] = results.map(timeOf);
  const measured = `${figure(first / second)} times (${figure(first)} and ${figure(second)} ms)`;
  return { what, measured, budget, isMet: first / second <= limit };
}

/** A row for carom against the fastest peer among the results. */
export function againstPeers(what, results) {
  const { carom, peer, ratio } = compare(results);
  const measured = ratio
    ? `ratio ${figure(ratio)} (${figure(carom.mean)} ms; ${engines[peer.engine].title} ${figure(peer.mean)})`
    : `wrong, ${faultOf(results) ?? 'no peer ran it'}`;
  return { what, measured, budget: 'ratio 1', isMet: ratio >= 1 };
}

export function raceAtScales(scene, scales) {
  const entrants = scales.map((scale) => ({ engine: 'carom', scene, scale }));
  return race(entrants, spawnThread);
}
