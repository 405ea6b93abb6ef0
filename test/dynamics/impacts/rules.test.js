// Scenes that each go wrong if one rule of the impact stage is taken away. docs/architecture.md lists the rules.
import { describe, expect, it } from 'vitest';
import {
  addBall,
  addBox,
  addFloor,
  addRoom,
  addWall,
  energyOf,
  makeWorld,
  run,
  seeded,
  speedOf,
} from '../rigs.js';

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const hinge = (world, bodyA, bodyB, anchor) => world.createJoint({ type: 'revolute', bodyA, bodyB, anchor });

/** Steps for `seconds`, and sums one of the counts in `world.stats`. */
function total(world, seconds, count) {
  let sum = 0;
  run(world, seconds, () => (sum += world.stats[count]));
  return sum;
}

describe('a bounce', () => {
  it('sends a heavy striker back from a light ball that it traps against a wall', () => {
    const world = makeWorld();
    addWall(world, 1, 10, [0.5, 0]);
    addBall(world, 0.1, [-0.15, 0], { mass: 1, restitution: 0.5 });
    const striker = addBox(world, 1, 1, [-2, 0], { mass: 1e4, velocity: [10, 0], restitution: 0.5 });
    run(world, 0.5);
    expect(striker.velocity[0]).toBeCloseTo(-5, 1);
  });

  it('dies away in a stack, even with no threshold', () => {
    const world = makeWorld(10, { restitutionThreshold: 0 });
    addRoom(world, 4, 1, { friction: 0.6 });
    const boxes = times(3, (i) =>
      addBox(world, 1, 1, [0, 1.1 * i - 1.4], { restitution: 0.9, friction: 0.6 }),
    );
    run(world, 10);
    expect(boxes.filter((box) => box.awake)).toEqual([]);
  });

  it('is as high off a large pyramid as off the floor', () => {
    const world = makeWorld(10, { allowSleep: false });
    addFloor(world, { friction: 0.6 });
    for (let y = 0; y < 15; y++)
      times(15 - y, (x) => addBox(world, 1, 1, [x - (14 - y) / 2, y + 0.5], { mass: 1, friction: 0.6 }));
    run(world, 1);
    const ball = addBall(world, 0.25, [0, 20.25], { mass: 3, restitution: 0.8 });
    run(world, 1.8);
    expect(ball.y - 15.25).toBeCloseTo(3.2, 1);
  });

  it('gives no energy to rough, welded bodies', () => {
    for (let seed = 0; seed < 50; seed++) {
      const random = seeded(seed);
      const world = makeWorld();
      addFloor(world, { friction: 1 });
      const options = { restitution: 1, friction: 1, velocity: [random(-10, 10), -10] };
      const bodyA = addBox(world, 1, 0.2, [0, 1.5], { ...options, rotation: random(0, 3) });
      const bodyB = addBox(world, 0.2, 0.2, [0, 1.5], options);
      world.createJoint({ type: 'weld', bodyA, bodyB });
      const start = energyOf([bodyA, bodyB]);
      run(world, 0.3);
      expect(energyOf([bodyA, bodyB])).toBeLessThan(1.001 * start);
    }
  });

  it.each([0, 0.05, 0.1, 0.15])('gives none to a resting box that is struck from 1 + %f m below', (extra) => {
    const world = makeWorld(10, { allowSleep: false });
    for (const side of [-1, 1]) addWall(world, 1, 1, [0.8 * side, -0.5]);
    const box = addBox(world, 1, 1, [0, 0.5], { mass: 1 });
    run(world, 0.5);
    const ball = addBall(world, 0.1, [0, -1 - extra], { mass: 1, velocity: [0, 10], restitution: 1 });
    const start = energyOf([box, ball], 10);
    run(world, 0.3);
    expect(energyOf([box, ball], 10)).toBeCloseTo(start, 2);
  });
});

