/** The search of the manual and the API reference. */
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { screenshot } from './actions.js';
import { DESKTOP, inProject, phone, urls, visit } from './site.js';

const openSearch = (page) => page.getByRole('button', { name: 'Search' }).click();

/** Types a query, and returns the addresses of its results from the site's root. */
async function search(page, query) {
  const results = page.locator('#search-results a');
  await page.locator('#site-search input').fill('');
  await results.first().waitFor({ state: 'detached' });
  await page.locator('#site-search input').fill(query);
  await results.or(page.getByText('Nothing matches')).first().waitFor();
  return results.evaluateAll((links) => links.map(({ href }) => href.split('/some/folder/')[1]));
}

for (const [size, device] of Object.entries({ desktop: DESKTOP, phone: phone(360, 560) })) {
  test(`the search leads from the front page to a section, and from there to an API entry, on a ${size}`, () =>
    visit(urls.inline, device, async (page) => {
      await openSearch(page);
      await search(page, 'one-way platform');
      await screenshot(page, `search-${size}`);
      await page.getByRole('option').first().click();
      await page.waitForURL(`${urls.inline}manual/characters.html#platforms`);

      await openSearch(page);
      await search(page, 'world.createBody');
      await page.getByRole('option').first().click();
      await page.waitForURL(/World\.html#createbody$/);
    }));
}

test('the search takes a name, the start of one, a slip of the finger and a question', () =>
  visit(`${urls.usual}manual/`, DESKTOP, async (page) => {
    await openSearch(page);
    for (const [query, wanted] of [
      ['castRay', /functions\/carom\.castRay\.html$/],
      ['cast ray', /functions\/carom\.castRay\.html$/],
      ['raycast', /functions\/carom\.castRay\.html$/],
      ['remove body', /Body\.html#remove$/],
      ['install', /index\.html#install-and-first-steps$/],
      ['loadTiled', /\.loadTiledMap\.html$/],
      ['cloudfalre', /hosts\.html#cloudflare-workers$/],
      ['How do I use a Cloudflare Worker?', /hosts\.html#cloudflare-workers$/],
    ])
      assert.match((await search(page, query))[0], wanted, query);
  }));

test('the search finds every chapter by its title', () =>
  visit(`${urls.usual}manual/`, DESKTOP, async (page) => {
    await openSearch(page);
    for (const file of readdirSync(inProject('docs')).filter((name) => name.endsWith('.md'))) {
      const [, title] = readFileSync(inProject(`docs/${file}`), 'utf8').match(/^# (.*)/m);
      const best = (await search(page, title)).slice(0, 3);
      assert.ok(
        best.some((address) => address.startsWith(`manual/${file.replace(/md$/, 'html')}`)),
        title,
      );
    }
  }));

test('a query stays text, and one that finds nothing says so', () =>
  visit(`${urls.usual}manual/`, DESKTOP, async (page) => {
    await openSearch(page);
    for (const query of ['<qqqq>zzzz</qqqq>', '(*[\\', '日本語']) {
      assert.deepEqual(await search(page, query), []);
      assert.equal(await page.innerText('#site-search [role=status]'), `Nothing matches “${query}”.`);
    }
  }));

test("the keyboard alone works the search, which takes the place of TypeDoc's", () =>
  visit(`${urls.inline}api/`, DESKTOP, async (page) => {
    await page.keyboard.press('Control+k');
    await page.locator('#site-search').waitFor();
    await page.keyboard.press('Escape');
    await page.locator('#site-search').waitFor({ state: 'hidden' });
    await page.keyboard.press('/');
    await page.keyboard.type('carom/tiled');
    assert.equal(await page.inputValue('#site-search input'), 'carom/tiled');
    assert.equal(await page.locator('dialog[open]').count(), 1);

    const [, second] = await search(page, 'sensor');
    for (const key of ['ArrowDown', 'ArrowDown', 'ArrowUp', 'Enter']) await page.keyboard.press(key);
    await page.waitForURL(urls.inline + second);
  }));
