/** The ways between the manual's chapters, their sections and the API reference. */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { screenshot } from './actions.js';
import { DESKTOP, inProject, phone, urls, visit } from './site.js';

const SMALL = phone(360, 560);

/** Waits until this element is in the upper half of the screen, with nothing over it. */
const waitUntilShown = (page, selector) =>
  page.waitForFunction((selector) => {
    const node = document.querySelector(selector);
    const { left, top, height } = node.getBoundingClientRect();
    return top < innerHeight / 2 && node.contains(document.elementFromPoint(left + 8, top + height / 2));
  }, selector);

for (const [size, device] of Object.entries({ desktop: DESKTOP, phone: SMALL })) {
  test(`a name in a chapter leads to its API entry, and the entry leads back, on a ${size}`, () =>
    visit(`${urls.inline}manual/zones.html`, device, async (page) => {
      await page.getByRole('link', { name: 'world.explode' }).first().click();
      await page.waitForURL(/World\.html#explode$/);
      await waitUntilShown(page, '#explode');
      await screenshot(page, `api-entry-${size}`);
      await page.locator('#explode + .in-manual a').first().click();
      await page.waitForURL(`${urls.inline}manual/zones.html#explosions`);
      await waitUntilShown(page, '#explosions');
    }));
}

test("a name that several entries have leads to the one that is meant, and another engine's to none", () =>
  visit(`${urls.usual}manual/`, DESKTOP, async (page) => {
    const listTargets = async (chapter, selector, name) => {
      await page.goto(`${urls.usual}manual/${chapter}.html`);
      const code = page.locator(`${selector} code`).filter({ hasText: new RegExp(`^${name}\\b`) });
      return code.evaluateAll((nodes) =>
        nodes.map((node) => node.closest('a')?.href.split('/').at(-1) ?? null),
      );
    };
    assert.deepEqual(await listTargets('zones', 'td:first-child', 'velocity'), ['carom.Fluid.html#velocity']);
    assert.deepEqual(await listTargets('queries', 'td:first-child', 'castRay'), [
      'carom.castRay.html',
      'carom.World.html#castray',
    ]);
    // planck has a `world.step` too.
    assert.deepEqual(await listTargets('migrating', 'td', 'world.step'), [null, 'carom.World.html#step']);
  }));

test('the API reference has a page for each entry point of the package', () =>
  visit(`${urls.inline}api/`, DESKTOP, async (page) => {
    const { exports } = JSON.parse(readFileSync(inProject('package.json'), 'utf8'));
    const paths = Object.keys(exports).filter((path) => path !== './package.json');
    const listed = await page.locator('.col-content .tsd-member-summary-name').allInnerTexts();
    assert.deepEqual(
      listed.map((name) => name.trim()).sort(),
      paths.map((path) => `carom${path.slice(1)}`).sort(),
    );
  }));

test('on a phone, Contents closes when a section is picked', () =>
  visit(`${urls.usual}manual/hosts.html`, SMALL, async (page) => {
    await page.getByRole('button', { name: 'Contents' }).click();
    await screenshot(page, 'contents-phone');
    await page.locator('#contents').getByRole('link', { name: 'Cloudflare Workers' }).click();
    assert.equal(await page.isVisible('#contents'), false);
    await waitUntilShown(page, '#cloudflare-workers');
  }));

test('on a desktop, the contents stay when a section is picked', () =>
  visit(`${urls.usual}manual/hosts.html`, DESKTOP, async (page) => {
    await page.locator('#contents').getByRole('link', { name: 'Cloudflare Workers' }).click();
    await waitUntilShown(page, '#cloudflare-workers');
    assert.ok(await page.isVisible('#contents'));
  }));

test('on a phone, an API page leads back to the manual, the playground and the front page', () =>
  visit(urls.inline, SMALL, async (page) => {
    for (const [name, address] of Object.entries({ Manual: 'manual/', carom: '', Playground: 'play/' })) {
      await page.goto(`${urls.inline}api/classes/carom.World.html#step`);
      await page.locator('header').getByRole('link', { name, exact: true }).click();
      await page.waitForURL(({ origin, pathname }) => origin + pathname === urls.inline + address);
    }
  }));

for (const width of [320, 360, 412]) {
  test(`the links along the top stand apart, and on the screen, at a width of ${width}`, () =>
    visit(urls.inline, phone(width, 560), async (page) => {
      for (const address of [
        '',
        'manual/',
        'api/classes/carom.World.html',
        'api/functions/carom.regularPolygonVertices.html',
      ]) {
        await page.goto(urls.inline + address);
        const links = page.locator('body > header').locator('a:visible, button:visible');
        const boxes = await links.evaluateAll((nodes) =>
          nodes.map((node) => node.getBoundingClientRect().toJSON()),
        );
        assert.ok(boxes[1].left - boxes[0].right >= 6, `The name touches the links in /${address}.`);
        const pageWidth = await page.evaluate(() => document.documentElement.scrollWidth);
        assert.ok(Math.max(pageWidth, boxes.at(-1).right) <= width, `/${address} is wider than the screen.`);
      }
    }));
}
