import { Capsule, Circle, Rectangle, Segment, World } from 'carom';
import { Terrain } from 'carom/terrain';
import { describe, expect, test } from 'vitest';
import { closeTo } from '../close-to.js';
import { box } from '../reference-geometry.js';
import { block } from './ground.js';
import { areaOfPieces, areaOfRegions } from './measure.js';

const circle = (radius, x, y) => new Circle({ radius, position: [x, y] });

function level(options) {
  const world = new World();
  return { world, terrain: new Terrain(world, [block(-20, -10, 20, 0)], options) };
}

describe('outlines', () => {
  test('are those that were given, with no trace of the pieces', () => {
    const outline = [
      [-700, -3],
      [900, -41],
      [13, 77],
    ];
    expect(new Terrain(new World(), [{ outline }]).outlines).toEqual([{ outline, holes: [] }]);
  });

  test('join what overlaps or abuts, in either winding', () => {
    const backwards = { outline: block(2, 0, 5, 1).outline.reverse() };
    const terrain = new Terrain(new World(), [block(0, 0, 3, 1), backwards, block(5, 0, 6, 1)]);
    expect(terrain.outlines).toEqual([block(0, 0, 6, 1)]);
  });

  test('have a hole for a cave, and a region for an island in it or a part that is cut off', () => {
    const { terrain } = level();
    terrain.carve(box(6, 6, 0, -5));
    terrain.fill(box(2, 2, 0, -5));
    terrain.carve(box(2, 30, 10, 0));
    const regions = terrain.outlines.map((region) => [areaOfRegions([region]), region.holes.length]);
    expect(regions.sort((a, b) => a[0] - b[0])).toEqual([
      [4, 0],
      [90, 0],
      [290 - 36, 1],
    ]);
  });

  test('are as they were once a cave has been filled', () => {
    const { terrain } = level();
    terrain.carve(circle(2.3, 0.1, -4.7));
    terrain.fill(circle(2.3, 0.1, -4.7));
    expect(terrain.outlines).toEqual([block(-20, -10, 20, 0)]);
  });

  test('are scaled, mirrored and moved into the world', () => {
    const terrain = new Terrain(new World(), [block(0, 0, 64, 32)], {
      scale: [1 / 32, -1 / 32],
      position: [5, 9],
    });
    expect(terrain.outlines).toEqual([block(5, 8, 7, 9)]);
  });
});

test.each([
  [new Circle({ radius: 1, scale: -2 }), 4 * Math.PI],
  [new Capsule({ length: 3, radius: 1, rotation: 1 }), 6 + Math.PI],
  [new Rectangle({ width: 3, height: 2, radius: 1, rotation: 2 }), 16 + Math.PI],
])('a round shape has its area to within the tolerance: %#', (shape, area) => {
  const fill = (options) => new Terrain(new World(), [], options).fill(shape);
  expect(fill() / area).toBeGreaterThan(0.99);
  expect(fill()).toBeLessThan(area);
  expect(fill({ tolerance: 1e-4 })).toBeCloseTo(area, 2);
});

test('every piece has the options of the terrain, also after all of it has been dug away', () => {
  const material = { friction: 0.25, category: 4, sensor: true };
  const { terrain } = level({ ...material, tag: 7, userData: 'soil' });
  expect(terrain.carve(box(99, 99))).toBe(400);
  expect(terrain.outlines).toEqual([]);
  terrain.fill(circle(1, 0, 0));
  expect([terrain.body.tag, terrain.body.userData]).toEqual([7, 'soil']);
  expect(terrain.body.colliders.length).toBeGreaterThan(0);
  for (const { friction, category, sensor } of terrain.body.colliders)
    expect({ friction, category, sensor }).toEqual(material);
});

test('two terrains in one place are dug apart', () => {
  const { world, terrain } = level();
  const rock = new Terrain(world, [block(-1, -1, 1, 1)]);
  terrain.carve(box(4, 4));
  expect([areaOfPieces(terrain), areaOfPieces(rock)]).toEqual(closeTo([392, 4]));
});