describe('elastic chains that are thrown about a room', () => {
  function throwChain(seed) {
    const random = seeded(seed);
    const world = makeWorld();
    addRoom(world, 6, 1);
    const options = { restitution: 1, velocity: [random(-30, 30), random(-30, 30)], group: -1 };
    const links = times(4, (i) => addBox(world, 0.6, 0.15, [0.6 * i - 0.9, 0], options));
    const hinges = times(3, (i) => hinge(world, links[i], links[i + 1], [0.6 * i - 0.6, 0]));
    const start = energyOf(links);
    let gap = 0;
    run(world, 1, () => {
      for (const { anchorA: a, anchorB: b } of hinges)
        gap = Math.max(gap, Math.hypot(a[0] - b[0], a[1] - b[1]));
    });
    return { gap, kept: energyOf(links) / start };
  }

  it('stay shut', () => {
    expect(Math.max(...times(30, (seed) => throwChain(seed).gap))).toBeLessThan(0.015);
  });

  it('keep their energy', () => {
    expect(times(30, (seed) => throwChain(seed).kept).reduce((a, b) => a + b) / 30).toBeGreaterThan(0.98);
  });
});

describe('a kinematic body', () => {
  it.each([0, -0.5])('that bats balls along a floor, and sinks at %f m/s, does not slow them', (sinking) => {
    const world = makeWorld(10);
    addFloor(world);
    addBox(world, 1, 2, [-1.03, 0.5], { type: 'kinematic', velocity: [10, sinking] });
    addBall(world, 0.25, [0, 0.25], { mass: 100, restitution: 1 });
    const light = addBall(world, 0.25, [0.51, 0.25], { mass: 1, restitution: 1 });
    run(world, 0.2);
    expect(speedOf(light)).toBeCloseTo((20 * 200) / 101, 2);
  });

  it('that creeps up to a smooth ball at a wall lets it fall', () => {
    const world = makeWorld(10);
    addBox(world, 1, 40, [-0.5, 0], { type: 'kinematic', velocity: [0.01, 0] });
    addWall(world, 1, 40, [1, 0]);
    const ball = addBall(world, 0.25, [0.25, 0]);
    run(world, 0.25);
    expect(ball.velocity[1]).toBeCloseTo(-2.5, 2);
  });

  it('that presses almost squarely on a locked ball does not shoot it sideways', () => {
    const world = makeWorld();
    addBox(world, 40, 1, [0, 1.03], { type: 'kinematic', velocity: [0, -3], rotation: 1e-6 });
    const ball = addBall(world, 0.25, [0, 0], { lockY: true });
    run(world, 0.2);
    expect(Math.abs(ball.x)).toBeLessThan(1);
  });
});

