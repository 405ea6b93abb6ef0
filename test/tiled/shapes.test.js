import { Capsule, Circle, Polygon, Rectangle, Segment } from 'carom';
import { describe, expect, test } from 'vitest';
import {
  area,
  bounds,
  covers,
  createRandom,
  FLIP_DIAGONAL,
  FLIP_X,
  FLIP_Y,
  load,
  loadFiles,
  object,
  objectLayer,
  outline,
  polygon,
  tag,
  tile,
  tileLayer,
  tileset,
  tmx,
} from './maps.js';

const shapesOf = async (...objects) => (await load(objectLayer(objects))).getShapes('Things');

describe('tiles', () => {
  // Tiled swaps the axes first, and mirrors after. The tile is 16 by 32, and keeps its bottom left corner at (0, 16).
  test.each([
    [0, [1, -14, 4, -6]],
    [FLIP_X, [12, -14, 15, -6]],
    [FLIP_Y, [1, 6, 4, 14]],
    [FLIP_X + FLIP_Y, [12, 6, 15, 14]],
    [FLIP_DIAGONAL, [2, 1, 10, 4]],
    [FLIP_DIAGONAL + FLIP_X, [22, 1, 30, 4]],
    [FLIP_DIAGONAL + FLIP_Y, [2, 12, 10, 15]],
    [FLIP_DIAGONAL + FLIP_X + FLIP_Y, [22, 12, 30, 15]],
    [0x1000_0000, [1, -14, 4, -6]],
  ])('carry their collision shapes through the flips %i', async (flips, expected) => {
    const box = tile(0, object({ x: 1, y: 2, width: 3, height: 8 }));
    const corner = tile(1, polygon('0,0 3,0 3,1 1,1 1,8 0,8', { x: 1, y: 2 }));
    for (const gid of [1, 2]) {
      const map = await load(tileset({ tileheight: 32 }, box, corner), tileLayer([[flips + gid]]));
      expect(bounds(map.getShapes('Ground'))).toEqual(expected);
      expect(area(map.getShapes('Ground'))).toBe(gid === 1 ? 24 : 10);
    }
  });

  test('give their whole cell if they have no shapes, unless plain tiles are left out', async () => {
    const map = await load(tileset({}, tile(1, object({ width: 4, height: 4 }))), tileLayer([[1, 2]]));
    expect(outline(map.getShapes('Ground'))).toEqual([
      [0, 0, 16, 16],
      [16, 0, 20, 4],
    ]);
    expect(outline(map.getShapes('Ground', { plainTiles: false }))).toEqual([[16, 0, 20, 4]]);
    expect(map.getShapes('Ground').map(({ userData }) => userData.id)).toEqual([0, 1]);
  });

  test('are moved by their tileset, their layer and its groups', async () => {
    const set = tileset({}, tag('tileoffset', { x: 1, y: 2 }), tile(0, object({ width: 4, height: 4 })));
    const inner = tag(
      'group',
      { name: 'Inner', offsetx: 100, visible: 0 },
      tileLayer([[1]], { offsety: 10 }),
    );
    const map = await load(set, tag('group', { name: 'Outer', offsetx: 1000 }, inner));
    for (const name of ['Outer', 'Ground', 'Outer/Inner/Ground'])
      expect(outline(map.getShapes(name))).toEqual([[1101, 12, 1105, 16]]);
    expect(map.layers.map(({ kind, visible }) => [kind, visible])).toEqual([
      ['group', true],
      ['group', false],
      ['tiles', false],
    ]);
    expect(map.getLayer('Ground').cells).toMatchObject([
      { column: 0, row: 0, matrix: [1, 0, 0, 1, 1101, 12] },
    ]);
  });

  test.each([
    [{}, [0, -16, 64, 16]],
    [{ tilerendersize: 'grid' }, [0, 0, 16, 16]],
    [{ tilerendersize: 'grid', fillmode: 'preserve-aspect-fit' }, [0, 4, 16, 12]],
  ])('of a collection have their own size, drawn as %o says', async (mode, expected) => {
    const image = tag('image', { source: 'a.png', width: 200, height: 200 });
    const part = tag(
      'tile',
      { id: 7, width: 64, height: 32 },
      image,
      tag('objectgroup', {}, object({ width: 64, height: 32 })),
    );
    const set = tag('tileset', { firstgid: 1, tilewidth: 99, tileheight: 99, tilecount: 1, ...mode }, part);
    expect(bounds((await load(set, tileLayer([[8]]))).getShapes())).toEqual(expected);
  });

  test.each(['orthogonal', 'isometric'])(
    'cover the same ground when merged, on an %s map',
    async (orientation) => {
      const random = createRandom(7);
      const rows = Array.from({ length: 12 }, () =>
        Array.from({ length: 12 }, () => Math.floor(random() * 5)),
      );
      const set = tileset({}, tile(3, polygon('0,16 16,0 16,16')));
      const map = await loadFiles({ a: tmx({ orientation }, set, tileLayer(rows, { offsetx: 3 })) });
      const [single, merged] = [false, true].map((merge) => map.getShapes('Ground', { merge }));
      expect(merged.length).toBeLessThan(0.7 * single.length);
      expect(area(merged)).toBe(area(single));
      for (let i = 0; i < 500; i++) {
        const point = [random() * 260 - 64, random() * 200];
        expect(covers(merged, point)).toBe(covers(single, point));
      }
    },
  );
});

