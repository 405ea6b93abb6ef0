import { Capsule, Circle, createChain, Rectangle, World } from 'carom';
import { describe, expect, it, vi } from 'vitest';
import { closeTo } from '../close-to.js';
import { TRIALS } from '../reference-geometry.js';
import { addBall, addBox, addFloor, addRoom, addWall, makeWorld, randomShape, run, seeded } from './rigs.js';

const ball = (options) => ({ shape: new Circle({ radius: 0.25 }), ...options });

/** Steps the world, and returns what `predict` should have said of the body. */
function fly(world, body, steps) {
  const [ends, hits] = [[], []];
  body.on('contactBegin', ({ point, normal, colliderB }) =>
    hits.push([colliderB.id, ...point, 0 - normal[0], 0 - normal[1]]),
  );
  for (let i = 0; i < steps; i++) {
    world.step();
    ends.push(body.position);
  }
  return { ends, hits };
}

/** The same from a prediction. */
function digest({ path, hits }, timeStep) {
  const ends = path.slice();
  for (const { time } of hits) ends.splice(Math.ceil(time / timeStep - 1e-9) - (time > 0), 1);
  return { ends, hits: hits.map(({ collider, point, normal }) => [collider.id, ...point, ...normal]) };
}

function buildLevel(random) {
  const world = makeWorld(10 * random(), { timeStep: 1 / [30, 60, 144][Math.floor(3 * random())] });
  addRoom(world, 30, 1, { restitution: random() });
  const place = () => [24 * random() - 12, 20 * random() - 12];
  for (let i = 0; i < 25; i++) {
    const special = [
      {},
      {},
      { oneWay: [0, 1] },
      { surfaceSpeed: 3 },
      { restitution: 1.5 },
      { mask: 2 },
      { sensor: true, fluid: { density: 1, drag: 1 } },
    ][i % 7];
    world.createBody({
      type: 'static',
      shape: randomShape(random, 1.5),
      position: place(),
      rotation: 6 * random(),
      ...special,
    });
  }
  return world;
}

function randomShot(random) {
  const speed = 60 * random() * random();
  return {
    shape: randomShape(random, 0.4),
    position: [0, 12],
    velocity: [speed * (2 * random() - 1), -speed * random()],
    angularVelocity: 10 * random() - 5,
    restitution: random(),
    linearDamping: random() < 0.3 ? random() : 0,
    gravityScale: 2 * random(),
  };
}

