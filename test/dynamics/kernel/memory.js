// `npm run test:memory`: hosts that are short of memory, and dropped worlds. Each trial has a process of its own.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { describe, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { launchChromium } from '../../../scripts/chromium.mjs';

const folder = fileURLToPath(new URL('.', import.meta.url));
const NODE = [process.execPath, '--expose-gc', `${folder}memory-trials.js`];

const parse = (program, ...args) => JSON.parse(execFileSync(program, args, { encoding: 'utf8' }));
const runTrial = (...args) => parse(...NODE, ...args);
const distinct = (items, key) => [...new Set(items.map((item) => item[key]))];

/** Runs in the page, which first takes all but `spare` of the memories that it can have. */
function runWorlds([count, spare]) {
  const taken = (globalThis.taken = []);
  try {
    while (spare !== null) taken.push(new WebAssembly.Memory({ initial: 1 }));
  } catch {
    taken.length -= spare;
  }
  const worlds = Array.from({ length: count }, () => globalThis.heaps.makeHeap(400, 1));
  for (const world of worlds) world.step();
  return worlds.map((world) => ({ backend: world.backend, hash: world.hash() }));
}

describe('a host that refuses WebAssembly memories', () => {
  for (const kind of ['wasm', 'instance']) {
    test(`changes no bit, whichever is the first to be refused (${kind})`, () => {
      const runs = runTrial('refuseEachMemory', kind);
      assert.ok(runs.length > 2);
      assert.equal(distinct(runs, 'hash').length, 1);
      assert.deepEqual(distinct(runs, 'backend'), ['js', 'simd']);
    });
  }

  test('is asked again later', () => {
    const { backends, y } = runTrial('comeBack');
    assert.deepEqual(backends, ['js', 'simd']);
    assert.ok(Math.abs(y + 9.81 / 2) < 1e-9);
  });

  test('is asked for few, however many worlds there are', () => {
    const { memories, hashes } = runTrial('manyWorlds', 100);
    assert.ok(memories < 16, `It was asked for ${memories}.`);
    assert.equal(hashes.length, 1);
  });

  for (const gigabytes of [4, 16]) {
    test(`runs every world in ${gigabytes} GB of address space`, () => {
      const limited = ['sh', '-c', `ulimit -v ${gigabytes * 2 ** 20}; exec "$@"`, 'sh'];
      assert.deepEqual(parse(...limited, ...NODE, 'manyWorlds', 8).hashes, runTrial('manyWorlds', 1).hashes);
    });
  }

  for (const [situation, count, spare, backends] of [
    ['with SIMD', 300, null, ['simd']],
    ['in a page that has used up its memories', 20, 0, ['js']],
  ]) {
    test(`runs ${count} worlds of 400 boxes in Chromium, ${situation}`, async () => {
      const options = { bundle: true, write: false, globalName: 'heaps' };
      const [{ text }] = buildSync({ entryPoints: [`${folder}heaps.js`], ...options }).outputFiles;
      const browser = await launchChromium();
      try {
        const page = await browser.newPage();
        await page.addScriptTag({ content: text });
        const worlds = await page.evaluate(runWorlds, [count, spare]);
        assert.deepEqual(distinct(worlds, 'hash'), runTrial('manyWorlds', 1).hashes);
        assert.deepEqual(distinct(worlds, 'backend'), backends);
      } finally {
        await browser.close();
      }
    });
  }
});

describe('a host that runs out of memory', () => {
  for (const [place, trial] of [
    ['any allocation of a small world', 'refuseEachAllocation'],
    ['any memory of a large world', 'refuseEachKernel'],
  ]) {
    test(`leaves the world as it was, with a clear error, at ${place}`, () => {
      const runs = runTrial(trial);
      const errors = runs.flatMap((run) => run.errors);
      assert.ok(errors.length > 1);
      for (const error of errors)
        assert.match(error, /^RangeError: Out of memory: the host refused carom \d+ bytes$/);
      assert.deepEqual(distinct(runs, 'changed'), [0]);
      assert.equal(distinct(runs, 'hash').length, 1);
    });
  }

  test('stops only the world whose step outgrows all that was set aside, and says so', () => {
    const { errors, hashes } = runTrial('outgrowTheHeadroom');
    assert.equal(errors.length, 2);
    for (const error of errors) assert.match(error, /Out of memory.*cannot go on/);
    assert.equal(hashes[0], hashes[1]);
  });
});
