import { describe, expect, it } from 'vitest';
import { addBall, addBody, addBox, addWall, makeWorld, randomShape, run, seeded } from './rigs.js';

const TRIALS = 10 * Number(process.env.CAROM_TRIALS ?? 1);
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

/** Each adds something to a yard, at an x near `at`, and returns its bodies. */
const PARTS = [
  function loadedPyramid(world, random, [x, y]) {
    const rows = Math.floor(random(2, 10));
    const boxes = times(rows, (row) =>
      times(rows - row, (i) =>
        addBox(world, 0.5, 0.5, [x + (i + row / 2) / 2, y + row / 2 + 0.25], { friction: 0.6 }),
      ),
    ).flat();
    boxes.at(-1).mass = 10 ** random(-1, 3);
    return boxes;
  },
  function bouncers(world, random, [x, y]) {
    const restitution = [0, 0.5, 0.8, 1][Math.floor(random(0, 4))];
    return times(Math.floor(random(1, 45)), (i) =>
      addBody(world, randomShape(random, 0.25), [x + 0.6 * (i % 5), y + 6 + 0.6 * Math.floor(i / 5)], {
        restitution,
        friction: random(0, 0.6),
      }),
    );
  },
  function bullets(world, random, [x, y]) {
    const options = {
      bullet: true,
      restitution: random(0, 1),
      velocity: [random(-200, 200), random(-200, 0)],
    };
    return times(4, (i) => addBall(world, 0.05, [x + i / 4, y + 12], options));
  },
  function wreckingBall(world, random, [x, y]) {
    let last = world.createBody({ type: 'static', position: [x, y + 5.5] });
    const count = Math.floor(random(1, 11));
    return times(count, (i) => {
      const options = { mass: i < count - 1 ? 0.3 : 10 ** random(0, 2), restitution: random(0, 1) };
      const link = addBox(world, 0.5, 0.1, [x + i / 2 + 0.25, y + 5.5], options);
      world.createJoint({ type: 'revolute', bodyA: last, bodyB: link, anchor: [x + i / 2, y + 5.5] });
      return (last = link);
    });
  },
  function cart(world, random, [x, y]) {
    const deck = addBox(world, 1.5, 0.2, [x, y + 5], { mass: random(1, 100) });
    const wheels = [-0.6, 0.6].map((side) => addBall(world, 0.25, [x + side, y + 4.8], { friction: 1 }));
    const motor = { speed: random(-5, 5), maxTorque: 20 };
    for (const bodyB of wheels) world.createJoint({ type: 'wheel', bodyA: deck, bodyB, axis: [0, 1], motor });
    return [deck, ...wheels];
  },
];

/** A closed yard with three random things in it. Returns its dynamic bodies. */
function addYard(world, seed, y) {
  const random = seeded(seed);
  for (const side of [-1, 1]) {
    addWall(world, 22, 1, [0, y + 7 + 7.5 * side], { friction: 0.6 });
    addWall(world, 1, 16, [10.5 * side, y + 7]);
  }
  return [-9, -3, 3].flatMap((x) =>
    PARTS[Math.floor(random(0, PARTS.length))](world, random, [x + random(0, 1), y]),
  );
}

/** Runs a yard, with other things made before and after it, and returns its bodies' states. */
function outcome(seed, before, after) {
  const world = makeWorld(10);
  before?.(world);
  const bodies = addYard(world, seed, 0);
  const others = after?.(world) ?? [];
  run(world, 3, () => others.pop()?.remove());
  return bodies.map((body) => [
    ...body.position,
    body.rotation,
    ...body.velocity,
    body.angularVelocity,
    body.awake,
  ]);
}

describe('a yard of loads, bounces, bullets and joints has the same bits', () => {
  it.each(times(TRIALS, (i) => i))('alone and in any company (seed %i)', (seed) => {
    const copies = (side) => (world) => times(2, (i) => addYard(world, seed, 32 * side * (i + 1))).flat();
    const strangers = (side) => (world) =>
      times(2, (i) => addYard(world, 1e6 + 4 * seed + side + i, 32 * side * (i + 1))).flat();
    const dust = (world) =>
      times(1000, (i) => addBall(world, 0.1, [7000 + i, 0], { gravityScale: 0, velocity: [0, i % 2] }));
    const alone = outcome(seed);
    expect(outcome(seed, copies(-1), copies(1))).toEqual(alone);
    expect(outcome(seed, strangers(-1), strangers(1))).toEqual(alone);
    expect(outcome(seed, dust)).toEqual(alone);
  });
});
