import { Circle, Rectangle, Segment } from 'carom';
import { describe, expect, it } from 'vitest';
import {
  addBall,
  addBody,
  addBox,
  addWall,
  energyOf,
  makeWorld,
  momentumOf,
  run,
  seeded,
  speedOf,
} from './rigs.js';

const ROUNDS = {
  circles: () => ({ shape: new Circle({ radius: 0.05 }) }),
  'spinning boxes': (random) => ({
    shape: new Rectangle({ width: 0.3, height: 0.05 }),
    rotation: random(0, Math.PI),
    angularVelocity: random(-100, 100),
  }),
};

/** Fires 1,000 bullets, which ignore each other, from the left at whatever stands at x = 0. */
function volley(world, round, options) {
  const random = seeded(8);
  return Array.from({ length: 1000 }, () => {
    const [speed, angle] = [random(50, 1000), random(-Math.PI / 3, Math.PI / 3)];
    return world.createBody({
      position: [random(-10, -2), random(-20, 20)],
      velocity: [speed * Math.cos(angle), speed * Math.sin(angle)],
      friction: 0,
      group: -1,
      ...ROUNDS[round](random),
      ...options,
    });
  });
}

const TARGETS = {
  'a static wall': (world) => addWall(world, 0.02, 4000, [0, 0]),
  'a segment': (world) =>
    addBody(world, new Segment({ from: [0, -2000], to: [0, 2000] }), [0, 0], { type: 'static' }),
  'a kinematic plate': (world) =>
    addBox(world, 0.05, 4000, [0, 0], { type: 'kinematic', velocity: [-10, 0] }),
  'a loose plate': (world) => addBox(world, 0.05, 4000, [0, 0], { mass: 1000 }),
};

describe.each(Object.keys(ROUNDS))('1,000 %s', (round) => {
  const cases = Object.keys(TARGETS).flatMap((target) =>
    [0, 1].flatMap((restitution) =>
      (target === 'a loose plate' ? [true] : [true, false]).map((bullet) => [target, restitution, bullet]),
    ),
  );
  it.each(cases)(
    'all stay on their side of %s (restitution %i, bullet %s)',
    (target, restitution, bullet) => {
      const world = makeWorld();
      const plate = TARGETS[target](world);
      const bullets = volley(world, round, { bullet, restitution });
      const struck = new Set();
      world.on('contactBegin', ({ bodyB }) => struck.add(bodyB));
      run(world, 0.75);
      expect(bullets.filter((body) => plate.toLocal(body.position)[0] > 0).length).toBe(0);
      expect(struck.size).toBe(1000);
    },
  );
});

describe('bullets', () => {
  it.each([0, 1])('never pass through each other head-on (restitution %i)', (restitution) => {
    const world = makeWorld();
    const random = seeded(9);
    const pairs = Array.from({ length: 500 }, (_, lane) =>
      [-1, 1].map((side) =>
        addBall(world, 0.05, [side * random(1, 10), lane], {
          velocity: [-side * random(50, 1000), 0],
          bullet: true,
          restitution,
        }),
      ),
    );
    run(world, 0.5);
    expect(pairs.filter(([left, right]) => left.x > right.x).length).toBe(0);
  });

  it('count every ricochet between two walls, and keep their speed', () => {
    const world = makeWorld();
    for (const side of [-1, 1]) addWall(world, 0.1, 10, [side * 0.55, 0]);
    const bullet = addBall(world, 0.05, [0, 0], { velocity: [300, 0], bullet: true, restitution: 1 });
    let bounces = 0;
    world.on('contactBegin', () => bounces++);
    run(world, 1);
    expect(bounces).toBe(333);
    expect(speedOf(bullet)).toBeCloseTo(300, 9);
  });

  it('meet at their true instant, and travel the rest of the step', () => {
    const world = makeWorld();
    const left = addBall(world, 0.1, [-1, 0], { velocity: [200, 0], bullet: true, restitution: 1 });
    const right = addBall(world, 0.1, [1.5, 0], { velocity: [-200, 0], bullet: true, restitution: 1 });
    world.step();
    expect(left.x).toBeCloseTo(-2.0333, 3);
    expect(right.x).toBeCloseTo(2.5333, 3);
  });

  it.each([
    ['static', true],
    ['static', false],
    ['dynamic', true],
    ['dynamic', false],
  ])(
    'are not deflected by the corner of a %s box that they clear by a centimetre (bullet %s)',
    (type, bullet) => {
      const world = makeWorld();
      const random = seeded(11);
      addBox(world, 2, 2, [0, -Math.SQRT2], { type, rotation: Math.PI / 4 });
      const speeds = Array.from({ length: 1000 }, () => random(5, 1000));
      const bullets = speeds.map((speed) =>
        addBall(world, 0.05, [random(-4, -2), 0.06], { velocity: [speed, 0], bullet, group: -1 }),
      );
      run(world, 1.5);
      expect(bullets.map((body) => body.velocity)).toEqual(speeds.map((speed) => [speed, 0]));
    },
  );

  it('hand all their momentum to one body that a thousand strike in a step', () => {
    const world = makeWorld();
    const random = seeded(12);
    const plate = addBox(world, 0.5, 300, [0, 0], { mass: 50 });
    const bullets = Array.from({ length: 1000 }, (_, i) =>
      addBall(world, 0.05, [random(-5, -1), i * 0.25 - 125], {
        velocity: [400, 0],
        bullet: true,
        restitution: 0.5,
      }),
    );
    const [momentum] = momentumOf(bullets);
    world.step();
    expect(world.stats.impacts).toBeGreaterThanOrEqual(1000);
    expect(momentumOf([plate, ...bullets])[0]).toBeCloseTo(momentum, 6);
    expect(bullets.every((body) => plate.toLocal(body.position)[0] < -0.29)).toBe(true);
  });

  it.each(['static', 'dynamic'])(
    'stay at their first impact on a %s body if asked, for a handler to remove',
    (type) => {
      const world = makeWorld();
      addBox(world, 1, 10, [2.5, 0], { type });
      const bullet = addBall(world, 0.05, [0, 0], {
        velocity: [300, 30],
        restitution: 1,
        bullet: true,
        stopAtImpact: true,
      });
      let event;
      bullet.on('contactBegin', (begin) => {
        event = begin;
        bullet.remove();
      });
      world.step();
      expect(bullet.removed).toBe(true);
      expect(bullet.x).toBeCloseTo(1.95, 4);
      expect(bullet.y).toBeCloseTo(0.195, 4);
      expect(event.speed).toBeCloseTo(300, 6);
    },
  );
});

