import { CharacterController, Circle, World } from 'carom';
import { describe, expect, test } from 'vitest';
import { buildSmallWorld } from './small-world.js';

const shape = new Circle({ radius: 0.5 });

/** A body, a collider of the floor, and a joint, all with one tag. */
function spawn(world, tag) {
  const floor = world.getBody(1);
  const body = world.createBody({ shape, position: [0, 9], tag });
  return [
    body,
    floor.addCollider(shape, { tag }),
    world.createJoint({ type: 'weld', bodyA: floor, bodyB: body, tag }),
  ];
}

describe('a tag', () => {
  test('is 0 by default, is any 32-bit integer, and is in snapshots', () => {
    const world = buildSmallWorld();
    expect(spawn(world).map(({ tag }) => tag)).toEqual([0, 0, 0]);
    for (const tag of [7, -0x8000_0000, 0xffff_ffff]) {
      const made = spawn(world, tag);
      const copy = World.fromSnapshot(world.snapshot());
      const copied = [copy.bodies.at(-1), copy.getBody(1).colliders.at(-1), copy.joints.at(-1)];
      expect([...made, ...copied].map((each) => each.tag)).toEqual(Array(6).fill(tag));
      expect(made[0].colliders[0].tag).toBe(0);
    }
  });

  test.each([0.5, 2 ** 32, NaN, 'enemy'])('cannot be %s', (tag) => {
    const world = buildSmallWorld();
    expect(() => spawn(world, tag)).toThrow(/tag must be/);
    for (const handle of spawn(world)) expect(() => (handle.tag = tag)).toThrow(/tag must be/);
  });

  test('can be set without waking or changing anything, and goes back with a checkpoint', () => {
    const world = buildSmallWorld();
    const sleeper = world.getBody(2);
    const handles = [sleeper, sleeper.colliders[0], world.getBody(1).colliders[0], world.joints[0]];
    const hash = world.hash();
    const checkpoint = world.checkpoint();
    for (const handle of handles) handle.tag = 5;
    expect([world.hash(), sleeper.awake, ...handles.map(({ tag }) => tag)]).toEqual([
      hash,
      false,
      5,
      5,
      5,
      5,
    ]);
    world.restore(checkpoint);
    expect(handles.map(({ tag }) => tag)).toEqual([0, 0, 0, 0]);
  });

  test.each([
    [11, false],
    [22, true],
  ])("of %i on the server's object leaves the predicted one's handle removed: %s", (tag, removed) => {
    const [server, client] = [buildSmallWorld(), buildSmallWorld()];
    const predicted = spawn(client, 11);
    const { id } = spawn(server, tag)[0];
    client.restore(server.snapshot());
    expect(predicted.map((handle) => [handle.removed, handle.tag])).toEqual(Array(3).fill([removed, 11]));
    expect([client.getBody(id).tag, client.hash()]).toEqual([tag, server.hash()]);
  });
});

describe('bodyAdded and bodyRemoved', () => {
  function listen(world) {
    const log = [];
    world.on('bodyAdded', ({ body }) => log.push(`+${body.userData ?? body.id}`));
    world.on('bodyRemoved', ({ body }) => log.push(`-${body.userData ?? body.id}`));
    return log;
  }

  test('come once, before the call returns, when the body is whole or gone', () => {
    const world = new World();
    const seen = [];
    for (const name of ['bodyAdded', 'bodyRemoved'])
      world.on(name, ({ body }) => seen.push([body.removed, body.colliders.length, world.characters.length]));
    const body = world.createBody({ shape });
    body.on('bodyRemoved', () => seen.push('own'));
    body.remove();
    body.remove();
    new CharacterController(world, { shape }).remove();
    world.step();
    expect(seen).toEqual([[false, 1, 0], [true, 1, 0], 'own', [false, 1, 1], [true, 1, 0]]);
  });

  test.each([
    ['a checkpoint', (world) => world.checkpoint(), '+gone'],
    ['the very array', (world) => world.snapshot(), '+gone'],
    ['a copy', (world) => world.snapshot().slice(), '+2'],
  ])('tell what restoring %s takes and brings', (_, save, added) => {
    const world = new World();
    world.createBody({ userData: 'stays' });
    const gone = world.createBody({ userData: 'gone' });
    const saved = save(world);
    gone.remove();
    world.createBody({ userData: 'later' });
    const log = listen(world);
    world.restore(saved);
    world.restore(saved);
    expect(log).toEqual(['-later', added]);
  });

  test('reach every handler in order when one of them changes the world', () => {
    const world = new World();
    world.on('bodyAdded', ({ body }) => body.remove());
    const log = listen(world);
    world.createBody();
    expect(log).toEqual(['+1', '-1']);
  });

  test("pass on a handler's error once the change is made, or once the step has ended", () => {
    const world = new World();
    world.on('bodyAdded', () => {
      throw new Error('no sprite');
    });
    const log = listen(world);
    expect(() => world.createBody()).toThrow('no sprite');
    world.on('beforeStep', () => log.push(world.createBody().id));
    expect(() => world.step()).toThrow('no sprite');
    expect([log, world.stepCount]).toEqual([['+1', '+2', 2], 1]);
  });
});

test.each(['snapshot', 'checkpoint'])(
  'ids of bodies that came and went since a %s can be used again',
  (save) => {
    for (let gone = 1; gone < 8; gone++) {
      const world = new World();
      const spawn = (count) => Array.from({ length: count }, () => world.createBody({ type: 'static' }));
      spawn(12);
      const saved = world[save]();
      for (const body of spawn(gone)) body.remove();
      world.restore(saved);
      for (let i = 0; i < 8; i++) {
        spawn(1);
        for (const body of world.bodies) expect(world.getBody(body.id)).toBe(body);
      }
    }
  },
);