describe('rollback', () => {
  function play(world, terrain, from) {
    for (let i = from; i < from + 12; i++) {
      terrain[i % 4 === 3 ? 'fill' : 'carve'](circle(1.5, 4 * Math.sin(i), -(i % 3)));
      for (let step = 0; step < 5; step++) world.step();
    }
    return { hash: world.hash(), outlines: terrain.outlines };
  }

  function started() {
    const { world, terrain } = level({ friction: 0.3 });
    for (let x = -4; x < 5; x += 2) world.createBody({ shape: box(1, 1), position: [x, 3] });
    return { world, terrain, before: play(world, terrain, 0) };
  }

  test.each([
    ['a checkpoint', (world) => world.checkpoint()],
    ['a snapshot', (world) => world.snapshot()],
    ['a copy of its bytes', (world) => world.snapshot().slice()],
  ])('to %s takes the terrain along, and gives the same future', (_, save) => {
    const { world, terrain, before } = started();
    const saved = save(world);
    const after = play(world, terrain, 12);
    const later = save(world);
    world.restore(saved);
    expect(terrain.outlines).toEqual(before.outlines);
    play(world, terrain, 50);
    world.restore(later);
    expect(terrain.outlines).toEqual(after.outlines);
    world.restore(saved);
    expect(play(world, terrain, 12)).toEqual(after);
  });

  test('into a new world goes on from the body', () => {
    const { world, terrain } = started();
    const copy = World.fromSnapshot(world.snapshot());
    const taken = new Terrain(copy, copy.getBody(terrain.body.id), { friction: 0.3 });
    expect(play(copy, taken, 12)).toEqual(play(world, terrain, 12));
  });

  test('to before the terrain was made removes it, until the world comes back', () => {
    const world = new World();
    const empty = world.checkpoint();
    const terrain = new Terrain(world, [block(0, 0, 2, 2)]);
    const made = world.checkpoint();
    world.restore(empty);
    expect(terrain.outlines).toEqual([]);
    expect(() => terrain.carve(box(2, 2))).toThrow(/has been removed/);
    world.restore(made);
    expect(terrain.carve(box(2, 2))).toBe(1);
  });
});

describe('refuses, and changes nothing:', () => {
  const square = [block(0, 0, 1, 1)];
  const many = { outline: Array.from({ length: 250_001 }, (_, i) => [i / 10, i % 2]) };
  test.each([
    [/world must be a World/, () => new Terrain(square)],
    [/outlines must be an array/, ({ world }) => new Terrain(world, square[0])],
    [/outlines\[0\] must be \{ outline, holes \}/, ({ world }) => new Terrain(world, [square[0].outline])],
    [
      /outlines\[0\].holes\[0\] must be an array of at least 3/,
      ({ world }) => new Terrain(world, [{ ...square[0], holes: [[]] }]),
    ],
    [
      /outlines\[1\].outline\[1\] must be finite/,
      ({ world }) => new Terrain(world, [...square, block(0, 0, NaN, 1)]),
    ],
    [/within ±65536/, ({ world }) => new Terrain(world, [block(0, 0, 70_000, 1)])],
    [/at most 250000 corners/, ({ world }) => new Terrain(world, [many])],
    [/friction must be/, ({ world }) => new Terrain(world, [], { friction: -1 })],
    [/Did you mean 'friction'/, ({ world }) => new Terrain(world, square, { fricton: 1 })],
    [/scale must be other than 0/, ({ world }) => new Terrain(world, square, { scale: [1, 0] })],
    [/tolerance must be/, ({ world }) => new Terrain(world, square, { tolerance: 0 })],
    [/body must be in this world/, ({ world }) => new Terrain(world, level().terrain.body)],
    [/shape must be a Circle/, ({ terrain }) => terrain.carve({ radius: 1 })],
    [/shape must be a Circle/, ({ terrain }) => terrain.fill(new Segment({ from: [0, 0], to: [1, 1] }))],
    [/shape must be within/, ({ terrain }) => terrain.carve(circle(1e9, 0, 0))],
  ])('%s', (message, call) => {
    const scene = level();
    const hash = scene.world.hash();
    expect(() => call(scene)).toThrow(message);
    expect(scene.world.hash()).toBe(hash);
  });

  test.each([{ position: [1, 0] }, { enabled: false }, { type: 'kinematic' }, { scale: -1 }])(
    'an edit of a body with %o',
    (change) => {
      const { terrain } = level();
      Object.assign(terrain.body, change);
      expect(() => terrain.fill(box(2, 2))).toThrow(/static, enabled, unmoved and unscaled/);
      expect(areaOfPieces(terrain)).toBeCloseTo(400);
    },
  );

  test('an edit inside shouldCollide', () => {
    const { world, terrain } = level();
    world.createBody({ shape: box(1, 1), position: [0, 0.5] });
    world.shouldCollide = () => terrain.carve(box(2, 2)) > 0;
    expect(() => world.step()).toThrow(/shouldCollide/);
    expect(terrain.outlines).toEqual([block(-20, -10, 20, 0)]);
  });
});
