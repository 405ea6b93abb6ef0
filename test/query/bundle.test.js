import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';

const SHAPES = 'Circle, Rectangle, Polygon, Capsule, Segment, regularPolygonVertices, createChain';
const QUERIES =
  'overlaps, getCollisionInfo, closestPoints, findOverlaps, sweepShape, castRay, castRayAll, hasLineOfSight, Ray';
const EXTRAS = 'ShapeIndex, visibilityPolygon, decomposePolygon';

function bundle(names, minify) {
  const resolveDir = fileURLToPath(new URL('../../dist', import.meta.url));
  const stdin = { contents: `export { ${names} } from './index.js';`, resolveDir };
  return buildSync({ stdin, bundle: true, minify, format: 'esm', write: false }).outputFiles[0].text;
}

const gzippedSize = (...names) => gzipSync(bundle(names.join(), true), { level: 9 }).length;

test('shapes and queries bundle with no world and no solver', () => {
  const code = bundle(
    [
      SHAPES,
      QUERIES,
      EXTRAS,
      'timeOfImpact, findNearest, mergeTiles, findOverlappingPairs, traceRay, splitShape',
    ].join(),
    false,
  );
  expect(code).toMatch(/function collide\b/);
  expect(code).not.toMatch(/WebAssembly|\bWorld = |kernel/i);
});

test('shapes, overlaps, sweeps and rays come to under 12 kB gzipped', () => {
  expect(gzippedSize(SHAPES, QUERIES)).toBeLessThan(12_000);
});

test('with the index, visibility and decomposition they come to under 20.5 kB', () => {
  expect(gzippedSize(SHAPES, QUERIES, EXTRAS)).toBeLessThan(20_500);
});