describe('the work of a step', () => {
  it('does not halt a boulder that flies through grit', () => {
    const world = makeWorld();
    const boulder = addBox(world, 1, 20, [0, 0], { mass: 1e4, velocity: [30, 0], restitution: 1 });
    times(100, (i) => addBall(world, 0.05, [0.6 + 0.002 * i, 0.15 * i - 7.5], { mass: 0.01 }));
    world.step();
    expect(world.stats.impacts).toBe(100);
    expect(boulder.x).toBeCloseTo(0.5, 2);
  });

  it('is bounded for each body in a dense, fast gas, which stays in its room', () => {
    const random = seeded(1);
    const world = makeWorld();
    addRoom(world, 21, 1);
    const balls = times(1600, (i) =>
      addBall(world, 0.22, [(i % 40) / 2 - 9.75, Math.floor(i / 40) / 2 - 9.75], {
        restitution: 1,
        velocity: [random(-300, 300), random(-300, 300)],
      }),
    );
    const impacts = total(world, 2 / 60, 'impacts');
    expect(impacts).toBeGreaterThan(3300);
    expect(impacts).toBeLessThan(2 * balls.length * 32);
    expect(balls.filter((ball) => Math.max(...ball.position.map(Math.abs)) > 10.5)).toEqual([]);
  });

  it('has room for every bounce of two very fast boxes', () => {
    const world = makeWorld();
    addRoom(world, 3, 1);
    const [left] = [-1, 0].map((x) => addBox(world, 0.5, 0.5, [x, 0], { restitution: 1 }));
    left.velocity = [600, 0];
    // In each 2 m of free run, the moving box strikes the other once, and that one a wall.
    expect(total(world, 1, 'impacts')).toBe(600);
  });

  it('is small for bouncy balls that pour into a pit', () => {
    const random = seeded(1);
    const world = makeWorld(10);
    addRoom(world, 32, 1, { friction: 0.6 });
    times(900, (i) =>
      addBall(world, 0.4, [(i % 30) - 14.5 + random(-0.05, 0.05), Math.floor(i / 30) - 14.5], {
        restitution: 0.6,
        friction: 0.6,
      }),
    );
    expect(total(world, 3, 'impacts')).toBeLessThan(6000);
  });

  it.each([
    [32, 0],
    [3, 1],
  ])('with a budget of %i, lets %i bullets wait as one crosses a heap of light sheets', (budget, waiting) => {
    const world = makeWorld(10, { allowSleep: false, maxImpactsPerBody: budget });
    addFloor(world, { friction: 0.6 });
    times(40, (i) => addBox(world, 0.29, 1, [0.3 * i, 0.5], { mass: 1, friction: 0.6 }));
    addBox(world, 12, 0.2, [5.85, 1.1], { mass: 1, friction: 0.6 });
    run(world, 0.2);
    const bullet = addBall(world, 0.05, [-0.3, 0.5], { mass: 5, velocity: [200, 0], bullet: true });
    world.step();
    expect(world.stats.waitingBodies >= 1).toBe(waiting >= 1);
    expect(bullet.x > 1).toBe(waiting === 0);
  });

  it.each([
    [4, 20],
    [16, 6],
  ])('leaves room, after many dull hits on stacks of %i, for %i lively bounces', (height, lively) => {
    const world = makeWorld(10, { allowSleep: false });
    addWall(world, 2000, 1, [0, -0.5]);
    const balls = times(1200 / height, (i) => {
      times(height, (k) => addBox(world, 1, 1, [3 * i - 500, k + 0.5], { mass: 0.5 }));
      const [drop, restitution] = i < lively ? [5.07, 0.8] : [5.05, 0.2];
      return addBall(world, 0.25, [3 * i - 500, height + 0.25 + drop], { mass: 1, restitution });
    });
    run(world, 1.8);
    expect(balls.filter((ball) => ball.y - height - 0.25 > 3).length).toBe(lively);
  });

  it('is not spent on bullets that were made inside crates', () => {
    const random = seeded(1);
    const world = makeWorld(10);
    addFloor(world);
    times(100, (i) => addBox(world, 1, 1, [1.1 * (i % 10), Math.floor(i / 10) + 0.5]));
    times(100, () =>
      addBox(world, 0.2, 0.2, [random(4, 5), random(4, 5)], {
        bullet: true,
        velocity: [random(-200, 200), random(-200, 200)],
      }),
    );
    expect(total(world, 1 / 6, 'waitingBodies')).toBeLessThan(250);
  });
});

describe('a pile of bodies from 1 to 1,000 kg, some bouncy and some jointed', () => {
  it.each(times(20 * Number(process.env.CAROM_TRIALS ?? 1), (seed) => seed))(
    'gains no energy (seed %i)',
    (seed) => {
      const random = seeded(seed);
      const world = makeWorld(10);
      addRoom(world, 8, 1, { friction: 0.6 });
      const bodies = times(14, (i) => {
        const position = [1.3 * (i % 4) - 2 + random(0, 0.2), 1.2 * Math.floor(i / 4) - 3.4];
        const options = { mass: 10 ** random(0, 3), restitution: random() < 0.4 ? 0.6 : 0, friction: 0.6 };
        return random() < 0.5
          ? addBall(world, random(0.2, 0.4), position, options)
          : addBox(world, random(0.3, 0.9), random(0.2, 0.6), position, { ...options, rotation: random() });
      });
      for (const [i, bodyB] of bodies.entries())
        if (i % 4 && random() < 0.5)
          world.createJoint({ type: random() < 0.5 ? 'revolute' : 'distance', bodyA: bodies[i - 1], bodyB });
      // Heights count from the floor. The solver's overlap and lag can give back a little that it has taken.
      const floor = 40 * bodies.reduce((sum, { mass }) => sum + mass, 0);
      const start = energyOf(bodies, 10) + floor;
      let least = start;
      run(world, 2.5, () => {
        const energy = energyOf(bodies, 10) + floor;
        least = Math.min(least, energy);
        expect(energy - least).toBeLessThan(0.05 * start);
      });
    },
  );
});
