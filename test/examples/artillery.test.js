import { describe, expect, test } from 'vitest';
import { scenes } from '../../examples/index.js';
import { MINT } from '../../examples/support/palette.js';
import { paintBodies } from '../../examples/support/pen.js';
import { play, poses, startScene } from '../../examples/support/scene.js';
import { Player } from '../../playground/play/player.js';
import { aimingLine, dragThrough } from './hand.js';

const GUN = [-11, 3];
const ONTO_THE_HILL = [-12.4, 1.6];

describe('the artillery', () => {
  test('bursts a shell where its aiming line ended, after bounces, and leaves a crater there', () => {
    const run = play(startScene(scenes.artillery), 2);
    const hand = dragThrough(run, [GUN, ONTO_THE_HILL]);
    const line = aimingLine(run);
    const [x, y] = line.at(-1);
    const isGround = (depth) => run.world.queryPoint([x, y - depth]).length > 0;
    expect(line.length).toBeGreaterThan(180);
    expect([isGround(1.4), isGround(1.6)]).toEqual([true, true]);
    hand.letGo();
    play(run, 3);
    expect(run.state.blast.position).toEqual([expect.closeTo(x, 3), expect.closeTo(y, 3)]);
    expect([isGround(1.4), isGround(1.6)]).toEqual([false, true]);
  });

  test('draws the ground as one outline and its cave, and again after a blast', () => {
    const run = startScene(scenes.artillery);
    const drawGround = () => {
      const rings = [];
      const polygon = (ring, color) => color === MINT && rings.push(ring);
      const pen = { polygon, line() {}, circle() {}, point() {}, flush() {} };
      run.draw(pen, poses(false));
      paintBodies(run.world, pen);
      return rings;
    };
    expect(drawGround()).toHaveLength(2);
    dragThrough(run, [GUN, ONTO_THE_HILL]).letGo();
    const [x, y] = play(run, 3.1).state.blast.position;
    const distances = drawGround()[0].map((point) => Math.hypot(point[0] - x, point[1] - y));
    expect(distances.filter((distance) => Math.abs(distance - 1.5) < 0.02).length).toBeGreaterThan(8);
  });

  test('slows time around a blast, and only then', () => {
    const player = new Player();
    player.load(scenes.artillery);
    dragThrough(player.run, [GUN, ONTO_THE_HILL]).letGo();
    const framesUntil = (step) => {
      let frames = 0;
      for (; player.run.world.stepCount < step; frames++) player.advance(1 / 60);
      return frames;
    };
    const frames = [160, 170, 190, 200, 230].map(framesUntil);
    expect([frames[0], frames[2], frames[4]]).toEqual([160, 100, 30].map((n) => expect.closeTo(n, -0.5)));
  });

  test('has one shell in the air at a time', () => {
    const run = startScene(scenes.artillery);
    for (let i = 0; i < 2; i++) dragThrough(run, [GUN, ONTO_THE_HILL]).letGo();
    expect(run.readout().Shots).toBe(1);
  });

  test('is won by a gunner who takes the line that ends nearest a crate', () => {
    const run = play(startScene(scenes.artillery), 1);
    const crates = run.world.bodies.filter(({ type }) => type === 'dynamic');
    const pulls = Array.from({ length: 40 }, (_, i) => [-11.9 - 0.15 * (i % 8), 1.8 - 0.3 * (i >> 3)]);
    const missOf = (pull) => {
      const hand = dragThrough(run, [GUN, pull]);
      const [x, y] = aimingLine(run).at(-1);
      hand.release();
      return Math.min(
        ...crates.map((crate) => (crate.removed ? Infinity : Math.hypot(crate.x - x, crate.y - y))),
      );
    };
    while (!run.notice() && run.state.shots < 12) {
      const misses = pulls.map(missOf);
      dragThrough(run, [GUN, pulls[misses.indexOf(Math.min(...misses))]]).letGo();
      play(run, 3.5);
    }
    expect(run.notice()).toMatch(/No crate is left/);
  });
});
