// What a scene keeps of a world that is in use, and what it refuses.
import { Capsule, CharacterController, Circle, Rectangle, World } from 'carom';
import { fromScene, toScene } from 'carom/scene';
import { describe, expect, it } from 'vitest';
import { closeTo } from '../close-to.js';
import { addBall, addBox, addFloor, makeWorld } from '../dynamics/rigs.js';
import { expectAlike, reload, step } from './observe.js';

const shape = new Circle({ radius: 0.5 });

describe('a joint that is saved away from its rest pose', () => {
  function moved(options, pose) {
    const world = makeWorld();
    const bodyA = world.createBody({ type: 'static', rotation: 0.2 });
    const bodyB = addBall(world, 0.5, [1, 0]);
    world.createJoint({ bodyA, bodyB, ...options });
    Object.assign(bodyB, pose);
    return world;
  }

  it('stops a hinge where its limit was, after many turns', () => {
    const motor = { speed: 2, maxTorque: 9 };
    const loaded = reload(moved({ type: 'revolute', limit: [0, 21], motor }, { rotation: 20 }));
    expect(loaded.joints[0].angle).toBeCloseTo(20, 12);
    step(60, loaded);
    expect(loaded.bodies[1].rotation).toBeCloseTo(21, 2);
  });

  it.each(['prismatic', 'wheel'])('draws a %s joint back to where it was made', (type) => {
    const spring = { frequency: 3, dampingRatio: 1 };
    const loaded = reload(moved({ type, axis: [3, 4], spring }, { position: [4, 4] }));
    expect(loaded.joints[0].translation).toBeCloseTo(5, 12);
    step(120, loaded);
    expect(loaded.bodies[1].position).toEqual(closeTo([1, 0], 2));
  });

  it('straightens a bent weld', () => {
    const loaded = reload(
      moved({ type: 'weld', spring: { frequency: 3, dampingRatio: 1 } }, { rotation: 1 }),
    );
    step(120, loaded);
    expect(loaded.bodies[1].rotation).toBeCloseTo(0, 2);
  });

  it('keeps the sum of a gear', () => {
    const world = moved({ type: 'revolute' }, { rotation: 0.5 });
    const [frame, first] = world.bodies;
    const second = addBall(world, 0.5, [5, 0]);
    world.createJoint({ type: 'revolute', bodyA: frame, bodyB: second });
    world.createJoint({ type: 'gear', bodyA: first, bodyB: second, ratio: 2 });
    second.rotation = 0.1;
    const loaded = reload(world);
    step(60, loaded);
    expect(loaded.bodies[1].rotation + 2 * loaded.bodies[2].rotation).toBeCloseTo(0.5, 2);
  });
});

describe('a body', () => {
  it('has what its colliders share said once, and those that are alike in one entry', () => {
    const world = new World();
    const colliders = [{ shape: [shape, shape] }, { shape, sensor: true }];
    world.createBody({ friction: 0.1, colliders });
    const circle = { type: 'circle', radius: 0.5 };
    expect(toScene(world).bodies).toStrictEqual([
      { friction: 0.1, colliders: [{ shape: [circle, circle] }, { shape: circle, sensor: true }] },
    ]);
  });

  it('keeps set mass data, and its velocity, though it is static when saved', () => {
    const world = new World();
    const customMass = { mass: 2, inertia: 3, centroid: [1, 0] };
    for (const type of ['dynamic', 'static']) {
      const body = world.createBody({ type, shape, angularVelocity: 2 });
      body.setMassData(customMass);
    }
    const [spinning, fixed] = reload(world).bodies;
    fixed.type = 'dynamic';
    for (const body of [spinning, fixed])
      expect([body.mass, body.inertia, body.centerOfMass]).toEqual([2, 3, [1, 0]]);
    expect(spinning.velocity).toEqual([0, 2]);
  });

  it('sleeps on if nothing holds it, and otherwise falls when its floor is edited away', () => {
    const world = makeWorld(10);
    addFloor(world);
    const crate = addBox(world, 1, 1, [0, 0.5]);
    addBall(world, 1, [5, 5]).awake = false;
    step(90, world);
    expect(crate.awake).toBe(false);
    const scene = toScene(world);
    scene.bodies.shift();
    const loaded = fromScene(scene);
    step(60, loaded);
    expect(loaded.bodies.map(({ y }) => y)).toEqual(closeTo([0.5 - 5, 5], 0));
  });

  it('does not take a moveTo for a lasting velocity', () => {
    const world = new World();
    world.createBody({ type: 'kinematic', shape }).moveTo([1, 0]);
    const loaded = reload(world);
    step(10, loaded);
    expect(loaded.bodies[0].position).toEqual([0, 0]);
  });
});

it.each([undefined, 70])('a character with mass %s goes on riding its platform', (mass) => {
  const world = makeWorld(10);
  world.createBody({ type: 'kinematic', shape: new Rectangle({ width: 9, height: 1 }), velocity: [2, 0] });
  new CharacterController(world, {
    shape: new Capsule({ length: 1, radius: 0.3 }),
    position: [0, 1.4],
    mass,
  });
  function ride(ridden) {
    for (let i = 0; i < 30; i++) {
      ridden.characters[0].move([0, -0.05]);
      ridden.step();
    }
    return ridden.characters[0].position[0] - ridden.bodies[0].x;
  }
  const place = ride(world);
  expect(ride(reload(world))).toBeCloseTo(place, 2);
});

