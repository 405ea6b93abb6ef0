// `npm run test:package`: installs the package outside the checkout, and uses it in every way that it offers.
import assert from 'node:assert/strict';
import { copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import ts from 'typescript';
import { preview } from 'vite';
import { launchChromium } from '../../scripts/chromium.mjs';
import { createProject, createRepository, createTarball, root, run, runTool } from './install.js';
import { EXPECTED_CORE, EXPECTED_LEVEL, EXPECTED_REPORT, EXPECTED_TERRAIN, files } from './programs.js';

/** Just above the size of the script-tag build, which holds the main entry and the drawers. */
const CEILING_BYTES = 157_000;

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
  node10: ['--module', 'commonjs', '--moduleResolution', 'node10', '--ignoreDeprecations', '6.0', 'typed.ts'],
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

/** The names that a file of declarations exports as values, and not as types alone. */
function listDeclaredValues(file) {
  const program = ts.createProgram([file], { module: ts.ModuleKind.NodeNext, noLib: true, types: [] });
  const checker = program.getTypeChecker();
  const isValue = (symbol) =>
    !symbol.declarations.some(ts.isTypeOnlyImportOrExportDeclaration) &&
    (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol).flags &
      ts.SymbolFlags.Value;
  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)));
  return exported.filter(isValue).map(({ name }) => name);
}

for (const [source, publish] of Object.entries(SOURCES)) {
  describe(`installed from ${source}`, () => {
    let folder, specifier, project, installed, script, server, browser;

    before(async () => {
      folder = mkdtempSync(join(tmpdir(), 'carom-'));
      specifier = publish(folder);
      project = createProject(folder, specifier, files);
      installed = join(project, 'node_modules/carom');
      script = join(installed, 'dist/carom.min.js');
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

    test('takes the types of userData that a game declares', () =>
      assert.equal(
        runTool(project, 'tsc', '--noEmit', '--strict', '--module', 'nodenext', 'game.mts', 'game.cts'),
        '',
      ));

    test('has every value that its types offer, and no other, in each entry', () => {
      const { exports } = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'));
      // Phaser loads only in a browser, so `npm run test:phaser` checks that entry.
      const inNode = Object.entries(exports).filter(
        ([subpath, target]) => target.import && subpath !== './phaser',
      );
      for (const [subpath, ways] of inNode) {
        for (const [way, { types }] of Object.entries(ways)) {
          const load = `${way}('carom${subpath.slice(1)}')`;
          const program = `Promise.resolve(${load}).then((entry) => console.log(Object.keys(entry).join()))`;
          const actual = run(project, process.execPath, '--eval', program).split(',');
          assert.deepEqual(actual.sort(), listDeclaredValues(join(installed, types)).sort());
        }
      }
    });

    test('draws on a real canvas, with lines and points sized in pixels', async () => {
      const page = await open('script-tag.html');
      assert.deepEqual(await page.evaluate(drawOnCanvas), {
        insideBox: 51,
        acrossEdge: [0, 255, 255, 51],
        insideCircle: 51,
        onAndBesidePoint: [255, 0],
      });
    });

    test('runs the core through import, require and a vite build', async () => {
      assert.equal(run(project, process.execPath, 'core.js'), EXPECTED_CORE);
      assert.equal(run(project, process.execPath, 'core.cjs'), EXPECTED_CORE);
      assert.equal(await (await open('core.html')).title(), EXPECTED_CORE);
    });

    test('loads levels through import, require and fetch', async () => {
      assert.equal(run(project, process.execPath, 'level.js'), EXPECTED_LEVEL);
      assert.equal(run(project, process.execPath, 'level.cjs'), EXPECTED_LEVEL);
      assert.equal(await (await open('level.html')).title(), EXPECTED_LEVEL);
    });

    test('digs terrain through import, and through a require that cannot load ES modules', () => {
      const flags = process.features.require_module ? ['--no-experimental-require-module'] : [];
      assert.equal(run(project, process.execPath, 'terrain.js'), EXPECTED_TERRAIN);
      assert.equal(run(project, process.execPath, ...flags, 'terrain.cjs'), EXPECTED_TERRAIN);
    });

    test('brings no dependency but gl-matrix to a bundle, unless it loads Tiled maps or terrain', () => {
      const contents = ['', '/canvas', '/svg', '/physics-editor', '/scene'].map(
        (path) => `export * from 'carom${path}';`,
      );
      const stdin = { contents: contents.join(''), resolveDir: project };
      const { inputs } = buildSync({ stdin, bundle: true, write: false, metafile: true }).metafile;
      const packages = Object.keys(inputs).flatMap((path) => /node_modules\/([^/]+)/.exec(path)?.[1] ?? []);
      assert.deepEqual(
        [...new Set(packages)].filter((name) => name !== 'gl-matrix'),
        ['carom'],
      );
    });

    test('leads a stack trace to the TypeScript, through import, require and the script', () => {
      const fail = 'try { new carom.Circle({ radius: -1 }); } catch ({ stack }) { console.log(stack); }';
      const programs = {
        'trace.mjs': `import * as carom from 'carom';${fail}`,
        'trace.cjs': `const carom = require('carom');${fail}`,
        'node_modules/carom/dist/trace.cjs': `${readFileSync(script)}\n${fail}`,
      };
      const lines = readFileSync(join(installed, 'src/shapes/circle.ts'), 'utf8').split('\n');
      for (const [name, text] of Object.entries(programs)) {
        writeFileSync(join(project, name), text);
        const stack = run(project, process.execPath, '--enable-source-maps', name);
        const [, line] = /carom.src.shapes.circle\.ts:(\d+)/.exec(stack) ?? assert.fail(stack);
        assert.match(lines[line - 1], /'radius'/);
      }
    });

    test('does not install Phaser', () => assert.ok(!existsSync(join(project, 'node_modules/phaser'))));

    test('holds all that the README links to', () => {
      const readme = readFileSync(join(installed, 'README.md'), 'utf8');
      const links = Array.from(readme.matchAll(/\]\((?!\w+:)([^)#\s]+)/g), ([, target]) => target);
      assert.ok(links.includes('docs/shapes.md'));
      assert.deepEqual(
        links.filter((link) => !existsSync(join(installed, link))),
        [],
      );
    });

    if (publish === createTarball) {
      test('passes arethetypeswrong', () =>
        assert.match(runTool(folder, 'attw', specifier, '--no-definitely-typed'), /No problems found/));
    }

    test(`stays under ${CEILING_BYTES} bytes, all of it minified and gzipped`, (context) => {
      const { length } = gzipSync(readFileSync(script), { level: 9 });
      context.diagnostic(`${length} bytes`);
      assert.ok(length < CEILING_BYTES, `It is ${length} bytes.`);
    });
  });
}

test('passes publint', () => assert.match(runTool(root, 'publint', '--strict'), /All good/));
