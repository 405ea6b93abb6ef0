// Bounces off deep heaps, and jointed bodies that must keep their energy over many blows.
import { describe, expect, it } from 'vitest';
import { addBox, addRoom, energyOf, makeWorld, run, seeded } from '../rigs.js';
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

const ELASTIC = { restitution: 1, friction: 0 };

describe("Newton's cradle keeps its energy", () => {
  function change(count, degrees, seconds) {
    const scene = scaledScene(G, { allowSleep: true });
    const balls = times(5, (i) => {
      const x = 0.801 * (i - 2);
      const angle = i < count ? (degrees * Math.PI) / 180 : 0;
      // The balls rest at y = 0, so all of their energy is that of the swing.
      const ball = scene.ball(0.4, [x - 3 * Math.sin(angle), 3 - 3 * Math.cos(angle)], ELASTIC);
      scene.join('distance', scene.ground, ball, { anchorA: [x, 3] });
      return ball;
    });
    const start = energyOf(balls, G);
    scene.peak(seconds);
    return Math.abs(energyOf(balls, G) / start - 1);
  }
  const starts = [2, 3, 4].flatMap((count) => [60, 70, 80, 90].map((degrees) => [count, degrees]));

  it.each(starts)('for 15 s, with %i balls let go from %i°', (count, degrees) =>
    expect(change(count, degrees, 15)).toBeLessThan(0.02),
  );

  it('for ten minutes', () => expect(change(1, 53.13, 600)).toBeLessThan(0.01));
});

describe('an elastic rod on a hinge', () => {
  it.each([0.001, 0.01, 0.2, 0.5])('comes back level for a minute from a wall %f m behind', (gap) => {
    const scene = scaledScene(G);
    const rod = scene.box(1, 0.1, [0.5, 0], ELASTIC);
    scene.join('revolute', scene.ground, rod, { anchor: [0, 0] });
    scene.box(1, 4, [-0.55 - gap, 0], { type: 'static' });
    scene.peak(58);
    // Its centre falls by 0.5 m.
    expect(Math.abs(scene.peak(2, () => rod.y))).toBeLessThan(0.005);
  });
});

describe.each([0, G])('elastic jointed pairs in a room, under a gravity of %i', (g) => {
  it.each(['revolute', 'distance', 'weld'].flatMap((type) => [3, 10].map((speed) => [type, speed])))(
    'keep their energy for 10 s on %s joints, at %i m/s',
    (type, speed) => {
      const random = seeded(speed);
      const world = makeWorld(g);
      addRoom(world, 6, 1);
      const bodies = times(4, (row) => {
        const options = { ...ELASTIC, velocity: [random(-speed, speed), random(-speed, speed)] };
        const y = 1.2 * row - 1.8;
        const [bodyA, bodyB] = [-0.3, 0.3].map((x) => addBox(world, 0.6, 0.2, [x, y], options));
        world.createJoint({ type, bodyA, bodyB, ...(type !== 'distance' && { anchor: [0, y] }) });
        return [bodyA, bodyB];
      }).flat();
      // Heights count from the floor.
      const energy = () => energyOf(bodies, g) + 3 * g * bodies.length * bodies[0].mass;
      const start = energy();
      run(world, 10);
      expect(Math.abs(energy() / start - 1)).toBeLessThan(0.03);
    },
  );
});
