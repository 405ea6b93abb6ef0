import * as carom from 'carom';
import * as core from 'carom/core';
import { toSVG } from 'carom/svg';
import { describe, expect, test } from 'vitest';
import { act, addRoom, dice } from '../dynamics/snapshots/actions.js';
import { buildScene, run } from '../dynamics/snapshots/scene.js';

const { Capsule, CharacterController, Circle, Rectangle } = core;

const TRIALS = Number(process.env.CAROM_TRIALS ?? 1);

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

/** The functions of `carom/core`, done by the methods of `carom`. */
const METHODS = {
  ...Object.fromEntries(Object.keys(core).map((name) => [name, (owner, ...args) => owner[name](...args)])),
  World: carom.World,
  enableFluids() {},
  restoreCheckpoint: (world, saved) => world.restore(saved),
  listJoints: (world) => world.joints,
  listCharacters: (world) => world.characters,
  listRaycasters: (world) => world.raycasters,
  splitBody: (body, a, b) => body.split(a, b),
};

/** A room with a few bodies of random shapes, some of them bouncy and some bullets. */
function makePile(api, seed = 0) {
  const world = addRoom(new api.World());
  const { solid, point, vector, chance, between } = dice(seed);
  for (let i = 0; i < 12; i++) {
    const bullet = chance(0.2);
    const velocity = vector(bullet ? 60 : 3);
    world.createBody({ shape: solid(), position: point(), velocity, bullet, restitution: between(0, 0.6) });
  }
  return world;
}

const step = (world, count) => times(count, () => world.step());

/** Expects a program to return the same, and to leave the same world, with both entries. */
function expectSame(program, seed) {
  const [full, small] = [METHODS, core].map((api) => {
    const world = makePile(api, seed);
    const result = JSON.stringify(program(api, world));
    step(world, 20);
    return { result, bytes: api.snapshot(world).join(), hash: api.hash(world) };
  });
  expect(small).toEqual(full);
  return JSON.parse(small.result);
}

const addPool = (api, world) => {
  api.enableFluids(world);
  const shape = new Rectangle({ width: 10, height: 2 });
  return world.createBody({ type: 'static', shape, position: [0, 1], sensor: true, fluid: { density: 2 } });
};

const addHero = (_, world) =>
  new CharacterController(world, {
    shape: new Capsule({ length: 1, radius: 0.3 }),
    position: [0, 6],
    mass: 2,
  });

const addChain = (api, world) =>
  times(4, (i) => {
    const [bodyA, bodyB] = world.bodies.slice(i + 1);
    return api.createJoint(world, { type: 'revolute', bodyA, bodyB, breakForce: i === 2 ? 0.5 : Infinity });
  });

/** Each returns a list of what it has seen. */
const PROGRAMS = {
  joints(api, world) {
    const seen = [];
    world.on('jointBreak', ({ joint }) => seen.push(joint.id));
    addChain(api, world);
    step(world, 30);
    world.bodies[1].position = [0, 5];
    world.bodies[5].remove();
    expect(seen).toEqual([3]);
    return api.listJoints(world);
  },
  characters(api, world) {
    const hero = addHero(api, world);
    return [times(60, () => (world.step(), hero.move([0.02, -0.2]))), api.listCharacters(world)];
  },
  queries(api, world) {
    const ray = [[-4.9, 6], [1, -1], 20];
    const ball = new Circle({ radius: 1, position: [0, 6] });
    const distances = new Float64Array(1);
    api.castRays(world, Float64Array.from(ray.flat()), distances);
    return [
      distances,
      ...['castRay', 'castRayAll', 'traceRay'].map((name) => api[name](world, ...ray)),
      api.sweepShape(world, ball, [0, -9]),
      api.hasLineOfSight(world, [0, 3], [0, -3]),
      api.visibilityPolygon(world, { origin: [0, 6], range: 9 }),
      api.findNearest(world, [0, 6], 9),
      api.queryPoint(world, [0.5, -0.5]),
      api.queryAABB(world, { min: [-2, 0], max: [2, 3] }),
      api.queryShape(world, new Circle({ radius: 3 })),
    ];
  },
  raycasters(api, world) {
    const raycaster = api.createRaycaster(world, world.bodies[1], { maxDistance: 30 });
    return [times(20, () => (world.step(), raycaster.hit)), api.listRaycasters(world)];
  },
  fluids(api, world) {
    const pool = addPool(api, world);
    step(world, 30);
    pool.fluid = { density: 3, velocity: [1, 0] };
    step(world, 30);
    pool.remove();
    return world.bodies;
  },
  overlaps(api, world) {
    const sensor = world.bodies[0].addCollider(new Circle({ radius: 3 }), { sensor: true });
    return api.getOverlaps(sensor);
  },
  explosions: (api, world) => api.explode(world, { position: [0, 1], radius: 4, impulse: 2, shelter: true }),
  checkpoints(api, world) {
    const saved = api.checkpoint(world);
    const ahead = api.speculate(world, () => (step(world, 9), api.hash(world)));
    step(world, 9);
    expect(api.hash(world)).toBe(ahead);
    api.restoreCheckpoint(world, saved);
    return [ahead];
  },
  predictions(api, world) {
    const alone = api.predict(world, world.bodies[1]);
    addPool(api, world);
    addChain(api, world);
    return [alone, api.predict(world, world.bodies[1]), api.predict(world, world.bodies[3])];
  },
  splitting(api, world) {
    const body = world.bodies[1];
    return api.splitBody(body, body.centerOfMass, [0, 30]).slice(1);
  },
  drawing(api, world) {
    addChain(api, world);
    api.createRaycaster(world, world.bodies[1], { maxDistance: 30 });
    step(world, 5);
    return [toSVG(world, { contacts: true })];
  },
};

