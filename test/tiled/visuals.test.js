import { Circle, World } from 'carom';
import { describe, expect, test } from 'vitest';
import {
  bounds,
  createRandom,
  FLIP_DIAGONAL,
  FLIP_X,
  FLIP_Y,
  load,
  loadFiles,
  object,
  objectLayer,
  polygon,
  properties,
  tag,
  tileLayer,
  tileset,
  tmx,
} from './maps.js';

const IMAGES = new Map([
  ['set.png', { width: 64, height: 32 }],
  ['sky.png', { width: 50, height: 30 }],
]);

const round = (point) => point.map((value) => Math.round(value * 1e6) / 1e6 + 0);

function turn([x, y], { position, rotation }) {
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  return [position[0] + x * cos - y * sin, position[1] + x * sin + y * cos];
}

/** Where in the map a visual draws this pixel of one of its sprites. */
function locate(visual, sprite, [x, y]) {
  const { width, height } = sprite.frames[0];
  return round(
    turn(turn([(x - width / 2) * sprite.scale[0], (y - height / 2) * sprite.scale[1]], sprite), visual),
  );
}

const draw = async (...content) => (await load(...content)).getVisuals(IMAGES);

const getCorners = ({ pictures }) => pictures.map(({ frames: [{ x, y }] }) => [x, y]);

describe('a sprite', () => {
  test('of a cell is flipped diagonally, then across, then down', async () => {
    for (let bits = 0; bits < 8; bits++) {
      const [visual] = await draw(tileset(), tileLayer([[0, 1 + bits * FLIP_DIAGONAL]]));
      let [x, y] = bits & 1 ? [3, 1] : [1, 3];
      if (bits & 4) x = 16 - x;
      if (bits & 2) y = 16 - y;
      expect(locate(visual, visual.pictures[0], [1, 3])).toEqual([16 + x, y]);
    }
  });

  test('of an object lies on its collision shape, however it is turned, sized, flipped and aligned', async () => {
    const random = createRandom(7);
    const pick = (list) => list[Math.floor(random() * list.length)];
    const corners = [
      [1, 2],
      [13, 5],
      [4, 15],
    ];
    const shape = tag('tile', { id: 0 }, tag('objectgroup', {}, polygon(corners.join(' '))));
    for (let trial = 0; trial < 40 * (process.env.CAROM_TRIALS ?? 1); trial++) {
      const gid = 1 + pick([0, FLIP_X, FLIP_Y, FLIP_X + FLIP_Y]);
      const [x, y, width, height, rotation] = [99, 99, 60, 60, 360].map((most) => 1 + random() * most);
      const map = await load(
        tileset({ objectalignment: pick(['unspecified', 'center', 'topright']) }, shape),
        objectLayer(object({ gid, x, y, width, height, rotation })),
      );
      const [visual] = map.getVisuals(IMAGES);
      const vertices = map.objects[0].shapes[0].getVertices();
      for (const [u, v] of corners.map((corner) => locate(visual, visual.pictures[0], corner)))
        expect(Math.min(...vertices.map(([p, q]) => Math.hypot(p - u, q - v)))).toBeLessThan(1e-5);
    }
  });

  test('is cut by the width of the image, where the tileset gives no columns', async () => {
    const [visual] = await draw(tileset({ columns: undefined, tilecount: undefined }), tileLayer([[2, 6]]));
    expect(getCorners(visual)).toEqual([
      [16, 0],
      [16, 16],
    ]);
  });

  test('has the frames of its animation', async () => {
    const steps = [tag('frame', { tileid: 1, duration: 100 }), tag('frame', { tileid: 4, duration: 50 })];
    const [{ pictures }] = await draw(
      tileset({}, tag('tile', { id: 0 }, tag('animation', {}, steps))),
      tileLayer([[1]]),
    );
    expect(pictures[0].frames).toMatchObject([
      { image: 'set.png', x: 16, y: 0, duration: 100 },
      { image: 'set.png', x: 0, y: 16, duration: 50 },
    ]);
  });

  test('has the tint and opacity of its layer and its groups', async () => {
    const layer = tileLayer([[1]], { opacity: 0.5, tintcolor: '#00ff80' });
    const [{ pictures }] = await draw(tileset(), tag('group', { opacity: 0.5, tintcolor: '#ff80ff' }, layer));
    expect(pictures).toMatchObject([{ color: 0x008080, opacity: 0.25 }]);
  });
});

