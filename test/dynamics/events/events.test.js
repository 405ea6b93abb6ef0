import { describe, expect, it } from 'vitest';
import { closeTo } from '../../close-to.js';
import { namesOf, openPairs, record, recordContacts } from '../event-log.js';
import {
  addBall,
  addBody,
  addBox,
  addFloor,
  addRoom,
  addWall,
  makeWorld,
  randomShape,
  run,
  seeded,
} from '../rigs.js';

const TOUCH = ['contactBegin', 'contactEnd'];

describe('a contact event', () => {
  it.each([
    [2, 0],
    [2, 0.5],
    [300, 0],
    [300, 1],
  ])('tells where and how hard two balls met, at %i m/s and restitution %f', (speed, restitution) => {
    const world = makeWorld();
    const velocity = [0.6 * speed, 0.8 * speed];
    const first = addBall(world, 0.5, [0, 0], { velocity, restitution, mass: 2, bullet: true });
    const second = addBall(world, 1, [1.9 * 0.6, 1.9 * 0.8], { mass: 6 });
    const log = recordContacts(world);
    run(world, 0.5);
    expect([log[0].bodyA.id, log[0].bodyB.id]).toEqual([first.id, second.id]);
    expect(log[0]).toMatchObject(closeTo({ point: [0.54, 0.72], normal: [0.6, 0.8], speed }, 2));
    expect(log[0].impulse / ((1 + restitution) * 1.5 * speed)).toBeCloseTo(1, 1);
  });

  it('gives the speed and the impulse of a landing, whenever in a step it comes', () => {
    for (let drop = 0.5; drop < 3; drop += 0.0713) {
      const world = makeWorld(10);
      const box = addBox(world, 1, 1, [3, drop + 0.5], { mass: 4 });
      addFloor(world);
      const log = recordContacts(world);
      run(world, 2);
      const speed = Math.sqrt(20 * drop);
      expect(namesOf(log)).toEqual(['contactBegin']);
      expect(log[0].bodyA).toBe(box);
      expect(log[0]).toMatchObject(closeTo({ point: [3, 0], normal: [0, -1] }, 1));
      expect(Math.abs(log[0].speed - speed)).toBeLessThan(0.2);
      expect(log[0].impulse / (4 * speed), `drop ${drop}`).toBeCloseTo(1, 0.5);
    }
  });

  it('comes in time order within a step, with an end for each brief touch', () => {
    const world = makeWorld();
    const wall = addWall(world, 1, 40, [0.5, 0]);
    const gaps = [3, 1, 4, 0.5, 2];
    const options = { velocity: [300, 0], restitution: 1 };
    const balls = gaps.map((gap, i) => addBall(world, 0.1, [-gap, i], options));
    const log = recordContacts(wall);
    world.step();
    expect(log.map(({ bodyB }) => gaps[balls.indexOf(bodyB)])).toEqual([0.5, 0.5, 1, 1, 2, 2, 3, 3, 4, 4]);
    expect(openPairs(log)).toEqual([]);
  });

  it('does not come again while a body rests, slides, sleeps or wakes', () => {
    const world = makeWorld(10);
    addFloor(world, { friction: 0.5 });
    const box = addBox(world, 1, 1, [0, 0.6], { friction: 0.5, velocity: [4, 0] });
    const log = record(world);
    run(world, 2);
    box.velocity = [3, 0];
    run(world, 0.2);
    box.velocity = [0, 3];
    run(world, 0.2);
    expect(namesOf(log)).toEqual(['contactBegin', 'sleep', 'wake', 'contactEnd']);
  });

  it('reaches each body with that body as bodyA, and no other body', () => {
    const world = makeWorld(10);
    const bodies = [addFloor(world), addBox(world, 1, 1, [0, 0.5]), addBall(world, 1, [0, 50])];
    const logs = bodies.map(recordContacts);
    run(world, 0.1);
    expect(
      logs.map((log) => log.map(({ bodyA, colliderB, normal }) => [bodyA.id, colliderB.body.id, normal])),
    ).toEqual([[[bodies[0].id, bodies[1].id, [0, 1]]], [[bodies[1].id, bodies[0].id, [0, -1]]], []]);
  });

  it('agrees with getContacts, which gives the load', () => {
    const world = makeWorld(10, { allowSleep: false });
    const floor = addFloor(world);
    const box = addBox(world, 1, 1, [0, 0.5], { mass: 6 });
    run(world, 1);
    const [contact, ...others] = box.getContacts();
    expect([contact.bodyB.id, others]).toEqual([floor.id, []]);
    expect(contact).toMatchObject(closeTo({ normal: [0, -1], impulse: 1 }, 2));
    expect(contact.points.map(([x]) => x).sort()).toEqual(closeTo([-0.5, 0.5], 2));
  });
});

