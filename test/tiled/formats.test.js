import { createServer } from 'node:http';
import { deflateSync, gzipSync } from 'node:zlib';
import { loadTiledMap } from 'carom/tiled';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import {
  bounds,
  load,
  loadFiles,
  MAP,
  object,
  objectLayer,
  outline,
  properties,
  tag,
  tile,
  tileLayer,
  tileset,
  tmx,
} from './maps.js';

const GIDS = [1, 0, 0x8000_0002, 0, 3, 0];
const BYTES = Buffer.from(Uint32Array.from(GIDS).buffer);
const CELLS = [
  [0, 0, 16, 16],
  [16, 16, 32, 32],
  [32, 0, 48, 16],
];

/** A zstd frame of one block that is stored as it is. */
const zstd = (bytes) =>
  Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x20, bytes.length, (bytes.length << 3) | 1, 0, 0, ...bytes]);

const COMPRESSORS = { '': (bytes) => bytes, zlib: deflateSync, gzip: gzipSync, zstd };
const JSON_TILESET = {
  firstgid: 1,
  name: 'set',
  image: 'set.png',
  tilewidth: 16,
  tileheight: 16,
  tilecount: 8,
};
const loadJson = (layer, more) =>
  loadFiles({ 'level.tmj': JSON.stringify({ ...MAP, tilesets: [JSON_TILESET], layers: [layer], ...more }) });

describe('tile data', () => {
  const size = { name: 'Ground', width: 3, height: 2 };
  const encodings = [
    [{ encoding: 'csv' }, GIDS.join(), GIDS],
    [{}, GIDS.map((gid) => (gid ? `<tile gid="${gid}"/>` : '<tile/>')).join(''), GIDS],
    ...Object.entries(COMPRESSORS).map(([compression, compress]) => {
      const text = compress(BYTES).toString('base64');
      return [{ encoding: 'base64', compression }, `\n  ${text}\n `, text];
    }),
  ];

  test.each(encodings)(
    'reads alike as %o, in both formats, whole or in chunks',
    async (encoding, text, data) => {
      const chunk = { x: 0, y: 0, width: 3, height: 2 };
      const maps = await Promise.all([
        load(tileset(), tag('layer', size, tag('data', encoding, text))),
        loadFiles({
          a: tmx(
            { infinite: 1 },
            tileset(),
            tag('layer', size, tag('data', encoding, tag('chunk', chunk, text))),
          ),
        }),
        loadJson({ type: 'tilelayer', ...size, ...encoding, data }),
        loadJson(
          { type: 'tilelayer', ...size, ...encoding, chunks: [{ ...chunk, data }] },
          { infinite: true },
        ),
      ]);
      for (const map of maps) expect(outline(map.getShapes('Ground'))).toEqual(CELLS);
    },
  );

  test('merges across chunks, and takes chunks that lie very far apart', async () => {
    const chunks = [-2, 0, 2e8].map((x) => ({ x, y: -1, width: 2, height: 1, data: [1, 2] }));
    const map = await loadJson({ type: 'tilelayer', ...size, chunks }, { infinite: true });
    expect(outline(map.getShapes('Ground', { merge: true }))).toEqual([
      [-32, -16, 32, 0],
      [3.2e9, -16, 3.2e9 + 32, 0],
    ]);
    expect(map.getLayer('Ground').getTile(-1, -1).id).toBe(1);
  });

  test('takes an empty layer in an infinite map', async () => {
    const map = await loadFiles({ a: tmx({ infinite: 1 }, tag('layer', size, '<data encoding="csv"/>')) });
    expect(map.getShapes('Ground')).toEqual([]);
  });
});

