/** What the small levels share: how they are timed, how bodies arrive in them, and their commonest check. */
import { contained } from '../checks.js';
import { fromFirstStep, lehmerRandom, times } from '../parts.js';

/** One run of a small level is over before the compiler has finished with the code that it uses. */
const RUNS = 5;

/** The settings of a level of `steps` steps, with gravity and sleep, timed on a warm engine. */
export const warmLevel = (steps) => ({ ...fromFirstStep(steps), runs: RUNS, briefSteps: true });

/** The stream from which the levels are laid out: Park and Miller's minimal standard. */
export const levelRandom = (seed) => lehmerRandom(seed, 16807);

/** `count` bodies from `make(index, tick)`, and the script that adds one every `period` ticks from tick `first`. */
export function arrivals({ count, period, first = 0 }, make) {
  const bodies = times(count, (index) => make(index, first + period * index));
  function script(simulation) {
    const next = bodies[(simulation.ticks - first) / period];
    if (next) simulation.add(next);
  }
  return { bodies, script };
}

/** A check that none of these bodies has gone through a floor at y = 0 or been flung. */
export const stayAboveFloor =
  (bodies) =>
  ({ read }) =>
    contained(bodies.map(read), ({ y }) => y > -0.1, [-0.1, 60]);

/**
 * The checks of a level under load. `judge(read, give)` says what is wrong if the parts may yield by `give` metres.
 * Every engine must stay within `loose`, which tells yielding from collapse. The strict check allows `tight`.
 */
export const yieldingChecks = (judge, { loose, tight }) => ({
  check: ({ read }) => judge(read, loose),
  strictCheck: ({ read }) => judge(read, tight),
});
