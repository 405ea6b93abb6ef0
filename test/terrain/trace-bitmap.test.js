import { World } from 'carom';
import { Terrain, traceBitmap } from 'carom/terrain';
import { expect, test } from 'vitest';
import { demand, distanceToEdge, edgesOf, seeded, TRIALS } from '../reference-geometry.js';
import { block, paint, ringsOf } from './ground.js';
import { areaOfPieces, areaOfRegions, isInRegions } from './measure.js';

const seeds = Array.from({ length: 4 * TRIALS }, (_, i) => i + 1);
const sorted = (regions) => ringsOf(regions).map((ring) => ring.map(String).sort());

test.each([
  ['the whole bitmap', 0, 0, 12, 9],
  ['a block', 2, 3, 10, 7],
  ['a line', 1, 4, 11, 5],
  ['a pixel', 5, 5, 6, 6],
])('keeps the square corners of %s', (_, left, top, right, bottom) => {
  const regions = traceBitmap(paint(12, 9, (x, y) => x > left && x < right && y > top && y < bottom));
  expect(sorted(regions)).toEqual(sorted([block(left, top, right, bottom)]));
});

test('nests holes and islands', () => {
  const regions = traceBitmap(
    paint(50, 50, (x, y) => Math.floor(Math.max(Math.abs(x - 25), Math.abs(y - 25)) / 5) % 2 === 0),
  );
  expect(regions.map((region) => [areaOfRegions([region]), region.holes.length])).toEqual([
    [2500 - 1600, 1],
    [900 - 400, 1],
    [100, 0],
  ]);
});

test('reads alpha against the threshold, or one number a pixel', () => {
  const values = [0, 127, 128, 255];
  const rgba = { data: values.flatMap((alpha) => [255, 255, 255, alpha]), width: 4, height: 1 };
  for (const bitmap of [rgba, { ...rgba, data: Uint8Array.from(values) }]) {
    const areas = [undefined, 1, 255].map((threshold) => areaOfRegions(traceBitmap(bitmap, { threshold })));
    expect(areas).toEqual([2, 3, 1]);
  }
  expect(traceBitmap(paint(3, 3, () => false))).toEqual([]);
});

test.each([0.03, 0.2, 0.5, 0.7, 1, 1.6])('makes a smooth slope of stairs that rise by %d', (slope) => {
  const [{ outline }] = traceBitmap(paint(200, 400, (x, y) => y > 10 + slope * x));
  expect(outline.length).toBeLessThanOrEqual(6);
});

test.each(seeds.map((seed) => seed + 24))('follows each pixel of noise at tolerance 0, seed %i', (seed) => {
  const random = seeded(seed);
  const share = random.between(0.3, 0.8);
  const data = Array.from({ length: 32 * 24 }, () => (random() < share ? 255 : 0));
  const regions = traceBitmap({ data, width: 32, height: 24 }, { tolerance: 0 });
  const world = new World({ unitsPerMeter: 16 });
  const terrain = new Terrain(world, regions);
  const area = data.filter(Boolean).length;
  expect([areaOfRegions(regions), areaOfRegions(terrain.outlines)]).toEqual([area, area]);
  expect(areaOfPieces(terrain)).toBeCloseTo(area, 6);
  data.forEach((value, i) => {
    const point = [(i % 32) + 0.5, Math.floor(i / 32) + 0.5];
    demand(isInRegions(regions, point) === value > 0, 'the outlines', point);
    demand(world.queryPoint(point).length > 0 === value > 0, 'the terrain', point);
  });
});

test.each(seeds)('misplaces only pixels within the tolerance of an outline, seed %i', (seed) => {
  const random = seeded(seed);
  const [a, b, tolerance] = [random.between(2, 9), random.between(2, 9), random.pick([0.3, 1, 1, 2.5])];
  const isSolid = (x, y) => Math.sin(x / a + Math.sin(y / 5)) + Math.sin(y / b + x / 17) > 0.1;
  const regions = traceBitmap(paint(80, 60, isSolid), { tolerance });
  const edges = ringsOf(regions).flatMap(edgesOf);
  const world = new World();
  new Terrain(world, regions);
  for (let i = 0; i < 80 * 60; i++) {
    const point = [(i % 80) + 0.5, Math.floor(i / 80) + 0.5];
    const isRight = world.queryPoint(point).length > 0 === isSolid(...point);
    demand(isRight || edges.some((edge) => distanceToEdge(point, edge) <= tolerance), 'a pixel', point);
  }
});

test.each([
  [/bitmap must be an object/, undefined],
  [/bitmap.width must be an integer from 1 to 16384/, { data: [], width: 20_000, height: 1 }],
  [/bitmap.data must be an array of numbers/, { data: new ArrayBuffer(4), width: 1, height: 1 }],
  [
    /must be 16 for RGBA, or 4 for one number a pixel, but is 12/,
    { data: new Uint8Array(12), width: 2, height: 2 },
  ],
  [/threshold must be/, paint(1, 1, () => true), { threshold: 300 }],
  [/tolerance must be/, paint(1, 1, () => true), { tolerance: -1 }],
  [/at most 250000 corners/, paint(600, 600, (x, y) => (x + y) % 2 === 0)],
])('refuses: %s', (message, bitmap, options) => {
  expect(() => traceBitmap(bitmap, options)).toThrow(message);
});
