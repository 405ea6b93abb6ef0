import { castRayAll, findOverlaps, sweepShape, World } from 'carom';
import { expect, test } from 'vitest';
import { box, demand, randomShape, seeded } from '../../reference-geometry.js';

const LAYOUTS = {
  'a scattered field with long walls': (random, i) =>
    i % 50
      ? randomShape(random, { spread: 25 })
      : box(60, 0.5, 0, random.quarters(-25, 25), random.pick([0, 1])),
  'a map of tiles': (random, i) =>
    box(1, 1, 2 * (i % 20) - 20.5 + random.pick([0, 1]), Math.floor(i / 20) - 5.5),
  'one row': (_, i) => box(0.25, 1, i / 4 - 25),
  'a field with one far-flung shape': (random, i) => randomShape(random, { spread: i ? 25 : 1e7 }),
};

test.each(Object.keys(LAYOUTS))(
  'results stay the same however many casts %s has had, and follow changes',
  (name) => {
    const random = seeded(22);
    const world = new World();
    const shapes = Array.from({ length: 200 }, (_, i) => LAYOUTS[name](random, i));
    const add = (shape) => (shape.userData = world.createBody({ type: 'static', shape, userData: shape }));
    shapes.forEach(add);
    const point = () => [random.quarters(-30, 30), random.pick([0.5, random.quarters(-30, 30)])];
    const same = (bodies, expected) =>
      bodies.map(({ id }) => id).join() === expected.map((s) => s.userData.id).join();

    for (let round = 1; round <= 1500; round++) {
      if (round % 500 === 0) {
        for (const shape of shapes.splice(5, 20)) shape.userData.remove();
        for (let i = 0; i < 20; i++) add(shapes[shapes.push(randomShape(random, { spread: 25 })) - 1]);
      }
      const [origin, range] = [point(), random.pick([0, 5, Infinity])];
      const direction = random.pick([
        [1, 0],
        [0, -1],
        [-1, 1],
        [random() - 0.5, random() - 0.5],
      ]);
      const hits = castRayAll(origin, direction, range, shapes);
      demand(
        same(
          world.castRayAll(origin, direction, range).map((hit) => hit.body),
          hits.map((hit) => hit.shape),
        ),
        `rays ${round}`,
      );
      demand(world.castRay(origin, direction, range)?.body === hits[0]?.shape.userData, `ray ${round}`);
      const probe = round % 9 ? randomShape(random, { spread: 25 }) : box(30, 8, ...origin);
      const move = direction.map((part) => part * 20);
      demand(
        world.sweepShape(probe, move)?.body === sweepShape(probe, move, shapes)?.shape.userData,
        `sweep ${round}`,
      );
      demand(
        same(
          world.queryShape(probe).map(({ body }) => body),
          findOverlaps(probe, shapes),
        ),
        `overlaps ${round}`,
      );
    }
  },
);

test('a filter may remove bodies that the cast has yet to reach', () => {
  const world = new World();
  for (let i = 0; i < 100; i++) world.createBody({ type: 'static', shape: box(1, 1, 2 * i) });
  for (let i = 0; i < 500; i++) world.castRay([-5, 0], [1, 0], 999);
  const test = () => world.bodies.slice(50).every((body) => !body.remove());
  expect(world.castRayAll([-5, 0], [1, 0], 999, { test })).toHaveLength(50);
});

test.each([0, 1e6])('rays still graze far-apart tiles at %d after many casts', (offset) => {
  const world = new World();
  const at = (i) => offset + i * 33333.1;
  const tiles = Array.from({ length: 100 }, (_, i) => box(0.3, 0.3, at(i % 10), at(Math.floor(i / 10))));
  for (const shape of tiles) world.createBody({ type: 'static', shape });
  for (let round = 0; round < 4; round++) {
    for (const tile of tiles) {
      const [x, y] = tile.getAABB().max;
      expect(world.castRay([x - 1, y], [1, 0], 2)?.distance).toBeCloseTo(0.7);
    }
  }
});

function rowOfTiles(count) {
  const world = new World();
  const tiles = Array.from({ length: count }, (_, i) =>
    world.createBody({ type: 'static', shape: box(1, 1, 2 * i) }),
  );
  return { world, tiles };
}

const idsAlongRow = (world, filter) =>
  world.castRayAll([-5, 0], [1, 0], Infinity, filter).map(({ body }) => body.id);

test('a filter may search and step other worlds, and search its own', () => {
  const { world, tiles } = rowOfTiles(60);
  const other = rowOfTiles(30).world;
  world.step();
  function test() {
    other.step();
    return idsAlongRow(other).length === 30 && world.castRay([0, 5], [0, -1], 9).body === tiles[0];
  }
  expect(idsAlongRow(world, { test })).toEqual(tiles.map(({ id }) => id));
});

test('shouldCollide may search its own world and one that has changed, and the step is none the worse', () => {
  const other = rowOfTiles(30).world;
  const hashes = [false, true].map((searches) => {
    const { world } = rowOfTiles(20);
    for (let i = 0; i < 20; i++) world.createBody({ shape: box(1, 1), position: [2 * i, 1.1] });
    world.shouldCollide = () => {
      if (searches) demand(idsAlongRow(other).length === 30 && idsAlongRow(world).length === 20, 'rows');
      return true;
    };
    for (let i = 0; i < 20; i++) world.step();
    return world.hash();
  });
  expect(hashes[1]).toBe(hashes[0]);
});

test.each(['simd', 'js'])('two far-apart levels are searched as tiles come, go and move (%s)', (backend) => {
  const random = seeded(5);
  const world = new World({ gravity: [0, 0], backend });
  const place = () => [random.pick([0, 3e8]) + random.quarters(-20, 20), random.quarters(-20, 20)];
  const add = () =>
    world.createBody({ type: random.pick(['static', 'kinematic']), shape: box(1, 1), position: place() });
  const tiles = Array.from({ length: 300 }, add);
  for (let round = 0; round < 1500; round++) {
    const index = Math.floor(random() * tiles.length);
    if (round % 3) tiles[index].position = place();
    else tiles.splice(index, 1, add())[0].remove();
    if (round % 7 === 0) world.step();
    const [x, y] = place().map((value) => value + 0.1);
    const expected = tiles.filter((tile) => Math.abs(tile.x - x) < 3.5 && Math.abs(tile.y - y) < 3.5);
    const found = world.queryShape(box(6, 6, x, y)).map(({ body }) => body);
    demand(
      found.length === expected.length && expected.every((tile) => found.includes(tile)),
      `round ${round}`,
    );
  }
});
