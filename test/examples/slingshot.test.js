import { describe, expect, test } from 'vitest';
import { scenes } from '../../examples/index.js';
import { play, startScene } from '../../examples/support/scene.js';
import { aimingLine, dragThrough } from './hand.js';

const SLING = [-10, 2];
const AT_THE_GLASS = [-13, 1.76];
const INTO_THE_GROUND = [-10, 4];

const shoot = (run, pulledTo) => dragThrough(run, [SLING, pulledTo]).letGo();
const birdsOf = ({ world }) => world.bodies.filter(({ bullet }) => bullet);

describe('the slingshot', () => {
  test('has towers that stand under the boulder, and a raft that floats half under', () => {
    const run = play(startScene(scenes.slingshot), 5);
    const bodies = run.world.bodies.filter(({ type }) => type === 'dynamic');
    expect(run.readout()).toEqual({ Pigs: 6, Birds: 3, 'Panes broken': 0 });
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
    shoot(run, AT_THE_GLASS);
    const bird = run.world.bodies.at(-1);
    const [speed] = bird.velocity;
    for (let i = 0; i < 60 && run.state.panes === 0; i++) run.world.step();
    expect(run.state.panes).toBe(1);
    expect(bird.velocity[0]).toBe(speed);
    expect(play(run, 2).readout().Pigs).toBeLessThan(6);
  });

  test.each([
    ['half way', [-11.2, 1.1], [8, 6]],
    ['past its reach', [-18, -4], [16, 12]],
  ])('shoots against a pull that goes %s, once it is let go', (_how, pulledTo, [vx, vy]) => {
    const run = startScene(scenes.slingshot);
    const hand = dragThrough(run, [SLING, pulledTo]);
    expect(birdsOf(run)).toEqual([]);
    hand.letGo();
    expect(birdsOf(run).map(({ velocity }) => velocity)).toEqual([[expect.closeTo(vx), expect.closeTo(vy)]]);
  });

  test('draws the very flight that the bird then takes, and breaks no glass by aiming through it', () => {
    const run = play(startScene(scenes.slingshot), 2);
    const hand = dragThrough(run, [SLING, AT_THE_GLASS]);
    const line = aimingLine(run);
    expect(line.at(-1)[0]).toBeGreaterThan(1.2);
    expect(play(run, 0.1).state.panes).toBe(0);
    hand.letGo();
    expect(aimingLine(run)).toEqual([]);
    const [bird] = birdsOf(run);
    for (const point of line.slice(0, -1)) {
      run.world.step();
      expect(bird.position).toEqual(point.map((value) => expect.closeTo(value, 4)));
    }
  });

  test('keeps a bird that is put back, or whose pull is broken off', () => {
    const run = startScene(scenes.slingshot);
    dragThrough(run, [SLING, AT_THE_GLASS, SLING]).letGo();
    dragThrough(run, [SLING, AT_THE_GLASS]).release();
    expect(run.readout().Birds).toBe(3);
  });

  test('is lost when the last bird has missed, and stays lost', () => {
    const run = startScene(scenes.slingshot);
    for (let bird = 0; bird < 3; bird++) {
      expect(play(run, 3).notice()).toBeUndefined();
      shoot(run, INTO_THE_GROUND);
    }
    expect(play(run, 0.1).notice()).toBeUndefined();
    const result = play(run, 9).notice();
    expect(result).toMatch(/You lost, with 6 of 6 pigs left/);
    shoot(run, AT_THE_GLASS);
    for (const body of run.world.bodies) if (body.type === 'static') body.remove();
    expect(birdsOf(run)).toHaveLength(3);
    expect(play(run, 3).notice()).toBe(result);
  });

  test('is won when the last pig goes, and shoots no more', () => {
    const run = play(startScene(scenes.slingshot), 1);
    shoot(run, AT_THE_GLASS);
    for (const body of run.world.bodies) if (body.colliders[0].hitThreshold === 2) body.remove();
    const result = play(run, 1).notice();
    expect(result).toMatch(/You won, with 1 of 3 birds/);
    shoot(run, AT_THE_GLASS);
    expect(play(run, 10).notice()).toBe(result);
    expect(run.readout().Birds).toBe(2);
  });
});
