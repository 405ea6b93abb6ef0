// Checks that JavaScriptCore, Safari's engine, gives the hashes that this one does. Needs `jsc` on the path.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import * as carom from 'carom';
import { buildSync } from 'esbuild';
import { digAndDrop } from '../../terrain/scene.js';
import { buildScene, run, traceHashes } from './scene.js';

const folder = mkdtempSync(path.join(tmpdir(), 'carom-'));
after(() => rmSync(folder, { recursive: true }));

/** The value of `expression` in jsc, where `carom` and the scene's functions are in scope. */
function evaluate(expression) {
  const outfile = path.join(folder, 'program.js');
  const contents = `
    import * as carom from 'carom';
    import { digAndDrop } from '../../terrain/scene.js';
    import { run, traceHashes } from './scene.js';
    print(JSON.stringify(${expression}));`;
  buildSync({
    stdin: { contents, resolveDir: fileURLToPath(new URL('.', import.meta.url)) },
    bundle: true,
    outfile,
  });
  return JSON.parse(execFileSync('jsc', [outfile], { encoding: 'utf8' }));
}

for (const backend of ['simd', 'js']) {
  test(`JavaScriptCore gives the same hashes on the ${backend} back end`, () => {
    assert.deepEqual(evaluate(`traceHashes(carom, { backend: '${backend}' })`), traceHashes(carom));
  });
}

test('JavaScriptCore carries on from a snapshot taken here', () => {
  const world = run(carom, buildScene(carom), 100);
  const opened = `carom.World.fromSnapshot(new Uint8Array([${world.snapshot()}]))`;
  assert.equal(evaluate(`run(carom, ${opened}, 200).hash()`), run(carom, world, 200).hash());
});

test('JavaScriptCore digs the same terrain', () => {
  assert.equal(evaluate('JSON.stringify(digAndDrop())'), JSON.stringify(digAndDrop()));
});
