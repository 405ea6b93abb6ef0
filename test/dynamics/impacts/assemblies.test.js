// Seeded hits on jointed bodies, against closed forms.
import { Circle, Rectangle } from 'carom';
import { describe, expect, it } from 'vitest';
import { makeWorld, seeded } from '../rigs.js';

const SEEDS = Array.from({ length: 10 * Number(process.env.CAROM_TRIALS ?? 1) }, (_, seed) => seed);

/** Adds a ball that meets the line y = 0.1 at `x`, from above, in the middle of the first step. */
function addShot(world, random, x) {
  const [speed, mass, restitution] = [random(3, 30), 10 ** random(-1, 1), random(0.3, 1)];
  const shape = new Circle({ radius: 0.05 });
  const position = [x, 0.15 + speed / 120];
  const options = { shape, position, velocity: [0, -speed], mass, restitution, friction: 0, bullet: true };
  return { ball: world.createBody(options), speed, mass, restitution };
}

const plank = (position) => new Rectangle({ width: 2, height: 0.2, position });

describe('a welded assembly', () => {
  function strike(seed, isWelded) {
    const random = seeded(seed);
    const world = makeWorld();
    const parts = Array.from({ length: Math.floor(random(2, 7)) }, (_, i) => ({
      shape: plank(i ? [random(-1, 1), -0.5 * i] : [0, 0]),
      density: 10 ** random(-1, 2),
    }));
    const bodies = parts.slice(0, isWelded ? undefined : 1).map((part) => world.createBody(part));
    parts.slice(1).forEach((part, i) => {
      const [pick, anchor] = [random(), [random(-2, 2), random(-2, 2)]];
      if (!isWelded) return bodies[0].addCollider(part.shape, { density: part.density });
      const bodyA = bodies[Math.floor(pick * (i + 1))];
      world.createJoint({ type: 'weld', bodyA, bodyB: bodies[i + 1], anchor });
    });
    const { ball, speed } = addShot(world, random, random(-0.9, 0.9));
    world.step();
    return [ball.velocity[1] / speed, bodies[0].angularVelocity / speed];
  }

  it.each(SEEDS)('takes a hit as the same shapes on one body do (seed %i)', (seed) => {
    const [welded, whole] = [strike(seed, true), strike(seed, false)];
    welded.forEach((value, i) => expect(value).toBeCloseTo(whole[i], 2));
  });
});

/** Each holds a plank, and returns the speed that a unit impulse, straight down at `x`, gives that point. */
const HOLDS = {
  hinge({ join, body, random, x }) {
    const anchor = [random(-3, -1), random(-1, 1)];
    join({ type: 'revolute', anchor });
    return (x - anchor[0]) ** 2 / (body.inertia + body.mass * (anchor[0] ** 2 + anchor[1] ** 2));
  },
  slider({ join, body, random }) {
    const angle = random(0, Math.PI);
    join({ type: 'prismatic', axis: [Math.cos(angle), Math.sin(angle)] });
    return Math.sin(angle) ** 2 / body.mass;
  },
  rod({ join, body, x }) {
    join({ type: 'distance', anchorA: [0, -3] });
    return (x * x) / body.inertia;
  },
  'wheel joint': ({ join, body, x }) => {
    join({ type: 'wheel', axis: [1, 0] });
    return (x * x) / body.inertia;
  },
  gear({ world, join, body, random, x }) {
    const ratio = random(0.5, 3);
    const wheel = world.createBody({
      shape: new Circle({ radius: 1 }),
      position: [9, 0],
      mass: random(1, 9),
    });
    const [jointA, jointB] = [join({ type: 'revolute' }), join({ type: 'revolute', bodyB: wheel })];
    world.createJoint({ type: 'gear', jointA, jointB, ratio });
    return (x * x) / (body.inertia + wheel.inertia / ratio ** 2);
  },
  pulley({ world, body, random, x }) {
    const bodyB = world.createBody({
      shape: new Circle({ radius: 0.5 }),
      position: [9, 0],
      mass: random(1, 9),
    });
    world.createJoint({ type: 'pulley', bodyA: body, bodyB, groundAnchorA: [0, 50], groundAnchorB: [9, 50] });
    return 1 / (body.mass + bodyB.mass) + (x * x) / body.inertia;
  },
};

describe.each(Object.keys(HOLDS))('a body on a %s', (name) => {
  it('meets a ball with its effective mass', () => {
    for (const seed of SEEDS) {
      const random = seeded(100 + seed);
      const world = makeWorld();
      const bodyA = world.createBody({ type: 'static' });
      const body = world.createBody({ shape: plank(), mass: 10 ** random(-0.5, 2), friction: 0 });
      const join = (options) => world.createJoint({ bodyA, bodyB: body, ...options });
      const x = random(-0.9, 0.9);
      const response = HOLDS[name]({ world, join, body, random, x });
      const { ball, speed, mass, restitution } = addShot(world, random, x);
      const impulses = [];
      ball.on('contactBegin', ({ impulse }) => impulses.push(impulse));
      world.step();
      expect(impulses[0] / (((1 + restitution) * speed) / (1 / mass + response))).toBeCloseTo(1, 4);
    }
  });
});
