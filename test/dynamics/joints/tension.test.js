import { World } from 'carom';
import { describe, expect, it } from 'vitest';
import { scaledScene, VARIANTS } from '../solver/scaled-scene.js';

describe.each(VARIANTS)('the tension of a distance joint, %s,', (_, options) => {
  const tie = (scene, anchorA, body, rest) =>
    scene.join('distance', scene.ground, body, { anchorA, ...rest });

  /** Expects these mean forces over the third second, in newtons, to within 0.5% of the greatest. */
  function expectTensions(scene, joints, forces) {
    const means = forces.map(() => 0);
    scene.peak(2);
    scene.peak(1, () => joints.forEach(({ tension }, i) => (means[i] += tension * scene.world.timeStep)));
    const allowed = 0.005 * Math.max(...forces.map(Math.abs));
    means.forEach((mean, i) => expect(Math.abs(mean / scene.m - forces[i])).toBeLessThan(allowed));
  }

  it('is the weight that hangs from it, whichever body is A', () => {
    const scene = scaledScene(10, options);
    const [knot, load] = [1, 500].map((mass, i) => scene.ball(0.1, [0, -1 - i], { mass }));
    expectTensions(scene, [tie(scene, [0, 0], knot), scene.join('distance', load, knot)], [5010, 5000]);
  });

  it('is positive in the tie of a bracket, and negative in its strut', () => {
    const scene = scaledScene(10, options);
    const load = scene.ball(0.1, [4, 0], { mass: 30 });
    expectTensions(scene, [tie(scene, [0, 3], load), tie(scene, [0, 0], load)], [500, -400]);
  });

  it('follows the method of joints in a king post truss', () => {
    const scene = scaledScene(10, options);
    const apex = scene.ball(0.1, [4, 3], { mass: 10 });
    const middle = scene.ball(0.1, [4, 0], { mass: 590 });
    const roller = scene.ball(0.1, [8, 0], { mass: 10 });
    const rods = [
      tie(scene, [0, 0], apex),
      scene.join('distance', apex, roller),
      tie(scene, [0, 0], middle),
      scene.join('distance', middle, roller),
      scene.join('distance', apex, middle),
      tie(scene, [8, 5], roller),
    ];
    expectTensions(scene, rods, [-5000, -5000, 4000, 4000, 5900, 3100]);
  });

  it('is the weight on a taut rope, a spring or a ram, and zero in a slack rope', () => {
    const scene = scaledScene(10, options);
    const joints = [
      { limit: [0, 1] },
      { spring: { frequency: 2, dampingRatio: 1 } },
      {},
      { limit: [0, 100] },
    ].map((rest, x) => tie(scene, [x, 0], scene.ball(0.1, [x, -1], { mass: 2 }), rest));
    joints[2].motor = { speed: 0, maxForce: 100 * scene.m };
    expectTensions(scene, joints, [20, 20, 20, 0]);
    expect(joints[3].tension).toBe(0);
  });

  it('is m v² / r on a body that circles', () => {
    const scene = scaledScene(0, options);
    const ball = scene.ball(0.1, [2, 0], { mass: 3, velocity: [0, 4] });
    expectTensions(scene, [tie(scene, [0, 0], ball)], [24]);
  });
});

describe('the tension of a distance joint', () => {
  it('is zero before the first step, and lasts through sleep and a snapshot', () => {
    const scene = scaledScene(10, { allowSleep: true });
    const load = scene.ball(0.1, [0, -1], { mass: 2 });
    const rod = scene.join('distance', scene.ground, load);
    expect(rod.tension).toBe(0);
    scene.peak(2);
    expect([load.awake, rod.tension]).toEqual([false, expect.closeTo(20, 2)]);
    expect(World.fromSnapshot(scene.world.snapshot()).joints[0].tension).toBe(rod.tension);
  });

  it('is the mean over the step in which a rope snaps taut', () => {
    const scene = scaledScene(0);
    const ball = scene.ball(0.1, [0.95, 0], { mass: 2, velocity: [6, 0] });
    const rope = scene.join('distance', scene.ground, ball, { limit: [0, 1] });
    scene.world.step();
    expect(ball.velocity[0]).toBeLessThan(1);
    expect(rope.tension * scene.world.timeStep).toBeCloseTo(2 * (6 - ball.velocity[0]), 3);
  });
});
