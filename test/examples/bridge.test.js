import { describe, expect, test } from 'vitest';
import { scenes } from '../../examples/index.js';
import { play, poses, startScene } from '../../examples/support/scene.js';
import { Player } from '../../playground/play/player.js';
import { dragThrough } from './hand.js';
import { RISE, TRUSS, zigzag } from './trusses.js';

function build(strokes, run = startScene(scenes.bridge)) {
  for (const stroke of strokes) dragThrough(run, stroke).letGo();
  return run;
}

function drive(run, seconds) {
  run.input.right = true;
  play(run, seconds);
  run.input.right = false;
  return run;
}

/** The figures that the scene writes, each with its place. */
function figuresOf(run) {
  const figures = [];
  const text = (figure, [x, y]) => figures.push({ figure, x, y });
  run.draw({ text, circle() {}, polygon() {}, line() {} }, poses(false));
  return figures;
}

describe('the bridge builder', () => {
  test('drops the car from the first plan, and then shows which beams broke', () => {
    const run = drive(startScene(scenes.bridge), 6);
    expect(run.notice()).toMatch(/fell/);
    run.tap([5, 0]);
    expect(run.notice()).toBeUndefined();
    expect(run.readout().Beams).toBe('10/24');
    expect(figuresOf(run).some(({ figure, y }) => figure >= 16 && y < 0)).toBe(true);
    expect(drive(build(TRUSS, run), 6).notice()).toMatch(/Across, on 23 beams/);
  });

  test('drops the car from a truss that lacks one beam of its top chord', () => {
    const run = build(TRUSS);
    run.tap([6, RISE]);
    expect(drive(run, 6).notice()).toMatch(/fell/);
  });

  test('carries the car on an arch that stands on the rock', () => {
    const run = startScene(scenes.bridge);
    for (const point of [[0.5, RISE / 2], [1.5, RISE / 2], [2.5, RISE / 2], [2, RISE]]) run.tap(point); // prettier-ignore
    build([zigzag(-1), [[1, -RISE], [5, -RISE]], [[7, -RISE], [11, -RISE]]], run); // prettier-ignore
    expect(drive(run, 6).notice()).toMatch(/Across, on 20 beams/);
  });

  test('shows the load that statics gives, in the top chord over a parked car', () => {
    const run = play(drive(build(TRUSS), 2), 6);
    const onBridge = run.world.bodies.filter(({ type }) => type === 'dynamic');
    const wheels = onBridge.slice(1, 3);
    expect(wheels.every(({ x }) => x > 2 && x < 10)).toBe(true);
    // The chord's push balances the bending moment about the middle of the road. The chassis bears on its wheels.
    const arm = (x) => Math.min(x, 12 - x) / 2;
    const [chassis, ...rest] = onBridge;
    const moment =
      rest.reduce((sum, { mass, x }) => sum + mass * arm(x), 0) +
      wheels.reduce((sum, { x }) => sum + (chassis.mass / 2) * arm(x), 0);
    const push = (9.81 * moment) / RISE;
    const { tension } = run.world.joints.find(
      ({ type, bodyA, bodyB }) =>
        type === 'distance' && bodyA.y > 1 && Math.abs(bodyA.x + bodyB.x - 12) < 0.5,
    );
    expect(-tension / push).toBeCloseTo(1, 1);
    const figures = figuresOf(run);
    expect(figures).toHaveLength(23);
    expect(figures.find(({ x, y }) => Math.abs(x - 6) < 0.2 && y > 1).figure).toBe(Math.round(push / 1000));
  });

  test('lays no beam twice, none in the rock, none by a drag that is broken off, and no more than there are', () => {
    const run = build([[[0, 0], [12, 0], [0, 0]], [[0, 0], [1, -RISE]]]); // prettier-ignore
    dragThrough(run, zigzag(1)).release();
    expect(run.readout().Beams).toBe('10/24');
    const hand = dragThrough(build(TRUSS, run), zigzag(-1));
    expect(run.notice()).toMatch(/No beam is left/);
    hand.letGo();
    expect(run.readout().Beams).toBe('24/24');
  });

  test('rewinds through a collapse and a change of plan', () => {
    const player = new Player();
    player.load(scenes.bridge);
    const { run, history } = player;
    const driveOn = () => {
      run.input.right = true;
      while (run.world.stepCount < 240) player.step();
      return [run.world.hash(), run.notice(), figuresOf(run)];
    };
    const first = driveOn();
    player.grab.take([4, 0], 0.1);
    player.grab.moveTo([5, RISE]);
    player.letGo();
    player.rewind(10);
    player.rewind(history.length - 1);
    expect(run.readout().Beams).toBe('11/24');
    player.rewind(10);
    expect(driveOn()).toEqual(first);
  });
});
