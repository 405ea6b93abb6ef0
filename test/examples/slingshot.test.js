import { describe, expect, test } from 'vitest';
import { scenes } from '../../examples/index.js';
import { play, startScene } from '../../examples/support/scene.js';

describe('the slingshot', () => {
  test('has towers that stand under the boulder, and a raft that floats half under', () => {
    const run = play(startScene(scenes.slingshot), 5);
    const bodies = run.world.bodies.filter(({ type }) => type === 'dynamic');
    expect(run.readout()).toEqual({ Pigs: 6, Shots: 0, 'Panes broken': 0 });
    expect(run.state.health).toEqual([6, 6, 6, 6, 6, 6]);
    expect(bodies[0].y).toBeCloseTo(-0.3, 1);
    expect(bodies.at(-1).y).toBeCloseTo(6.8, 1);
  });

  test('crushes a pig through its plank when the boulder comes down', () => {
    const run = play(startScene(scenes.slingshot), 1);
    const isTallTowerGlass = ({ x, colliders }) => x > 4 && colliders[0].preSolve;
    for (const pane of run.world.bodies.filter(isTallTowerGlass)) pane.remove();
    expect(play(run, 2).state.health[4]).toBeLessThan(0);
  });

  test('sends a bird through glass at full speed, and into a pig', () => {
    const run = play(startScene(scenes.slingshot), 1);
    run.tap([0, 2.8]);
    const bird = run.world.bodies.at(-1);
    const [speed] = bird.velocity;
    for (let i = 0; i < 60 && run.state.panes === 0; i++) run.world.step();
    expect(run.state.panes).toBe(1);
    expect(bird.velocity[0]).toBe(speed);
    expect(play(run, 2).readout().Pigs).toBeLessThan(6);
  });
});
