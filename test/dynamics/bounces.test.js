import { Polygon, regularPolygonVertices } from 'carom';
import { describe, expect, it } from 'vitest';
import {
  addBall,
  addBody,
  addBox,
  addFloor,
  addRoom,
  addWall,
  energyOf,
  makeWorld,
  momentumOf,
  run,
  seeded,
  speedOf,
} from './rigs.js';

const elastic = { restitution: 1 };

/** The height that a body would reach if all its upward speed were spent. */
const peakOf = (body, g) => body.y + body.velocity[1] ** 2 / (2 * g);

describe('a dropped body', () => {
  it('keeps its energy for a minute at restitution 1', () => {
    for (let i = 0; i < 10; i++) {
      const world = makeWorld(10);
      addFloor(world);
      const ball = addBall(world, 0.5, [0, 10 + 0.037 * i], elastic);
      const start = energyOf([ball], 10);
      run(world, 60);
      expect(Math.abs(energyOf([ball], 10) / start - 1)).toBeLessThan(1e-9);
    }
  });

  it('rebounds to the square of its restitution, and comes to rest', () => {
    for (let i = 0; i < 10; i++) {
      const world = makeWorld(10);
      addFloor(world);
      const drop = 10 + 0.037 * i;
      const ball = addBall(world, 0.5, [0, drop + 0.5], { restitution: 0.8 });
      while (ball.velocity[1] <= 0) world.step();
      expect((peakOf(ball, 10) - 0.5) / drop).toBeCloseTo(0.64, 6);
      run(world, 20);
      expect(ball.awake).toBe(false);
      expect(ball.y).toBeCloseTo(0.5, 2);
    }
  });

  it.each([
    [4, 1, 0],
    [4, 1, 0.6],
    [0.1, 4, 0.6],
  ])('takes no spin from a flat hit (%f by %f, friction %f)', (width, height, friction) => {
    const world = makeWorld(10);
    addFloor(world, { friction });
    const box = addBox(world, width, height, [0.3, 2 + height / 2], { restitution: 0.3, friction });
    while (box.velocity[1] <= 0) world.step();
    expect(peakOf(box, 10) - height / 2).toBeCloseTo(0.18, 4);
    expect(Math.abs(box.angularVelocity) + Math.abs(box.velocity[0])).toBeLessThan(1e-6);
  });

  it('does not bounce below the restitution threshold', () => {
    const rebound = (options) => {
      const world = makeWorld(10, options);
      addFloor(world);
      const ball = addBall(world, 0.5, [0, 0.7], elastic);
      let fastest = 0;
      run(world, 1, () => (fastest = Math.max(fastest, ball.velocity[1])));
      return fastest;
    };
    expect(rebound({})).toBeGreaterThan(1.8);
    expect(rebound({ restitutionThreshold: 2.5 })).toBeLessThan(0.05);
  });

  it.each([
    [undefined, 0.8],
    ['min', 0.5],
    ['multiply', 0.4],
    ['average', 0.65],
  ])('mixes restitutions 0.5 and 0.8 under the rule %s to %f', (restitutionRule, mixed) => {
    const world = makeWorld();
    addFloor(world, { restitution: 0.5, restitutionRule });
    const ball = addBall(world, 0.5, [0, 1], { restitution: 0.8, velocity: [0, -10] });
    run(world, 0.2);
    expect(ball.velocity[1]).toBeCloseTo(10 * mixed, 5);
  });
});

