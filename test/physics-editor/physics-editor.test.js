import { Rectangle, World } from 'carom';
import { readPhysicsEditor } from 'carom/physics-editor';
import { expect, test } from 'vitest';

/** A rectangle in the sprite's pixels, as x, y, x, y and so on. */
const flat = (left, top, right, bottom) => [left, top, right, top, right, bottom, left, bottom];
const corners = (numbers) => numbers.flatMap((x, i) => (i % 2 ? [] : { x, y: numbers[i + 1] }));

const MATTER = {
  generator_info: 'Shape definitions generated with PhysicsEditor.',
  boot: {
    isStatic: false,
    density: 0.1,
    restitution: 0.2,
    friction: 0.3,
    frictionAir: 0.02,
    collisionFilter: { group: -2, category: 4, mask: 255 },
    fixtures: [
      { label: 'feeler', isSensor: true, circle: { x: 50, y: 50, radius: 5 } },
      {
        label: 'leather',
        isSensor: false,
        vertices: [flat(0, 0, 10, 30), flat(10, 20, 20, 30), [0, 0, 1, 1, 2, 2]].map(corners),
      },
    ],
  },
  gate: { isStatic: true, fixtures: [{ isSensor: true, circle: { x: 8, y: 9, radius: 4 } }] },
};

test('a body is options for createBody, about its centre of mass', () => {
  const bodies = readPhysicsEditor(MATTER);
  expect(Object.keys(bodies)).toEqual(['boot', 'gate']);
  const { boot, gate } = bodies;
  const world = new World();
  const body = world.createBody({ ...boot, position: [100, 200] });
  expect(boot.anchor).toEqual([7.5, 17.5]);
  expect(body.centerOfMass).toEqual([expect.closeTo(100), expect.closeTo(200)]);
  const { friction, restitution, category, mask, group } = body.colliders[0];
  expect([friction, restitution, category, mask, group]).toEqual([1.7, 0.2, 4, 255, -2]);
  // The sprite's pixel (15, 25) is in the toe, and (15, 15) above it.
  expect([25, 15].map((y) => world.queryPoint([100 + 15 - 7.5, 200 + y - 17.5]).length)).toEqual([1, 0]);

  const zone = world.createBody(gate);
  expect([zone.type, zone.colliders[0].sensor, gate.anchor]).toEqual([
    'static',
    true,
    [expect.closeTo(8), expect.closeTo(9)],
  ]);
});

test('createBody makes every fixture with its own options, and takes those that all share from the call', () => {
  const body = new World().createBody({
    ...readPhysicsEditor(`\ufeff${JSON.stringify(MATTER)}`).boot,
    friction: 1,
    position: [1, 2],
  });
  expect(body.colliders.map(({ userData, sensor, friction }) => [userData, sensor, friction])).toEqual([
    ['leather', false, 1],
    ['leather', false, 1],
    ['feeler', true, 1],
  ]);
  expect([body.position, body.mass]).toEqual([[1, 2], expect.closeTo(0.4)]);
});

test.each([{}, { unitsPerMeter: 50 }, { scale: [1 / 50, -1 / 50] }])(
  'a body weighs and slows as in Matter.js, with %o',
  (options) => {
    const world = new World({ unitsPerMeter: options.unitsPerMeter, gravity: [0, 0] });
    const body = world.createBody({ ...readPhysicsEditor(MATTER, options).boot, velocity: [100, 0] });
    for (let i = 0; i < 60; i++) world.step();
    expect(body.mass).toBeCloseTo(0.001 * 400);
    expect(body.velocity[0]).toBeCloseTo(100 * 0.98 ** 60, 1);
  },
);

test('a negative scale mirrors the shapes, and leaves the anchor in pixels', () => {
  const { shape, anchor } = readPhysicsEditor(MATTER, { scale: [2, -2] }).boot;
  expect(anchor).toEqual([7.5, 17.5]);
  expect(shape[1].getAABB()).toEqual({ min: [5, -25], max: [25, -5] });
});

