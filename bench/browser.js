/** `npm run bench:browser`: the main table, in headless Chromium. */
import { launchChromium } from '../scripts/chromium.mjs';
import { serve } from './browser/server.js';
import { DEFAULT_ENGINES, engines } from './engines/index.js';
import { choose, installPeers, printEnvironment, readArguments } from './harness/command.js';
import { printSpeedTable } from './harness/speed-table.js';
import { mainScenes, scenes } from './scenes/index.js';

const options = readArguments({ engines: { type: 'string' }, quick: { type: 'boolean' } });
const sceneNames = choose('scene', options.names, scenes, Object.keys(mainScenes));
const usual = options.quick ? ['carom', 'box2d'] : DEFAULT_ENGINES;
const engineNames = choose('engine', options.engines?.split(','), engines, usual);
installPeers();

const server = await serve();
const browser = await launchChromium();
try {
  const page = await browser.newPage();
  await page.goto(server.url);
  const isRight = await printSpeedTable(sceneNames, engineNames, (scene) =>
    page.evaluate(
      (entrants) => globalThis.race(entrants),
      engineNames.map((engine) => ({ engine, scene })),
    ),
  );
  const packageNames = engineNames.map((name) => engines[name].packageName);
  printEnvironment(packageNames, `Chromium ${browser.version()}`);
  if (!isRight) process.exitCode = 1;
} finally {
  await browser.close();
  server.close();
}