describe('a glancing hit', () => {
  it('travels the rest of its step, in pixels', () => {
    const world = makeWorld(0, { unitsPerMeter: 32 });
    addWall(world, 20, 2000, [30, 0]);
    const ball = addBall(world, 10, [0, 0], { velocity: [5, 100], ...elastic });
    run(world, 4);
    expect(ball.x).toBeCloseTo(0, 3);
    expect(ball.y).toBeCloseTo(400, 3);
  });

  it.each([
    [1, 4, -4],
    [0.05, 5, -2],
  ])('takes spin from friction %f as the closed form says', (friction, speed, rimSpeed) => {
    const world = makeWorld();
    addFloor(world, { friction });
    const disc = addBall(world, 0.5, [0, 1], { velocity: [6, -10], friction, ...elastic });
    run(world, 0.2);
    expect(disc.velocity[0]).toBeCloseTo(speed, 5);
    expect(disc.velocity[1]).toBeCloseTo(10, 5);
    expect(disc.angularVelocity * 0.5).toBeCloseTo(rimSpeed, 5);
  });

  it('spins a rod that is struck at its end as the closed form says', () => {
    const world = makeWorld();
    const rod = addBox(world, 4, 0.2, [0, 0], elastic);
    const ball = addBall(world, 0.2, [1.5, -1], { velocity: [0, 10], mass: 0.1 });
    run(world, 0.1);
    const impulse = (2 * 10) / (1 / ball.mass + 1 / rod.mass + 1.5 ** 2 / rod.inertia);
    expect(rod.velocity[1]).toBeCloseTo(impulse / rod.mass, 6);
    expect(rod.angularVelocity).toBeCloseTo((1.5 * impulse) / rod.inertia, 6);
  });
});

describe('elastic bodies together', () => {
  it('keep the energy of a gas of 200 balls for a minute', () => {
    // A ball that happened to be slow would fall asleep, and lose what little it had.
    const world = makeWorld(0, { allowSleep: false });
    const random = seeded(1);
    addRoom(world, 20, 1);
    const balls = Array.from({ length: 200 }, (_, i) => {
      const angle = random(0, 2 * Math.PI);
      const position = [(i % 15) * 1.25 - 9, Math.floor(i / 15) * 1.25 - 9];
      return addBall(world, 0.25, position, {
        velocity: [5 * Math.cos(angle), 5 * Math.sin(angle)],
        ...elastic,
      });
    });
    const start = energyOf(balls);
    run(world, 60);
    expect(Math.abs(energyOf(balls) / start - 1)).toBeLessThan(1e-9);
    expect(balls.every((ball) => Math.max(Math.abs(ball.x), Math.abs(ball.y)) < 9.7501)).toBe(true);
  });

  it.each([0, 10])('keep the energy of spinning polygons under gravity %i', (g) => {
    const world = makeWorld(g, { restitutionThreshold: 0 });
    const random = seeded(2);
    addRoom(world, 12, 1);
    const bodies = Array.from({ length: 36 }, (_, i) =>
      addBody(
        world,
        new Polygon({ vertices: regularPolygonVertices(3 + (i % 5), 0.5) }),
        [(i % 6) * 2 - 5, Math.floor(i / 6) * 2 - 5],
        {
          velocity: [random(-5, 5), random(-5, 5)],
          angularVelocity: random(-10, 10),
          ...elastic,
        },
      ),
    );
    const energy = () => energyOf(bodies, g) + bodies.reduce((sum, body) => sum + 6 * g * body.mass, 0);
    const start = energy();
    run(world, 30);
    expect(Math.abs(energy() / start - 1)).toBeLessThan(1e-3);
  });

  it.each([
    [5, 0],
    [5, 0.001],
    [40, 0],
  ])('pass a blow along a row of %i balls that are %f apart', (count, gap) => {
    const world = makeWorld();
    const balls = Array.from({ length: count }, (_, i) => addBall(world, 0.5, [i * (1 + gap), 0], elastic));
    balls[0].velocity = [5, 0];
    run(world, 1);
    balls.forEach((ball, i) => expect(ball.velocity[0]).toBeCloseTo(i === count - 1 ? 5 : 0, 6));
  });

  it('pass a blow along a row that has fallen asleep on a floor', () => {
    const world = makeWorld(10);
    addFloor(world);
    const balls = Array.from({ length: 5 }, (_, i) => addBall(world, 0.5, [i === 0 ? -2 : i, 0.5], elastic));
    run(world, 2);
    expect(balls[4].awake).toBe(false);
    balls[0].velocity = [5, 0];
    run(world, 1);
    balls.forEach((ball, i) => expect(ball.velocity[0]).toBeCloseTo(i === 4 ? 5 : 0, 2));
  });

  it.each([
    [1, 0, 0],
    [1, 0.001, 0],
    [0.9, 0, 0.1],
  ])(
    'break a centred rack symmetrically (restitution %f, gap %f, friction %f)',
    (restitution, gap, friction) => {
      const world = makeWorld();
      const options = { restitution, friction };
      const pitch = 1 + gap;
      const rows = [0, 1, 2, 3, 4].map((row) =>
        Array.from({ length: row + 1 }, (_, i) =>
          addBall(world, 0.5, [row * pitch * Math.sqrt(0.75), (i - row / 2) * pitch], options),
        ),
      );
      const balls = [addBall(world, 0.5, [-3, 0], { velocity: [20, 0], ...options }), ...rows.flat()];
      const [energy, momentum] = [energyOf(balls), momentumOf(balls)];
      run(world, 0.5);
      for (const row of rows) {
        row.forEach((ball, i) => {
          expect(ball.velocity[0]).toBeCloseTo(row[row.length - 1 - i].velocity[0], 3);
          expect(ball.velocity[1]).toBeCloseTo(-row[row.length - 1 - i].velocity[1], 3);
        });
      }
      expect(momentumOf(balls)[0]).toBeCloseTo(momentum[0], 4);
      if (restitution === 1) expect(energyOf(balls) / energy).toBeCloseTo(1, 4);
    },
  );

  it('leave a body that is struck alike from both sides where it is', () => {
    const world = makeWorld();
    const middle = addBox(world, 1, 1, [0, 0], elastic);
    const sides = [-1, 1].map((side) => addBall(world, 0.5, [3 * side, 0], { velocity: [-7 * side, 0] }));
    run(world, 1);
    expect(speedOf(middle) + Math.abs(middle.x)).toBeLessThan(1e-9);
    expect(sides[1].velocity[0]).toBeCloseTo(7, 9);
  });
});

