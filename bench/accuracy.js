/** `npm run bench:accuracy`: how true each engine's bounces, bullets, hits on held bodies and loads are. */
import { bounceCases } from './accuracy/bounces.js';
import { bulletCases } from './accuracy/bullets.js';
import { crowded, timed } from './accuracy/conditions.js';
import { heldBodyCases } from './accuracy/held-bodies.js';
import { loadCases } from './accuracy/loads.js';
import { engines, softCcdRapier } from './engines/index.js';
import { choose, installPeers, printEnvironment, readArguments } from './harness/command.js';
import { figure, printHeader, printRow } from './harness/markdown.js';
import { Unsupported } from './simulation.js';

const GROUPS = { bounces: bounceCases, bullets: bulletCases, held: heldBodyCases, loads: loadCases };
const COLUMNS = { ...engines, 'rapier-soft-ccd': softCcdRapier };
const USUAL_COLUMNS = ['carom', 'box2d', 'rapier', 'rapier-soft-ccd', 'planck', 'matter'];

function cell(measure, engine) {
  const timedEngine = timed(engine);
  try {
    return `${measure(timedEngine)} (${figure(timedEngine.meanStep(), 2)})`;
  } catch (error) {
    if (error instanceof Unsupported) return error.message;
    throw error;
  }
}

const options = readArguments({ engines: { type: 'string' }, crowd: { type: 'boolean' } });
const cases = choose('group', options.names, GROUPS).flatMap((name) => GROUPS[name]);
const chosen = choose('engine', options.engines?.split(','), COLUMNS, USUAL_COLUMNS).map(
  (name) => COLUMNS[name],
);
if (chosen.some(({ packageName }) => packageName)) installPeers();
// One at a time, since two columns may share a module that is still starting.
const loaded = [];
for (const { load } of chosen) loaded.push(options.crowd ? crowded(await load()) : await load());

console.log('In brackets, the mean step in milliseconds.\n');
printHeader(['Case', 'Right', ...chosen.map(({ title }) => title)]);
for (const { title, right, measure } of cases) {
  printRow([title, right, ...loaded.map((engine) => cell(measure, engine))]);
}
printEnvironment(chosen.map(({ packageName }) => packageName));