describe('a handler', () => {
  it('may remove the platform that a box has just landed on', () => {
    const world = makeWorld(10);
    const platform = addWall(world, 4, 0.2, [0, 0]);
    const box = addBox(world, 1, 1, [0, 2]);
    const log = recordContacts(world);
    world.on('contactBegin', () => platform.remove());
    while (!platform.removed && world.time < 1) world.step();
    const [{ y }, [, speed]] = [box, box.velocity];
    run(world, 1);
    expect(box.y).toBeCloseTo(y + speed - 5, 6);
    expect(namesOf(log)).toEqual(TOUCH);
  });

  it('still hears the queued events of a body that it removes', () => {
    const world = makeWorld();
    for (const x of [-1, 1]) addWall(world, 1, 4, [x, 0]);
    const ball = addBall(world, 0.1, [0, 0], { velocity: [150, 0], restitution: 1 });
    const log = recordContacts(ball);
    ball.on('contactBegin', () => ball.remove());
    run(world, 0.1);
    expect(namesOf(log)).toEqual([...TOUCH, ...TOUCH, ...TOUCH]);
  });

  it('that throws leaves the other events delivered, and its error reaches the caller', () => {
    const world = makeWorld(10);
    addFloor(world);
    const boxes = [0, 3].map((x) => addBox(world, 1, 1, [x, 0.5]));
    const error = new Error('from the game');
    world.on('contactBegin', () => {
      throw error;
    });
    const log = record(world, ['contactBegin', 'afterStep']);
    expect(() => world.step()).toThrow(error);
    expect(namesOf(log)).toEqual(['contactBegin', 'contactBegin', 'afterStep']);
    run(world, 1);
    expect(boxes.map(({ y }) => y)).toEqual(closeTo([0.5, 0.5], 2));
  });

  it('and another that throw different errors give an AggregateError', () => {
    const world = makeWorld();
    for (const name of ['beforeStep', 'afterStep']) {
      world.on(name, () => {
        throw new Error(name);
      });
    }
    expect(() => world.step()).toThrow(AggregateError);
    expect(world.stepCount).toBe(1);
  });

  it.each(['beforeStep', 'contactBegin', 'afterStep'])(
    'of %s may step another world, but not its own',
    (name) => {
      const [world, other] = [makeWorld(10), makeWorld()];
      addFloor(world);
      addBox(world, 1, 1, [0, 0.5]);
      const unsubscribe = world.on(name, () => {
        other.step();
        expect(() => world.advance(1)).toThrow(/inside a step/);
        world.step();
      });
      expect(() => world.step()).toThrow(/step cannot be called from inside a step/);
      unsubscribe();
      world.step();
      expect([world.stepCount, other.stepCount]).toEqual([2, 1]);
    },
  );

  it('is not called once it has been unsubscribed, even in the same step', () => {
    const world = makeWorld();
    const calls = [];
    world.on('afterStep', () => calls.push('first') && unsubscribe());
    const unsubscribe = world.on('afterStep', () => calls.push('second'));
    run(world, 2 / 60);
    expect(calls).toEqual(['first', 'first']);
  });

  it('of a begin may subscribe in time for the end', () => {
    const world = makeWorld();
    addWall(world, 1, 4, [1, 0]);
    const ball = addBall(world, 0.1, [0, 0], { velocity: [150, 0], restitution: 1 });
    let log;
    world.on('contactBegin', () => (log = recordContacts(ball)));
    world.step();
    expect(namesOf(log).at(-1)).toBe('contactEnd');
  });

  it('must be a function, for a known event', () => {
    const world = makeWorld();
    expect(() => world.on('collisionStart', () => {})).toThrow(/name must be one of/);
    expect(() => world.on('sleep')).toThrow(/handler/);
    expect(() => world.createBody().on('beforeStep', () => {})).toThrow(/name/);
  });
});

