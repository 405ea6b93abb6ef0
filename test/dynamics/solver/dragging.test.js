import { describe, expect, it } from 'vitest';
import car from '../../../examples/car.js';
import { seeded } from '../rigs.js';
import { addCarOnBridge, dragCar } from './dragging.js';
import { scaledScene, times, VARIANTS } from './scaled-scene.js';

const TRIALS = Number(process.env.CAROM_TRIALS ?? 1);

function expectHeld({ speed, gap, lastGap }) {
  expect(speed).toBeLessThan(100);
  // A hinge that opens by a plank's thickness shows daylight.
  expect(gap).toBeLessThan(0.2);
  expect(lastGap).toBeLessThan(0.02);
}

describe('a bridge holds as the mouse drags a car to and fro below its deck', () => {
  it.each(times(20 * TRIALS, (i) => i + 1))('in the playground (seed %i)', (seed) => {
    const scene = scaledScene(9.81, { allowSleep: true, ...car.options });
    const { focus: chassis } = car.build(scene.world, {});
    const planks = scene.world.joints.slice(0, 16).map(({ bodyB }) => bodyB);
    const start = seeded(-seed)(2, 14);
    while (chassis.x < start && scene.world.time < 20) scene.world.step();
    expect(chassis.x).toBeGreaterThanOrEqual(start);
    expectHeld(dragCar(scene, { chassis, planks }, seed));
  });

  describe.each(VARIANTS)('%s', (_, options) => {
    it.each(times(2 * TRIALS, (i) => i + 1))('seed %i', (seed) => {
      const scene = scaledScene(10, options);
      expectHeld(dragCar(scene, addCarOnBridge(scene, seeded(-seed)(2, 13)), seed));
    });
  });
});
