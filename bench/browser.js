/** `npm run bench:browser`: the main table, in headless Chromium. */
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { serve } from './browser/server.js';
import { DEFAULT_ENGINES, engines } from './engines/index.js';
import { choose, installPeers, printEnvironment, readArguments, refuse } from './harness/command.js';
import { printSpeedTable } from './harness/speed-table.js';
import { mainScenes, scenes } from './scenes/index.js';

const FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--no-first-run',
];

function findChromium() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  return (
    candidates.find((path) => existsSync(path)) ?? refuse('Found no chromium on PATH. Install it first.')
  );
}

const options = readArguments({ engines: { type: 'string' }, quick: { type: 'boolean' } });
const sceneNames = choose('scene', options.names, scenes, Object.keys(mainScenes));
const usual = options.quick ? ['carom', 'box2d'] : DEFAULT_ENGINES;
const engineNames = choose('engine', options.engines?.split(','), engines, usual);
const executablePath = findChromium();
installPeers();

const server = await serve();
const browser = await chromium.launch({ executablePath, args: FLAGS });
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
