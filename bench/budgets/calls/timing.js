import { median } from '../../scenes/checks.js';

const ROUNDS = 9;
const ROUND_MS = 20;

async function millisecondsOf(work) {
  const start = performance.now();
  let runs = 0;
  do {
    await work();
    runs++;
  } while (performance.now() - start < ROUND_MS);
  return (performance.now() - start) / runs;
}

/** The works take turns, and the median round of each counts. */
export async function race(works) {
  const rounds = works.map(() => []);
  for (let round = 0; round < ROUNDS; round++)
    for (const [index, work] of works.entries()) rounds[index].push(await millisecondsOf(work));
  return rounds.map(median);
}
