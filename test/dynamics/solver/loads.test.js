import { describe, expect, it } from 'vitest';
import { dropOnPyramid, LOAD_CASES } from './load-cases.js';
import { scaledScene } from './scaled-scene.js';

describe.each(LOAD_CASES)('%s', (_, g, measure, bound) => {
  it('in metres, and the same when it is restored before every step', () => {
    const result = measure(scaledScene(g));
    expect(result).toBeLessThan(bound);
    expect(measure(scaledScene(g, { reloads: true }))).toBe(result);
  });

  it('in pixels, and among a thousand other bodies that are awake', () => {
    const scene = scaledScene(g, { unitsPerMeter: 32 });
    for (let i = 0; i < 1000; i++) scene.ball(0.1, [1000 + i, 0], { gravityScale: 0 });
    expect(measure(scene)).toBeLessThan(bound);
  });
});

describe('the correction of loaded islands', () => {
  function countIslands(scene, seconds) {
    const counts = { corrected: 0, strained: 0 };
    scene.peak(seconds, () => {
      counts.corrected += scene.world.stats.exactIslands;
      return (counts.strained += scene.world.stats.strainedIslands);
    });
    return counts;
  }

  it('lets a pyramid under a heavy box fall asleep', () => {
    const scene = scaledScene(10, { allowSleep: true });
    dropOnPyramid(scene);
    scene.peak(2);
    expect(scene.world.bodies.filter((body) => body.awake)).toEqual([]);
  });

  it.each([60, 80, 100, 120])(
    'lets one fall asleep under %i kg, which it barely needs to correct',
    (mass) => {
      const scene = scaledScene(10, { allowSleep: true });
      dropOnPyramid(scene, 1, mass);
      scene.peak(4);
      expect(scene.world.bodies.filter((body) => body.awake)).toEqual([]);
    },
  );

  it('holds up a column that rides a lift', () => {
    const scene = scaledScene(10);
    const lift = scene.floor({ type: 'kinematic', velocity: [0, 2] });
    const boxes = Array.from({ length: 30 }, (_, i) => scene.box(1, 1, [0, i + 0.5], { velocity: [0, 2] }));
    expect(scene.peak(2, () => lift.y + 30 - boxes[29].y)).toBeLessThan(0.02);
  });

  it('is not needed for a short stack or a light chain', () => {
    const scene = scaledScene(10);
    scene.floor();
    let last = scene.ground;
    for (let i = 0; i < 8; i++) {
      scene.box(1, 1, [-20, i + 0.5]);
      const link = scene.box(0.2, 1, [0, 19.5 - i], { velocity: [0.2 * i, 0] });
      scene.join('revolute', last, link, { anchor: [0, 20 - i] });
      last = link;
    }
    expect(countIslands(scene, 2)).toEqual({ corrected: 0, strained: 0 });
  });

  it('counts an island that still gives by more than the tolerance as strained', () => {
    const scene = scaledScene(10);
    scene.floor();
    for (let i = 0; i < 500; i++) scene.box(1, 1, [(i % 100) - 49.5, 0.5 + Math.floor(i / 100)], { mass: 1 });
    const slab = scene.box(100, 1, [0, 5.5], { mass: 5e3 });
    expect(countIslands(scene, 0.5).strained).toBeGreaterThan(0);
    expect(slab.y).toBeGreaterThan(5);
  });
});
