import { expect, it } from 'vitest';
import { scaledScene } from './scaled-scene.js';

it('a jointed body that straddles a thin floor comes to rest', () => {
  for (const tilt of [0, 0.3, 0.8]) {
    const scene = scaledScene(10, { allowSleep: true });
    scene.box(200, 0.05, [0, 0], { type: 'static' });
    const [x, y] = [0.3 * Math.sin(tilt), 0.3 * Math.cos(tilt)];
    // The lower limb hangs free, so only damping can stop its swing.
    const limbs = [1, -1].map((side) =>
      scene.box(0.2, 0.5, [side * x, side * y], { rotation: -tilt, angularDamping: 10 }),
    );
    const hinge = scene.join('revolute', ...limbs, { anchor: [0, 0] });
    scene.peak(10);
    expect(limbs.filter((limb) => limb.awake)).toEqual([]);
    expect(scene.gapOf(hinge)).toBeLessThan(0.06);
  }
});

it('a taut plank bridge under a crate of 10 kg falls asleep', () => {
  const scene = scaledScene(10, { allowSleep: true });
  const planks = Array.from({ length: 20 }, (_, i) => scene.box(0.5, 0.2, [i / 2 - 4.75, 0], { mass: 1 }));
  for (let i = 0; i <= 20; i++)
    scene.join('revolute', planks[i - 1] ?? scene.ground, planks[i] ?? scene.ground, {
      anchor: [i / 2 - 5, 0],
    });
  const crate = scene.box(1, 1, [0, 0.7], { mass: 10 });
  scene.peak(10);
  expect([crate, ...planks].filter((body) => body.awake)).toEqual([]);
  expect(crate.y).toBeGreaterThan(0);
});

it('a column of 100 boxes sinks under 0.03 m with 8 sub-steps', () => {
  const scene = scaledScene(10, { subSteps: 8 });
  scene.floor();
  const boxes = Array.from({ length: 100 }, (_, i) => scene.box(1, 1, [0, i + 0.5]));
  expect(scene.peak(5, () => 99.5 - boxes[99].y)).toBeLessThan(0.03);
});