/** A world of the core, with the methods that the shared scenes call. It has fluids only from their first use. */
class Adapted extends core.World {
  createJoint = (options) => core.createJoint(this, options);
  createRaycaster = (body, options) => core.createRaycaster(this, body, options);
  explode = (explosion) => core.explode(this, explosion);
  get joints() {
    return core.listJoints(this);
  }
  get characters() {
    return core.listCharacters(this);
  }
  get raycasters() {
    return core.listRaycasters(this);
  }
}

test('the two entries share every export but the world and the queries that have one name', () => {
  const differing = Object.keys(core).filter((name) => name in carom && carom[name] !== core[name]);
  expect(differing.sort().join(' ')).toBe(
    'World castRay castRayAll findNearest hasLineOfSight sweepShape traceRay visibilityPolygon',
  );
  expect(new carom.World()).toBeInstanceOf(core.World);
  expect(new core.World().createBody().constructor).toBe(carom.Body);
});

describe('carom/core gives the bits of carom', () => {
  test.each(times(6 * TRIALS, (i) => i))('with no feature, and the same events (seed %i)', (seed) => {
    const events = expectSame((_, world) => {
      const seen = [];
      for (const name of ['contactBegin', 'contactEnd', 'sleep']) world.on(name, (event) => seen.push(event));
      step(world, 150);
      return seen;
    }, seed);
    expect(events.length).toBeGreaterThan(10);
  });

  test.each(Object.entries(PROGRAMS))('with %s', (_, program) => {
    expect(expectSame(program).length).toBeGreaterThan(0);
  });

  test.each(times(6 * TRIALS, (i) => i))('through a random history (seed %i)', (seed) => {
    const [full, small] = [new carom.World(), new Adapted()].map(addRoom);
    for (let i = 0; i < 200; i++) {
      act(full, 1000 * seed + i);
      try {
        act(small, 1000 * seed + i);
      } catch (error) {
        expect(error.message).toMatch(/enableFluids/);
        core.enableFluids(small);
        act(small, 1000 * seed + i);
      }
      for (const world of [full, small]) world.step();
    }
    expect(core.hash(small)).toBe(full.hash());
  });

  test('whichever feature a world met first', () => {
    const features = [addPool, addHero, addChain];
    const hashes = ['012', '021', '102', '120', '201', '210'].map((order) => {
      const world = makePile(core);
      const start = core.checkpoint(world);
      for (const i of order) features[i](core, world);
      core.restore(world, start);
      for (const add of features) add(core, world);
      step(world, 60);
      return core.hash(world);
    });
    const full = makePile(METHODS);
    for (const add of features) add(METHODS, full);
    step(full, 60);
    expect(hashes).toEqual(times(6, () => full.hash()));
  });

  test('from a snapshot, with features that the world has never used', () => {
    const full = buildScene(carom);
    addPool(METHODS, full);
    full.createRaycaster(full.getBody(3), { maxDistance: 30 });
    const small = new Adapted();
    core.restore(small, run(carom, full, 3).snapshot());
    expect(small.raycasters[0].hit.distance).toBe(full.raycasters[0].hit.distance);
    expect(core.hash(run(core, small, 60))).toBe(run(carom, full, 60).hash());
  });

  test('on the fallback', () => {
    const small = buildScene({ ...core, World: Adapted }, { backend: 'js', fallback: core.jsFallback });
    expect(small.backend).toBe('js');
    expect(core.hash(run(core, small, 20))).toBe(run(carom, buildScene(carom), 20).hash());
  });
});
