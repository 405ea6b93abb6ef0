import { createChain, Rectangle, regularPolygonVertices } from 'carom';
import { describe, expect, it } from 'vitest';
import {
  addBall,
  addBody,
  addBox,
  addFloor,
  addRoom,
  speedOf,
  angularMomentumOf,
  energyOf,
  makeWorld,
  momentumOf,
  randomShape,
  run,
  seeded,
} from './rigs.js';

const SEEDS = Array.from({ length: 40 * Number(process.env.CAROM_TRIALS ?? 1) }, (_, seed) => seed);

/** Bodies on a grid about the origin, of random shape, size, material, speed and spin. */
function scatter(world, random, extra = {}) {
  const pace = 10 ** random(0, 2.7);
  const restitution = [0, 1, undefined][Math.floor(random(0, 3))];
  const side = Math.floor(random(2, 6));
  return Array.from({ length: side * side }, (_, i) =>
    addBody(
      world,
      randomShape(random, 10 ** random(-1.3, -0.25)),
      [((i % side) - side / 2) * 1.2 + 0.6, (Math.floor(i / side) - side / 2) * 1.2 + 0.6],
      {
        velocity: [random(-pace, pace), random(-pace, pace)],
        angularVelocity: random(-pace, pace),
        rotation: random(0, 7),
        density: 10 ** random(-1, 1),
        friction: random() < 0.5 ? 0 : random(),
        restitution: restitution ?? random(),
        bullet: random() < 0.5,
        ...extra,
      },
    ),
  );
}

/** A closed room of thin walls or of a chain. Returns whether a point is inside. */
function addRandomRoom(world, random) {
  const sides = Math.floor(random(3, 9));
  const [inner, rotation] = [random(4.5, 7), random(0, 7)];
  const outer = inner / Math.cos(Math.PI / sides);
  const angles = Array.from({ length: sides }, (_, i) => ((2 * i + 1) * Math.PI) / sides);
  const walls = angles.map(
    (angle) =>
      new Rectangle({
        width: 0.02,
        height: 2 * outer,
        rotation: angle,
        position: [inner * Math.cos(angle), inner * Math.sin(angle)],
      }),
  );
  const shape = random() < 0.5 ? walls : createChain(regularPolygonVertices(sides, outer), { loop: true });
  const room = addBody(world, shape, [0, 0], { type: 'static', rotation, friction: random() });
  return (point) => {
    const [x, y] = room.toLocal(point);
    return angles.every((angle) => x * Math.cos(angle) + y * Math.sin(angle) < inner);
  };
}

describe('in random rooms', () => {
  it.each(SEEDS)('nothing escapes, and energy never tops its start (seed %i)', (seed) => {
    const random = seeded(seed);
    const g = seed % 2 ? 10 : 0;
    const world = makeWorld(g);
    const isInside = addRandomRoom(world, random);
    const bodies = scatter(world, random);
    const start = energyOf(bodies, g);
    const noise = 1e-5 * (energyOf(bodies) + bodies.reduce((sum, body) => sum + 10 * g * body.mass, 0));
    let [most, escapes] = [-Infinity, 0];
    run(world, 3, () => {
      most = Math.max(most, energyOf(bodies, g));
      escapes += bodies.filter((body) => !isInside(body.centerOfMass)).length;
    });
    expect(escapes).toBe(0);
    expect(most).toBeLessThan(start + noise);
  });
});

