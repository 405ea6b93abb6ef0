// Times three small scenes on the back end that a host gives by default, and on the plain one. It needs nothing of
// Node or of a browser, so it can be bundled and run anywhere. docs/hosts.md has the results.
import * as carom from '../dist/index.js';
import { caromEngine } from './engines/carom.js';
import { bounce } from './scenes/elastic.js';
import { net } from './scenes/net.js';
import { pyramid } from './scenes/stacks.js';
import { Simulation } from './simulation.js';

const SCALE = 0.1;
const WARM_UP_STEPS = 60;
const TIMED_STEPS = 100;

/** The first runs give the host's compiler time to optimise. A host that has spent `MOST_MS` on a scene has had enough. */
const RUNS = 3;
const MOST_MS = 3000;

/** Some shells have no console. */
const log = globalThis.console?.log ?? globalThis.print;

/** Some hosts have only the coarser clock. */
const clock = globalThis.performance ?? Date;

function measure(scene, backend) {
  let least = Infinity;
  let hash;
  const end = clock.now() + MOST_MS;
  for (let run = 0; run < RUNS && clock.now() < end; run++) {
    const simulation = new Simulation(scene(SCALE), caromEngine(carom, { backend })).run(WARM_UP_STEPS);
    const start = clock.now();
    simulation.run(TIMED_STEPS);
    least = Math.min(least, (clock.now() - start) / TIMED_STEPS);
    hash = simulation.world.native.hash();
  }
  return `${least.toFixed(2)} ms a step, hash ${hash}`;
}

for (const backend of new Set([new carom.World().backend, 'js'])) {
  for (const [name, scene] of Object.entries({ pyramid, bounce, net }))
    log(`${backend} ${name}: ${measure(scene, backend)}`);
}
