// `npm run test:starters`: copies each starter project out of the checkout, builds it on the packed package, and
// plays it in Chromium, on its own level and on edited ones. Screenshots are left in build/screenshots.
import assert from 'node:assert/strict';
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { preview } from 'vite';
import { launchChromium } from '../../scripts/chromium.mjs';
import { createTarball, install, root, run } from '../package/install.js';
import { testEdits } from './edits.js';
import { GamePage } from './game-page.js';
import { LevelCopy } from './level-copy.js';

/** The level of each starter. */
const STARTERS = { pixi: 'level.tmx', phaser: 'level.tmj' };

/** What an earlier run in the checkout may have left. */
const LEFTOVERS = ['node_modules', 'dist', 'package-lock.json'];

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

for (const [name, file] of Object.entries(STARTERS)) {
  describe(`examples/${name}`, () => {
    const source = join(root, 'examples', name);
    let project, server;
    const open = (files) => GamePage.open(browser, server.resolvedUrls.local[0], files);
    const installAll = () => run(project, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline');

    after(() => server?.close());

    test('says what to do when a copy is installed without carom', () => {
      project = join(folder, 'games', name);
      cpSync(source, project, { recursive: true, filter: (path) => !LEFTOVERS.includes(basename(path)) });
      assert.throws(installAll, new RegExp(`npm install path/to/${basename(tarball)}`));
    });

    test('installs and builds once that is done', async () => {
      install(project, tarball);
      installAll();
      // In the checkout, carom has a Phaser of its own beside it, which the game must not use.
      const beside = join(project, 'node_modules/carom/node_modules');
      mkdirSync(beside, { recursive: true });
      symlinkSync(join(root, 'node_modules/phaser'), join(beside, 'phaser'), 'junction');
      assert.match(run(project, 'npm', 'run', 'build'), /index\.html/);
      server = await preview({ root: project, base: '/game/', preview: { host: '127.0.0.1', port: 0 } });
    });

    describe('on its own level', () => {
      let game;
      before(async () => (game = await open()));
      after(() => game.close());

      test('stands the hero on the ground, and lets it jump', async () => {
        await game.skip(1);
        const [, y] = await game.getHero();
        assert.ok(Math.abs(y - (12 * 32 - 16)) < 0.5, `It stands at y = ${y}.`);
        await game.hold(['ArrowUp'], (ground) => globalThis.level.hero.position[1] < ground - 64, y);
      });

      test('lets it run over a hill and push crates, whose sprites follow', async () => {
        const findCrates = (things) => things.filter(({ className }) => className === 'crate');
        await game.skip(2);
        const before = findCrates(await game.listThings());
        const first = Math.min(...before.map(({ x }) => x));
        await game.hold(['ArrowRight'], (x) => globalThis.level.hero.position[0] > x + 32, first);
        await game.skip(5);
        const things = await game.listThings();
        await game.photograph(`${name}-starter`);
        assert.ok(
          findCrates(things).some(({ x }, i) => x > before[i].x + 32),
          'No crate has moved.',
        );
        for (const { gap } of things) assert.ok(gap < 0.1, `A sprite is ${gap} from its body.`);
        assert.match(await game.getStatus(), /Coins: [1-9]/);
      });

      test('ends at the flag, with no error', async () => {
        await game.hold(['ArrowRight', 'ArrowUp'], () => globalThis.level.hero.position[0] > 42 * 32);
        await game.skip(2);
        // It may have jumped over the flag, so it walks back.
        await game.hold(['ArrowLeft'], () =>
          document.getElementById('status').textContent.includes('You made it'),
        );
        assert.deepEqual(game.errors, []);
      });

      if (name === 'phaser')
        test('begins afresh when the scene is restarted', async () => {
          await game.page.evaluate(() => void globalThis.level.scene.scene.restart());
          await game.page.getByText(/^Coins: 0/).waitFor();
          await game.skip(1);
          assert.deepEqual((await game.getHero()).map(Math.round), [80, 368]);
          assert.deepEqual(game.errors, []);
        });
    });

    testEdits({ name, file, open, copy: () => new LevelCopy(join(source, 'public', file)) });
  });
}
