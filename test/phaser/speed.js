// `node test/phaser/speed.js`: the CPU time of an undrawn frame of one scene, with carom and with Matter.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { launchChromium } from '../../scripts/chromium.mjs';
import { createProject, createTarball } from '../package/install.js';
import { addPhaser, openProject, VERSIONS } from './project.js';

const [ROUNDS, FRAMES] = [5, 300];

/** Runs in the page: 500 sprites that will fall into a heap. None sleeps. */
function makeHeap({ scene, run }) {
  const { add, world } = scene.carom ?? scene.matter;
  world.setBounds(0, -1000, 800, 1480);
  world.on('collisionstart', () => {});
  for (let i = 0; i < 500; i++) {
    const [x, y] = [30 + 37 * (i % 20) + (i % 7), 400 - 40 * Math.floor(i / 20)];
    add.sprite(x, y, i % 3 ? 'box' : 'ball', null, { shape: i % 3 ? 'rectangle' : 'circle' });
  }
  globalThis.run = run;
}

const folder = mkdtempSync(join(tmpdir(), 'carom-phaser-'));
const browser = await launchChromium();
try {
  const installed = createProject(folder, createTarball(folder), {});
  for (const version of Object.keys(VERSIONS)) {
    const { page, play } = await openProject(browser, addPhaser(installed, version), version);
    const session = await page.context().newCDPSession(page);
    await session.send('Performance.enable');
    const readCpuSeconds = async () =>
      (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime').value;
    const least = { carom: Infinity, matter: Infinity };
    for (let round = 0; round < ROUNDS; round++) {
      for (const name of Object.keys(least)) {
        const physics = { default: name, [name]: { enableSleeping: false } };
        await play(makeHeap, { physics });
        const start = await readCpuSeconds();
        await page.evaluate(`run(${FRAMES / 60})`);
        least[name] = Math.min(least[name], (1000 * ((await readCpuSeconds()) - start)) / FRAMES);
      }
    }
    const { carom, matter } = least;
    console.log(
      `Phaser ${version}: carom ${carom.toFixed(2)} ms, Matter ${matter.toFixed(2)} ms, ${(matter / carom).toFixed(1)} times`,
    );
  }
} finally {
  await browser.close();
  rmSync(folder, { recursive: true, force: true });
}
