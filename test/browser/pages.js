/** The front page, the manual and the API reference. */
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { screenshot } from './actions.js';
import './first-steps.js';
import './navigation.js';
import './search.js';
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

test('the manual has every page of docs/, and each link of the site leads to a file and its place in it', () => {
  const root = inProject('build/playground/');
  const list = (folder, ending) =>
    readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(ending));
  const contents = readFileSync(`${root}manual/index.html`, 'utf8');
  for (const name of list(inProject('docs'), '.md'))
    assert.ok(contents.includes(name.replace(/\.md$/, '')), name);

  const pages = new Map(list(root, '.html').map((page) => [root + page, readFileSync(root + page, 'utf8')]));
  const leadsSomewhere = (url) => {
    const file = fileURLToPath(url);
    const id = decodeURIComponent(url.hash.slice(1));
    // In the playground a hash names a scene, and TypeDoc leaves some types out of its own hierarchy.
    const hasPlace = id && pages.has(file) && !/\/(play\/index|api\/hierarchy)\.html$/.test(url.pathname);
    return existsSync(file) && (!hasPlace || pages.get(file).includes(` id="${id}"`));
  };
  const dead = [...pages]
    .filter(([page]) => !page.startsWith(`${root}downloads/`))
    .flatMap(([page, html]) =>
      Array.from(
        html.matchAll(/<[^>]* (?:href|src)="([^"]*)"/g),
        ([, link]) => new URL(link, pathToFileURL(page)),
      )
        .filter((url) => url.protocol === 'file:' && !leadsSomewhere(url))
        .map((url) => `${page}: ${url}`),
    );
  assert.deepEqual(dead, []);
});

test('Hosts names the first Safari with SIMD, and its Worker makes a world at module scope', () =>
  visit(`${urls.usual}manual/hosts.html`, DESKTOP, async (page) => {
    assert.match(await page.getByRole('row', { name: /^Safari 16\.4/ }).innerText(), /SIMD/);
    assert.match(await page.locator('#cloudflare-workers ~ pre').first().innerText(), /^new World\(\);/m);
  }));
