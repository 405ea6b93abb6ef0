import { readFileSync } from 'node:fs';
import { Capsule, Circle, Polygon, Rectangle, Segment, World } from 'carom';
import { describe, expect, test } from 'vitest';
import { pack, seal, unpack } from './container.js';
import { fuzz } from './fuzz.js';
import { recordEvents } from './observe.js';
import { buildSmallWorld } from './small-world.js';

const BODY_IDS = [1, 2, 3, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17];

/** The small world's snapshot, after `edit` has changed its tables. */
function edited(edit) {
  const tables = unpack(buildSmallWorld().snapshot());
  edit(tables);
  return pack(tables);
}

const read = (name) => readFileSync(new URL(name, import.meta.url));

describe.each([1, 2])('a snapshot of format %i', (format) => {
  /** The small world. Format 2's file has one more body. */
  function open() {
    const world = World.fromSnapshot(read(`format-${format}.bin`));
    world.getBody(18)?.remove();
    return world;
  }

  test('opens whole', () => {
    const world = open();
    expect(world.stats.contacts).toBe(format === 1 ? 1 : 2);
    const [floor, sleeper, crate, bob, lift, disabled, walker] = world.bodies;
    expect(world).toMatchObject({ gravity: [0, -10], timeStep: 0.02, stepCount: 50 });
    expect(world.bodies.map(({ id }) => id)).toEqual(BODY_IDS);
    expect(floor).toMatchObject({ type: 'static', position: [0, -0.5] });
    expect(floor.colliders).toMatchObject([
      { friction: 0.9, sensor: false },
      { oneWay: [0, 1] },
      { sensor: true },
    ]);
    expect(sleeper).toMatchObject({
      type: 'dynamic',
      awake: false,
      mass: 3,
      allowSleep: true,
      bullet: false,
    });
    expect(crate).toMatchObject({ awake: true, allowSleep: false, fixedRotation: true });
    expect(bob).toMatchObject({ bullet: true, mass: 2, stopAtImpact: false });
    expect(lift).toMatchObject({ type: 'kinematic', colliders: [{ category: 4, group: -2 }] });
    expect(disabled).toMatchObject({ enabled: false, linearDamping: 0.5, position: [0, 20] });
    expect(
      world.bodies.flatMap((body) => body.colliders.map((collider) => collider.getShape().constructor)),
    ).toEqual([Rectangle, Segment, Circle, Rectangle, Rectangle, Circle, Polygon, Rectangle, Capsule]);
    expect(world.joints.map(({ type, bodyB }) => [type, bodyB.id])).toEqual([
      ['revolute', 5],
      ['distance', 3],
      ['revolute', 10],
      ['prismatic', 11],
      ['gear', 11],
      ['weld', 12],
      ['wheel', 13],
      ['motor', 14],
      ['pulley', 16],
      ['mouse', 17],
    ]);
    expect([world.joints[0].breakForce, world.joints[1].limit]).toEqual([500, [0, 6]]);
    expect(world.joints.slice(2)).toMatchObject([
      { motor: { speed: 1, maxTorque: 50 } },
      { limit: [-9, 9] },
      { ratio: 2 },
      {},
      { spring: { frequency: 3, dampingRatio: 0.8 } },
      { maxForce: 20, maxTorque: 5 },
      {},
      { target: [14, 30], maxForce: 70 },
    ]);
    expect([world.characters[0].body === walker, world.characters[0].stepHeight]).toEqual([true, 0.4]);
    expect(world.raycasters[0].hit.body.id).toBe(crate.id);
    expect(sleeper.getContacts().map(({ bodyB }) => bodyB.id)).toEqual([floor.id]);
    // A body with no collider had no inertia when the file was written, and keeps its stored mass data.
    expect(world.getBody(12)).toMatchObject({ mass: 1, inertia: 0 });
    expect(world.createBody().id).toBe(17 + format);
  });

  test('goes on as it would have', () => {
    const world = open();
    const log = recordEvents(world);
    for (let i = 0; i < 100; i++) world.step();
    const [, sleeper, crate, bob, lift] = world.bodies;
    expect(log.slice(0, 2)).toEqual(['contactEnd bodyA=1 bodyB=4 colliderA=1 colliderB=4', 'wake body=6']);
    expect(log.join()).not.toMatch(/Begin/);
    expect(sleeper.awake).toBe(false);
    expect(crate.y).toBeCloseTo(0.5, 1);
    expect(Math.hypot(bob.x, bob.y - 5)).toBeCloseTo(2, 1);
    expect(lift.position).toEqual([8, 1.1]);
    const [gear, rack, ...hung] = world.bodies.slice(8);
    expect(gear.rotation).toBeCloseTo(3, 1);
    expect(rack.x).toBeCloseTo(2 - 3 / 2, 1);
    for (const body of hung) expect(body.y).toBeCloseTo(30, 0);
  });
});