describe('squeezed and packed bodies', () => {
  it.each([1, 0.8, 0])('stay finite and inside as a wall closes on one of restitution %f', (restitution) => {
    const world = makeWorld();
    addWall(world, 0.1, 10, [-0.05, 0]);
    addBox(world, 1, 10, [3.5, 0], { type: 'kinematic', velocity: [-1, 0] });
    const ball = addBall(world, 0.25, [1, 0], { velocity: [5, 0], restitution });
    run(world, 2.9, () => {
      expect(Number.isFinite(speedOf(ball))).toBe(true);
      expect(ball.x).toBeGreaterThan(0);
    });
  });

  it('wait on the right side of the wall when the budget is spent, and are counted', () => {
    const world = makeWorld(0, { maxImpactsPerBody: 3 });
    addRoom(world, 1, 0.02);
    const ball = addBall(world, 0.05, [0, 0], { velocity: [900, 0], ...elastic });
    run(world, 0.5, () => {
      expect(world.stats).toMatchObject({ impacts: 3, waitingBodies: 1 });
      expect(Math.abs(ball.x)).toBeCloseTo(0.45, 4);
      expect(speedOf(ball)).toBeCloseTo(900, 6);
    });
  });

  it('never gain energy as 3,000 balls pour into a pit, and settle', () => {
    const world = makeWorld(10);
    const random = seeded(3);
    addFloor(world, { friction: 0.6 });
    for (const side of [-1, 1]) addWall(world, 1, 400, [side * 32.5, 200], { friction: 0.6 });
    const balls = Array.from({ length: 3000 }, (_, i) =>
      addBall(world, 0.4, [(i % 60) - 29.5 + random(-0.05, 0.05), 1 + Math.floor(i / 60)], {
        restitution: 0.6,
        friction: 0.6,
      }),
    );
    const start = energyOf(balls, 10);
    for (let tenth = 0; tenth < 250; tenth++) {
      run(world, 0.1);
      expect(energyOf(balls, 10)).toBeLessThan(start * (1 + 1e-9));
    }
    expect(Math.max(...balls.map(speedOf))).toBeLessThan(0.5);
    expect(energyOf(balls)).toBeLessThan(1e-6 * start);
    expect(balls.every((ball) => Math.abs(ball.x) < 32 && ball.y > 0.3)).toBe(true);
  });
});
