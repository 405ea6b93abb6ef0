import { execFileSync } from 'node:child_process';
import { inspect } from 'node:util';
import { runInNewContext } from 'node:vm';
import * as carom from 'carom';
import { describe, expect, it } from 'vitest';
import {
  addBall,
  addBox,
  addFloor,
  addRoom,
  addWall,
  makeWorld,
  randomShape,
  addBody,
  run,
  seeded,
} from './rigs.js';

const JOINTS = ['Revolute', 'Prismatic', 'Distance', 'Weld', 'Wheel', 'Motor', 'Mouse', 'Pulley', 'Gear'];

function makeEveryHandle() {
  const world = makeWorld(10);
  const [bodyA, bodyB, third] = [0, 2, 4].map((x) => addBox(world, 1, 1, [x, 1]));
  bodyA.userData = { bodyA };
  const extras = {
    Prismatic: { axis: [1, 0] },
    Pulley: { groundAnchorA: [0, 5], groundAnchorB: [2, 5] },
    Revolute: { bodyB: third },
  };
  const joints = JOINTS.map((name) =>
    world.createJoint({
      type: name.toLowerCase(),
      bodyA,
      bodyB,
      ...extras[name],
      ...(name === 'Gear' && { bodyA: third }),
    }),
  );
  const raycaster = world.createRaycaster(bodyA, { maxDistance: 5 });
  const character = new carom.CharacterController(world, { shape: new carom.Circle({ radius: 1 }) });
  return { world, joints, handles: [world, bodyA, bodyA.colliders[0], raycaster, ...joints, character] };
}

describe('the classes of handles', () => {
  it('tell joints apart with instanceof', () => {
    for (const [i, joint] of makeEveryHandle().joints.entries()) {
      expect(JOINTS.filter((name) => joint instanceof carom[`${name}Joint`])).toEqual([JOINTS[i]]);
      expect(joint).toBeInstanceOf(carom.Joint);
    }
  });

  it.each([
    ['Body', 'world.createBody'],
    ['Collider', 'body.addCollider'],
    ['Checkpoint', 'world.checkpoint'],
    ['Raycaster', 'world.createRaycaster'],
    ...['', ...JOINTS].map((name) => [`${name}Joint`, 'world.createJoint']),
  ])('refuse new %s, and name %s', (name, maker) => {
    const body = makeWorld().createBody();
    for (const args of [[], [{}], [1], [1, 2], [body, { maxDistance: 1 }]])
      expect(() => new carom[name](...args)).toThrow(`new ${name}() is not allowed. Call ${maker}()`);
  });
});

describe('a world and its handles', () => {
  it('print and stringify as a few lines, also once removed', () => {
    const { world, handles } = makeEveryHandle();
    for (const change of [() => {}, () => world.bodies.forEach((body) => body.remove())]) {
      change();
      for (const handle of handles) {
        expect(inspect(handle)).toMatch(new RegExp(`^${handle.constructor.name} \\{`));
        expect(inspect(handle).split('\n').length).toBeLessThanOrEqual(10);
        expect(JSON.stringify(handle).length).toBeLessThan(200);
        expect(JSON.parse(JSON.stringify(handle)).removed).toBe(handle.removed || undefined);
      }
    }
    expect(JSON.parse(JSON.stringify(handles[1]))).toMatchObject({
      id: 1,
      type: 'dynamic',
      position: [0, 1],
    });
    expect(JSON.parse(JSON.stringify(handles[4]))).toMatchObject({ type: 'revolute', bodyA: 1, bodyB: 3 });
  });

  it('are collected once dropped, though theirs was the last step', () => {
    const program = `
      import { CharacterController, Circle, Rectangle, World } from 'carom';
      function play() {
        const world = new World({ gravity: [0, -10] });
        const userData = {};
        world.createBody({ type: 'static', shape: new Rectangle({ width: 20, height: 1 }), userData });
        const [bodyA, bodyB] = [1, 2].map((y) => world.createBody({ shape: new Circle({ radius: 0.5 }), position: [0, y], restitution: 0.5, userData }));
        world.createJoint({ type: 'distance', bodyA, bodyB, userData });
        const character = new CharacterController(world, { shape: new Circle({ radius: 0.5 }), position: [3, 1], filter: { test: () => !!userData } });
        const raycaster = world.createRaycaster(bodyA, { maxDistance: 9 });
        world.shouldCollide = () => !!userData;
        world.on('contactBegin', () => userData);
        for (let i = 0; i < 30; i++) {
          character.move([-0.1, -0.1]);
          world.castRay([0, 9], [0, -1], 20);
          world.findNearest([0, 9], 20);
          world.sweepShape(new Circle({ radius: 1, position: [0, 9] }), [0, -20]);
          world.step();
        }
        return [world, userData, raycaster, character].map((target) => new WeakRef(target));
      }
      const references = play();
      for (let i = 0; i < 3; i++) await new Promise(setImmediate).then(() => gc());
      console.log(references.filter((reference) => reference.deref()).length);`;
    const args = ['--expose-gc', '--input-type=module', '-e', program];
    expect(execFileSync(process.execPath, args, { encoding: 'utf8' }).trim()).toBe('0');
  });

  it('take typed arrays from another realm', () => {
    const world = makeWorld();
    const wall = addWall(world, 2, 2, [5, 1]);
    const foreign = (type, ...values) => runInNewContext(`${type}Array.of(${values})`);
    const [transforms, distances] = [foreign('Float32', 0, 0, 0), foreign('Float64', 0)];
    world.readTransforms([wall], transforms);
    world.castRays(foreign('Float64', 0, 1, 1, 0, 9), distances);
    expect([...transforms, ...distances]).toEqual([5, 1, 0, 4]);
    expect([...wall.getMatrix(foreign('Float64', 0, 0, 0, 0, 0, 0))]).toEqual([1, 0, 0, 1, 5, 1]);
    expect(carom.World.fromSnapshot(foreign('Uint8', ...world.snapshot())).hash()).toBe(world.hash());
  });

  it.each([
    ['angle', 'rotation'],
    ['isStatic', 'type'],
    ['linearVelocity', 'velocity'],
  ])('answer the option %s with %s', (key, own) => {
    expect(() => makeWorld().createBody({ [key]: 1 })).toThrow(`Did you mean '${own}'?`);
  });
});

