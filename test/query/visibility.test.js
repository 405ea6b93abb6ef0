import { castRay, Circle, createChain, ShapeIndex, visibilityPolygon } from 'carom';
import { expect, test } from 'vitest';
import { closeTo } from '../close-to.js';
import {
  add,
  areaOf,
  box,
  cross,
  demand,
  distanceToEdge,
  edgesOf,
  encloses,
  length,
  anyShape,
  seeded,
  subtract,
  TRIALS,
} from '../reference-geometry.js';

test('a room is seen as its corners, by increasing angle', () => {
  const corners = box(8, 6).getVertices();
  expect(visibilityPolygon({ origin: [1, 1], range: 99 }, createChain(corners, { loop: true }))).toEqual(
    closeTo(corners),
  );
});

test('no light leaks between the tiles of a turned room', () => {
  const at = (x, y) => [x * Math.cos(0.3) - y * Math.sin(0.3), x * Math.sin(0.3) + y * Math.cos(0.3)];
  const tiles = [-2, -1, 0, 1, 2]
    .flatMap((i) => [at(i, 3), at(i, -3), at(3, i), at(-3, i)])
    .map((centre) => box(1, 1, ...centre, 0.3));
  for (const origin of [[0, 0], at(0.5, 0.5), [1, -0.3]]) {
    const seen = visibilityPolygon({ origin, range: 50 }, tiles);
    expect(seen).toHaveLength(4);
    expect(areaOf(seen)).toBeCloseTo(25, 9);
  }
});

test('a cone starts at its origin', () => {
  const view = { origin: [1, 0], range: 99, direction: [0, 5], fieldOfView: Math.PI / 2 };
  expect(visibilityPolygon(view, [box(50, 2, 0, 4)])).toEqual(
    closeTo([
      [1, 0],
      [4, 3],
      [-2, 3],
    ]),
  );
});

test.each([undefined, 1e-4])('arcs are within a tolerance of %s', (tolerance) => {
  const seen = visibilityPolygon({ origin: [0, 0], range: 10, tolerance }, []);
  for (const edge of edgesOf(seen)) {
    expect(length(edge[0])).toBeCloseTo(10, 12);
    expect(10 - distanceToEdge([0, 0], edge)).toBeLessThanOrEqual(tolerance ?? 0.01);
  }
});

test('a disc casts its exact shadow', () => {
  const seen = visibilityPolygon({ origin: [0, 0], range: 10, tolerance: 1e-6 }, [
    new Circle({ radius: 1, position: [2, 0] }),
  ]);
  expect(areaOf(seen)).toBeCloseTo((100 * Math.PI * 5) / 6 + Math.sqrt(3) - Math.PI / 3, 3);
});

test('from a surface half is seen, and from inside nothing', () => {
  for (const shape of [box(2, 2), new Circle({ radius: 1 })]) {
    expect(areaOf(visibilityPolygon({ origin: [0, 1], range: 10, tolerance: 1e-5 }, [shape]))).toBeCloseTo(
      50 * Math.PI,
      2,
    );
    expect(visibilityPolygon({ origin: [0, 0.5], range: 10 }, [shape])).toEqual([[0, 0.5]]);
  }
});

test('in random scenes, the outline is where rays end', () => {
  const random = seeded(9);
  for (let i = 0; i < 200 * TRIALS; i++) {
    const centre = random.pick([
      [0, 0],
      [5000, 300],
    ]);
    const shapes = Array.from({ length: 14 }, () => anyShape(random, { spread: 7, centre }));
    const origin = add(centre, [random.quarters(-2, 2), random.quarters(-2, 2)]);
    const [middle, fieldOfView] =
      i % 2
        ? [0, 2 * Math.PI]
        : [random.pick([0, random() * 7]), random.pick([0.3, Math.PI / 2, Math.PI, 5])];
    const unit = (angle) => [Math.cos(angle), Math.sin(angle)];
    const view = { origin, range: 7, direction: unit(middle), fieldOfView, tolerance: 1e-4 };
    const seen = visibilityPolygon(view, i % 3 ? shapes : new ShapeIndex(shapes));
    const edges = edgesOf(seen);
    const check = (holds, what) => demand(holds, `${what} in scene ${i}`, view, ...shapes);
    check(
      edges.every(([a, b]) => cross(subtract(a, origin), subtract(b, origin)) > -1e-8),
      'order',
    );
    for (let k = 0; k < 30; k++) {
      const direction = unit(middle + random.between(-0.5, 0.5) * fieldOfView);
      const reach = castRay(origin, direction, 7, shapes)?.distance ?? 7;
      check(
        edges.some((edge) => distanceToEdge(add(origin, direction, reach), edge) < 1.01e-4),
        'end',
      );
      check(reach < 0.01 || encloses(seen, add(origin, direction, reach / 2)), 'middle');
    }
  }
});

test.each([
  [{ range: -1 }, /range/],
  [{ range: Infinity }, /range/],
  [{ fieldOfView: 7 }, /fieldOfView/],
  [{ direction: [0, 0] }, /direction/],
  [{ tolerance: 0 }, /tolerance/],
  [{ fov: 1 }, /'fov'/],
])('%j is refused', (changes, message) => {
  expect(() => visibilityPolygon({ origin: [0, 0], range: 1, ...changes }, [])).toThrow(message);
});