describe('the visuals', () => {
  test('leave out what is hidden, also by its group', async () => {
    const visuals = await draw(
      tileset(),
      tag('group', { visible: 0 }, tileLayer([[1]])),
      objectLayer(object({ gid: 1, visible: 0 }), object({ name: 'shown', gid: 1 })),
    );
    expect(visuals.map(({ source }) => source.name)).toEqual(['shown']);
  });

  test.each([
    ['topdown', 'ba'],
    ['index', 'ab'],
  ])('follow the draw order %s', async (draworder, expected) => {
    const objects = [object({ name: 'a', gid: 1, y: 9 }), object({ name: 'b', gid: 1, y: 5 })];
    const visuals = await draw(tileset(), tag('objectgroup', { draworder }, objects));
    expect(visuals.map(({ source }) => source.name).join('')).toBe(expected);
  });

  test('follow the render order', async () => {
    const map = await loadFiles({
      'a.tmx': tmx(
        { renderorder: 'left-up' },
        tileset(),
        tileLayer([
          [1, 2],
          [5, 6],
        ]),
      ),
    });
    expect(getCorners(map.getVisuals(IMAGES)[0])).toEqual([
      [16, 16],
      [0, 16],
      [16, 0],
      [0, 0],
    ]);
  });

  test("fill a figure in its layer's colour, and a lost tile in magenta", async () => {
    const box = object({ x: 10, y: 20, width: 6, height: 4 });
    const [lost, figure] = await draw(
      tileset(),
      tileLayer([[9]]),
      tag('objectgroup', { color: '#123456' }, box),
    );
    expect(lost.pictures).toMatchObject([{ kind: 'polygon', color: 0xff00ff }]);
    expect(figure.pictures).toMatchObject([{ kind: 'polygon', color: 0x123456 }]);
    expect(figure.pictures[0].points.map((point) => round(turn(point, figure))).sort()).toEqual([
      [10, 20],
      [10, 24],
      [16, 20],
      [16, 24],
    ]);
  });

  test('are faint for a figure that is not solid', async () => {
    const boxes = [{}, { sensor: true }, { solid: false }].map((each) =>
      object({ width: 4, height: 4 }, properties(each)),
    );
    const map = await load(objectLayer(...boxes));
    const visuals = map.getVisuals(IMAGES, { bodies: map.addTo(new World()) });
    expect(visuals.map(({ pictures }) => pictures[0].opacity)).toEqual([1, 0.25, 0.25]);
  });

  test('show a point only if it has a body', async () => {
    const map = await load(objectLayer(object({ x: 5, y: 6 }, tag('point'))));
    const body = new World().createBody({ shape: new Circle({ radius: 1 }), userData: map.objects[0] });
    expect(map.getVisuals(IMAGES)).toEqual([]);
    const [visual] = map.getVisuals(IMAGES, { bodies: [body] });
    expect(visual.body).toBe(body);
    expect(visual.position).toEqual([5, 6]);
  });

  test('anchor text in its box', async () => {
    const text = tag('text', { halign: 'right', wrap: 1, bold: 1 }, 'a &lt; b');
    const [visual] = await draw(objectLayer(object({ x: 10, y: 20, width: 60, height: 30 }, text)));
    expect(visual.pictures).toMatchObject([{ text: 'a < b', anchor: [1, 0], wrapWidth: 60, bold: true }]);
    expect(turn(visual.pictures[0].position, visual)).toEqual([70, 20]);
  });

  test('repeat an image with parallax over every view of the map', async () => {
    const sky = tag(
      'imagelayer',
      { repeatx: 1, parallaxx: 0.25, offsetx: 7 },
      tag('image', { source: 'sky.png' }),
    );
    const map = await loadFiles({ 'a.tmx': tmx({ width: 100 }, sky) });
    const [visual] = map.getVisuals(IMAGES, { view: [200, 64] });
    for (const left of [0, 700, 1400]) {
      const starts = visual.pictures.map((sprite) => locate(visual, sprite, [0, 0])[0] + 0.75 * left);
      expect(Math.min(...starts)).toBeLessThanOrEqual(left);
      expect(Math.max(...starts) + 50).toBeGreaterThanOrEqual(left + 200);
      // Tiled moves the layer by (1 − factor) × the middle of the view.
      expect(starts).toContain(7 + 0.75 * (left + 100));
    }
  });

  test.each([
    [undefined, {}, /images must be a Map/],
    [new Map(), {}, /'Ground': images has no 'set.png'/],
    [new Map([['set.png', { width: 16, height: 16 }]]), {}, /tile 1 of tileset 'set' lies outside set.png/],
    [IMAGES, { bodies: [1] }, /bodies must be a list of bodies/],
    [IMAGES, { view: 3 }, /view must be/],
  ])('refuse bad arguments, case %#', async (images, options, message) => {
    const map = await load(tileset(), tileLayer([[2]]));
    expect(() => map.getVisuals(images, options)).toThrow(message);
  });
});

