/** The source panel, and what its buttons give. */
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { scenes } from '../../examples/index.ts';
import { describeFigures, play, startScene } from '../../examples/support/scene.ts';
import { goToStep, openScene, screenshot, stepCount } from './actions.js';
import { chromiumTest, DESKTOP, inProject, pageTest, PHONE, visit } from './site.js';

const node = (cwd, ...args) => promisify(execFile)(process.execPath, args, { cwd });

/** Calls `use` with the folder of a new project that has carom and gl-matrix, and nothing else. */
async function inNewProject(use) {
  const folder = mkdtempSync(join(tmpdir(), 'carom-scene-'));
  try {
    mkdirSync(join(folder, 'node_modules'));
    symlinkSync(inProject('.'), join(folder, 'node_modules/carom'), 'junction');
    symlinkSync(inProject('node_modules/gl-matrix'), join(folder, 'node_modules/gl-matrix'), 'junction');
    writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
    await use(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function copy(page, language) {
  await page.selectOption('#language', language);
  await page.click('#copy');
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  assert.ok(copied === (await page.textContent('#code')), 'the clipboard has what the panel shows');
  return copied;
}

const WITH_CLIPBOARD = { ...DESKTOP, permissions: ['clipboard-read', 'clipboard-write'] };

chromiumTest(
  'what Copy gives runs in a new project, and type-checks there, for every scene',
  '',
  WITH_CLIPBOARD,
  (page) =>
    inNewProject(async (folder) => {
      await page.click('#show-source');
      for (const name of Object.keys(scenes)) {
        await openScene(page, name);
        await page.keyboard.press('p');
        writeFileSync(join(folder, `${name}.ts`), await copy(page, 'ts'));
        writeFileSync(join(folder, `${name}.js`), await copy(page, 'js'));
        const { stdout } = await node(folder, `${name}.js`);
        assert.ok(stdout.includes(describeFigures(play(startScene(scenes[name]), 1))), `${name}: ${stdout}`);
      }
      const flags =
        '--noEmit --strict --noUnusedLocals --verbatimModuleSyntax --skipLibCheck --target es2022 --module preserve';
      const files = Object.keys(scenes).map((name) => `${name}.ts`);
      const { stdout } = await node(
        folder,
        inProject('node_modules/typescript/bin/tsc'),
        ...flags.split(' '),
        ...files,
      ).catch((error) => error);
      assert.equal(stdout, '');
    }),
);

/** Whether the page's canvas has paint on it. */
const isPainted = () => {
  const canvas = document.querySelector('canvas');
  return canvas?.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
};

pageTest('what Download gives runs with no server, for every scene', '', DESKTOP, (page) =>
  inNewProject(async (folder) => {
    await page.click('#show-source');
    const files = {};
    for (const name of Object.keys(scenes)) {
      await openScene(page, name);
      const [download] = await Promise.all([page.waitForEvent('download'), page.click('#download')]);
      await download.saveAs((files[name] = join(folder, download.suggestedFilename())));
    }
    await page.goto('about:blank');
    await visit('about:blank', DESKTOP, async (saved) => {
      for (const [name, { title }] of Object.entries(scenes)) {
        await saved.goto(pathToFileURL(files[name]).href);
        await saved.getByText(title).waitFor();
        await saved.waitForFunction(isPainted);
        if (name === 'slingshot') {
          // The sling is 3.8 m into a view that is 25.8 m wide.
          const [x, y] = [(1280 * 3.8) / 25.8, 490];
          await saved.mouse.move(x, y);
          await saved.mouse.down();
          await saved.mouse.move(x - 100, y + 20);
          await saved.mouse.up();
          await saved.getByText('Birds: 2').waitFor();
        }
        if (name !== 'billiards') continue;
        await saved.click('canvas');
        await saved.getByText('Shots: 1').waitFor();
        await screenshot(saved, 'download');
      }
    });
  }),
);

pageTest(
  'on a phone, lines wrap, and Back closes the sheet and keeps the scene',
  'lasers',
  PHONE,
  async (page) => {
    await openScene(page, 'car');
    await goToStep(page, 7);
    const observe = async () => [await page.innerText('#title'), await stepCount(page)];
    const before = await observe();
    for (const close of [() => page.evaluate(() => history.back()), () => page.click('#hide-source')]) {
      await page.click('#show-source');
      await page.getByText('runScene(scene);').waitFor();
      assert.ok(await page.$eval('#source pre', (pre) => pre.scrollWidth <= pre.clientWidth));
      await close();
      await page.waitForFunction(() => document.getElementById('source').hidden && !history.state);
      assert.deepEqual(await observe(), before);
    }
    // The sheet has left nothing in the history.
    await page.evaluate(() => history.back());
    await page.getByRole('heading', { name: 'Lasers' }).waitFor();
  },
);