describe('a world that is changed at random between steps', () => {
  /** Returns the final poses. `watch` gets the world first; `junk` bodies come and go to shuffle the slots. */
  function play(seed, watch, junk = 0) {
    const random = seeded(seed);
    const pick = (list) => list[Math.floor(random(0, list.length))];
    const world = makeWorld(10);
    const spare = Array.from({ length: junk }, (_, i) => addBall(world, 1, [i, 99]));
    for (let i = 0; i < junk; i++) spare[(i * 7) % junk].remove();
    addRoom(world, 8, 1);
    const bodies = [];
    const place = () => [random(-3, 3), random(-3.5, 0)];
    const changes = [
      ...Array(3).fill(() => {
        const options = {
          sensor: random() < 0.2,
          restitution: pick([0, 0, 0.7]),
          friction: 0.5,
          bullet: random() < 0.2,
        };
        bodies.push(
          addBody(world, randomShape(random, 0.5), place(), { ...options, velocity: [pick([0, 2, 80]), 0] }),
        );
      }),
      (body) => bodies.splice(bodies.indexOf(body), 1)[0].remove(),
      (body) => (body.position = place()),
      (body) => (body.enabled = !body.enabled),
      (body) =>
        Object.assign(body, { type: pick(['static', 'kinematic', 'dynamic', 'dynamic']), velocity: [0, 0] }),
      (body) => (body.awake = !body.awake),
      ({ colliders: [collider] }) => (collider.sensor = !collider.sensor),
      ({ colliders: [collider] }) => (collider.group = pick([0, -1])),
      ({ colliders: [collider] }) => collider.setShape(randomShape(random, 0.6)),
      () => world.explode({ position: place(), radius: 2, impulse: 3 }),
    ];
    const change = () => (bodies.length > 0 ? pick(changes) : changes[0])(pick(bodies));
    watch?.(world, change);
    for (let step = 0; step < 300; step++) {
      if (random() < 0.5) change();
      world.step();
    }
    const poses = bodies.map((body) => [body.x, body.y, body.rotation, body.awake]);
    for (const body of world.bodies) body.remove();
    world.step();
    return poses;
  }

  it('gives each begin one end, also when handlers change it too', () => {
    for (let seed = 0; seed < 12; seed++) {
      let log;
      play(seed, (world, change) => {
        log = record(world);
        // Only now and then, or each new body would bring on several more.
        let last = 0;
        const meddle = () => {
          if (world.stepCount < last + 3 || world.stepCount > 298) return;
          last = world.stepCount;
          change();
        };
        for (const name of ['contactBegin', 'sensorEnd', 'sleep']) world.on(name, meddle);
      });
      expect(log.length).toBeGreaterThan(50);
      expect(openPairs(log)).toEqual([]);
    }
  });

  it('ends the same whatever its slots, its listeners and the queries that ran', () => {
    for (let seed = 0; seed < 6; seed++) {
      const pry = (world) => {
        record(world);
        world.shouldCollide = (a) => world.queryPoint(a.body).length >= 0 && a.body.getContacts().length >= 0;
        world.on(
          'afterStep',
          () => world.castRayAll([0, 0], [1, -1], 9) && world.bodies.map((body) => body.getContacts()),
        );
      };
      const plain = play(seed);
      expect(play(seed, undefined, 30)).toEqual(plain);
      expect(play(seed, pry)).toEqual(plain);
    }
  });
});