describe('files', () => {
  const square = { x: 2, y: 4, width: 6, height: 8 };
  const FILES = {
    'карты/一/level.tmx': `<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE map SYSTEM "map.dtd">\n${tmx(
      {},
      tag('tileset', { firstgid: 5, source: '../sets/ground 1.tsj' }),
      tileLayer(
        [[5]],
        { name: 'طبقة &amp; 🧱' },
        '<properties><property name="note">two\nlines</property></properties>',
      ),
      objectLayer(object({ template: '../things/crate.tx', x: 100, y: 100 })),
    )}`,
    'карты/sets/ground 1.tsj': JSON.stringify({
      ...JSON_TILESET,
      tiles: [{ id: 0, objectgroup: { objects: [square] } }],
    }),
    'карты/things/crate.tx': tag(
      'template',
      {},
      tag('tileset', { firstgid: 1, source: 'art/crates.tsx' }),
      object({ gid: 2 }),
    ),
    'карты/things/art/crates.tsx': tileset({}, tile(1, object(square))),
  };

  test.each(
    Object.entries({
      text: (text) => text,
      'a byte-order mark': (text) => `\ufeff${text}`,
      'bytes with a byte-order mark': (text) => Buffer.from(`\ufeff${text}`),
      CRLF: (text) => text.replaceAll('\n', '\r\n'),
      backslashes: (text) => text.replace(/(source|template)="[^"]*"/g, (path) => path.replaceAll('/', '\\')),
      'an ArrayBuffer, later': async (text) => new TextEncoder().encode(text).buffer,
      'a Response': (text) => new Response(text),
      'parsed JSON': (text) => (text.startsWith('{') ? JSON.parse(text) : text),
    }),
  )('are found beside the file that names them, and read as %s', async (_, convert) => {
    const read = vi.fn((path) => convert(FILES[path]));
    const map = await loadTiledMap('карты/一/level.tmx', { read });
    expect(outline(map.getShapes('طبقة & 🧱'))).toEqual([[2, 4, 8, 12]]);
    expect(outline(map.getShapes('Things'))).toEqual([[102, 88, 108, 96]]);
    expect(map.layers[0].properties.note).toBe('two\nlines');
    expect(map.objects[0].tile.image).toBe('карты/things/art/set.png');
    expect(read).toHaveBeenCalledTimes(4);
  });

  afterEach(() => vi.unstubAllGlobals());

  test('are fetched by default, and given as URLs for a URL', async () => {
    const files = [tmx({}, tag('tileset', { firstgid: 1, source: '../set #1.tsx' })), tileset()];
    const asked = [];
    const answer = (url) => new Response(files[(asked.push(url) - 1) % 2]);
    vi.stubGlobal('fetch', answer);
    await loadTiledMap('/game/maps/a.tmx?v=1/2');
    await loadTiledMap(new URL('file:///game/maps/a.tmx'), { read: answer });
    expect(asked.slice(0, 2)).toEqual(['/game/maps/a.tmx?v=1/2', '/game/set %231.tsx']);
    expect(asked[3].href).toBe('file:///game/set%20%231.tsx');
  });

  test.each([
    ['../maps/a.tmx', '../../b.tsx', '../../b.tsx'],
    ['./maps/a.tmx', 'b.tsx', './maps/b.tsx'],
    ['C:\\Game\\maps\\a.tmx', '..\\b 100%.tsx', 'C:/Game/b 100%.tsx'],
    ['maps/a.tmx', 'D:/sets/b.tsx', 'D:/sets/b.tsx'],
    ['//server/share/a.tmx', 'b.tsx', '//server/share/b.tsx'],
    ['/game #2/a.tmx', 'what?.tsx', '/game #2/what?.tsx'],
    ['https://example.com/o/maps%2Fv1/a.tmx', 'b.tsx', 'https://example.com/o/maps%2Fv1/b.tsx'],
    ['https://example.com/100%/a.tmx', '50%.tsx', 'https://example.com/100%/50%25.tsx'],
    ['https://example.com/maps/a.tmx?v=2', '/b.tsx', 'https://example.com/b.tsx'],
  ])('from %s, find %s at %s', async (path, source, expected) => {
    const files = [tmx({}, tag('tileset', { firstgid: 1, source })), tileset()];
    const read = vi.fn(() => files.shift());
    await loadTiledMap(path, { read });
    expect(read).toHaveBeenLastCalledWith(expected);
  });

  test('are found beside the place that a redirect leads to', async () => {
    const files = {
      '/v2/maps/a.tmx': tmx({}, tag('tileset', { firstgid: 1, source: 'b.tsx' })),
      '/v2/maps/b.tsx': tileset(),
    };
    const server = createServer(({ url }, response) => {
      if (url === '/latest') response.writeHead(302, { location: '/v2/maps/a.tmx' }).end();
      else response.writeHead(files[url] ? 200 : 404).end(files[url]);
    });
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    onTestFinished(() => server.close().closeAllConnections());
    const origin = `http://127.0.0.1:${server.address().port}`;
    expect((await loadTiledMap(`${origin}/latest`)).tilesets[0].image).toBe(`${origin}/v2/maps/set.png`);
  });

  test("may hold an image as data, and name Tiled's own tileset", async () => {
    const image = 'data:image/png;base64,iVBO//+Rw0=';
    const automap = tag('tileset', { firstgid: 9, source: ':/automap-tiles.tsx' });
    const map = await loadFiles({
      'maps/a.tmx': tmx({}, tileset().replace('set.png', image), automap, tileLayer([[1, 10]])),
    });
    expect(map.layers[0].cells.map(({ tile }) => [tile.tileset.name, tile.image])).toEqual([
      ['set', image],
      ['automap-tiles', undefined],
    ]);
    expect(map.lostTiles).toEqual([]);
  });

  test('may show tiles that their tileset has lost, which are plain and listed', async () => {
    const map = await load(
      tileset(),
      tileLayer([[12, 9, 12]]),
      objectLayer(object({ gid: 30, y: 64, width: 16, height: 16 })),
    );
    expect(map.lostTiles.map(({ tileset, id, image }) => [tileset.name, id, image])).toEqual(
      [8, 11, 29].map((id) => ['set', id, undefined]),
    );
    expect(bounds(map.getShapes('Ground'))).toEqual([0, 0, 48, 16]);
    expect(bounds(map.getShapes('Things'))).toEqual([0, 48, 16, 64]);
  });

  test('may have floats that are not finite', async () => {
    const floats = ['inf', '-inf', 'nan'].map((value) =>
      tag('property', { name: value, type: 'float', value }),
    );
    expect((await load(tag('properties', {}, floats))).properties).toEqual({
      inf: Infinity,
      '-inf': -Infinity,
      nan: NaN,
    });
  });

  test('may be the JSON of Tiled 1.0, which has records for lists', async () => {
    const old = {
      tiles: { 1: { type: 'ice', objectgroup: { objects: [square] } } },
      tileproperties: { 1: { friction: 0.1 } },
    };
    const layer = {
      type: 'objectgroup',
      properties: { depth: '3' },
      propertytypes: { depth: 'int' },
      objects: [{ gid: 2, y: 16 }],
    };
    const map = await loadJson(layer, { tilesets: [{ ...JSON_TILESET, ...old }] });
    expect(map.layers[0].properties).toEqual({ depth: 3 });
    expect(map.objects[0]).toMatchObject({ className: 'ice', properties: { friction: 0.1 } });
    expect(bounds(map.objects[0].shapes)).toEqual([2, 4, 8, 12]);
  });
});