describe('a prediction', () => {
  it('is the parabola, and meets the floor when and where it says', () => {
    const world = makeWorld(10);
    const floor = addFloor(world);
    const { path, hits } = world.predict(ball({ position: [0, 4.25], velocity: [3, 0], restitution: 1 }), {
      steps: 90,
    });
    const time = Math.sqrt(0.8);
    expect(hits).toEqual([
      {
        time: closeTo(time, 3),
        point: closeTo([3 * time, 0], 2),
        normal: [0, 1],
        collider: floor.colliders[0],
      },
    ]);
    expect(path).toHaveLength(91);
    expect(path[29]).toEqual(closeTo([1.5, 4.25 - 1.25]));
    expect(path[53]).toEqual(closeTo([3 * time, 0.25], 2));
  });

  it.each(Array.from({ length: 30 * TRIALS }, (_, seed) => seed))(
    'is the real flight among scenery: seed %i',
    (seed) => {
      const random = seeded(seed + 1);
      const world = buildLevel(random);
      const shot = randomShot(random);
      const ofOptions = world.predict(shot, { steps: 150 });
      const body = world.createBody(shot);
      const ofBody = world.predict(body, { steps: 150 });
      expect(ofBody).toEqual(ofOptions);
      const real = fly(world, body, 150);
      const predicted = digest(ofBody, world.timeStep);
      expect(predicted.ends).toEqual(closeTo(real.ends, 5));
      expect(predicted.hits).toEqual(closeTo(real.hits, 4));
    },
  );

  it.each([
    ['a bullet between thin walls', { velocity: [900, 0], restitution: 1 }],
    ['a ball that a force has yet to launch', { restitution: 1 }, (body) => body.applyForce([6000, 0])],
    ['an arrow that stops at its impact', { velocity: [70, 3], stopAtImpact: true }],
    [
      'a body with its own mass data',
      { velocity: [20, 0], angularVelocity: 4 },
      (body) => body.setMassData({ mass: 2, inertia: 1, centroid: [0.1, 0] }),
    ],
    [
      'a scaled body',
      {
        shape: new Capsule({ length: 1, radius: 0.1, position: [0.5, 0] }),
        scale: [-2, 2],
        velocity: [20, 0],
      },
    ],
  ])('follows %s', (_, options, prepare) => {
    const world = makeWorld(10);
    world.createBody({
      type: 'static',
      shape: createChain(
        [
          [-12, -9],
          [12, -9],
          [12, 9],
          [-12, 9],
        ],
        { loop: true },
      ),
    });
    const body = world.createBody(ball(options));
    prepare?.(body);
    const predicted = digest(world.predict(body), world.timeStep);
    expect(predicted.hits.length).toBeGreaterThan(0);
    expect(predicted).toEqual(closeTo(fly(world, body, 60), 5));
  });

  it('slides over a floor of tiles as the real box does, and has no hit on what it rests on', () => {
    const world = makeWorld(10);
    for (let i = -2; i < 60; i++) addWall(world, 1, 1, [i, -0.5], { friction: 0 });
    const crate = addBox(world, 0.5, 0.5, [0, 0.25]);
    run(world, 0.2);
    crate.velocity = [10, 0];
    const { path, hits } = world.predict(crate, { steps: 120 });
    expect(hits[0].time).toBeGreaterThan(0);
    expect(path.at(-1)).toEqual(closeTo(fly(world, crate, 120).ends.at(-1), 2));
  });

  it('swings a body on its joint', () => {
    const world = makeWorld(10);
    const bob = addBall(world, 0.2, [2, 0]);
    world.createJoint({ type: 'distance', bodyA: world.createBody({ type: 'static' }), bodyB: bob });
    expect(world.predict(bob).path).toEqual(closeTo(fly(world, bob, 60).ends, 6));
  });

  it.each([
    [
      'a stiff spring',
      (world, body) => (world.createJoint({ type: 'mouse', body, maxForce: 1e9 }).target = [90, 0]),
    ],
    [
      'a gale',
      (world) => addWall(world, 2, 2, [0, 0], { sensor: true, fluid: { drag: 200, velocity: [900, 0] } }),
    ],
    [
      'a bumper',
      (world, body) => {
        addWall(world, 1, 1, [-1, 0], { restitution: 200 });
        body.velocity = [-5, 0];
      },
    ],
  ])('meets the wall at which %s throws it within one step', (_, prepare) => {
    const world = makeWorld();
    const wall = addWall(world, 0.2, 20, [3, 0]);
    const body = world.createBody(ball());
    prepare(world, body);
    const { path, hits } = world.predict(body, { steps: 10 });
    expect(hits.map(({ collider }) => collider.body)).toContain(wall);
    expect(path.at(-1)).toEqual(closeTo(fly(world, body, 10).ends.at(-1), 5));
  });

  it('goes on through what preSolve has let it into', () => {
    const world = makeWorld();
    addWall(world, 2, 9, [3, 0], { preSolve: true });
    world.preSolve = ({ speed }) => speed < 4.5;
    const body = world.createBody(ball({ velocity: [8, 0], linearDamping: 1.5 }));
    run(world, 0.45);
    expect(body.x).toBeGreaterThan(2);
    expect(world.predict(body).path).toEqual(closeTo(fly(world, body, 60).ends, 6));
  });

  it('holds all else where it is', () => {
    const world = makeWorld();
    const crate = addBox(world, 1, 1, [5, 0], { velocity: [0, 50], density: 1e-3 });
    const { path, hits } = world.predict(ball({ velocity: [10, 0], restitution: 1 }));
    expect(hits.map(({ collider }) => collider.body)).toEqual([crate]);
    expect(path.at(-1)).toEqual(closeTo([-1.5, 0], 2));
  });

  it('changes nothing and raises nothing, also in a handler', () => {
    const [world, twin] = [0, 1].map(() => {
      const level = buildLevel(seeded(5));
      const random = seeded(6);
      for (let i = 0; i < 10; i++) level.createBody({ ...randomShot(random), position: [i - 5, 12] });
      return level;
    });
    const [heard, twinHeard] = [world, twin].map((each) => {
      const handler = vi.fn();
      for (const name of ['contactBegin', 'bodyAdded', 'beforeStep']) each.on(name, handler);
      return handler;
    });
    world.on('contactBegin', ({ bodyB }) => world.predict(bodyB));
    world.on('beforeStep', () => world.predict(randomShot(seeded(7))));
    for (const each of [world, twin]) run(each, 2);
    expect(heard).toHaveBeenCalledTimes(twinHeard.mock.calls.length);
    expect(world.snapshot()).toEqual(twin.snapshot());
  });

  it('asks shouldCollide and preSolve with the real colliders, and lets them change nothing', () => {
    const world = makeWorld();
    const [smoke, pad] = [3, 6].map((x) => addWall(world, 1, 9, [x, 0], { preSolve: true }));
    world.shouldCollide = (a, b) => !(a.body === smoke && b.body.userData === 'shot');
    world.preSolve = ({ bodyA }) => ({ restitution: bodyA === pad ? 0.5 : 0 });
    const shot = ball({ velocity: [10.5, 0], userData: 'shot' });
    expect(world.predict(shot).path.at(-1)).toEqual(closeTo([2.625, 0], 2));
    world.shouldCollide = () => pad.remove();
    expect(() => world.predict(shot)).toThrow(/cannot be changed/);
    world.shouldCollide = (_, standIn) => standIn.body.remove();
    expect(() => world.predict(shot)).toThrow(/cannot be changed/);
    world.shouldCollide = () => world.predict(shot);
    expect(() => world.predict(shot)).toThrow(/predict cannot be called inside/);
    expect(pad.removed).toBe(false);
    pad.remove();
  });

  it('is the same after a restore, and in both back ends', () => {
    const world = buildLevel(seeded(8));
    const shot = randomShot(seeded(9));
    const copy = World.fromSnapshot(world.snapshot(), { backend: 'js' });
    expect(copy.predict(shot, { steps: 200 }).path).toEqual(world.predict(shot, { steps: 200 }).path);
  });

  it('refuses what it cannot follow', () => {
    const world = makeWorld();
    const gone = world.createBody({ shape: new Rectangle({ width: 1, height: 1 }) });
    gone.remove();
    expect(() => world.predict(gone)).toThrow(/has been removed/);
    expect(() => world.predict(makeWorld().createBody())).toThrow(/world/);
    expect(() => world.predict({ veloctiy: [1, 0] })).toThrow(/veloctiy/);
    expect(() => world.predict({}, { steps: 1e9 })).toThrow(/steps must be an integer from 0 to 100000/);
    expect(world.predict({}, { steps: 0 })).toEqual({ path: [], hits: [] });
  });
});
