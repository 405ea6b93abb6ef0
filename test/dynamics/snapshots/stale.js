// Looks for state that a step reads and a snapshot or a checkpoint does not hold.
import assert from 'node:assert/strict';
import { Circle, World } from 'carom';
import { act, addRoom, dice } from './actions.js';
import { recordEvents } from './observe.js';

const ANSWERS = [true, { restitution: 1 }, false, { friction: 0.05 }, { restitution: 0.4, stop: true }];

function makeWorld() {
  const world = addRoom(new World({ gravity: [0, -10] }));
  world.preSolve = ({ colliderA, colliderB }) => ANSWERS[(colliderA.id + colliderB.id) % ANSWERS.length];
  return { world, log: recordEvents(world) };
}

/** Changes and a step. Overlapping debris, bodies that are put to sleep and shots at them are common. */
function play(world, seed) {
  const roll = dice(~seed);
  if (roll.chance(0.5)) act(world, seed);
  const others = world.bodies.slice(1);
  if (roll.chance(0.1)) for (const body of others) body.awake = false;
  if (others.length > 45) for (const body of others) if (roll.chance(0.3)) body.remove();
  const [x, y] = roll.pick(others)?.position ?? [0, 1];
  const material = { restitution: roll.pick([0, 0.5, 1]), preSolve: roll.chance(0.2) };
  for (let i = roll.pick([0, 0, 0, 1, 4]); i > 0; i--)
    world.createBody({ shape: roll.solid({}), position: [x + 0.1 * i, y], ...material });
  if (roll.chance(0.25)) {
    const [u, v] = roll.vector(1.5);
    const shot = { shape: new Circle({ radius: 0.1 }), bullet: roll.chance(0.5), ...material };
    world.createBody({ position: [x + u, y + v], velocity: [-70 * u, -70 * v], ...shot });
  }
  world.step();
}

/**
 * Before each step of an unbroken world, one twin loads its bytes and another returns to a checkpoint. Each has just
 * lived another life, which has left its records, used and free, full of other values. Throws unless all three agree.
 */
export function compareFutures(seed, steps) {
  const [unbroken, loaded, rewound] = [makeWorld(), makeWorld(), makeWorld()];
  for (let step = 0; step < steps; step++) {
    const turn = seed * 10_007 + step;
    const checkpoint = rewound.world.checkpoint();
    for (const { world } of [loaded, rewound]) for (const life of [1, 2]) play(world, turn + life * 1e8);
    loaded.world.restore(unbroken.world.snapshot());
    rewound.world.restore(checkpoint);
    const [expected, ...results] = [unbroken, loaded, rewound].map(({ world, log }) => {
      log.length = 0;
      play(world, turn);
      return [world.hash(), ...log];
    });
    assert.deepEqual(results[0], expected, `after loading bytes, at seed ${seed}, step ${step}`);
    assert.deepEqual(results[1], expected, `after a checkpoint, at seed ${seed}, step ${step}`);
  }
}
