import { Circle, createChain, Rectangle, ShapeIndex, traceRay, World } from 'carom';
import { describe, expect, it } from 'vitest';
import { closeTo } from '../close-to.js';
import { box, seeded, TRIALS } from '../reference-geometry.js';

const CORNERS = [
  [0, 0],
  [8, 0],
  [8, 5],
  [0, 5],
];
const ROOMS = {
  segments: () => createChain(CORNERS, { loop: true }),
  boxes: () => [box(12, 2, 4, -1), box(12, 2, 4, 6), box(2, 9, -1, 2.5), box(2, 9, 9, 2.5)],
};

/** Each makes a function that traces a ray among these shapes. */
const TRACERS = {
  'a list': (shapes) => (origin, direction, range, options) =>
    traceRay(origin, direction, range, shapes, options),
  'an iterator': (shapes) => (origin, direction, range, options) =>
    traceRay(origin, direction, range, shapes.values(), options),
  'an index': (shapes) => (origin, direction, range, options) =>
    traceRay(origin, direction, range, new ShapeIndex(shapes), options),
  'a world': (shapes) => {
    const world = new World();
    world.createBody({ type: 'static', shape: shapes });
    return (...ray) => world.traceRay(...ray);
  },
};

/** Where a straight line in the unfolded room lies in the real one. */
const fold = (x, size) => size - Math.abs((((x % (2 * size)) + 2 * size) % (2 * size)) - size);

describe.each(Object.keys(TRACERS))('a ray traced in %s', (name) => {
  it.each(Object.keys(ROOMS))('follows the unfolded line in a room of %s', (room) => {
    const trace = TRACERS[name](ROOMS[room]());
    const random = seeded(1);
    for (let trial = 0; trial < 20 * TRIALS; trial++) {
      const [origin, angle] = [[1 + 6 * random(), 1 + 3 * random()], 2 * Math.PI * random()];
      const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
      const hits = trace(origin, [3 * dx, 3 * dy], 200, { bounces: 1000 });
      const walls = (from, by, size) => Math.abs(Math.floor((from + 200 * by) / size));
      expect(hits).toHaveLength(walls(origin[0], dx, 8) + walls(origin[1], dy, 5));
      for (const { point, distance, fraction } of hits) {
        expect(point).toEqual(
          closeTo([fold(origin[0] + distance * dx, 8), fold(origin[1] + distance * dy, 5)], 8),
        );
        expect(fraction).toBe(distance / 200);
      }
    }
  });

  it.each(Object.keys(ROOMS))('comes straight back out of a corner of %s', (room) => {
    const hits = TRACERS[name](ROOMS[room]())([5, 2], [1, 1], Infinity, { bounces: 2 });
    expect(hits.map(({ point }) => point)).toEqual(
      closeTo([
        [8, 5],
        [8, 5],
        [3, 0],
      ]),
    );
  });

  it('reflects once by default, and not at all with no bounces', () => {
    const trace = TRACERS[name](ROOMS.boxes());
    expect(trace([1, 1], [1, 0], Infinity).map(({ distance }) => distance)).toEqual([7, 15]);
    expect(trace([1, 1], [1, 0], Infinity, { bounces: 0 })).toHaveLength(1);
  });

  it('leaves a circle at the mirror angle', () => {
    const trace = TRACERS[name]([new Circle({ radius: 1 }), box(20, 1, 0, 5.5)]);
    const hits = trace([-5, Math.SQRT1_2], [1, 0], 100);
    expect(hits[1].point).toEqual(closeTo([-Math.SQRT1_2, 5]));
  });

  it('ends where it starts inside a shape', () => {
    const trace = TRACERS[name]([new Rectangle({ width: 2, height: 2 })]);
    expect(trace([0, 0], [1, 0], 10, { bounces: 50 }).map(({ distance }) => distance)).toEqual([0]);
  });

  it('keeps its filter on every leg', () => {
    const shapes = [...ROOMS.boxes(), new Circle({ radius: 0.5, position: [1, 1], userData: 'smoke' })];
    const hits = TRACERS[name](shapes)([4, 1], [1, 0], 100, { test: ({ userData }) => userData !== 'smoke' });
    expect(hits.map(({ distance }) => distance)).toEqual([4, 12]);
  });

  it.each([[{ bounces: -1 }], [{ bounces: 1.5 }], [{ bounces: Infinity }], [{ bounce: 2 }]])(
    'refuses %j',
    (options) => {
      expect(() => TRACERS[name](ROOMS.boxes())([1, 1], [1, 0], 5, options)).toThrow(/bounce/);
    },
  );
});