describe('flight', () => {
  it('follows the true parabola', () => {
    const world = makeWorld(10);
    const ball = addBall(world, 0.5, [1, 2], { velocity: [7, 30] });
    run(world, 2);
    expect(Math.abs(ball.x / 15 - 1) + Math.abs(ball.y / 42 - 1)).toBeLessThan(1e-12);
  });

  it('has no speed cap', () => {
    const world = makeWorld();
    const ball = addBall(world, 0.5, [0, 0], { velocity: [10_000, 0], angularVelocity: 5000 });
    run(world, 1);
    expect(ball.x).toBeCloseTo(10_000, 6);
    expect(ball.rotation).toBeCloseTo(5000, 6);
  });
});

describe('what cannot give way', () => {
  it.each([0, 0.5, 1])(
    'strikes a ball of restitution %f with a spinning paddle, and never passes it',
    (restitution) => {
      const random = seeded(13);
      for (let trial = 0; trial < 100; trial++) {
        const world = makeWorld();
        const paddle = addBox(world, 4, 0.1, [0, 0], { type: 'kinematic', angularVelocity: 60 });
        const [distance, angle, radius] = [random(0.5, 1.9), random(0.8, 2.3), random(0.05, 0.25)];
        const ball = addBall(world, radius, [distance * Math.cos(angle), distance * Math.sin(angle)], {
          restitution,
        });
        run(world, 0.2, () => {
          const [along, across] = paddle.toLocal(ball.position);
          if (Math.hypot(along, across) < 2) expect(across).toBeGreaterThan(0);
        });
        expect(speedOf(ball)).toBeGreaterThan(0.99 * 60 * distance);
      }
    },
  );

  it.each([0, 0.5, 1])(
    'keeps a small ball, and the heavy body that hits it, out of a thin wall (restitution %f)',
    (restitution) => {
      const random = seeded(14);
      for (let trial = 0; trial < 100; trial++) {
        const world = makeWorld();
        addWall(world, 0.02, 2000, [0.01, 0]);
        const small = addBall(world, 0.1, [-0.1, 0], { restitution });
        const shape = trial % 2 ? new Circle({ radius: 1 }) : new Rectangle({ width: 2, height: 2 });
        const heavy = addBody(world, shape, [random(-5, -2), trial % 3 ? random(-0.3, 0.3) : 0], {
          velocity: [random(10, 300), 0],
          density: random(1, 100),
          bullet: trial % 4 < 2,
          restitution,
        });
        const start = energyOf([small, heavy]);
        run(world, 0.6, () => {
          if (Math.abs(small.y) < 1000) expect(small.x).toBeLessThan(0);
          expect(heavy.x).toBeLessThan(-0.4);
          expect(energyOf([small, heavy])).toBeLessThan(start * 1.001);
        });
      }
    },
  );

  it('stops a body with no thickness at a wall with none', () => {
    const world = makeWorld(10);
    addBody(world, new Segment({ from: [-5, 0], to: [5, 0] }), [0, 0], { type: 'static' });
    const rod = addBody(world, new Segment({ from: [-1, 0], to: [1, 0] }), [0, 3]);
    run(world, 3);
    expect(rod.y).toBeGreaterThan(0);
    expect(rod.y).toBeLessThan(0.01);
  });
});
