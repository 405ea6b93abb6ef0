// `npm run test:package`: installs the package outside the checkout, and uses it in every way that it offers.
import assert from 'node:assert/strict';
import { copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { preview } from 'vite';
import { launchChromium } from '../../scripts/chromium.mjs';
import { createProject, createRepository, createTarball, root, run, runTool } from './install.js';
import { EXPECTED_REPORT, files } from './programs.js';

const TARGET_BYTES = 55_000;

/** The bundle misses its target, at about 103,500 bytes for the script tag. This ceiling stops it growing; lower it as it shrinks. */
const CEILING_BYTES = 105_000;

const SOURCES = { 'npm pack': createTarball, 'a git URL': createRepository };

const NODE_PROGRAMS = { import: 'import.js', require: 'require.cjs', 'a worker thread': 'thread.js' };

const PAGES = {
  'a script tag': 'script-tag.html',
  'a classic worker': 'classic-worker.html',
  'a vite build': 'index.html',
  'a module worker in a vite build': 'index.html?worker',
};

const TYPE_CHECKS = {
  nodenext: ['--module', 'nodenext', 'typed.mts', 'typed.cts'],
  bundler: ['--module', 'preserve', '--moduleResolution', 'bundler', 'typed.mts'],
};

/** Runs in the page: draws through a scaled, flipped transform, and reads back the alpha of some pixels. */
function drawOnCanvas() {
  const { Circle, createCanvasDrawer, debugDraw, Rectangle } = globalThis.carom;
  const context = new OffscreenCanvas(200, 200).getContext('2d');
  const drawer = createCanvasDrawer(context, { lineWidth: 2, fillOpacity: 0.2 });
  context.setTransform(20, 0, 0, -20, 100, 100);
  debugDraw([new Rectangle({ width: 4, height: 2, position: [0, 3] }), new Circle({ radius: 1 })], drawer);
  drawer.point([-3, -3], 'red');
  const alphaAt = (x, y) => context.getImageData(x, y, 1, 1).data[3];
  return {
    insideBox: alphaAt(100, 40),
    acrossEdge: [58, 59, 60, 61].map((x) => alphaAt(x, 40)),
    insideCircle: alphaAt(100, 100),
    onAndBesidePoint: [alphaAt(40, 160), alphaAt(45, 160)],
  };
}

for (const [source, publish] of Object.entries(SOURCES)) {
  describe(`installed from ${source}`, () => {
    let folder, project, script, server, browser;

    before(async () => {
      folder = mkdtempSync(join(tmpdir(), 'carom-'));
      project = createProject(folder, publish(folder), files);
      script = join(project, 'node_modules/carom/dist/carom.min.js');
      copyFileSync(script, join(project, 'public/carom.min.js'));
      runTool(project, 'vite', 'build');
      server = await preview({ root: project, preview: { host: '127.0.0.1', port: 0 } });
      browser = await launchChromium();
    });

    after(async () => {
      await browser?.close();
      await server?.close();
      rmSync(folder, { recursive: true, force: true });
    });

    /** Opens a page of the built project, and waits until it has reported in its title. */
    async function open(path) {
      const page = await browser.newPage();
      const failure = new Promise((_, reject) => page.on('pageerror', reject));
      const load = async () => {
        await page.goto(server.resolvedUrls.local[0] + path);
        await page.waitForFunction(() => document.title !== '');
      };
      await Promise.race([load(), failure]);
      return page;
    }

    for (const [way, program] of Object.entries(NODE_PROGRAMS)) {
      test(`runs through ${way}`, () =>
        assert.equal(run(project, process.execPath, program), EXPECTED_REPORT));
    }

    for (const [way, path] of Object.entries(PAGES)) {
      test(`runs through ${way}`, async () =>
        assert.equal(await (await open(path)).title(), EXPECTED_REPORT));
    }

    for (const [resolution, args] of Object.entries(TYPE_CHECKS)) {
      test(`has types under ${resolution}`, () =>
        assert.equal(runTool(project, 'tsc', '--noEmit', '--strict', ...args), ''));
    }

    test('draws on a real canvas, with lines and points sized in pixels', async () => {
      const page = await open('script-tag.html');
      assert.deepEqual(await page.evaluate(drawOnCanvas), {
        insideBox: 51,
        acrossEdge: [0, 255, 255, 51],
        insideCircle: 51,
        onAndBesidePoint: [255, 0],
      });
    });

    test('brings no dependency but gl-matrix', () => {
      const installed = readdirSync(join(project, 'node_modules')).filter((name) => !name.startsWith('.'));
      assert.deepEqual(installed.sort(), ['carom', 'gl-matrix']);
    });

    test(`stays under ${CEILING_BYTES} bytes, all of it minified and gzipped`, (context) => {
      const { length } = gzipSync(readFileSync(script), { level: 9 });
      context.diagnostic(
        `${length} bytes; the target of ${TARGET_BYTES} is ${length < TARGET_BYTES ? 'met' : 'not met'}`,
      );
      assert.ok(length < CEILING_BYTES, `It is ${length} bytes.`);
    });
  });
}

test('passes publint', () => assert.match(runTool(root, 'publint', '--strict'), /All good/));