it('infinities survive, as strings', () => {
  const world = new World({ loadTolerance: Infinity });
  const [bodyA, bodyB] = [world.createBody(), world.createBody()];
  const motor = { speed: 1, maxTorque: Infinity };
  world.createJoint({ type: 'revolute', bodyA, bodyB, limit: [-Infinity, 1], motor });
  world.createRaycaster(bodyA, { maxDistance: Infinity });
  expect(toScene(world)).toMatchObject({
    world: { loadTolerance: 'Infinity' },
    joints: [{ limit: ['-Infinity', 1], motor: { maxTorque: 'Infinity' } }],
    raycasters: [{ maxDistance: 'Infinity' }],
  });
  expectAlike(reload(world), world);
  expect(reload(world).hash()).toBe(world.hash());
});

it('a filter leaves out the same bodies, and forgets those that are gone', () => {
  const world = makeWorld();
  const [gone, near, far] = [1, 2, 3].map((x) => addBall(world, 0.25, [x, 0]));
  world.createRaycaster(addBall(world, 0.25, [0, 0]), { maxDistance: 9, filter: { ignore: [gone, near] } });
  new CharacterController(world, { shape, position: [1, 0.6], filter: { ignore: [near, far] } });
  gone.remove();
  const { raycasters, characters } = reload(world);
  expect(raycasters[0].hit.distance).toBe(2.75);
  expect(characters[0].move([4, 0]).hits).toEqual([]);
});

describe('userData', () => {
  const worldWith = (userData) => {
    const world = new World();
    world.createBody();
    world.createBody({ colliders: [{ shape, userData }] });
    return world;
  };

  it('is copied both ways', () => {
    const userData = { loot: ['key'], unset: undefined };
    const scene = toScene(worldWith(userData));
    userData.loot.push('coin');
    fromScene(scene).bodies[1].colliders[0].userData.loot.push('gem');
    expect(scene.bodies[1].colliders[0].userData).toStrictEqual({ loot: ['key'] });
  });

  it.each(['0', 'null', '""', '{"__proto__":{"a":1},"x":1,"y":2,"z":[1,2,3]}'])('keeps %s', (text) => {
    const { userData } = reload(worldWith(JSON.parse(text))).bodies[1].colliders[0];
    expect(JSON.stringify(userData)).toBe(text);
  });

  const circular = { list: [] };
  circular.list.push(circular);
  const nest = (wrap, levels) => Array.from({ length: levels }).reduce(wrap, 1);
  it.each(
    [
      [{ onHit() {} }, '.onHit must be JSON, but is a function'],
      [{ 'made at': new Date(0) }, "['made at'] must be JSON, but is an instance of Date"],
      [[1, NaN], '[1] must be JSON, but is NaN'],
      [[undefined], '[0] must be JSON, but is undefined'],
      [circular, '.list[0] must be JSON, but is an object that contains itself'],
      [nest((inner) => [inner], 65), ' has more than 64 levels'],
      [nest((inner) => [inner, inner], 60), ' has more than 1000000 values'],
    ].map(([userData, message]) => [message, () => worldWith(userData)]),
  )('is refused where%s', (message, make) => {
    expect(() => toScene(make())).toThrow(`world.bodies[1].colliders[0].userData${message}`);
  });

  it('may be replaced, or left out', () => {
    const world = worldWith(new Map([['name', 'lid']]));
    const userData = (value, owner) => `${value.get('name')} of ${owner.body.id}`;
    expect(toScene(world, { userData }).bodies[1].colliders[0].userData).toBe('lid of 2');
    expect(JSON.stringify(toScene(world, { userData() {} }))).not.toContain('userData');
  });
});

describe('toScene refuses', () => {
  const filter = { test: () => true };
  it.each([
    [
      'world.raycasters[0].filter.test must be left out',
      (world) => world.createRaycaster(world.createBody(), { maxDistance: 1, filter }),
    ],
    [
      'world.bodies[0].controller.filter.test must be left out',
      (world) => new CharacterController(world, { shape, filter }),
    ],
    [
      'world.bodies[0].colliders[0] must be',
      (world) => new CharacterController(world, { shape }).body.colliders[0].remove(),
    ],
    [
      'world.bodies[0].colliders[0].sensor must be true for a collider with a fluid',
      (world) => (world.createBody({ shape, sensor: true, fluid: {} }).sensor = false),
    ],
    [
      'world.bodies[0].position must be finite and within',
      (world) => world.createBody({ position: [1e12, 0], velocity: [1e6, 0] }) && world.step(),
    ],
  ])('%s', (message, build) => {
    const world = new World();
    build(world);
    expect(() => toScene(world)).toThrow(message);
  });

  it('what is no world, a bad option, and a world in mid-step', () => {
    expect(() => toScene({})).toThrow('world must be a World');
    const world = new World();
    expect(() => toScene(world, { userData: false })).toThrow('userData must be a function');
    for (const x of [0, 0.5]) addBall(world, 1, [x, 0]);
    world.shouldCollide = () => !!toScene(world);
    expect(() => world.step()).toThrow('A scene cannot be taken inside');
  });
});
