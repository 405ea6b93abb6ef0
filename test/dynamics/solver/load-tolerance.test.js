import { World } from 'carom';
import { describe, expect, it } from 'vitest';
import { scaledScene } from './scaled-scene.js';

const MASSES = [1, 3, 10, 30, 100, 300, 1000];

/** Each puts a load on something of 1 kg, and returns a function that reads how far the worst place gives, in metres. */
const RIGS = {
  contact(scene, mass) {
    scene.floor();
    const [low, high] = [1, mass].map((each, i) => scene.box(1, 1, [0, i + 0.5], { mass: each }));
    return () => Math.max(0.5 - low.y / scene.m, 1 - (high.y - low.y) / scene.m);
  },
  joint(scene, mass) {
    const links = [1, mass].map((each, i) => scene.box(0.2, 1, [0, -i - 0.5], { mass: each }));
    const hinges = links.map((link, i) =>
      scene.join('revolute', links[i - 1] ?? scene.ground, link, { anchor: [0, -i] }),
    );
    return () => Math.max(...hinges.map(scene.gapOf));
  },
};

function settle(rig, mass, options) {
  const scene = scaledScene(10, options);
  const read = RIGS[rig](scene, mass);
  scene.peak(3);
  return { give: read(), world: scene.world };
}

const worstGive = (rig, options) => Math.max(...MASSES.map((mass) => settle(rig, mass, options).give));

describe('loadTolerance', () => {
  describe.each(Object.keys(RIGS))('at a %s', (rig) => {
    it.each([1, 32])('is 4 mm by default, at %i units a metre', (unitsPerMeter) => {
      expect(worstGive(rig, { unitsPerMeter })).toBeLessThan(0.004);
      for (const mass of MASSES) {
        const stated = settle(rig, mass, { unitsPerMeter, loadTolerance: 0.004 * unitsPerMeter });
        expect(settle(rig, mass, { unitsPerMeter }).world.hash()).toBe(stated.world.hash());
      }
    });

    it.each([0.0005, 0.001, 0.02])('of %d bounds the give under any load', (loadTolerance) => {
      expect(worstGive(rig, { loadTolerance })).toBeLessThan(loadTolerance);
    });

    it('allows more give when it is larger', () => {
      const [fine, usual, coarse] = [0.0005, 0.004, 0.03].map((loadTolerance) =>
        worstGive(rig, { loadTolerance }),
      );
      expect(fine).toBeLessThan(usual);
      expect(usual).toBeLessThan(coarse);
    });

    it('of Infinity corrects nothing', () => {
      const scene = scaledScene(10, { loadTolerance: Infinity });
      const read = RIGS[rig](scene, 300);
      const { world } = scene;
      expect(scene.peak(3, () => world.stats.exactIslands + world.stats.strainedIslands)).toBe(0);
      expect(read()).toBeGreaterThan(0.004);
      expect(settle(rig, 300).world.stats).toMatchObject({ exactIslands: 1, strainedIslands: 0 });
    });
  });

  it.each([
    [0, RangeError],
    [-1, RangeError],
    [-Infinity, RangeError],
    [NaN, Error],
    ['0.01', TypeError],
    [null, TypeError],
  ])('may not be %s', (loadTolerance, type) => {
    expect(() => new World({ loadTolerance })).toThrow(type);
    expect(() => new World({ loadTolerance })).toThrow(/loadTolerance/);
  });

  it.each([0.0005, 0.05, Infinity])('of %d is kept by a snapshot', (loadTolerance) => {
    const worlds = [{ loadTolerance }, {}].map((options) => scaledScene(10, options));
    for (const scene of worlds) RIGS.contact(scene, loadTolerance < 0.004 ? 3 : 30);
    const [original, usual] = worlds.map(({ world }) => world);
    const restored = new World();
    restored.restore(original.snapshot());
    const all = [original, World.fromSnapshot(original.snapshot()), restored, usual];
    for (const world of all) for (let i = 0; i < 60; i++) world.step();
    const heights = all.map((world) => world.bodies.at(-1).y);
    expect(heights.map((y) => y === heights[0])).toEqual([true, true, true, false]);
  });
});
