import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, extname } from 'node:path';
import { buildSync } from 'esbuild';
import { benchPath } from '../harness/command.js';

const BOX2D_BUILD = 'node_modules/box2d3-wasm/build/dist/es';
const BOX2D_FILES = ['entry.mjs', 'deluxe/Box2D.deluxe.mjs', 'deluxe/Box2D.deluxe.wasm'];

const CONTENT_TYPES = {
  '': 'text/html',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.wasm': 'application/wasm',
};

/** An isolated page gets a fine timer, and the shared memory that Box2D's SIMD build needs. */
const ISOLATION = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

/** Every file that the page needs, by path. Box2D finds its own files by URL, so it stays out of the bundle. */
function buildSite() {
  const { outputFiles } = buildSync({
    entryPoints: [benchPath('browser/page.js'), benchPath('browser/worker.js')],
    bundle: true,
    splitting: true,
    format: 'esm',
    alias: { 'box2d3-wasm': '/box2d/entry.mjs' },
    external: ['/box2d/*'],
    outdir: 'site',
    write: false,
  });
  return new Map([
    ['/', '<!doctype html><title>carom benchmark</title><script type="module" src="/page.js"></script>'],
    ...outputFiles.map(({ path, contents }) => [`/${basename(path)}`, contents]),
    ...BOX2D_FILES.map((file) => [`/box2d/${file}`, readFileSync(benchPath(`${BOX2D_BUILD}/${file}`))]),
  ]);
}

/** Serves the page on a free loopback port. */
export async function serve() {
  const site = buildSite();
  const server = createServer(({ url }, response) => {
    if (!site.has(url)) response.writeHead(404).end();
    else
      response
        .writeHead(200, { ...ISOLATION, 'Content-Type': CONTENT_TYPES[extname(url)] })
        .end(site.get(url));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}/`, close: () => server.close() };
}
