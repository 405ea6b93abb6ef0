import { Capsule, Circle, Rectangle, World } from 'carom';
import { describe, expect, it } from 'vitest';

const TILES = 40;
const row = (make) => Array.from({ length: TILES }, (_, i) => make(i));
const tile = (position) => new Rectangle({ width: 1, height: 1, position });

/** Each stands with its centre 0.5 above the surface. */
const RIDERS = {
  'locked box': { shape: tile([0, 0]), fixedRotation: true },
  box: { shape: tile([0, 0]) },
  'locked capsule': { shape: new Capsule({ length: 0.4, radius: 0.3 }), fixedRotation: true },
  ball: { shape: new Circle({ radius: 0.5 }) },
};

/** Each makes a surface along y = 0 with `add(shape, position, type)`. */
const FLOORS = {
  slab: (add) => add(new Rectangle({ width: TILES, height: 1, position: [TILES / 2, -0.5] }), [0, 0]),
  'one body': (add) =>
    add(
      row((i) => tile([i + 0.5, -0.5])),
      [0, 0],
    ),
  'many bodies': (add) => row((i) => add(tile([0, 0]), [i + 0.5, -0.5])),
  'kinematic and static bodies in turn': (add) =>
    row((i) => add(tile([0, 0]), [i + 0.5, -0.5], i % 2 ? 'static' : 'kinematic')),
};

/** The velocities, after each step, of frictionless riders from five offsets. */
function slide(floor, rider, motion, speed, drop = 0) {
  const world = new World({ gravity: [0, -10] });
  FLOORS[floor]((shape, position, type = 'kinematic') =>
    world.createBody({ type, shape, position, friction: 0, ...(type === 'kinematic' && motion) }),
  );
  const [x, y] = motion.velocity ?? [0, 0];
  const options = { ...RIDERS[rider], friction: 0, group: -1, velocity: [x + speed, y] };
  const riders = [0, 0.2, 0.4, 0.6, 0.8].map((offset) =>
    world.createBody({ ...options, position: [1 + offset, 0.5 + drop] }),
  );
  const velocities = [];
  for (let step = 0; step < 90; step++) {
    world.step();
    for (const { velocity } of riders) velocities.push(...velocity);
  }
  return velocities;
}

function expectAsOnSlab(floor, ...rest) {
  const smooth = slide('slab', ...rest);
  const errors = slide(floor, ...rest).map((value, i) => Math.abs(value - smooth[i]));
  expect(Math.max(...errors)).toBeLessThan(0.05);
}

describe.each(Object.keys(RIDERS))('a %s slides over kinematic tiles as over one slab', (rider) => {
  it.each(['one body', 'many bodies'])('if they are on %s, however they move', (floor) => {
    for (const velocity of [
      [0, 0],
      [-3, 0],
      [8, 1],
      [0, -2],
      [0, 12],
    ])
      for (const speed of [1, 20]) expectAsOnSlab(floor, rider, { velocity }, speed);
  });

  it('if their body turns', () => {
    for (const angularVelocity of [-0.05, 0.05]) expectAsOnSlab('one body', rider, { angularVelocity }, 5);
  });

  it('if they stand between static ones', () => {
    expectAsOnSlab('kinematic and static bodies in turn', rider, {}, 5);
  });

  it('after it has landed on them', () => {
    for (const floor of ['one body', 'many bodies']) {
      const last = slide(floor, rider, { velocity: [-1, 0] }, 5, 0.7).slice(-10);
      last.forEach((value, i) => expect(value).toBeCloseTo(i % 2 ? 0 : 4, 1));
    }
  });
});

it('a piston that comes out of a static floor lifts what lies there', () => {
  const world = new World({ gravity: [0, -10] });
  world.createBody({ type: 'static', shape: new Rectangle({ width: 9, height: 2 }), position: [0, -1] });
  const piston = world.createBody({
    type: 'kinematic',
    shape: tile([0, 0]),
    position: [0, -0.73],
    velocity: [0, 1],
  });
  const box = world.createBody({ shape: new Rectangle({ width: 0.5, height: 0.5 }), position: [0, 0.25] });
  for (let step = 0; step < 40; step++) {
    world.step();
    expect(box.y - 0.25).toBeGreaterThan(piston.y + 0.5 - 0.01);
  }
});