test('the formats of Phaser 2 are read, with circles, sensors and filters', () => {
  const material = { density: 2, friction: 0.4, bounce: 0.5, filter: { categoryBits: 2, maskBits: 65535 } };
  const { lime, p2 } = readPhysicsEditor({
    lime: [flat(0, 0, 4, 2), flat(0, 2, 4, 4)].map((shape) => ({ ...material, shape })),
    p2: [
      { isSensor: false, filter: { group: 1, categoryBits: 1, maskBits: 3 }, polygons: [flat(0, 0, 4, 4)] },
      {
        isSensor: true,
        fixtureKey: 'eye',
        filter: { categoryBits: 8 },
        circle: { radius: 1, position: [9, 2] },
      },
    ],
  });
  const world = new World();
  const { mass, colliders } = world.createBody(lime);
  expect([mass, colliders[1].restitution, colliders[1].category, lime.anchor]).toEqual([32, 0.5, 2, [2, 2]]);
  const [solid, eye] = world.createBody(p2).colliders;
  expect([solid.group, solid.mask, eye.sensor, eye.category, eye.group, eye.userData]).toEqual([
    1,
    3,
    true,
    8,
    0,
    'eye',
  ]);
  expect(p2.fixtures[1].shapes[0].position).toEqual([7, 0]);
});

test.each([
  ['{"a":', /not a file of PhysicsEditor/],
  [[], /json must be an object/],
  [{}, /but is empty/],
  [new Response('{}'), /but is a Response/],
  [new Blob(['{}']), /but is a Blob/],
  [new Map(), /but is a Map/],
  [Buffer.from('\ufeff{}', 'utf16le'), /in UTF-8/],
  [{ a: { density: 1 } }, /body 'a': fixtures must be an array/],
  [
    { a: { fixtures: [{ vertices: [[{ x: 1 }]] }] } },
    /body 'a': fixtures\[0\]\.vertices\[0\]\[0\] must be a vector/,
  ],
  [{ a: [{ shape: [1, 2, 3] }] }, /body 'a': fixtures\[0\]\.shape must be/],
  [{ a: [{ circle: { radius: -1, position: [0, 0] } }] }, /body 'a': fixtures\[0\]\.circle\.radius/],
])('%j is refused', (json, message) => expect(() => readPhysicsEditor(json)).toThrow(message));

test('the file may be given as bytes of any kind', () => {
  const bytes = new TextEncoder().encode(`\ufeff${JSON.stringify(MATTER)}`);
  for (const file of [bytes, bytes.buffer, new DataView(bytes.buffer)])
    expect(readPhysicsEditor(file).boot.anchor).toEqual([7.5, 17.5]);
});

/** Puts a crate of 40 pixels on a slope for 3 s. Returns how far it goes, and its mass. */
function slide(body, fixture, degrees, speed) {
  const crate = { ...body, fixtures: [{ ...fixture, vertices: [corners(flat(0, 0, 40, 40))] }] };
  const world = new World({ unitsPerMeter: 50, gravity: [0, 1000] });
  const rotation = (degrees * Math.PI) / 180;
  const shape = new Rectangle({ width: 2e4, height: 100, position: [0, 70] });
  world.createBody({ type: 'static', shape, rotation, friction: 2 });
  const options = readPhysicsEditor({ crate }, { unitsPerMeter: 50 }).crate;
  const made = world.createBody({ ...options, rotation, velocity: [speed, 0] });
  for (let i = 0; i < 180; i++) world.step();
  return [Math.hypot(...made.position), made.mass];
}

// The distances and masses are those of Phaser 3.90.
test.each([
  [0.1, 20, 0, 18],
  [0, 20, 0, 924],
  [0.1, 0, 600, 137],
  [0.05, 0, 300, 63],
  [0.01, 0, 300, 161],
])(
  'a crate of friction %f on a slope of %i degrees, at a speed of %i, goes about %i pixels',
  (friction, degrees, speed, distance) => {
    expect(Math.abs(slide({ friction }, {}, degrees, speed)[0] - distance)).toBeLessThan(
      20 + 0.25 * distance,
    );
  },
);

test('a crate weighs by the density of its fixture alone', () => {
  expect(slide({ density: 0.1 }, {}, 0, 0)[1]).toBeCloseTo(1.6);
  expect(slide({ density: 0.1 }, { density: 0.02 }, 0, 0)[1]).toBeCloseTo(32);
});
