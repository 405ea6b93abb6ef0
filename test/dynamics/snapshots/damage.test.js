// The model test seldom saves a world in the middle of an answered touch. These rooms are full of them.
import { World } from 'carom';
import { expect, test } from 'vitest';
import { addBody, addRoom, makeWorld, randomShape, seeded } from '../rigs.js';
import { recordEvents } from './observe.js';

const ANSWERS = [true, false, { friction: 0.01 }, { restitution: 0.6 }, { stop: true }];

function buildRoom(seed) {
  const random = seeded(seed);
  const world = makeWorld(10);
  addRoom(world, 8, 0.5);
  for (let i = 0; i < 15; i++) {
    addBody(world, randomShape(random, random(0.3, 0.7)), [(i % 5) * 1.5 - 3, Math.floor(i / 5) * 1.5 - 2], {
      velocity: [random(-8, 8), random(-8, 8)],
      friction: 0.5,
      lockX: random() < 0.2,
      lockY: random() < 0.2,
      preSolve: random() < 0.6,
      hitThreshold: random(0, 1),
    });
  }
  return world;
}

/** The answer for a pair changes with time, so one that was asked again after a restore would show. */
function watch(world) {
  world.preSolve = ({ colliderA, colliderB }) =>
    ANSWERS[(3 * colliderA.id + colliderB.id + world.stepCount) % ANSWERS.length];
  return { world, log: recordEvents(world) };
}

test.each([1, 2, 3, 4, 5, 6])(
  'room %i of locks, answers and hits has one future after any restore',
  (seed) => {
    const [unbroken, rewound] = [watch(buildRoom(seed)), watch(buildRoom(seed))];
    const base = unbroken.world.snapshot();
    let copied = unbroken;
    let hits = 0;
    for (let step = 0; step < 120; step++) {
      copied = watch(World.fromSnapshot(copied.world.snapshot({ base }), { base }));
      const checkpoint = rewound.world.checkpoint();
      for (let i = 0; i < 3; i++) rewound.world.step();
      rewound.world.restore(checkpoint);
      rewound.log.length = 0;

      const [expected, ...others] = [unbroken, rewound, copied].map(({ world, log }) => {
        if (step === 60) world.explode({ position: [0, -3], radius: 5, impulsePerLength: 5, shelter: true });
        world.step();
        return { hash: world.hash(), events: log.splice(0) };
      });
      expect(others).toEqual([expected, expected]);
      hits += expected.events.filter((line) => line.startsWith('hit')).length;
    }
    expect(hits).toBeGreaterThan(10);
  },
);
