// `npm run test:phaser`: plays games on the packed package, in Chromium, with Phaser 3.90 and 4. Each function that
// is given to `play` runs in the page. Screenshots are left in build/screenshots.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, afterEach, before, describe, test } from 'node:test';
import { buildSync } from 'esbuild';
import { launchChromium } from '../../scripts/chromium.mjs';
import { createProject, createTarball, root } from '../package/install.js';
import { testEvents } from './events.js';
import { testGameObjects } from './game-objects.js';
import { testGames } from './games.js';
import { testHabits } from './habits.js';
import { testMaking } from './making.js';
import { addPhaser, openProject, VERSIONS } from './project.js';
import { testRollback } from './rollback.js';
import { testScene } from './scene.js';

const TSC_FLAGS = ['--noEmit', '--strict', '--skipLibCheck', '--target', 'es2022', '--module', 'preserve'];

let folder, installed, browser;

before(async () => {
  folder = mkdtempSync(join(tmpdir(), 'carom-phaser-'));
  installed = createProject(folder, createTarball(folder), {});
  browser = await launchChromium();
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true, force: true });
});

test('registers itself in a bundle that imports no name from it', () => {
  const stdin = { contents: "import 'carom/phaser';", resolveDir: installed };
  const [bundle] = buildSync({ stdin, bundle: true, write: false, external: ['phaser'] }).outputFiles;
  assert.match(bundle.text, /register\("CaromPhysics"/);
});

/** Resolves to what the compiler has to say of typed.ts. */
function checkTypes(cwd) {
  const tsc = join(root, 'node_modules/.bin/tsc');
  return new Promise((resolve) =>
    execFile(tsc, [...TSC_FLAGS, 'typed.ts'], { cwd }, (error, stdout) =>
      resolve(stdout || (error?.message ?? '')),
    ),
  );
}

for (const version of Object.keys(VERSIONS)) {
  describe(`Phaser ${version}`, () => {
    const game = {};
    let typeErrors;

    before(async () => {
      const project = addPhaser(installed, version);
      typeErrors = checkTypes(project);
      Object.assign(game, await openProject(browser, project, version));
    });

    afterEach(() => assert.deepEqual(game.errors.splice(0), []));

    test('is the version that runs, and the entry has its four values', async () => {
      assert.ok((await game.page.evaluate('Phaser.VERSION')).startsWith(`${version}.`));
      const values = await game.page.evaluate('Object.keys(entry).sort()');
      assert.deepEqual(values, ['CaromImage', 'CaromPlugin', 'CaromSprite', 'caromPhysics']);
    });

    for (const addTests of [
      testMaking,
      testGameObjects,
      testEvents,
      testHabits,
      testRollback,
      testScene,
      testGames,
    ])
      addTests(game);

    test('has types', async () => assert.equal(await typeErrors, ''));
  });
}
