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

  it.each([59, 86, 111, 189])(
    'at 30 Hz, where the pull sends a wheel at a plank in mid-step (seed %i)',
    (seed) => {
      const scene = scaledScene(10, { timeStep: 1 / 30 });
      expectHeld(dragCar(scene, addCarOnBridge(scene, seeded(-seed)(2, 13)), seed));
    },
  );
});

it.each([0.1, 0.2, 0.3, 0.4])(
  'a ball that a joint sets off at once strikes a leaning plate %f m away',
  (gap) => {
    const scene = scaledScene(0, { timeStep: 1 / 30 });
    const ball = scene.ball(0.05, [0, 0], { mass: 1 });
    const plate = scene.box(0.02, 8, [gap, 0], { mass: 1000, rotation: 0.15, friction: 1 });
    scene.world.step();
    scene.world.createJoint({ type: 'mouse', body: ball, anchor: [0, 0], target: [3, 0] });
    expect(scene.peak(0.5, () => plate.toLocal(ball.position)[0])).toBeLessThan(0);
  },
);