test('the bounds of a map take in objects beyond its grid', async () => {
  const map = await load(objectLayer(object({ x: -10, y: 60, width: 5, height: 30 })));
  expect(map.bounds).toEqual({ min: [-10, 0], max: [64, 90] });
});

test('the bounds of an infinite map are those of its tiles', async () => {
  const data = tag(
    'data',
    { encoding: 'csv' },
    tag('chunk', { x: -4, y: 8, width: 2, height: 2 }, '0,0,0,1'),
  );
  const map = await loadFiles({ 'a.tmx': tmx({ infinite: 1 }, tileset(), tag('layer', {}, data)) });
  expect(map.bounds).toEqual({ min: [-48, 144], max: [-32, 160] });
});

test('loadImages says that it needs a page', async () => {
  await expect((await load()).loadImages()).rejects.toThrow(/needs a page/);
});

describe('tilesAsObjects', () => {
  const crate = tag('tile', { id: 1 }, properties({ bodyType: 'dynamic' }));
  const ramp = tag('tile', { id: 2, type: 'ramp' }, tag('objectgroup', {}, polygon('0,16 8,16 0,4')));
  const open = (rows, tilesAsObjects) =>
    loadFiles(
      { 'a.tmx': tmx({}, tileset({}, crate, ramp), tileLayer(rows, { offsetx: 3 })) },
      { tilesAsObjects },
    );

  test('gives a body to each tile with a class or a bodyType, and empties its cell', async () => {
    const map = await open([[1, 2, 2, 3]], true);
    expect(map.addTo(new World()).map(({ type, x }) => [type, x])).toEqual([
      ['static', 0],
      ['dynamic', 27],
      ['dynamic', 43],
      ['static', 59],
    ]);
    expect(map.layers[0].cells.map(({ column }) => column)).toEqual([0]);
  });

  test('keeps the shapes and the picture of a flipped tile where they were', async () => {
    for (let bits = 0; bits < 8; bits++) {
      const maps = await Promise.all(
        [false, true].map((choice) => open([[0, 3 + bits * FLIP_DIAGONAL]], choice)),
      );
      const [cell, thing] = maps.map((map) => {
        const [visual] = map.getVisuals(IMAGES);
        return [bounds(map.getShapes()), locate(visual, visual.pictures[0], [1, 3])];
      });
      expect(maps[1].objects).toHaveLength(1);
      expect(thing).toEqual(cell);
    }
  });

  test('takes a test, and refuses anything else', async () => {
    const map = await open([[1, 2, 3]], ({ id }) => id === 0);
    expect(map.objects.map(({ center }) => center)).toEqual([[11, 8]]);
    await expect(open([[1]], 'crate')).rejects.toThrow(/tilesAsObjects must be true, false or a function/);
  });
});
