/** How the time grows when the job is ten times as large. */
import { threadClock } from '../harness/thread-clock.js';
import { multiple, raceAtScales } from './comparisons.js';
import { linearJobs } from './jobs.js';

const GROWTH_LIMIT = 16;
const SCALES = [10, 1];
const ROUNDS = 7;
/** Milliseconds after which a job gets no further round. */
const PATIENCE = 3000;

const clock = threadClock();

function runJob(job, scale) {
  const { work, check } = job(scale);
  const start = clock();
  work();
  return { engine: 'carom', time: clock() - start, fault: check() };
}

/** The sizes take turns, and each keeps its least time, which leaves out the compiler's work. */
function timeJob(job) {
  const start = clock();
  let best = SCALES.map((scale) => runJob(job, scale));
  for (let round = 1; round < ROUNDS && clock() - start < PATIENCE; round++) {
    const again = SCALES.map((scale) => runJob(job, scale));
    best = best.map((result, index) =>
      result.fault || result.time < again[index].time ? result : again[index],
    );
  }
  return best;
}

export async function* growth() {
  for (const scene of ['bounce', 'pile', 'churn']) {
    const what = `\`${scene}\` at ten times the bodies, built and run`;
    yield multiple(what, await raceAtScales(scene, SCALES), (run) => run.builtAndRun, GROWTH_LIMIT);
  }
}

export function* jobs() {
  for (const [what, job] of Object.entries(linearJobs))
    yield multiple(what, timeJob(job), ({ time }) => time, GROWTH_LIMIT);
}