describe('properties', () => {
  test('have their types, in both formats', async () => {
    const expected = { n: 3, on: true, text: ' 007 <\n', target: 9, stats: { hp: 2.5 }, list: [1, ['a']] };
    const fromXml = await load(`<properties>
      <property name="n" type="int" value="3"/><property name="on" type="bool" value="true"/>
      <property name="text" value=" 007 &lt;&#10;"/><property name="target" type="object" value="9"/>
      <property name="stats" type="class" propertytype="Stats">${properties({ hp: 2.5 })}</property>
      <property name="list" type="list"><item type="int" value="1"/><item type="list"><item value="a"/></item></property>
    </properties>`);
    const list = [
      { type: 'int', value: 1 },
      { type: 'list', value: [{ type: 'string', value: 'a' }] },
    ];
    const types = ['int', 'bool', 'string', 'object', 'class', 'list'];
    const entries = Object.entries({ ...expected, list }).map(([name, value], i) => ({
      name,
      type: types[i],
      value,
    }));
    const fromJson = await loadJson({ type: 'group' }, { properties: entries });
    expect([fromXml.properties, fromJson.properties]).toEqual([expected, expected]);
  });

  test('come from the class, then the tile, then the template, then the object', async () => {
    const members = ['a', 'b', 'c', 'd'].map((name) => ({ name, type: 'string', value: 'class' }));
    const stats = { name: 'stats', type: 'class', propertyType: 'Stats', value: { hp: 5 } };
    const propertyTypes = [
      { name: 'crate', type: 'class', members: [...members, stats] },
      {
        name: 'Stats',
        type: 'class',
        members: ['hp', 'speed'].map((name) => ({ name, type: 'int', value: 1 })),
      },
    ];
    const files = {
      'maps/a.tmx': tmx(
        {},
        objectLayer(object({ template: 'crate.tj', width: 5 }, properties({ d: 'object' }))),
      ),
      'maps/crate.tj': {
        type: 'template',
        tileset: { firstgid: 1, source: 'set.tsx' },
        object: { name: 'box', gid: 1, width: 9, height: 7, properties: { c: 'template', d: 'template' } },
      },
      'maps/set.tsx': tileset(
        {},
        tag('tile', { id: 0, class: 'crate' }, properties({ b: 'tile', c: 'tile', d: 'tile' })),
      ),
      'game.tiled-project': JSON.stringify({ folders: ['.'], propertyTypes }),
    };
    const [crate] = (await loadFiles(files, { project: '../game.tiled-project' })).objects;
    expect(crate).toMatchObject({ name: 'box', className: 'crate', kind: 'tile', width: 5, height: 7 });
    expect(crate.properties).toEqual({
      a: 'class',
      b: 'tile',
      c: 'template',
      d: 'object',
      stats: { hp: 5, speed: 1 },
    });
  });

  test('take defaults from the object types of Tiled 1.8 and before', async () => {
    const types = tag(
      'objecttypes',
      {},
      tag('objecttype', { name: 'ice' }, tag('property', { name: 'friction', type: 'float', default: 0.1 })),
    );
    const files = { a: tmx({}, objectLayer(object({ type: 'ice' }))), types };
    expect((await loadFiles(files, { project: 'types' })).objects[0].properties).toEqual({ friction: 0.1 });
  });
});
