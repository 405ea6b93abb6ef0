/** Memory, garbage, bundle size and start-up time. A kB is 1,000 bytes. */
import { execFileSync } from 'node:child_process';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { benchPath } from '../harness/command.js';
import { figure } from '../harness/markdown.js';
import { median } from '../scenes/checks.js';
import { times } from '../scenes/parts.js';

const probe = (...names) =>
  Number(execFileSync(process.execPath, ['--expose-gc', benchPath('budgets/probe.js'), ...names]));

const under = (what, value, limit, unit) => ({
  what,
  measured: `${figure(value)} ${unit}`,
  budget: `under ${limit} ${unit}`,
  isMet: value < limit,
});

export function* memory() {
  yield under('Memory a body, at 40,000 piled', probe('memory') / 1000, 2, 'kB');
}

export function* garbage() {
  for (const scene of ['pyramid', 'pile', 'bounce', 'bullets', 'net']) {
    yield under(`Garbage from a steady step of \`${scene}\``, probe('garbage', scene) / 1000, 1, 'kB');
  }
}

export function* startup() {
  const runs = times(7, () => probe('startUp'));
  yield under('Import to first step, median of 7', median(runs), 50, 'ms');
}

const SHAPES = 'Circle, Rectangle, Polygon, Capsule, Segment, regularPolygonVertices, createChain';
const QUERIES = `overlaps, getCollisionInfo, closestPoints, findOverlaps, sweepShape,
  castRay, castRayAll, hasLineOfSight, Ray`;
const EXTRAS = 'ShapeIndex, visibilityPolygon, decomposePolygon';

/** The minified bundle of a program that uses these exports, dependencies included. */
function bundleOf(exports, entry = 'index') {
  const stdin = { contents: `export ${exports} from './${entry}.js';`, resolveDir: benchPath('../dist') };
  return buildSync({ stdin, bundle: true, minify: true, format: 'esm', write: false }).outputFiles[0].text;
}

const gzippedSize = (code) => gzipSync(code, { level: 9 }).length / 1000;

function withNoKernel(what, limit, ...names) {
  const code = bundleOf(`{ ${names.join()} }`);
  const row = under(what, gzippedSize(code), limit, 'kB');
  return code.includes('WebAssembly')
    ? { ...row, measured: `${row.measured}, with the kernel`, isMet: false }
    : row;
}

export function* bundle() {
  yield under('Bundle of the main entry, minified and gzipped', gzippedSize(bundleOf('*')), 115, 'kB');
  const core = bundleOf('{ World, Circle, Rectangle }', 'core');
  yield under('Bundle of `World`, `Circle` and `Rectangle` from `carom/core`', gzippedSize(core), 80, 'kB');
  yield withNoKernel('Bundle of shapes, overlaps, sweeps and rays', 12, SHAPES, QUERIES);
  yield withNoKernel('The same with the index, visibility and decomposition', 20.5, SHAPES, QUERIES, EXTRAS);
}
