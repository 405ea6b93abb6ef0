// `npm run test:starters`: copies each starter project out of the checkout, builds it on the packed package, and
// plays it to the end in Chromium. Screenshots are left in build/screenshots.
import assert from 'node:assert/strict';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { preview } from 'vite';
import { launchChromium } from '../../scripts/chromium.mjs';
import { createTarball, install, root, run } from '../package/install.js';

const STARTERS = ['pixi', 'phaser'];

/** What an earlier run in the checkout may have left. */
const LEFTOVERS = ['node_modules', 'dist', 'package-lock.json'];

/** Runs in the page: each body that has a sprite, and how far that sprite is from it. */
function listThings() {
  return [...globalThis.level.sprites].map(([body, sprite]) => ({
    className: body.userData?.className,
    x: body.x,
    y: body.y,
    gap:
      Math.hypot(sprite.x - body.x, sprite.y - body.y) + Math.abs(Math.sin(sprite.rotation - body.rotation)),
  }));
}

/** Runs in the page: whether no body has moved for half a second of the world's steps. */
function isAtRest() {
  const { level } = globalThis;
  const state = level.world.bodies.map(({ x, y }) => [x.toFixed(2), y.toFixed(2)]).join();
  if (level.steps === undefined) level.world.on('afterStep', () => level.steps++);
  if (state !== level.state) Object.assign(level, { state, steps: 0 });
  return level.steps > 30;
}

let folder, tarball, browser;

before(async () => {
  folder = mkdtempSync(join(tmpdir(), 'carom-starters-'));
  tarball = createTarball(folder);
  browser = await launchChromium();
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true, force: true });
});

for (const name of STARTERS) {
  describe(`examples/${name}`, () => {
    const errors = [];
    let server, page;

    before(async () => {
      const project = join(folder, name);
      const filter = (path) => !LEFTOVERS.includes(basename(path));
      cpSync(join(root, 'examples', name), project, { recursive: true, filter });
      install(project, tarball);
      run(project, 'npm', 'run', 'build');
      server = await preview({ root: project, base: '/game/', preview: { host: '127.0.0.1', port: 0 } });
      page = await browser.newPage({ viewport: { width: 840, height: 600 } });
      page.setDefaultTimeout(90_000);
      page.on('pageerror', (error) => errors.push(error.stack));
      page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
      await page.goto(server.resolvedUrls.local[0]);
      await page.getByText('Coins: 0').waitFor();
    });

    after(async () => {
      await page?.close();
      await server?.close();
    });

    /** Holds keys until `isDone` holds in the page. */
    async function hold(keys, isDone, argument) {
      for (const key of keys) await page.keyboard.down(key);
      await page.waitForFunction(isDone, argument);
      for (const key of keys) await page.keyboard.up(key);
    }

    const settle = async () => {
      await page.evaluate(() => (globalThis.level.state = ''));
      await page.waitForFunction(isAtRest);
      return page.evaluate(listThings);
    };

    test('stands the hero on the ground, and lets it jump', async () => {
      await settle();
      const [, y] = await page.evaluate(() => globalThis.level.hero.position);
      assert.ok(Math.abs(y - (12 * 32 - 16)) < 0.5, `It stands at y = ${y}.`);
      await hold(['ArrowUp'], (ground) => globalThis.level.hero.position[1] < ground - 64, y);
    });

    test('lets it run over a hill and push crates, whose sprites follow', async () => {
      const findCrates = (things) => things.filter(({ className }) => className === 'crate');
      const before = findCrates(await settle());
      const first = Math.min(...before.map(({ x }) => x));
      await hold(['ArrowRight'], (x) => globalThis.level.hero.position[0] > x + 32, first);
      const things = await settle();
      await page.screenshot({ path: join(root, `build/screenshots/${name}-starter.png`) });
      assert.ok(
        findCrates(things).some(({ x }, i) => x > before[i].x + 32),
        'No crate has moved.',
      );
      for (const { gap } of things) assert.ok(gap < 0.1, `A sprite is ${gap} from its body.`);
      assert.match(await page.getByRole('status').textContent(), /Coins: [1-9]/);
    });

    test('ends at the flag, with no error', async () => {
      await hold(['ArrowRight', 'ArrowUp'], () => globalThis.level.hero.position[0] > 42 * 32);
      await settle();
      // It may have jumped over the flag, so it walks back.
      await hold(['ArrowLeft'], () => document.getElementById('status').textContent.includes('You made it'));
      assert.deepEqual(errors, []);
    });
  });
}