describe('what format 2 adds', () => {
  const base = read('format-2.bin');

  test('opens whole', () => {
    const world = World.fromSnapshot(base);
    const rounded = world.getBody(18);
    expect(rounded).toMatchObject({ position: [-15, 9], velocity: [1, 2], sleepSpeed: 0.25, tag: -7 });
    expect([...rounded.colliders, world.joints[0]].map(({ tag }) => tag)).toEqual([0, 0xffff_ffff, 3]);
    expect(rounded.colliders.map((collider) => collider.getLocalShape())).toMatchObject([
      { type: 'rectangle', width: 2, radius: 0.25 },
      { type: 'polygon', radius: 0.5 },
    ]);
  });

  test('opens as a delta', () => {
    const world = World.fromSnapshot(read('format-2-delta.bin'), { base });
    expect(world.bodies.map(({ id }) => id)).toEqual([...BODY_IDS.filter((id) => id !== 2), 18, 19]);
    expect(world.bodies.slice(-2)).toMatchObject([
      { x: -16, y: expect.closeTo(8, 9), velocity: [1, 2], tag: -7 },
      { type: 'static', position: [15, 9], tag: 8 },
    ]);
    expect([world.joints.length, world.characters.length, world.raycasters.length]).toEqual([10, 1, 0]);
  });
});

describe('the format', () => {
  test('is what the manual says', () => {
    const bytes = buildSmallWorld().snapshot();
    expect(Buffer.compare(pack(unpack(bytes)), bytes)).toBe(0);
    expect([...unpack(bytes).bodies.columns.id]).toEqual(BODY_IDS);
  });

  test('is read by name: order, unknown names and the type of a column do not matter', () => {
    const bytes = edited((tables) => {
      tables.bodies.columns = Object.fromEntries(Object.entries(tables.bodies.columns).reverse());
      tables.bodies.columns.colour = Float32Array.of(7);
      tables.bodies.columns.id = Int32Array.from(tables.bodies.columns.id);
      tables.weather = { rows: 1, columns: { wind: Float64Array.of(3) } };
      delete tables.bodies.columns.torque;
    });
    expect(World.fromSnapshot(bytes).hash()).toBe(buildSmallWorld().hash());
  });

  test('takes the default load tolerance, in its own units, if it has none', () => {
    const tables = unpack(new World({ unitsPerMeter: 32, loadTolerance: 5 }).snapshot());
    delete tables.world.columns.loadTolerance;
    const { columns } = unpack(World.fromSnapshot(pack(tables)).snapshot()).world;
    expect([...columns.loadTolerance]).toEqual([0.004 * 32]);
  });

  test('does without the warm caches', () => {
    const world = World.fromSnapshot(
      edited((tables) =>
        ['impulses', 'secondImpulses', 'manifolds', 'secondPoints'].forEach((name) => delete tables[name]),
      ),
    );
    for (let i = 0; i < 50; i++) world.step();
    expect(world.getBody(3).y).toBeCloseTo(0.5, 2);
  });

  test('is read from any offset in a buffer', () => {
    const world = buildSmallWorld();
    const shifted = Buffer.concat([Buffer.alloc(3), world.snapshot()]).subarray(3);
    expect(World.fromSnapshot(shifted).hash()).toBe(world.hash());
  });
});

describe('damaged bytes', () => {
  const changed = (at, value) => Object.assign(buildSmallWorld().snapshot(), { [at]: value });
  const set = (table, column, row, value) => edited((tables) => (tables[table].columns[column][row] = value));

  test.each([
    ['no bytes', () => new Uint8Array(0), /its length/],
    ['another kind of file', () => Buffer.alloc(64, 'PNG'), /does not start with 'crom'/],
    ['a later format', () => changed(4, 3), /format must be 1 or 2 .* but is 3/],
    ['a cut', () => buildSmallWorld().snapshot().subarray(0, 1024), /cut short/],
    ['a changed byte', () => changed(100, 0x55), /checksum is wrong/],
    ['a broken directory', () => seal(changed(buildSmallWorld().snapshot().length - 20, 1)), /directory/],
    ['a billion bodies', () => edited((tables) => (tables.bodies.rows = 1e9)), /number of rows/],
    ['a NaN', () => set('bodies', 'x', 1, NaN), /bodies\.x must be .* NaN/],
    ['a repeated id', () => set('bodies', 'id', 1, 1), /ids of bodies/],
    ['no mass', () => set('bodies', 'mass', 1, 0), /no mass/],
    ['an awake static body', () => set('awake', 'body', 0, 0), /wrongly awake/],
    ['a collider on no body', () => set('colliders', 'body', 0, 99), /colliders\.body must be/],
    ['an inverted box', () => set('colliders', 'minX', 0, 99), /inside out/],
    ['a negative size', () => set('shapesItems', 'value', 6, -1), /width must be/],
    ['a bad option', () => set('world', 'timeStep', 0, 0), /timeStep must be/],
    ['a joint to no body', () => set('joints', 'bodyB', 0, 4), /bodies of joint 1/],
  ])('are refused for %s, and nothing changes', (_, make, message) => {
    const world = buildSmallWorld();
    world.step();
    const before = world.hash();
    expect(() => world.restore(make())).toThrow(RangeError);
    expect(() => World.fromSnapshot(make())).toThrow(message);
    expect(world.hash()).toBe(before);
  });

  test('give a clear error or a sound world, whatever the damage', () => {
    const { refused, opened } = fuzz(1, 500);
    expect(Math.min(refused, opened)).toBeGreaterThan(50);
  });
});