describe('handlers', () => {
  it('are called in order, from the next event on and until they are removed', () => {
    const world = makeWorld();
    const calls = [];
    const removers = [0, 1, 2, 3, 4, 5].map((i) => world.on('afterStep', () => calls.push(i)));
    const once = world.on('afterStep', () => {
      for (const remove of [once, once, last, ...removers.slice(1, 5)]) remove();
      world.on('afterStep', () => calls.push('new'));
    });
    const last = world.on('afterStep', () => calls.push('removed'));
    run(world, 2 / 60);
    expect(calls).toEqual([0, 1, 2, 3, 4, 5, 0, 5, 'new']);
  });
});

describe('getContacts', () => {
  it('lists each pair from its begin to its end, awake and asleep', () => {
    const world = makeWorld(10);
    const random = seeded(5);
    addRoom(world, 6, 1, { friction: 0.6 });
    const options = { friction: 0.6, restitution: 0.2, rollingResistance: 0.1 };
    const bodies = Array.from({ length: 25 }, (_, i) =>
      addBody(world, randomShape(random, 0.45), [(i % 5) - 2, Math.floor(i / 5) - 2], {
        ...options,
        velocity: [random(-9, 9), random(-9, 9)],
      }),
    );
    const nameOf = ({ colliderA, colliderB }) => [colliderA.id, colliderB.id].sort().join();
    const open = new Set();
    world.on('contactBegin', (event) => open.add(nameOf(event)));
    world.on('contactEnd', (event) => open.delete(nameOf(event)));
    run(world, 3, () => {
      if (world.stepCount === 170) for (const body of bodies) body.awake = false;
      const contacts = bodies.flatMap((body) => body.getContacts());
      expect([...new Set(contacts.map(nameOf))].sort()).toEqual([...open].sort());
      expect(contacts.every(({ points }) => points.length > 0)).toBe(true);
    });
    expect(open.size).toBeGreaterThan(25);
  });

  it('lists a pair that has parted until its end has been raised', () => {
    const world = makeWorld(10);
    addFloor(world);
    const ball = addBall(world, 0.5, [0, 0.5]);
    run(world, 1);
    ball.position = [0, 2];
    expect(ball.getContacts()).toMatchObject([{ normal: [0, -1], points: [expect.any(Array)] }]);
    world.step();
    expect(ball.getContacts()).toEqual([]);
  });
});

describe('world.findNearest', () => {
  it('agrees with the distance to every collider', () => {
    const world = makeWorld();
    const random = seeded(8);
    for (let i = 0; i < 120; i++) {
      const type = i % 2 ? 'static' : 'dynamic';
      addBody(world, randomShape(random, 1), [random(-30, 30), random(-30, 30)], {
        type,
        sensor: i % 5 === 0,
      });
    }
    world.step();
    const solids = world.bodies.flatMap(({ colliders }) => colliders).filter(({ sensor }) => !sensor);
    const shapes = solids.map((collider) => collider.getShape());
    for (let i = 0; i < 40; i++) {
      const position = [random(-50, 50), random(-50, 50)];
      const dot = new carom.Circle({ radius: 1e-9, position });
      const distances = shapes.map((shape) => Math.max(carom.closestPoints(dot, shape).distance, 0));
      const least = Math.min(...distances);
      const hit = world.findNearest(position, Infinity);
      expect([hit.collider.id, hit.distance]).toEqual([
        solids[distances.indexOf(least)].id,
        expect.closeTo(least, 7),
      ]);
      if (least > 0) expect(world.findNearest(position, 0.99 * least)).toBeNull();
    }
  });

  it('leaves out the body that it starts from, and takes a filter', () => {
    const world = makeWorld();
    const [me, near, far] = [0, 3, 7].map((x) => addBall(world, 1, [x, 0]));
    expect(world.findNearest(me, 9)).toMatchObject({
      point: [2, 0],
      normal: [-1, 0],
      distance: 2,
    });
    expect([undefined, { ignore: near }].map((filter) => world.findNearest(me, 9, filter).body.id)).toEqual([
      near.id,
      far.id,
    ]);
    expect(() => world.findNearest(me, -1)).toThrow(/maxDistance/);
  });
});
