/**
 * Each feature, through the call that a user makes, small and large, beside a peer that has the call.
 *
 * A job is `{ what, calls, carom, [peer] }`. Each engine's member takes the engine and a size, does its untimed set-up, and returns
 * the work: `calls` calls, which give a tally. The first tallies must be positive, and agree to `tolerance`.
 */
import { engines } from '../engines/index.js';
import { figure } from '../harness/markdown.js';
import { bodyJobs } from './calls/bodies.js';
import { fileJobs } from './calls/files.js';
import { queryJobs } from './calls/queries.js';
import { sceneJobs } from './calls/scenes.js';
import { shapingJobs } from './calls/shaping.js';
import { race } from './calls/timing.js';
import { zoneJobs } from './calls/zones.js';

const SIZES = [100, 10_000];

async function measure(job, entrants, size) {
  const { calls = 1, tolerance = 0.001 } = job;
  const works = entrants.map(([name, engine]) => job[name](engine, size));
  const [tally, expected = tally] = await Promise.all(works.map((work) => work()));
  if (!(tally > 0 && Math.abs(tally - expected) <= tolerance * expected))
    return { text: `wrong, a tally of ${tally} for ${expected}`, ratio: 0 };
  const [ours, theirs] = await race(works);
  const time = `${figure((1000 * ours) / calls)} µs`;
  return theirs ? { text: `${time}, ratio ${figure(theirs / ours)}`, ratio: theirs / ours } : { text: time };
}

export async function* calls() {
  const loaded = [];
  for (const name of ['carom', 'rapier-simd', 'box2d']) loaded.push([name, await engines[name].load()]);
  for (const job of [...queryJobs, ...bodyJobs, ...shapingJobs, ...zoneJobs, ...fileJobs, ...sceneJobs]) {
    const entrants = loaded.filter(([name]) => name in job);
    const results = [];
    for (const size of SIZES) results.push(await measure(job, entrants, size));
    const texts = results.map(({ text }) => text);
    const measured = texts.find((text) => text.startsWith('wrong')) ?? texts.join('; ');
    const peer = engines[entrants[1]?.[0]]?.title;
    const isMet = results.every(({ ratio }) => ratio >= 1);
    yield peer
      ? { what: `${job.what}, against ${peer}`, measured, budget: 'ratio 1', isMet }
      : { what: job.what, measured };
  }
}
