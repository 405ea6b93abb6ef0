import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { scenes } from '../../examples/index.js';
import { pointUnder, viewMatrix } from '../../examples/support/canvas.js';
import { play, startScene } from '../../examples/support/scene.js';

const dynamicBodies = ({ world }) => world.bodies.filter(({ type }) => type === 'dynamic');

/** Steps for so many seconds, and returns what `read` gives after each step. */
function watch(run, seconds, read) {
  return Array.from({ length: seconds * 60 }, () => {
    run.world.step();
    return read();
  });
}

describe('the examples', () => {
  test('are all in the gallery', () => {
    const files = readdirSync(new URL('../../examples', import.meta.url)).filter((name) =>
      name.endsWith('.ts'),
    );
    expect(files.sort()).toEqual([...Object.keys(scenes), 'index'].map((name) => `${name}.ts`).sort());
  });

  test("keep to doubles, and so make none of gl-matrix's Float32Arrays", () => {
    const sources = ['examples', 'examples/support', 'playground/play'].flatMap((name) => {
      const folder = new URL(`../../${name}/`, import.meta.url);
      const files = readdirSync(folder).filter((file) => file.endsWith('.ts'));
      return files.map((file) => readFileSync(new URL(file, folder), 'utf8'));
    });
    expect(sources.join().match(/\b(vec2|mat2d)\.(create|clone|fromValues)\b/g)).toBeNull();
    expect(pointUnder([500, 300], viewMatrix([800, 600], [1e6 + 0.001, 0], 50))[0]).toBeCloseTo(
      1e6 + 2.001,
      8,
    );
  });

  test('bouncing shapes stay in their room and keep their energy', () => {
    const run = play(startScene(scenes.bouncing), 10);
    expect(run.state.bounces).toBeGreaterThan(300);
    expect(parseFloat(run.readout().Energy)).toBeCloseTo(100, 1);
    expect(dynamicBodies(run).every(({ x, y }) => Math.abs(x) < 8 && Math.abs(y) < 5.5)).toBe(true);
  });

  test('lasers pass an overlap test as often as the geometry says, and never pass a sweep', () => {
    const run = play(startScene(scenes.lasers), 1);
    const tally = () => run.state.lanes.map(({ stopped, through }) => [...stopped, through]);
    const before = tally();
    play(run, 160 / 60);
    // Of 80 offsets, each wall overlaps 18 + 6. The walls are 20 apart modulo 80, so the later two get 20.
    expect(tally().map((lane, i) => lane.map((count, j) => count - before[i][j]))).toEqual([
      [24, 20, 20, 16],
      [80, 0, 0, 0],
    ]);
  });

  test('bullets ricochet, and leave what is behind the thin wall alone', () => {
    const run = startScene(scenes.ricochet);
    const sheltered = dynamicBodies(run);
    play(run, 10);
    expect(run.state.ricochets).toBeGreaterThan(5 * run.state.fired);
    expect(run.state.through).toBe(0);
    expect(sheltered.map(({ x }) => x)).toEqual([6.5, 6.5, 6.5, 6.5, 6.5]);
  });

  test('the cradle sends out its last ball alone, as high as the first began', () => {
    const run = startScene(scenes.cradle);
    const balls = dynamicBodies(run);
    const start = balls[0].y;
    play(run, 1.2);
    const heights = watch(run, 1, () => balls.map(({ y }) => y));
    const peaks = balls.map((_, i) => Math.max(...heights.map((row) => row[i])));
    expect(Math.abs(peaks[4] - start)).toBeLessThan(0.05);
    for (const peak of peaks.slice(0, 4)) expect(peak).toBeLessThan(-2.99);
  });

  test('the rack waits for the break, which scatters it, and every ball stays on the table or is potted', () => {
    const run = startScene(scenes.billiards);
    const rack = dynamicBodies(run).map((ball) => ({ ball, start: ball.position }));
    const moved = () =>
      rack.filter(({ ball, start }) => Math.hypot(ball.x - start[0], ball.y - start[1]) > 0.01);
    play(run, 8);
    expect(moved()).toEqual([]);
    run.tap([1.2, 0.01]);
    play(run, 6);
    expect(moved().length).toBeGreaterThan(8);
    for (let shot = 0; shot < 20; shot++) {
      run.tap(dynamicBodies(run).at(-1).position);
      play(run, 3);
    }
    const balls = dynamicBodies(run);
    expect(run.state.potted).toBeGreaterThan(0);
    expect(balls.length + run.state.potted).toBe(16);
    expect(balls.every(({ x, y }) => Math.abs(x) < 1.3 && Math.abs(y) < 0.67)).toBe(true);
  });

  test('guards spot and catch the player, and none gets stuck', () => {
    const run = play(startScene(scenes.guards), 50);
    const paths = watch(run, 10, () => dynamicBodies(run).map(({ position }) => position));
    paths[0].forEach(([x, y], i) => {
      expect(Math.max(...paths.map((row) => Math.hypot(row[i][0] - x, row[i][1] - y)))).toBeGreaterThan(2);
    });
    expect(run.state.caught).toBeGreaterThan(0);
    expect(run.state.spotted).toBeGreaterThan(0);
  });

  test('the hero takes a coin, jumps up through a plank, and drops back through it', () => {
    const run = startScene(scenes.platformer);
    const { input, focus: hero } = run;
    const hold = (buttons, seconds) => {
      for (const name of Object.keys(input)) input[name] = buttons.includes(name);
      play(run, seconds);
    };
    hold(['right'], 1);
    expect(run.state.coins).toBe(1);
    hold([], 0.5);
    const floorHeight = hero.y;
    hold(['jump'], 1.5);
    expect(hero.y - floorHeight).toBeCloseTo(3, 1);
    hold(['down'], 1);
    expect(hero.y).toBeCloseTo(floorHeight, 1);
  });

  test('ragdolls fall down the stairs, stay whole and sleep', () => {
    const run = play(startScene(scenes.ragdolls), 20);
    expect(run.readout()).toEqual({ Ragdolls: 7, Joints: 70, Asleep: 7 });
    for (const doll of run.state.dolls) {
      const [hips, ...parts] = doll.map((id) => run.world.getBody(id));
      expect(hips.y).toBeGreaterThan(0);
      expect(hips.y).toBeLessThan(3);
      for (const { x, y } of parts) expect(Math.hypot(x - hips.x, y - hips.y)).toBeLessThan(0.95);
    }
  });

  test('the car crosses the bridge and comes back, the right way up', () => {
    const run = startScene(scenes.car);
    const poses = watch(run, 18, () => ({ x: run.focus.x, tilt: Math.abs(run.focus.rotation) }));
    const farSide = poses.findIndex(({ x }) => x > 25);
    expect(farSide).toBeGreaterThan(0);
    expect(poses.slice(farSide).some(({ x }) => x < -5)).toBe(true);
    expect(Math.max(...poses.map(({ tilt }) => tilt))).toBeLessThan(1);
    expect(run.readout()).toEqual({ Crossings: 2, Speed: expect.stringMatching(/m\/s$/) });
  });

  test('the pyramid stands until a blast', () => {
    const run = startScene(scenes.pyramid);
    const boxes = dynamicBodies(run);
    const starts = boxes.map(({ x }) => x);
    const drift = () => Math.max(...boxes.map(({ x }, i) => Math.abs(x - starts[i])));
    play(run, 0.5);
    expect(boxes).toHaveLength(5050);
    expect(drift()).toBeLessThan(0.2);
    run.tap([0, 90]);
    play(run, 0.25);
    expect(drift()).toBeGreaterThan(2);
  });
});
