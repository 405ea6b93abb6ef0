import { addBody, addRoom, makeWorld, randomShape, seeded } from '../rigs.js';

/** A room that gains `rate` fast bodies before every step, so that its stores grow between steps and within them. */
export function makeGrowingWorld(rate, backend = 'auto') {
  const world = makeWorld(10, { backend });
  const random = seeded(rate);
  addRoom(world, 20, 0.1);
  world.on('beforeStep', () => {
    for (let i = 0; i < rate; i++) {
      addBody(world, randomShape(random, 0.3), [random(-9, 9), random(-9, 9)], {
        velocity: [random(-60, 60), random(-60, 60)],
        friction: 0.6,
        restitution: random(0, 0.8),
        bullet: i % 4 === 0,
      });
    }
  });
  return world;
}

/** The hash of such a world after 60 steps in a row. */
export function hashAlone(rate, backend) {
  const world = makeGrowingWorld(rate, backend);
  for (let step = 0; step < 60; step++) world.step();
  return world.hash();
}
