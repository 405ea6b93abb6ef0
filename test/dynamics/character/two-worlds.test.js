// Small worlds take turns in one kernel, and a query can be what moves a world back in.
import { CharacterController, Rectangle } from 'carom';
import { expect, test } from 'vitest';
import { addBox, addFloor, makeWorld } from '../rigs.js';

/** A character rides a crate that has been thrown up. */
function ride(between) {
  const world = makeWorld(10);
  addFloor(world);
  const crate = addBox(world, 2, 1, [0, 0.5]);
  new CharacterController(world, { shape: new Rectangle({ width: 1, height: 1 }), position: [0, 1.5] });
  world.step();
  crate.velocity = [0, 4];
  for (let i = 0; i < 40; i++) {
    between(world);
    world.step();
  }
  return world.hash();
}

test('queries and the steps of another world do not change a ride', () => {
  const alone = ride(() => {});
  const other = makeWorld(10);
  addBox(other, 1, 1, [0, 0]);
  for (let rays = 0; rays < 40; rays++) {
    const hash = ride((world) => {
      other.step();
      for (let i = 0; i < rays; i++) world.castRay([5, 5], [0, -1], 10);
    });
    expect(hash, `with ${rays} rays`).toBe(alone);
  }
});
