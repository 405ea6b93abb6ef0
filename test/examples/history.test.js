import { debugDraw } from 'carom';
import { describe, expect, test } from 'vitest';
import { scenes } from '../../examples/index.js';
import { startScene } from '../../examples/support/scene.js';
import { Player } from '../../playground/play/player.js';
import { History } from '../../playground/play/history.js';

function record(run, history, steps) {
  for (let step = 0; step < steps; step++) {
    run.world.step();
    history.update();
  }
}

describe("the playground's history", () => {
  const { pyramid: _tooSlow, ...quickScenes } = scenes;

  test.each(Object.keys(quickScenes))('replays %s to the same world and figures after a rewind', (name) => {
    const run = startScene(scenes[name]);
    const history = new History(run);
    const describeRun = () => [run.world.hash(), run.readout(), structuredClone(run.state)];
    run.input.right = true;
    record(run, history, 150);
    const unbroken = describeRun();

    history.seek(5);
    expect(run.world.stepCount).toBeLessThan(50);
    record(run, history, 150 - run.world.stepCount);
    expect(describeRun()).toEqual(unbroken);
  });

  test.each([0, 20, 21])('keeps a tap that is made while paused at step %i', (step) => {
    const player = new Player();
    player.load(scenes.ragdolls);
    for (let i = 0; i < step; i++) player.step();
    const describeRun = () => [player.run.world.hash(), player.run.readout()];
    const before = describeRun();
    player.tap([7, 3]);
    const tapped = describeRun();
    expect(tapped).not.toEqual(before);
    player.rewind(0);
    player.rewind(player.history.length - 1);
    expect(describeRun()).toEqual(tapped);
  });

  test.each(['bouncing', 'ricochet', 'cradle'])('keeps the bounces of %s that a restore forgets', (name) => {
    const player = new Player();
    player.load(scenes[name]);
    const { history, run } = player;
    const drawnPoints = () => {
      const points = [];
      const drawer = { polygon() {}, circle() {}, line() {}, point: (point) => points.push(String(point)) };
      debugDraw(run.world, drawer, { contacts: true, joints: false });
      return points;
    };
    const live = [[]];
    for (let step = 0; step < 200; step++) {
      player.step();
      live.push(drawnPoints().sort());
    }
    let bounces = 0;
    for (let index = 0; index < history.length; index++) {
      player.rewind(index);
      const kept = history.bounces.map(({ point }) => String(point));
      expect([...drawnPoints(), ...kept].sort()).toEqual(live[run.world.stepCount]);
      bounces += kept.length;
    }
    expect(bounces).toBeGreaterThan(0);
    player.step();
    expect(history.bounces).toBeUndefined();
  });

  test('forgets the future once play goes on from the past', () => {
    const run = startScene(scenes.lasers);
    const history = new History(run);
    record(run, history, 40);
    history.seek(3);
    record(run, history, 1);
    expect(history.length).toBe(4);
  });

  test('drops the oldest moments to stay within its bytes', () => {
    const run = startScene(scenes.bouncing);
    const history = new History(run, { maxBytes: 10 * run.world.snapshot().length });
    record(run, history, 100);
    expect(history.length).toBeGreaterThan(1);
    expect(history.length).toBeLessThanOrEqual(10);
    history.seek(0);
    expect(run.world.stepCount).toBeGreaterThanOrEqual(80);
  });
});
