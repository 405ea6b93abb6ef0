import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import * as carom from 'carom';
import { describe, expect, test } from 'vitest';
import { motionOf, recordEvents } from './observe.js';
import { buildScene, drive, run, traceHashes } from './scene.js';

const { World, Circle } = carom;

describe('a restored world', () => {
  const SNAPSHOTS = 16;
  const AHEAD = 300;

  /** What shows after each step, and a snapshot taken after the inputs of every 10th. */
  function runUnbroken() {
    const world = buildScene(carom);
    const log = recordEvents(world);
    const frames = [];
    const snapshots = [];
    for (let step = 0; step < 10 * SNAPSHOTS + AHEAD; step++) {
      drive(carom, world);
      if (step % 10 === 0 && snapshots.length < SNAPSHOTS)
        snapshots.push({ bytes: world.snapshot(), seen: look(world) });
      world.step();
      frames.push({ events: log.splice(0).join('\n'), motion: motionOf(world).join(), hash: world.hash() });
    }
    return { world, log, frames, snapshots };
  }

  function look(world) {
    const hits = world.castRayAll([-11.5, 0.3], [1, 0.02], 40, { sensors: true });
    const found = world.queryAABB({ min: [-5, 0], max: [14, 2] });
    return {
      hash: world.hash(),
      hits: hits.map(({ collider, distance }) => [collider.id, distance]),
      found: found.map(({ id }) => id),
    };
  }

  test('the scene has every kind of event', () => {
    const names = new Set(runUnbroken().frames.flatMap(({ events }) => events.match(/^\w+/gm) ?? []));
    expect([...names].sort()).toEqual([
      'contactBegin',
      'contactEnd',
      'jointBreak',
      'sensorBegin',
      'sensorEnd',
      'sleep',
      'wake',
    ]);
  });

  test.each(['in place', 'in a new world'])(
    '%s answers queries, and has the bits and events of the unbroken run',
    (where) => {
      const unbroken = runUnbroken();
      unbroken.snapshots.forEach(({ bytes, seen }, i) => {
        const world = where === 'in place' ? unbroken.world : World.fromSnapshot(bytes);
        const log = where === 'in place' ? unbroken.log : recordEvents(world);
        if (where === 'in place') world.restore(i % 2 ? bytes : bytes.slice());
        expect(look(world)).toEqual(seen);
        expect(Buffer.compare(world.snapshot(), bytes)).toBe(0);
        for (let step = 10 * i; step < 10 * i + AHEAD; step++) {
          if (step > 10 * i) drive(carom, world);
          world.step();
          const frame = unbroken.frames[step];
          expect(log.splice(0).join('\n')).toBe(frame.events);
          if (step % 50 === 49)
            expect([motionOf(world).join(), world.hash()]).toEqual([frame.motion, frame.hash]);
        }
      });
    },
  );
});

describe('the hash', () => {
  test('is the same on both back ends', () => {
    const hashes = traceHashes(carom, { backend: 'simd' });
    expect(new Set(hashes).size).toBe(hashes.length);
    expect(traceHashes(carom, { backend: 'js' })).toEqual(hashes);
  });

  test('is the same in a worker thread', async () => {
    const worker = new Worker(new URL('worker.js', import.meta.url));
    expect((await once(worker, 'message'))[0]).toEqual(traceHashes(carom));
  });

  test('is the same with queries, handlers, snapshots and other worlds between the steps', () => {
    const world = buildScene(carom);
    const other = buildScene(carom, { subSteps: 2 });
    const raycaster = world.createRaycaster(world.getBody(3), { maxDistance: 10 });
    recordEvents(world);
    world.getBody(3).on('contactBegin', () => world.hash());
    world.on('beforeStep', () => world.snapshot());
    world.on('afterStep', () => {
      world.castRay([0, 10], [0.1, -1], 20);
      world.sweepShape(new Circle({ radius: 1, position: [-9, 9] }), [20, -9]);
      world.visibilityPolygon({ origin: [0, 8], range: 9 });
      world.getBody(30).getContacts();
      return raycaster.hit;
    });
    world.shouldCollide = () => true;
    world.profiling = true;
    const hashes = Array.from({ length: 8 }, () => {
      run(carom, other, 3);
      return run(carom, world, 50).hash();
    });
    expect(hashes).toEqual(traceHashes(carom));
  });

  test('does not depend on how time was fed, or on the sign of a zero', () => {
    const [a, b] = [0, -0].map((zero) => {
      const world = new World();
      world.createBody({
        shape: new Circle({ radius: 1 }),
        friction: zero,
        angularVelocity: zero,
        gravityScale: zero,
      });
      return world;
    });
    a.advance(0.105);
    for (let i = 0; i < 6; i++) b.step();
    expect(a.hash()).toMatch(/^[0-9a-f]{16}$/);
    expect(a.hash()).toBe(b.hash());
  });

  test.each([
    [
      'the last bit of a velocity',
      (body) => (body.velocity = [body.velocity[0] * (1 + Number.EPSILON), body.velocity[1]]),
    ],
    ['a pending force', (body) => body.applyForce([1e-9, 0])],
    ['a material', (body) => (body.colliders[0].friction = 0.5)],
    ['a filter', (body) => (body.colliders[0].mask = 0x7fff_ffff)],
    ['a shape', (body) => body.colliders[0].setShape(new Circle({ radius: 0.41 }))],
    ['gravity', (body, world) => (world.gravity = [0, -9])],
    ['the next id', (body, world) => world.createBody({ type: 'static' }).remove()],
  ])('shows %s', (_, change) => {
    const world = run(carom, buildScene(carom), 5);
    const before = world.hash();
    change(world.getBody(3), world);
    expect(world.hash()).not.toBe(before);
  });
});
