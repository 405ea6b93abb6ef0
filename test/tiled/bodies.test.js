import { Rectangle, World } from 'carom';
import { describe, expect, test } from 'vitest';
import {
  load,
  loadFiles,
  object,
  objectLayer,
  properties,
  tag,
  tile,
  tileLayer,
  tileset,
  tmx,
} from './maps.js';

const createWorld = () => new World({ unitsPerMeter: 16, gravity: [0, 160] });
const BOX = { width: 16, height: 16 };
const tileWith = (id, record) => tag('tile', { id }, properties(record));

test('a layer is one static body, whose tiles merge where their properties agree', async () => {
  const set = tileset(
    {},
    tile(2, object(BOX)),
    tileWith(3, { friction: 0.1 }),
    tileWith(4, { solid: false }),
  );
  const map = await load(set, tileLayer([[1, 2, 3, 4, 4, 5]], {}, properties({ restitution: 0.5 })));
  const bodies = map.addTo(createWorld(), { friction: 0.9 });
  expect(bodies.map(({ type, userData }) => [type, userData.name])).toEqual([['static', 'Ground']]);
  const colliders = bodies[0].colliders.map((each) => [each.userData.id, each.friction, each.restitution]);
  expect(colliders).toEqual([
    [0, 0.9, 0.5],
    [3, 0.1, 0.5],
  ]);
});

test('a box slides over a merged floor as over one', async () => {
  const top = Array.from({ length: 40 }, (_, i) => 1 + (i % 3));
  const map = await load(
    tileset({}, tileWith(1, { category: 3 })),
    tileLayer([top, top.map((_, i) => i % 2)]),
  );
  const world = createWorld();
  map.addTo(world, { friction: 0 });
  const box = world.createBody({ shape: new Rectangle(BOX), position: [10, -8], velocity: [200, 0] });
  for (let i = 0; i < 150; i++) world.step();
  expect(box.x).toBeCloseTo(510, 1);
  expect(box.y).toBeCloseTo(-8, 1);
});

test('an object is a body at its centre, with the properties of its groups, its layer and itself', async () => {
  const own = properties({ bodyType: 'dynamic', density: '2', fixedRotation: 'true', group: 'enemies' });
  const layer = objectLayer(
    properties({ density: 9, friction: 0.2 }),
    object({ ...BOX, x: 100, rotation: 90 }, own),
    object({}, '<point/>'),
  );
  const map = await load(tag('group', {}, properties({ friction: 0.7, restitution: 0.3 }), layer));
  const [body, ...others] = map.addTo(createWorld());
  expect(others).toEqual([]);
  expect(body.userData).toBe(map.objects[0]);
  expect([body.type, body.position, body.rotation, body.fixedRotation]).toEqual([
    'dynamic',
    [92, 8],
    Math.PI / 2,
    true,
  ]);
  expect([body.mass, body.colliders[0].friction, body.colliders[0].restitution]).toEqual([2, 0.2, 0.3]);
});

test('each collision shape of a tile can have properties of its own', async () => {
  const set = tileset({}, tile(0, object(BOX), object({ ...BOX, y: 16 }, properties({ sensor: true }))));
  const map = await load(set, objectLayer(object({ gid: 1 })));
  expect(map.addTo(createWorld())[0].colliders.map(({ sensor }) => sensor)).toEqual([false, true]);
});

test.each([1, -1])(
  'a one-way platform is solid from the top of the map, with y scaled by %i',
  async (sign) => {
    const world = new World({ unitsPerMeter: 16, gravity: [0, 160 * sign] });
    (await load(tileset(), tileLayer([[1, 1]], {}, properties({ oneWay: true })))).addTo(world, {
      scale: [1, sign],
    });
    const box = world.createBody({
      shape: new Rectangle(BOX),
      position: [16, 40 * sign],
      velocity: [0, -150 * sign],
    });
    for (let i = 0; i < 180; i++) world.step();
    expect(box.y).toBeCloseTo(-8 * sign, 1);
  },
);

test('scale and position put the whole map in other units, with y up', async () => {
  const map = await load(
    tileset(),
    tileLayer([[0, 1, 1]], { offsety: 8 }),
    objectLayer(object({ width: 64, height: 8, y: 40, rotation: 30 })),
  );
  const world = new World();
  map.addTo(world, { scale: [1 / 16, -1 / 16], position: [100, 50] });
  const shapes = map.getShapes();
  for (let x = -10.3; x < 70; x += 3) {
    for (let y = 0.3; y < 90; y += 3) {
      const isSolid = world.queryPoint([100 + x / 16, 50 - y / 16]).length > 0;
      expect(isSolid).toBe(shapes.some((shape) => shape.containsPoint([x, y])));
    }
  }
});

