import { decomposePolygon, overlaps, Polygon, regularPolygonVertices } from 'carom';
import { expect, test } from 'vitest';
import { closeTo } from '../close-to.js';
import {
  add,
  areaOf,
  box,
  cross,
  demand,
  dot,
  encloses,
  seeded,
  subtract,
  TRIALS,
} from '../reference-geometry.js';

const square = (size, x, y) => box(size, size, x, y).getVertices();

function demandExactCover(random, outline, holes = []) {
  const pieces = decomposePolygon(outline, holes);
  const local = (points) => points.map((point) => subtract(point, outline[0]));
  const area = holes.reduce(
    (rest, hole) => rest - Math.abs(areaOf(local(hole))),
    Math.abs(areaOf(local(outline))),
  );
  const covered = pieces.reduce((sum, piece) => sum + piece.computeMass(1).mass, 0);
  demand(Math.abs(covered / area - 1) < 1e-6, 'area', outline, holes);
  for (let i = 0; i < 40; i++) {
    const point = add(random.pick([...outline, ...holes.flat()]), [
      random.between(-2, 2),
      random.between(-2, 2),
    ]);
    const isSolid = encloses(outline, point) && !holes.some((hole) => encloses(hole, point));
    demand(
      pieces.filter((piece) => piece.containsPoint(point)).length === +isSolid,
      'cover',
      outline,
      holes,
      point,
    );
  }
  return pieces;
}

test('an arrowhead is refused as a polygon, and decomposes where it was drawn', () => {
  const outline = [
    [0, 0],
    [60, 24],
    [0, 48],
    [10, 24],
  ];
  expect(() => new Polygon({ vertices: outline })).toThrow(/decomposePolygon/);
  const pieces = decomposePolygon(outline);
  const masses = pieces.map((piece) => piece.computeMass(1));
  const moment = masses.reduce((sum, { mass, centroid }) => add(sum, centroid, mass / 1200), [0, 0]);
  expect(masses.map(({ mass }) => mass)).toEqual([600, 600]);
  expect(moment).toEqual(closeTo([70 / 3, 24]));
  expect(
    [
      [20, 24],
      [5, 24],
    ].map((point) => pieces.some((piece) => piece.containsPoint(point))),
  ).toEqual([true, false]);
  expect(overlaps(...pieces)).toBe(false);
});

test.each([
  ['a square', 1, square(2, 0, 0)],
  [
    'an L',
    2,
    [
      [0, 0],
      [4, 0],
      [4, 1],
      [1, 1],
      [1, 4],
      [0, 4],
    ],
  ],
  [
    'a cross',
    3,
    [
      [1, 0],
      [2, 0],
      [2, 1],
      [3, 1],
      [3, 2],
      [2, 2],
      [2, 3],
      [1, 3],
      [1, 2],
      [0, 2],
      [0, 1],
      [1, 1],
    ],
  ],
  ['a frame', 4, square(4, 0, 0), [square(2, 0, 0)]],
  ['a star', 4, regularPolygonVertices(10, 2).map((point, i) => add([0, 0], point, i % 2 ? 0.5 : 1))],
])('%s takes %i pieces', (_, count, outline, holes) => {
  expect(demandExactCover(seeded(1), outline, holes)).toHaveLength(count);
});

test('a convex outline with more corners than a polygon may have is split', () => {
  const circle = Array.from({ length: 3000 }, (_, i) => [
    Math.cos((i * Math.PI) / 1500),
    Math.sin((i * Math.PI) / 1500),
  ]);
  expect(demandExactCover(seeded(1), circle).length).toBeLessThan(8);
});

test('rolling terrain gives no slivers', () => {
  const surface = Array.from({ length: 200 }, (_, x) => [x, 5 + 2 * Math.sin(x / 4)]);
  for (const piece of demandExactCover(seeded(1), [[199, 0], [0, 0], ...surface])) {
    const points = piece.getVertices();
    points.forEach((point, i) => {
      const [a, b] = [points.at(i - 1), points[(i + 1) % points.length]].map((other) =>
        subtract(other, point),
      );
      expect(Math.atan2(Math.abs(cross(a, b)), dot(a, b))).toBeGreaterThan(0.1);
    });
  }
});

test('random stars and skylines with holes are covered exactly, turned and far away too', () => {
  const random = seeded(4);
  for (let i = 0; i < 150 * TRIALS; i++) {
    const star = (sides, min, max, centre) =>
      regularPolygonVertices(sides, 1).map((point) => add(centre, point, random.quarters(min, max)));
    const skyline = Array.from({ length: 12 }, (_, x) => [x - 6, Math.round(random.between(5, 8))]).flatMap(
      ([x, y]) => [
        [x, y],
        [x + 1, y],
      ],
    );
    const outline = i % 2 ? star(random.pick([12, 24, 60]), 6, 12, [0, 0]) : [[6, -5], [-6, -5], ...skyline];
    const holes = square(4, 0, 0)
      .filter(() => random() < 0.6)
      .map((centre) => (i % 2 ? star(7, 0.25, 1.75, centre) : square(random.pick([1, 2]), ...centre)));
    const angle = random.pick([0, random() * 7]);
    const offset = random.pick([0, 0, 1e3, 1e6]);
    const place = (points) =>
      points.map(([x, y]) => [
        offset + x * Math.cos(angle) - y * Math.sin(angle),
        x * Math.sin(angle) + y * Math.cos(angle),
      ]);
    demandExactCover(random, place(outline), holes.map(place));
  }
});

test.each([
  [
    /cross/,
    [
      [0, 0],
      [2, 2],
      [2, 0],
      [0, 2],
    ],
  ],
  [/cross/, square(4, 0, 0), [square(2, 2, 0)]],
  [/cross/, square(9, 0, 0), [square(2, 0, 0), square(2, 1, 1)]],
  [/holes\[0\].*inside/, square(4, 0, 0), [square(1, 9, 0)]],
  [/holes\[1\].*inside/, square(9, 0, 0), [square(4, 0, 0), square(1, 0, 0)]],
  [
    /outline.*area/,
    [
      [0, 0],
      [1, 0],
      [2, 0],
    ],
  ],
  [/holes.*array/, square(4, 0, 0), 3],
])('bad outlines throw %s', (message, outline, holes) => {
  expect(() => decomposePolygon(outline, holes)).toThrow(message);
});

test('outlines with too many corners are refused', () => {
  const saw = Array.from({ length: 99_997 }, (_, x) => [x, x % 2]);
  expect(() => decomposePolygon(saw, [square(1, 0, 0)])).toThrow(/corners.*100000.*100001/);
});
