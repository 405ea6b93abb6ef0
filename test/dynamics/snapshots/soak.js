// Checks that memory stays flat over a long life, and that worlds need no freeing. Run with node --expose-gc.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { World } from 'carom';
import { addRoom, dice } from './actions.js';
import { motionOf } from './observe.js';

/** The megabytes in use, on the heap and in buffers, once garbage is collected. */
async function megabytes() {
  for (let i = 0; i < 3; i++) {
    await setImmediate();
    globalThis.gc();
  }
  const { heapUsed, external } = process.memoryUsage();
  return (heapUsed + external) / 1e6;
}

/** Runs ten rounds, and fails if memory grows by a megabyte after the second. */
async function expectFlat(context, round) {
  const sizes = [];
  for (let i = 0; i < 10; i++) {
    round();
    sizes.push(await megabytes());
  }
  context.diagnostic(`MB after each tenth: ${sizes.map((size) => size.toFixed(2)).join(', ')}`);
  assert.ok(Math.max(...sizes.slice(2)) < sizes[1] + 1);
}

test('a million steps of creation and removal hold memory flat', async (context) => {
  const world = addRoom(new World());
  const roll = dice(1);
  let open = 0;
  world.on('contactBegin', () => open++);
  world.on('contactEnd', () => open--);
  await expectFlat(context, () => {
    for (let step = 0; step < 100_000; step++) {
      const last = world.bodies.at(-1);
      const body = world.createBody({
        shape: roll.shape(),
        position: roll.point(),
        sensor: roll.chance(0.1),
      });
      body.on('sleep', () => {});
      if (roll.chance(0.2))
        world.createJoint({ type: roll.pick(['revolute', 'distance']), bodyA: last, bodyB: body });
      if (roll.chance(0.1)) world.createRaycaster(body, { maxDistance: 5 });
      if (roll.chance(0.1)) world.castRay(roll.point(), [0, -1], 9);
      if (roll.chance(0.01)) world.restore(world.snapshot());
      if (roll.chance(0.05)) world.restore(world.checkpoint());
      if (world.bodies.length > 12) roll.pick(world.bodies.slice(1)).remove();
      world.step();
    }
  });
  assert.ok(motionOf(world).every(Number.isFinite));
  for (const body of world.bodies) body.remove();
  world.step();
  assert.equal(open, 0);
});

test('20,000 worlds can be made and dropped', async (context) => {
  const roll = dice(2);
  await expectFlat(context, () => {
    for (let i = 0; i < 2000; i++) {
      const world = addRoom(new World());
      for (let count = 0; count < 10; count++)
        world.createBody({ shape: roll.shape(), position: roll.point() });
      for (let step = 0; step < 5; step++) world.step();
      world.snapshot();
    }
  });
});
