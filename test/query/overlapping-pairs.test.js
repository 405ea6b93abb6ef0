import { Circle, findOverlappingPairs, overlaps, Segment, ShapeIndex } from 'carom';
import { describe, expect, it } from 'vitest';
import { anyShape, box, seeded, TRIALS } from '../reference-geometry.js';

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const disc = (radius, x, y) => new Circle({ radius, position: [x, y] });

const LAYOUTS = {
  'a field': (random) => times(200, () => anyShape(random, { spread: 15 })),
  'mixed sizes': (random) =>
    times(200, () =>
      box(1e-2 * 1e4 ** random(), 1e-2 * 1e4 ** random(), 200 * random() - 100, 200 * random() - 100),
    ),
  'a tall column': (random) => times(200, (i) => box(1, 1, 0.1 * random(), -0.9 * i)),
  'a tall wall among specks': (random) => [
    box(1, 1e6),
    ...times(200, () => disc(0.3, 4 * random() - 2, 50 * random())),
  ],
  'far clusters': (random) =>
    times(200, (i) => disc(0.5, (i % 3) * 1e9 + 9 * random(), (i % 2) * -1e11 + 9 * random())),
  'one spot': () => times(40, () => disc(1, 3, 3)),
  'a grid that only touches': () => times(100, (i) => box(1, 1, i % 10, Math.floor(i / 10))),
  'level segments': (random) => times(50, () => new Segment({ from: [9 * random(), 0], to: [10, 0] })),
  shelves: (random) =>
    times(50, (i) => new Segment({ from: [9 * random(), (i % 7) - 3], to: [10, (i % 7) - 3] })),
  'a few': (random) => times(Math.floor(6 * random()), () => anyShape(random)),
};

describe('findOverlappingPairs', () => {
  it.each(Object.keys(LAYOUTS))('finds what testing every pair does, in %s', (name) => {
    for (let seed = 1; seed <= 3 * TRIALS; seed++) {
      const shapes = LAYOUTS[name](seeded(seed));
      const places = new Map(shapes.map((shape, i) => [shape, i]));
      const indices = (pairs) => pairs.map((pair) => pair.map((shape) => places.get(shape)));
      const every = shapes.flatMap((a, i) =>
        shapes.flatMap((b, j) => (i < j && overlaps(a, b) ? [[i, j]] : [])),
      );
      expect(indices(findOverlappingPairs(shapes))).toEqual(every);
      const half = shapes.length >> 1;
      expect(indices(findOverlappingPairs(shapes.slice(0, half), shapes.slice(half)))).toEqual(
        every.filter(([i, j]) => i < half && j >= half),
      );
    }
  });

  it('takes any iterable, and pairs no shape with itself', () => {
    const [a, b] = [disc(1, 0, 0), disc(1, 1, 0)];
    expect(findOverlappingPairs(new Set([a, b]))).toEqual([[a, b]]);
    expect(findOverlappingPairs([b], new ShapeIndex([a, b]))).toEqual([[b, a]]);
    expect([findOverlappingPairs([]), findOverlappingPairs([a, b], [])]).toEqual([[], []]);
  });

  it('refuses what is no shape', () => {
    expect(() => findOverlappingPairs(3)).toThrow(/shapes must be an iterable of shapes/);
    expect(() => findOverlappingPairs([], [{}])).toThrow(/others must be a Circle/);
  });
});