describe('objects', () => {
  const box = { x: 10, y: 20, width: 40, height: 10 };

  test('turn clockwise about their top left corner', async () => {
    const shapes = await shapesOf(object({ ...box, rotation: 90 }));
    expect(shapes[0]).toBeInstanceOf(Rectangle);
    expect(bounds(shapes)).toEqual([0, 20, 10, 60]);
  });

  test('become circles and capsules where those are exact', async () => {
    const [circle, lying, standing] = await shapesOf(
      object({ ...box, height: 40 }, '<ellipse/>'),
      object(box, '<capsule/>'),
      object({ ...box, height: 100, rotation: 90 }, '<capsule/>'),
    );
    expect([circle, lying, standing].map((shape) => shape.constructor)).toEqual([Circle, Capsule, Capsule]);
    expect([circle, lying, standing].map((shape) => bounds([shape]))).toEqual([
      [10, 20, 50, 60],
      [10, 20, 50, 30],
      [-90, 20, 10, 60],
    ]);
  });

  test.each([4, 2000])('follow an ellipse %i wide to within 1% of its area', async (width) => {
    const shapes = await shapesOf(object({ width, height: width / 4 }, '<ellipse/>'));
    expect(bounds(shapes)).toEqual([0, 0, width, width / 4]);
    expect(area(shapes) / ((Math.PI * width * width) / 16)).toBeGreaterThan(0.99);
  });

  test('become segments if they have no area, and nothing if they have no size', async () => {
    const shapes = await shapesOf(
      object({ x: 1, y: 1 }, tag('polyline', { points: '0,0 5,0 5,0 5,5' })),
      object({ y: 9, width: 7 }),
      object({}),
      object({}, '<point/>'),
      object(box, '<text>Hello</text>'),
    );
    expect(shapes.every((shape) => shape instanceof Segment)).toBe(true);
    expect(outline(shapes)).toEqual([
      [0, 9, 7, 9],
      [1, 1, 6, 1],
      [6, 1, 6, 6],
    ]);
  });

  test('fill any polygon by the even-odd rule, as Tiled paints it', async () => {
    const random = createRandom(3);
    for (let trial = 0; trial < 60; trial++) {
      const corners = Array.from({ length: 3 + (trial % 9) }, () =>
        [0, 0].map(() => Math.floor(random() * 8) * 10),
      );
      const shapes = await shapesOf(polygon(corners.join(' ')));
      for (let i = 0; i < 40; i++) {
        const [x, y] = [random() * 70, random() * 70];
        const crossed = corners.filter(([x1, y1], at) => {
          const [x2, y2] = corners.at(at - 1);
          return y1 > y !== y2 > y && x < x1 + ((x2 - x1) * (y - y1)) / (y2 - y1);
        });
        expect(covers(shapes, [x, y]), corners.join(' ')).toBe(crossed.length % 2 === 1);
      }
    }
  });

  test.each([
    ['unspecified', [100, 52, 132, 100]],
    ['topleft', [100, 100, 132, 148]],
    ['center', [84, 76, 116, 124]],
    ['bottomright', [68, 52, 100, 100]],
  ])('that show a tile are placed by the alignment %s', async (objectalignment, expected) => {
    const map = await load(
      tileset({ objectalignment }),
      objectLayer(object({ gid: 1, x: 100, y: 100, width: 32, height: 48 })),
    );
    expect(bounds(map.getShapes())).toEqual(expected);
    expect(map.objects[0].center).toEqual([expected[0] + 16, expected[1] + 24]);
    expect(map.getShapes('Things', { plainTiles: false })).toEqual([]);
  });

  test("flip, stretch and turn their tile's shapes", async () => {
    const set = tileset({}, tile(0, object({ width: 8, height: 8 }, '<ellipse/>')));
    const map = await load(
      set,
      objectLayer(object({ gid: FLIP_X + 1, width: 64, height: 32, rotation: 90 })),
    );
    expect(map.getShapes()[0]).toBeInstanceOf(Polygon);
    expect(bounds(map.getShapes())).toEqual([16, 32, 32, 64]);
  });
});

describe('isometric maps', () => {
  // The top corner of the first cell is at (64, 0).
  const loadIsometric = (...content) =>
    loadFiles({ a: tmx({ orientation: 'isometric', tilewidth: 32 }, ...content) });

  test('have diamonds for cells, and project their objects', async () => {
    const map = await loadIsometric(
      tileset(),
      tileLayer([[0, 1]]),
      objectLayer(object({ x: 16, width: 16, height: 16 })),
    );
    for (const name of ['Ground', 'Things']) {
      expect(bounds(map.getShapes(name))).toEqual([64, 8, 96, 24]);
      expect(area(map.getShapes(name))).toBe(256);
    }
  });

  test('stand a tile object upright on the middle of its base', async () => {
    const map = await loadIsometric(tileset(), objectLayer(object({ gid: 1, x: 16, y: 16 })));
    expect(bounds(map.getShapes())).toEqual([56, 0, 72, 16]);
  });

  test("project the shapes of an isometric tileset onto the tile's base", async () => {
    const grid = tag('grid', { orientation: 'isometric', width: 32, height: 16 });
    const set = tileset({ tilewidth: 32, tileheight: 48 }, grid, tile(0, object({ width: 16, height: 16 })));
    const shapes = (await loadIsometric(set, tileLayer([[1]]))).getShapes();
    expect([bounds(shapes), area(shapes)]).toEqual([[48, 0, 80, 16], 256]);
  });
});
