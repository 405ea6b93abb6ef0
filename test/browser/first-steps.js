/** What a visitor does first: follows the first steps in an empty folder, or downloads a starter. */
import assert from 'node:assert/strict';
import { exec } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, extname, join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { unzipSync } from 'fflate';
import { assertNear } from './actions.js';
import { DESKTOP, inProject, urls, visit } from './site.js';

/** Vite sets NODE_ENV to `production` in this process, and npm would then leave out devDependencies. */
const env = {
  ...process.env,
  NODE_ENV: undefined,
  npm_config_audit: 'false',
  npm_config_prefer_offline: 'true',
};

/** Calls `use(folder, shell)` in a new folder. `shell` must not block, as this process serves the site. */
async function inEmptyFolder(use) {
  const folder = mkdtempSync(join(tmpdir(), 'carom-visitor-'));
  const shell = async (command, cwd = folder) => (await promisify(exec)(command, { cwd, env })).stdout;
  try {
    await use(folder, shell);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The first steps' ball falls 9 m to a height of 1 m, and leaves at 0.8 of its speed. */
function heightOfBall(time) {
  const gravity = 9.81;
  const fall = Math.sqrt((2 * 9) / gravity);
  return 1 + 0.8 * gravity * fall * (time - fall) - (gravity * (time - fall) ** 2) / 2;
}

for (const [name, address, commands] of [
  ['the front page', '', '#command'],
  ['the manual', 'manual/', 'main pre'],
]) {
  test(`the first steps of ${name} work in an empty folder`, () =>
    visit(urls.usual + address, DESKTOP, (page) =>
      inEmptyFolder(async (folder, shell) => {
        for (const line of (await page.locator(commands).first().innerText()).trim().split('\n'))
          await shell(line);
        assert.deepEqual(
          readFileSync(join(folder, 'node_modules/carom/dist/shared.js')),
          readFileSync(inProject('dist/shared.js')),
        );

        const [file, command] = await page
          .locator('p', { hasText: /Save\s+this/ })
          .locator('code')
          .allInnerTexts();
        writeFileSync(
          join(folder, file),
          await page.locator('pre', { hasText: 'import' }).first().innerText(),
        );
        const printed = (await shell(command)).match(/-?\d[\d.e-]*/g).map(Number);
        assertNear(printed, [0, heightOfBall(2)], 0.05);
      }),
    ));
}

const starters = readdirSync(inProject('examples')).filter((name) =>
  existsSync(inProject(`examples/${name}/package.json`)),
);

const listDownloads = (page) =>
  page.locator('a[download]').evaluateAll((links) => links.map(({ href }) => href));

test("the front page and the manual offer every starter, and a starter's page offers its own", () =>
  visit(urls.usual, DESKTOP, async (page) => {
    const all = await listDownloads(page);
    assert.ok(starters.length >= 2);
    assert.equal(all.length, starters.length);
    await page.goto(`${urls.usual}manual/`);
    assert.deepEqual(await listDownloads(page), all);
    for (const name of starters) {
      await page.goto(`${urls.usual}manual/project/examples/${name}/README.md.html`);
      assert.deepEqual(await listDownloads(page), [`${urls.usual}starters/carom-${name}.zip`]);
    }
  }));

for (const name of starters) {
  test(`the ${name} starter, as downloaded, installs with a plain npm install and builds`, () =>
    visit(urls.usual, DESKTOP, (page) =>
      inEmptyFolder(async (folder, shell) => {
        const response = await fetch((await listDownloads(page)).find((address) => address.includes(name)));
        for (const [path, bytes] of Object.entries(unzipSync(new Uint8Array(await response.arrayBuffer())))) {
          mkdirSync(join(folder, dirname(path)), { recursive: true });
          if (!path.endsWith('/')) writeFileSync(join(folder, path), bytes);
        }
        assert.deepEqual(readdirSync(folder), [`carom-${name}`]);
        const project = join(folder, `carom-${name}`);
        await shell('npm install && npm run build', project);
        for (const file of readdirSync(inProject(`examples/${name}/public`), { recursive: true }).filter(
          (file) => extname(file),
        )) {
          const [built, source] = [join(project, 'dist', file), inProject(`examples/${name}/public/${file}`)];
          assert.deepEqual(readFileSync(built), readFileSync(source), file);
        }
      }),
    ));
}