test('layers and objects can be chosen', async () => {
  const map = await load(
    tileset(),
    tileLayer([[1]]),
    objectLayer(['a', 'b'].map((name) => object({ ...BOX, name }))),
  );
  const add = (options) => map.addTo(createWorld(), options).map(({ userData }) => userData.name);
  expect(add()).toEqual(['Ground', 'a', 'b']);
  expect(add({ layers: 'Things' })).toEqual(['a', 'b']);
  expect(add({ layers: ['Ground'] })).toEqual(['Ground']);
  expect(add({ layers: ({ kind }) => kind === 'objects', filter: ({ name }) => name === 'b' })).toEqual([
    'b',
  ]);
  expect(add({ plainTiles: false })).toEqual(['a', 'b']);
});

test.each([
  [{ friction: 'high' }, /friction must be/],
  [{ density: -1 }, /density must be/],
  [{ bodyType: 'floating' }, /bodyType must be/],
  [{ oneWay: 'sideways' }, /oneWay must be/],
])('the property %o is refused with its place, and the world is untouched', async (record, cause) => {
  const map = await load(
    tileset(),
    tileLayer([[1]]),
    objectLayer(object({ ...BOX, id: 7, name: 'door' }, properties(record))),
  );
  const world = createWorld();
  const before = world.snapshot();
  expect(() => map.addTo(world)).toThrow("level.tmx: layer 'Things': object 7 'door': ");
  expect(() => map.addTo(world)).toThrow(cause);
  expect(world.snapshot()).toEqual(before);
});

test('what only the world can refuse leaves no body behind', async () => {
  const heavy = object({ width: 1e9, height: 1e9 }, properties({ bodyType: 'dynamic', density: 1e12 }));
  const map = await load(tileset(), tileLayer([[1]]), objectLayer(heavy));
  const world = createWorld();
  expect(() => map.addTo(world)).toThrow(/layer 'Things'.*weighs/);
  expect(world.bodies).toEqual([]);
});

test('bad arguments are refused', async () => {
  const map = await load(tileset(), tileLayer([[1]]));
  expect(() => map.getShapes('ground')).toThrow("level.tmx has no layer 'ground'. It has 'Ground'");
  expect(() => map.addTo({})).toThrow(/world must be a World/);
  expect(() => map.addTo(createWorld(), { layer: 'Ground' })).toThrow(/Did you mean 'layers'/);
  expect(() => map.addTo(createWorld(), { scale: 0 })).toThrow(/scale must be/);
  expect(() => map.addTo(createWorld(), { friction: -1 })).toThrow(/friction must be/);
});

describe('a category and a mask', () => {
  const flags = {
    name: 'Layers',
    type: 'enum',
    storageType: 'string',
    values: ['Wall', 'Hero', 'Foe'],
    valuesAsFlags: true,
  };
  const project = JSON.stringify({
    propertyTypes: [flags, { ...flags, name: 'Kind', valuesAsFlags: false }],
  });

  async function readBits(name, value, propertytype, options = { project: 'p.json' }) {
    const own = tag('properties', {}, tag('property', { name, value, propertytype }));
    const text = tmx({}, objectLayer(object({ width: 8, height: 8 }, own)));
    const map = await loadFiles({ 'a.tmx': text, 'p.json': project }, options);
    return map.addTo(new World())[0].colliders[0][name];
  }

  test.each([
    ['category', '0x0002', undefined, 2],
    ['mask', '0xFFF0', undefined, 0xfff0],
    ['mask', 'Wall,Foe', 'Layers', 5],
    ['mask', '', 'Layers', 0],
    ['category', 'Foe', 'Kind', 1],
    ['category', '2nd floor', undefined, 1],
  ])('read %s %o of type %s as %i', async (name, value, type, bits) => {
    expect(await readBits(name, value, type)).toBe(bits);
  });

  test.each([
    ['Wall,Foe', 'Layers', {}, /mask is 'Wall,Foe' of the enum 'Layers'. Pass the option project/],
    ['Wall,Ghost', 'Layers', undefined, /each flag of mask must be one of/],
    ['1|2', undefined, undefined, /mask must be one number/],
    ['1 << 2', undefined, undefined, /mask must be one number/],
    ['~2', undefined, undefined, /mask must be one number/],
    ['0x1G', undefined, undefined, /mask must be one number/],
  ])('refuse %o of type %s, with the options %o', (value, type, options, message) =>
    expect(readBits('mask', value, type, options)).rejects.toThrow(message),
  );
});
