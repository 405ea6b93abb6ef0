/**
 * `npm run test:browser`: drives the built site in Chromium, or in Firefox if TEST_BROWSER is `firefox`.
 * It leaves screenshots in build/screenshots.
 */
import { after, describe } from 'node:test';
import 'tsx';

const { BROWSER, close } = await import('./site.js');

describe(`the site in ${BROWSER}`, async () => {
  after(close);
  for (const suite of ['pages', 'layout', 'controls', 'keys', 'camera', 'panels', 'scenes', 'source'])
    await import(`./${suite}.js`);
});
