import { expect, it } from 'vitest';
import { addBall, addFloor, addWall, energyOf, makeWorld, run } from './rigs.js';

it.each([1, 2, 10])('an elastic ball that leans on a wall as it falls %d m gains no energy', (drop) => {
  const world = makeWorld(0, { gravity: [-1, -10] });
  addFloor(world);
  addWall(world, 1, 100, [-1, 0]);
  const ball = addBall(world, 0.5, [0, drop + 0.5], { restitution: 1 });
  const start = energyOf([ball], 10);
  run(world, 5, () => expect(energyOf([ball], 10)).toBeLessThan(1.001 * start));
  expect(energyOf([ball], 10)).toBeGreaterThan(0.9 * start);
});
