/** Serves the built site on loopback, and opens it in a browser. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { preview } from 'vite';
import { inProject } from '../../playground/site/project.ts';
import { launchChromium } from '../../scripts/chromium.mjs';
import { launchFirefox } from '../../scripts/firefox.mjs';

export { inProject };

export const BROWSER = process.env.TEST_BROWSER ?? 'chromium';
const launch = { chromium: launchChromium, firefox: launchFirefox }[BROWSER];
if (!launch) throw new Error(`TEST_BROWSER must be chromium or firefox, not ${BROWSER}.`);

/** A touch screen of this size. */
export const phone = (width, height) => ({
  viewport: { width, height },
  hasTouch: true,
  isMobile: BROWSER === 'chromium',
});

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = phone(390, 780);

/** To take a screenshot in Firefox, Playwright puts a style in the page. */
const STYLES = BROWSER === 'firefox' ? "; style-src 'self' 'unsafe-inline'" : '';

/** Nothing may come from another origin. TypeDoc's pages need the last, for their inline scripts and styles. */
const NO_WEBASSEMBLY = "default-src 'self'; img-src 'self' data:";
const POLICIES = {
  usual: `${NO_WEBASSEMBLY}; script-src 'self' 'wasm-unsafe-eval'${STYLES}`,
  noWebAssembly: NO_WEBASSEMBLY,
  inline: "default-src 'self' 'unsafe-inline' 'wasm-unsafe-eval' data:",
};

const serve = (policy) =>
  preview({
    configFile: false,
    appType: 'mpa',
    build: { outDir: inProject('build/playground') },
    // Serving from a folder shows that the site's paths are relative.
    base: '/some/folder/',
    preview: { host: '127.0.0.1', port: 0, headers: { 'Content-Security-Policy': policy } },
  });

const browser = await launch();
const servers = [];

/** The site's address under each policy. */
export const urls = {};
for (const [name, policy] of Object.entries(POLICIES)) {
  servers.push(await serve(policy));
  urls[name] = servers.at(-1).resolvedUrls.local[0];
}

/** Ends the browser and the servers. */
export const close = () => Promise.all([browser, ...servers].map((open) => open.close()));

/** Opens an address and calls `use(page)`. It also fails on any error in the page's console that is not `expected`. */
export async function visit(url, device, use, { expected } = {}) {
  const page = await browser.newPage(device);
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.stack));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  try {
    await page.goto(url);
    await use(page);
  } catch (error) {
    throw errors.length > 0 ? new Error(errors[0], { cause: error }) : error;
  } finally {
    await page.close();
  }
  assert.deepEqual(
    errors.filter((error) => !expected?.test(error)),
    [],
  );
}

/** A test that opens a scene of the playground. */
export const pageTest = (name, scene, device, use) =>
  test(name, () => visit(`${urls.usual}play/#${scene}`, device, use));

/** One that needs Chromium's own protocol, for touches or for a screen's insets. */
export const chromiumTest = BROWSER === 'chromium' ? pageTest : () => {};
