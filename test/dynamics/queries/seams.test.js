// A tiled floor against one slab, which has no seams.
import { Capsule, Circle, createChain, Polygon, Rectangle, World } from 'carom';
import { describe, expect, it } from 'vitest';
import { closeTo } from '../../close-to.js';
import { run } from '../rigs.js';

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const tile = (size, x, y) => new Rectangle({ width: size, height: size, position: [x * size, y * size] });
const row = (size, y) => times(20, (i) => tile(size, i - 9.5, y));

const FLOORS = {
  tiles: (size) => row(size, -0.5),
  'tiles, from the right': (size) => row(size, -0.5).reverse(),
  'two rows of tiles': (size) => [...row(size, -1.5), ...row(size, -0.5)],
  'a chain': (size) => createChain(times(21, (i) => [(i - 10) * size, 0])),
};

/** Each has its lowest point, or the left end of its underside, at the origin. */
const MOVERS = {
  box: (x, y) => new Rectangle({ width: 0.5, height: 0.5, position: [x + 0.25, y + 0.25] }),
  circle: (x, y) => new Circle({ radius: 0.25, position: [x, y + 0.25] }),
  capsule: (x, y) => new Capsule({ length: 0.5, radius: 0.25, position: [x, y + 0.5] }),
  wedge: (x, y) =>
    new Polygon({
      vertices: [
        [0, 0],
        [0.25, 0.5],
        [-0.25, 0.5],
      ],
      position: [x, y],
    }),
};

describe.each(Object.keys(FLOORS))('on %s', (name) => {
  describe.each([
    [1, 0],
    [0.3, 0],
    [1, 0.4],
  ])('of size %f, tilted by %f,', (size, rotation) => {
    const world = new World();
    const floor = world.createBody({ type: 'static', shape: FLOORS[name](size), rotation });
    const up = floor.toWorld([0, 1]);
    const place = (shape) => shape.setTransform({ position: floor.toWorld(shape.position), rotation });
    const aims = times(81, (i) => [((i % 9) - 4) * size, Math.floor(i / 9) - 4]);

    it('a ray that is aimed at a seam meets the top', () => {
      for (const [x, slant] of aims) {
        const [origin, direction] = [floor.toWorld([x - slant, 2]), floor.toWorld([slant, -2])];
        const expected = { normal: closeTo(up), distance: expect.closeTo(Math.hypot(slant, 2), 9) };
        expect(world.castRay(origin, direction, 9)).toMatchObject(expected);
        expect(world.castRayAll(origin, direction, 9)[0]).toMatchObject(expected);
      }
    });

    it.each(Object.keys(MOVERS))('so does a %s', (mover) => {
      for (const [x, slant] of aims) {
        const hit = world.sweepShape(place(MOVERS[mover](x - slant, 2)), floor.toWorld([2 * slant, -4]));
        expect(hit).toMatchObject({ normal: closeTo(up), fraction: expect.closeTo(0.5, 9) });
      }
    });

    it.each(Object.keys(MOVERS))(
      'a %s that lies a little inside sweeps along it, and not into it',
      (mover) => {
        for (const [x, way] of times(40, (i) => [0.0249 * (i >> 1), i % 2 ? 2 : -2])) {
          const shape = place(MOVERS[mover](x, -0.002));
          const sweep = (sink) =>
            world.sweepShape(shape, floor.toWorld([way, -sink]), { ignoreInitialOverlap: true });
          expect(sweep(0)).toBeNull();
          expect(sweep(1)?.fraction).toBeCloseTo(0, 2);
        }
      },
    );
  });
});

it('a resting crate sweeps along tiles as far as a kerb of 1 cm', () => {
  const world = new World();
  world.createBody({ type: 'static', shape: [...row(1, -0.5), tile(1, 6.5, -0.49)] });
  const crate = world.createBody({ shape: tile(1, 0, 0), position: [0, 0.5] });
  run(world, 1);
  const hit = world.sweepShape(crate.colliders[0].getShape(), [9, 0], {
    ignore: crate,
    ignoreInitialOverlap: true,
  });
  expect(hit).toMatchObject({ normal: closeTo([-1, 0]), distance: expect.closeTo(5.5, 3) });
});

it('a ray into the foot of a wall keeps a normal of the wall or of the floor', () => {
  const world = new World();
  world.createBody({ type: 'static', shape: [tile(1, 0.5, 0.5), ...row(1, -0.5)] });
  expect([
    [-1, 0],
    [0, 1],
  ]).toContainEqual(world.castRay([-1, 1], [1, -1], 9).normal);
});

describe('a ray on a corner that three pieces share', () => {
  it('has the normal of the surface, though the first piece has no face there', () => {
    const world = new World();
    const triangles = [
      [
        [0, 0],
        [-1, -1],
        [1, -1],
      ],
      [
        [0, 0],
        [-1, 0],
        [-1, -1],
      ],
      [
        [0, 0],
        [1, -1],
        [1, 0],
      ],
    ];
    world.createBody({ type: 'static', shape: triangles.map((vertices) => new Polygon({ vertices })) });
    expect(world.castRay([0, 2], [0, -1], 9).normal).toEqual(closeTo([0, 1]));
  });
});
