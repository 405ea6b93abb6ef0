// `preSolve` lets a pair pass until the two part, and they may part and meet again within one step.
import { describe, expect, it } from 'vitest';
import { addBall, addBox, addWall, makeWorld, run } from '../rigs.js';

/** Shoots through a valve at x = 0, which lets things pass to the right, at a wall `depth` behind it. */
function shoot({ speed, depth, phase, isBox = false, valveType = 'static' }) {
  const world = makeWorld();
  addBox(world, 0.1, 10, [0, 0], { type: valveType, preSolve: true, mass: 1e6 });
  addWall(world, 1, 10, [depth + 0.5, 0]);
  const position = [-0.2 - phase * speed * world.timeStep, 0];
  const options = { velocity: [speed, 0], restitution: 1, bullet: true };
  const bullet = isBox ? addBox(world, 0.1, 0.1, position, options) : addBall(world, 0.05, position, options);
  const answers = [];
  world.preSolve = ({ velocityB }) => {
    answers.push(velocityB[0] > 0);
    return !answers.at(-1);
  };
  run(world, 0.25);
  return { bullet, answers };
}

describe('a valve', () => {
  it.each([
    { speed: 120, depth: 1 },
    { speed: 400, depth: 1 },
    { speed: 60, depth: 0.25 },
    { speed: 120, depth: 0.5, isBox: true },
    { speed: 200, depth: 0.7, valveType: 'kinematic' },
    { speed: 150, depth: 0.6, valveType: 'dynamic' },
  ])('is asked again about a bullet that comes back, and keeps it in: %o', (scene) => {
    for (let phase = 0; phase < 20; phase++) {
      const { bullet, answers } = shoot({ ...scene, phase: phase / 20 });
      expect(answers.slice(0, 2)).toEqual([true, false]);
      expect(bullet.x).toBeGreaterThan(0);
    }
  });

  it('is not asked again about a bullet that turns before it is through', () => {
    for (let phase = 0; phase < 20; phase++) {
      const { bullet, answers } = shoot({ speed: 120, depth: 0.1, phase: phase / 20 });
      expect(answers).toEqual([true]);
      expect(bullet.x).toBeLessThan(0);
    }
  });
});
