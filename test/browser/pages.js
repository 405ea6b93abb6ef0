/** The front page, the manual and the API reference. */
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { screenshot } from './actions.js';
import { DESKTOP, inProject, phone, urls, visit } from './site.js';

const fitsTheScreen = (page, { viewport }) =>
  page.evaluate((width) => document.documentElement.scrollWidth <= width, viewport.width);

for (const [size, device] of Object.entries({ desktop: DESKTOP, phone: phone(360, 560) })) {
  test(`the front page says what carom is, and leads to the manual and the playground, on a ${size}`, () =>
    visit(urls.usual, device, async (page) => {
      assert.match(await page.innerText('.hero'), /carom is a 2D rigid-body physics engine/);
      await page.waitForFunction(() => /Bounces: [1-9]/.test(document.getElementById('figures').textContent));
      assert.ok(await fitsTheScreen(page, device));
      await screenshot(page, `front-${size}`);

      await page.getByRole('link', { name: 'Read the manual' }).click();
      if (size === 'phone') await page.getByRole('button', { name: 'Contents' }).click();
      await page.locator('#contents a[href$="/joints.html"]').click();
      await page.waitForURL(/joints\.html$/);
      assert.match(await page.innerText('main'), /createJoint/);
      assert.ok(await fitsTheScreen(page, device));
      await screenshot(page, `manual-${size}`);

      await page.getByRole('link', { name: 'Playground', exact: true }).click();
      await page.getByRole('heading', { name: 'Bouncing shapes' }).waitFor();
    }));
}

test("on a phone, the manual's tables give their width to sentences and not to figures", () =>
  visit(`${urls.usual}manual/limits.html`, phone(360, 560), async (page) => {
    const cells = page.locator('#heavy-loads ~ table tbody tr').first().locator('td');
    const [sentence, figure] = [await cells.first().boundingBox(), await cells.last().boundingBox()];
    assert.ok(sentence.width > 2 * figure.width);
  }));

test('the install command names a package that the site serves', () =>
  visit(urls.usual, DESKTOP, async (page) => {
    const [, address] = (await page.textContent('#command')).match(/^npm install (\S+)$/);
    assert.ok(address.startsWith(urls.usual));
    const archive = gunzipSync(await (await fetch(address)).arrayBuffer());
    assert.ok(archive.includes(readFileSync(inProject('dist/index.js'))));
  }));

test("a scene's name in the front page's address leads to that scene", () =>
  visit(`${urls.usual}#lasers`, DESKTOP, (page) => page.getByRole('heading', { name: 'Lasers' }).waitFor()));

test('the API reference has the classes, and leads back to the manual', () =>
  visit(`${urls.inline}api/`, DESKTOP, async (page) => {
    const name = readdirSync(inProject('build/playground/api/classes')).find((name) =>
      /\bWorld\.html$/.test(name),
    );
    await page.goto(`${urls.inline}api/classes/${name}`);
    await page.getByRole('heading', { name: 'createBody' }).waitFor();
    await screenshot(page, 'api');
    await page.getByRole('link', { name: 'Manual', exact: true }).click();
    await page.waitForURL(`${urls.inline}manual/`);
  }));

test('the manual has every page of docs/, and each link of the site leads to a file', () => {
  const root = inProject('build/playground/');
  const list = (folder, ending) =>
    readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(ending));
  const contents = readFileSync(`${root}manual/index.html`, 'utf8');
  for (const name of list(inProject('docs'), '.md'))
    assert.ok(contents.includes(name.replace(/\.md$/, '')), name);

  const dead = list(root, '.html')
    .filter((page) => !/^(api|downloads)\b/.test(page))
    .flatMap((page) =>
      Array.from(readFileSync(root + page, 'utf8').matchAll(/<[^>]* (?:href|src)="([^"]*)"/g))
        .map(([, link]) => new URL(link, pathToFileURL(root + page)))
        .filter((url) => url.protocol === 'file:' && !existsSync(fileURLToPath(url)))
        .map((url) => `${page}: ${url}`),
    );
  assert.deepEqual(dead, []);
});
