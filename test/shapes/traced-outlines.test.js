import { decomposePolygon, findOverlaps, ShapeIndex } from 'carom';
import { describe, expect, test } from 'vitest';
import { add, areaOf, demand, edgesOf, seeded, TRIALS } from '../reference-geometry.js';

const parse = (text) => text.split(' ').map((pair) => pair.split(',').map(Number));
const range = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const totalArea = (pieces) => pieces.reduce((sum, piece) => sum + piece.computeMass(1).mass, 0);

/** The same outline, with so many repeats of its first corner that it is cut as large ones are. */
const padded = (outline) => [...range(5001, () => outline[0]), ...outline];

/** The outlines of the pixels that are joined to the first. Where two touch at a corner, they turn either way. */
function traceBitmap(random, size) {
  const share = random.between(0.45, 0.9);
  const seen = new Set(['0,0']);
  const pixels = [[0, 0]];
  for (const pixel of pixels) {
    for (const next of parse('1,0 0,1 -1,0 0,-1').map((step) => add(pixel, step))) {
      if (Math.max(...next.map(Math.abs)) > size || seen.has(`${next}`)) continue;
      seen.add(`${next}`);
      if (random() < share) pixels.push(next);
    }
  }
  const edges = new Map();
  for (const pixel of pixels) {
    for (const [a, b] of edgesOf(parse('0,0 1,0 1,1 0,1').map((corner) => add(pixel, corner))))
      if (!edges.delete(`${b} ${a}`)) edges.set(`${a} ${b}`, [a, b]);
  }
  const rings = [];
  for (let [, [a, b]] of edges) {
    const ring = [];
    while (b && edges.delete(`${a} ${b}`)) {
      ring.push(a);
      const ways = parse('1,0 0,1 -1,0 0,-1').map((step) => add(b, step));
      [a, b] = [b, random.pick(ways.filter((next) => edges.has(`${b} ${next}`)))];
    }
    rings.push(random() < 0.5 ? ring : ring.reverse());
  }
  return { pixels, rings: rings.sort((a, b) => Math.abs(areaOf(b)) - Math.abs(areaOf(a))) };
}

describe.each([
  ['small', (outline) => outline, 150],
  ['large', padded, 30],
])('%s outlines', (_, prepare, trials) => {
  test.each([
    ['a pinch', 2, '0,0 1,0 1,1 2,1 2,2 1,2 1,1 0,1'],
    ['a whisker', 16, '0,0 4,0 4,2 7,2 4,2 4,4 0,4'],
    ['a bent whisker that points inward', 16, '0,0 4,0 4,2 2,2 2,3 2,2 4,2 4,4 0,4'],
    ['two parts joined by a line', 2, '0,0 1,0 3,0 4,0 4,1 3,1 3,0 1,0 1,1 0,1'],
    ['a hole joined to the outline by a slit', 8, '0,0 3,0 3,3 0,3 0,0 1,1 1,2 2,2 2,1 1,1'],
    ['a hole at a corner', 412.5, '10,10 25,10 25,40 10,40', '15,30 20,35 10,40'],
    ['a hole that touches all four edges', 8, '0,0 4,0 4,4 0,4', '2,0 4,2 2,4 0,2'],
    ['a hole along an edge', 14, '0,0 4,0 4,4 0,4', '1,0 3,0 3,1 1,1'],
    ['holes that share part of an edge', 21, '0,0 5,0 5,5 0,5', '1,1 2,1 2,3 1,3', '2,2 3,2 3,4 2,4'],
  ])('take %s', (_, area, ...texts) => {
    const [outline, ...holes] = texts.map(parse);
    expect(totalArea(decomposePolygon(prepare(outline), holes))).toBeCloseTo(area, 12);
    for (const angle of [Math.PI / 2, Math.PI, 7e-15, 1e-14, 2e-14, 1e-9, 0.3, 2, 4]) {
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      const turn = (ring) => ring.map(([x, y]) => [0.1 + x * cos - y * sin, x * sin + y * cos]);
      expect(totalArea(decomposePolygon(prepare(turn(outline)), holes.map(turn)))).toBeCloseTo(area, 6);
    }
  });

  test('cover each pixel of a traced bitmap once, turned and far away too', () => {
    const random = seeded(2);
    for (let trial = 0; trial < trials * TRIALS; trial++) {
      const size = random.pick([2, 4, 7]);
      const { pixels, rings } = traceBitmap(random, size);
      const angle = random.pick([0, 0, Math.PI / 2, Math.PI / 4, random() * 1e-13, random() * 7]);
      const [cos, sin, offset] = [Math.cos(angle), Math.sin(angle), random.pick([0, 0, 1e3, 1e6])];
      const place = ([x, y]) => [offset + x * cos - y * sin, x * sin + y * cos];
      const [outline, ...holes] = rings.map((ring) => ring.map(place));
      const pieces = decomposePolygon(prepare(outline), holes);
      demand(Math.abs(totalArea(pieces) - pixels.length) < 1e-6, 'area', rings, angle, offset);
      for (const pixel of pixels) {
        const point = place(add(pixel, [random(), random()]));
        demand(pieces.filter((piece) => piece.containsPoint(point)).length === 1, 'cover', rings, pixel);
      }
    }
  });

  test.each([
    ['[1, 1]', '0,0 2,2 2,0 0,2'],
    ['[1, 1]', '0,0 1,1 3,3 3,-1 1,1 0,2'],
    ['[2, 0]', '0,0 4,0 4,2 2,2 2,0 2,-1 0,-1'],
    ['[4, 1]', '0,0 4,0 4,4 0,4', '3,1 5,1 5,2 3,2'],
    ['[0, 0]', '0,0 1,0 0,1 0,0 1,0 0,1'],
  ])('that cross at %s are refused with the place', (place, ...texts) => {
    const [outline, ...holes] = texts.map(parse);
    expect(() => decomposePolygon(prepare(outline), holes)).toThrow(`but do at ${place}`);
  });
});

const CORNERS = 8000;
const polar = (angle, radius) => [radius * Math.cos(angle), radius * Math.sin(angle)];
const arm = (inset) => range(CORNERS / 2, (i) => polar(i / 10, 5 + i / 30 - inset));
const disc = (radius) => range(CORNERS / 2, (i) => polar((4 * Math.PI * i) / CORNERS, radius));
const moved = (text, x, y) => parse(text).map((point) => add(point, [x, y]));

test.each([
  [
    'a comb',
    [...range(CORNERS / 4, (i) => moved('0,1 90,99 91,99 1,1', 2 * i, 0)).flat(), [4000, 0], [0, 0]],
  ],
  ['a spiral', [...arm(0), ...arm(1).reverse()]],
  ['a ring', disc(2), disc(1)],
  [
    'a sieve',
    parse('0,0 101,0 101,101 0,101'),
    ...range(2500, (i) => moved('0,1 1,0 2,1 1,1.5', 2 * (i % 50), 2 * Math.floor(i / 50))),
  ],
])('%s with thousands of corners is covered with no overlap', (_, outline, ...holes) => {
  const pieces = decomposePolygon(outline, holes);
  const area = holes.reduce((rest, hole) => rest - Math.abs(areaOf(hole)), Math.abs(areaOf(outline)));
  expect(totalArea(pieces) / area).toBeCloseTo(1, 9);
  const [index, random] = [new ShapeIndex(pieces), seeded(3)];
  for (let i = 0; i < 200; i++) expect(findOverlaps(random.pick(pieces), index)).toEqual([]);
});
