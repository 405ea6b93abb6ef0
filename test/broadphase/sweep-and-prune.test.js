// The SIMD build sweeps for its pairs, and the plain one searches a tree. A pair that either lost would change the future.
import { describe, expect, it } from 'vitest';
import { scratchWords, sweepAndPrune } from '../../src/broadphase/sweep-and-prune.js';
import { addBall, addBox, addRoom, makeWorld, seeded } from '../dynamics/rigs.js';
import { TRIALS } from '../reference-geometry.js';

const COUNT = 300;

/** Each adds body `i` of its kind of world. */
const KINDS = {
  'mixed sizes': (world, random, i, velocity) =>
    addBox(
      world,
      0.1 * 100 ** (random() ** 4),
      0.1 * 100 ** (random() ** 4),
      [60 * random() - 30, 60 * random() - 30],
      { velocity },
    ),
  'one tall column': (world, random, i, [, speed]) => addBall(world, 0.4, [100, i], { velocity: [0, speed] }),
  'far clusters': (world, random, i, velocity) =>
    addBall(world, 0.3, [(i % 3) * 1e7 + 9 * random(), (i % 2) * 1e8 + 9 * random()], { velocity }),
  bullets: (world, random, i, velocity) =>
    addBall(world, i % 2 ? 0.05 : 0.5, [60 * random() - 30, 60 * random() - 30], {
      bullet: i % 2 === 1,
      restitution: 0.9,
      velocity: velocity.map((speed) => speed * (i % 2 ? 30 : 1)),
    }),
  'a world that is half asleep': (world, random, i, velocity) => {
    const ball = addBall(world, 0.3, [(i % 20) - 10, Math.floor(i / 20) - 7], { velocity });
    ball.awake = i % 2 === 0;
  },
  'a crowd on one spot': (world, random) => addBall(world, 0.3, [random(), random()]),
};

describe('sweep-and-prune in a world', () => {
  it.each(Object.keys(KINDS))('finds the pairs that the tree does, with %s', (kind) => {
    for (let seed = 1; seed <= TRIALS; seed++) {
      const [swept, searched] = ['simd', 'js'].map((backend) => {
        const world = makeWorld(0, { backend });
        const random = seeded(seed);
        addRoom(world, 80, 1);
        for (let i = 0; i < COUNT; i++)
          KINDS[kind](world, random, i, [20 * random() - 10, 20 * random() - 10]);
        return Array.from({ length: 12 }, (_, step) => {
          world.step();
          // The tree that a sweep has left unfitted must still answer.
          const found = step % 5 === 4 && world.castRayAll([-35, step - 5], [1, 0.01], Infinity).length;
          return [world.stats.pairs, world.hash(), found];
        });
      });
      expect(swept).toEqual(searched);
      expect(Math.max(...swept.map(([pairs]) => pairs))).toBeGreaterThan(20);
    }
  });
});

it('sweeps a stack of level segments with a few reads for each', () => {
  const count = 1000;
  const boxes = new Float32Array(Array.from({ length: count }, (_, i) => [0, 32 * i, -5, -32 * i]).flat());
  const floats = new Float32Array(scratchWords(count));
  let reads = 0;
  const counted = new Proxy(floats, {
    get: (target, at) => (reads++, target[at]),
    set: (target, at, value) => Reflect.set(target, at, value),
  });
  sweepAndPrune(boxes, count, new Int32Array(floats.buffer), counted, { add: () => expect.unreachable() });
  expect(reads / count).toBeLessThan(200);
});
