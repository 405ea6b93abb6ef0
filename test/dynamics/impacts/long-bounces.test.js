// Bounces off deep heaps, and a cradle that must keep its energy over many blows.
import { describe, expect, it } from 'vitest';
import { energyOf } from '../rigs.js';
import { addPyramid, scaledScene, times } from '../solver/scaled-scene.js';

const G = 10;

/** Drops a ball by 5 m on each of these boxes, and returns how high each rises. At e = 0.8 that should be 3.2 m. */
function risesFrom(scene, boxes) {
  scene.peak(0.5);
  const starts = boxes.map(({ x, y }) => [x, y + 0.75]);
  const balls = starts.map(([x, y]) => scene.ball(0.25, [x, y + 5], { mass: 1, restitution: 0.8 }));
  const rises = balls.map(() => 0);
  scene.peak(1.1);
  scene.peak(0.9, () => balls.forEach(({ y }, i) => (rises[i] = Math.max(y - starts[i][1], rises[i]))));
  return rises;
}

const worstError = (rises) => Math.max(...rises.map((rise) => Math.abs(rise / 3.2 - 1)));

describe('a ball rises as from the floor', () => {
  it.each([0, 400])('from a pyramid of 45, with %i dots drifting far away', (dots) => {
    const scene = scaledScene(G);
    scene.floor();
    times(dots, (i) => scene.ball(0.1, [7000 + i, 0], { gravityScale: 0, velocity: [0, 1] }));
    expect(worstError(risesFrom(scene, [addPyramid(scene, 9).at(-1)]))).toBeLessThan(0.03);
  });

  it('from each of 300 such pyramids at once', () => {
    const scene = scaledScene(G);
    const tops = times(300, (i) => {
      scene.box(11, 1, [12 * i, -0.5], { type: 'static' });
      return addPyramid(scene, 9, { x: 12 * i }).at(-1);
    });
    expect(worstError(risesFrom(scene, tops))).toBeLessThan(0.03);
  });

  it.each([
    ['column of 40', (scene) => times(40, (i) => scene.box(1, 1, [0, i + 0.5]))],
    ['pyramid of 820', (scene) => addPyramid(scene, 40)],
  ])('from an awake %s', (_, addHeap) => {
    const scene = scaledScene(G);
    scene.floor();
    expect(worstError(risesFrom(scene, [addHeap(scene).at(-1)]))).toBeLessThan(0.08);
  });
});

describe("Newton's cradle keeps its energy for 15 s", () => {
  const starts = [2, 3, 4].flatMap((count) => [60, 70, 80, 90].map((degrees) => [count, degrees]));

  it.each(starts)('with %i balls let go from %i°', (count, degrees) => {
    const scene = scaledScene(G, { allowSleep: true });
    const balls = times(5, (i) => {
      const x = 0.801 * (i - 2);
      const angle = i < count ? (degrees * Math.PI) / 180 : 0;
      // The balls rest at y = 0, so all of their energy is that of the swing.
      const position = [x - 3 * Math.sin(angle), 3 - 3 * Math.cos(angle)];
      const ball = scene.ball(0.4, position, { restitution: 1, friction: 0 });
      scene.join('distance', scene.ground, ball, { anchorA: [x, 3] });
      return ball;
    });
    const start = energyOf(balls, G);
    scene.peak(15);
    expect(Math.abs(energyOf(balls, G) / start - 1)).toBeLessThan(0.02);
  });
});