describe('among free bodies', () => {
  it.each(SEEDS)('an elastic hit keeps angular momentum and energy (seed %i)', (seed) => {
    const random = seeded(2000 + seed);
    const world = makeWorld();
    const bodies = [-1, 1].map((side) =>
      addBody(world, randomShape(random, 0.5), [2 * side, random(-0.1, 0.1)], {
        velocity: [-side * random(3, 100), 0],
        angularVelocity: random(-20, 20),
        restitution: 1,
      }),
    );
    const [angular, energy, speed] = [angularMomentumOf(bodies), energyOf(bodies), bodies[0].velocity[0]];
    run(world, 1);
    expect(bodies[0].velocity[0]).not.toBe(speed);
    expect(angularMomentumOf(bodies)).toBeCloseTo(angular, 3);
    expect(energyOf(bodies) / energy).toBeCloseTo(1, 9);
  });

  it.each(SEEDS)('momentum is kept (seed %i)', (seed) => {
    const random = seeded(1000 + seed);
    const world = makeWorld(0, { allowSleep: false });
    const bodies = scatter(world, random);
    const scale = bodies.reduce((sum, body) => sum + body.mass * Math.hypot(...body.velocity), 0);
    const momentum = momentumOf(bodies);
    run(world, 1);
    momentumOf(bodies).forEach((value, axis) =>
      expect(Math.abs(value - momentum[axis])).toBeLessThan(1e-5 * scale),
    );
  });
});

describe('under a press', () => {
  it.each(SEEDS.slice(0, SEEDS.length / 2))(
    'nothing is forced through the walls or shot out, and no energy comes but its work (seed %i)',
    (seed) => {
      const random = seeded(3000 + seed);
      const world = makeWorld(10);
      addRoom(world, 7, seed % 2 ? 1 : 0.05, { friction: 0.6 });
      const rotation = seed % 3 ? random(-0.1, 0.1) : 0;
      const press = addBox(world, random(2, 7), 1, [0, 4], {
        type: 'kinematic',
        velocity: [0, -3],
        rotation,
        friction: 0.6,
        hitThreshold: 0,
      });
      const bodies = scatter(world, random, {
        velocity: [0, 0],
        angularVelocity: 0,
        restitution: random(0, 1) < 0.5 ? 0 : 0.7,
      });
      // The most work that its impulses and their friction can have done.
      let work = 0;
      press.on(
        'hit',
        ({ impulse, normal: [x, y] }) => (work += 3 * impulse * (Math.abs(y) + 0.6 * Math.abs(x))),
      );
      const start = energyOf(bodies, 10);
      let [before, farthest] = [0, 0];
      run(world, 2.5, () => {
        expect(energyOf(bodies, 10) - work).toBeLessThan(start + 1e-6);
        // A heavy body that falls on a speck shoots it out, press or no press. Nothing else may be that fast.
        for (const body of bodies.filter((each) => speedOf(each) >= 100)) {
          expect(body.mass).toBeLessThan(0.01 * Math.max(...bodies.map(({ mass }) => mass)));
          expect(energyOf([body])).toBeLessThan(before);
        }
        before = energyOf(bodies);
        farthest = Math.max(farthest, ...bodies.flatMap((body) => body.centerOfMass.map(Math.abs)));
      });
      expect(farthest).toBeLessThan(3.5 + 0.025);
    },
  );

  it.each(SEEDS.slice(0, SEEDS.length / 4))(
    'a heap leaves at under ten times its speed (seed %i)',
    (seed) => {
      const random = seeded(4000 + seed);
      const world = makeWorld(10);
      addFloor(world, { friction: 0.6 });
      addBox(world, 6, 1, [0, 5], { type: 'kinematic', velocity: [0, -3], rotation: random(-0.05, 0.05) });
      const options = () => ({ friction: random() < 0.5 ? 0 : 0.6, restitution: seed % 2 ? 0.6 : 0 });
      const bodies = Array.from({ length: 24 }, (_, i) => {
        const position = [(i % 6) * 0.8 - 2 + random(-0.05, 0.05), 0.4 + Math.floor(i / 6) * 0.8];
        const size = random(0.3, 0.7);
        return random() < 0.5
          ? addBall(world, size / 2, position, options())
          : addBox(world, size, size, position, options());
      });
      let fastest = 0;
      run(world, 2, () => (fastest = Math.max(fastest, ...bodies.map(speedOf))));
      expect(fastest).toBeLessThan(30);
    },
  );
});
