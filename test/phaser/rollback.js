import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear } from './near.js';

export function testRollback(game) {
  test("repeats a character's jump after a restore, and foresees it in speculate", async () => {
    const [real, ...others] = await game.play(({ scene, run }) => {
      const { add, world } = scene.carom.setBounds();
      const hero = add.character(100, 400, 'hero');
      run(1);
      const standing = world.checkpoint();
      hero.setVelocity(100, -500);
      const saved = [world.checkpoint(), world.snapshot()];
      const end = world.stepCount + 30;
      const fly = () => {
        while (world.stepCount < end) world.step();
        return [...hero.body.position, ...hero.body.velocity, hero.body.blocked.down];
      };
      const foreseen = world.speculate(fly);
      world.on('beforeStep', () => world.stepCount === end - 20 && (saved[2] ??= world.checkpoint()));
      const flights = [fly(), foreseen, ...saved.map((each) => (world.restore(each), fly()))];
      world.restore(standing);
      if (hero.body.blocked.down) hero.setVelocity(100, -500);
      return [...flights, fly()];
    });
    assertNear(real.slice(0, 2), [150, 465 - 500 / 2 + 1000 / 8], 5);
    assert.deepEqual(others, Array(5).fill(real));
  });
}
