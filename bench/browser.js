/** `npm run bench:browser`: the main table, in headless Chromium. */
import { launchChromium } from '../scripts/chromium.mjs';
import { serve } from './browser/server.js';
import { installPeers, printEnvironment, readArguments } from './harness/command.js';
import { LINEUP_OPTIONS, readLineup } from './harness/lineup.js';
import { printSpeedTable } from './harness/speed-table.js';

const options = readArguments(LINEUP_OPTIONS);
const lineup = readLineup(options, { threads: false });
installPeers();

const server = await serve();
const browser = await launchChromium();
try {
  const page = await browser.newPage();
  await page.goto(server.url);
  const raceInPage = (scene) =>
    page.evaluate((entrants) => globalThis.race(entrants), lineup.entrantsFor(scene));
  const isRight = await printSpeedTable(lineup, raceInPage, options);
  printEnvironment(lineup.peerPackages, `Chromium ${browser.version()}`);
  if (!isRight) process.exitCode = 1;
} finally {
  await browser.close();
  server.close();
}
