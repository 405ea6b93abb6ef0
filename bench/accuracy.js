/** `npm run bench:accuracy`: how true each engine's bounces and bullets are. */
import { bounceCases } from './accuracy/bounces.js';
import { bulletCases } from './accuracy/bullets.js';
import { engines } from './engines/index.js';
import { choose, installPeers, printEnvironment, readArguments } from './harness/command.js';
import { printHeader, printRow } from './harness/markdown.js';

const options = readArguments({ engines: { type: 'string' } });
const usual = ['carom', 'box2d', 'rapier', 'planck', 'matter'];
const chosen = choose('engine', options.engines?.split(','), engines, usual).map((name) => engines[name]);
if (chosen.some(({ packageName }) => packageName)) installPeers();
const loaded = await Promise.all(chosen.map(({ load }) => load()));

printHeader(['Case', 'Right', ...chosen.map(({ title }) => title)]);
for (const { title, right, measure } of [...bounceCases, ...bulletCases]) {
  printRow([title, right, ...loaded.map((engine) => measure(engine))]);
}
printEnvironment(chosen.map(({ packageName }) => packageName));
