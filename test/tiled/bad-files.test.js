import { deflateSync, gzipSync } from 'node:zlib';
import { World } from 'carom';
import { loadTiledMap } from 'carom/tiled';
import { expect, test } from 'vitest';
import {
  createRandom,
  load,
  loadFiles,
  MAP,
  object,
  objectLayer,
  polygon,
  properties,
  tag,
  tile,
  tileLayer,
  tileset,
  tmx,
} from './maps.js';

const TRIALS = Number(process.env.CAROM_TRIALS ?? 1);

const layerOf = (encoding, text, size = 2) =>
  tag('layer', { name: 'Ground', width: size, height: size }, tag('data', encoding, text));
const packed = (compression, bytes, size) =>
  layerOf({ encoding: 'base64', compression }, Buffer.from(bytes).toString('base64'), size);
const ZSTD = [0x28, 0xb5, 0x2f, 0xfd];

/** A zstd block that repeats a zero 1,024 times. */
const zeros = (isLast) => [isLast ? 3 : 2, 0x20, 0, 0];

function flipBit(bytes, at) {
  bytes[at] ^= 1;
  return bytes;
}

test.each([
  ['too few tiles', layerOf({ encoding: 'csv' }, '1,1,1'), /3 tiles for 4 cells/],
  ['too many tiles', layerOf({}, '<tile/>'.repeat(5)), /5 tiles for 4 cells/],
  ['a word among the tiles', layerOf({ encoding: 'csv' }, '1,1,x,1'), /entry 3 is not a tile id/],
  ['a tile with no quotes', layerOf({}, '<tile gid=1/>'.repeat(4)), /tile id must be.*gid=1/],
  ['no data', tag('layer', { name: 'Ground', width: 2, height: 2 }), /data must be/],
  ['bad base64', layerOf({ encoding: 'base64' }, '!!'), /not base64/],
  ['an unknown compression', packed('lzma', []), /compression must be/],
  ['zlib that is cut short', packed('zlib', deflateSync(Buffer.alloc(16)).subarray(0, -2)), /damaged: zlib/],
  [
    'a changed bit in zlib',
    packed('zlib', flipBit(deflateSync(Buffer.alloc(16), { level: 0 }), 7)),
    /checksum/,
  ],
  [
    'a changed bit in gzip',
    packed('gzip', flipBit(gzipSync(Buffer.alloc(16), { level: 0 }), 15)),
    /checksum/,
  ],
  ['zlib that holds too much', packed('zlib', deflateSync(Buffer.alloc(1e6))), /more than the 16 bytes/],
  [
    'zstd that holds too much',
    packed('zstd', [...ZSTD, 0, 0, ...zeros(false), ...zeros(true)]),
    /more than the 16 bytes/,
  ],
  [
    'zstd that claims a gigabyte',
    packed('zstd', [...ZSTD, 0xa0, 0, 0, 0, 0x40, ...zeros(true)]),
    /more than the 16 bytes/,
  ],
  [
    'zstd with a huge window',
    packed('zstd', [...ZSTD, 0, 0xa0, ...zeros(true)]),
    /window of 1073741824 bytes/,
  ],
  ['a size past the limit', packed('zlib', [], 100_000), /too many cells.*67108864/],
])('a layer with %s is refused by file, layer and cause', async (_, layer, cause) => {
  const loading = load(tileset(), layer);
  await expect(loading).rejects.toThrow("level.tmx: layer 'Ground': ");
  await expect(loading).rejects.toThrow(cause);
});

const nest = (open, close, depth) => open.repeat(depth) + close.repeat(depth);
const source = (name) => tmx({}, tag('tileset', { firstgid: 1, source: name }));

test.each([
  ['is missing', undefined, /^a\.tmx: the file cannot be read: there is no such file/],
  ['is answered with an error', new Response('', { status: 404 }), /^a\.tmx: .*404/],
  ['is a web page', '<!doctype html><p>Hello', /a web page came in its place/],
  ['is empty', ' ', /empty/],
  ['is in UTF-16', Buffer.from(`\ufeff${tmx({})}`, 'utf16le'), /not text in UTF-8/],
  [
    'has a tile below its first tileset',
    tmx({}, tileset({ firstgid: 5 }), tileLayer([[5, 2]])),
    /'Ground': column 1, row 0: tile id 2 is in no tileset/,
  ],
  ['is cut short', tmx({}, tileset()).slice(0, -6), /the XML is damaged/],
  ['has lost an end tag', tmx({}, '\n<group>\n<group/>'), /damaged: line 2: <group> is not closed/],
  ['has lost a start tag', tmx({}, '</group>', '<group/>'), /damaged: line 1: <map> is not closed/],
  ['has a value with no quotes', tmx({}, '\n<group offsetx=3/>'), /damaged: line 2: .*offsetx=3/],
  ['has lost a quote', tmx({}, '<group name="a/>', '<group name="b/>'), /damaged: line 1: .*<group name/],
  ['repeats an attribute', tmx({}, '<group name="a" name="b"/>'), /damaged: line 1: .*twice/],
  ['has a conflict from a merge', tmx({}, '\r\n<<<<<<< HEAD', '<group/>'), /damaged: line 2: .*<<< HEAD/],
  ['is there twice', tmx({}) + tmx({}), /damaged: <map> follows the end of <map>/],
  ['is damaged JSON', '{"layers": [', /the JSON is damaged/],
  ['is a tileset', tileset(), /not a Tiled map, but a tileset/],
  ['lacks a tileset', source('sets/b.tsx'), /^a\.tmx: tileset sets\/b\.tsx: the file cannot be read/],
  ['names itself as a tileset', source('a.tmx'), /not a Tiled tileset, but a map/],
  [
    'lacks a template',
    tmx({}, objectLayer(object({ template: 'b.tx' }))),
    /^a\.tmx: layer 'Things': template b\.tx: /,
  ],
  [
    'has an object with no such tile',
    tmx({}, objectLayer(object({ id: 4, gid: 3 }))),
    /'Things': object 4: tile id 3/,
  ],
  [
    'has a word for a coordinate',
    tmx({}, objectLayer(object({ id: 4, x: '1,5' }))),
    /object 4: x must be a number.*'1,5'/,
  ],
  ['declares entities', `<!DOCTYPE map [<!ENTITY a "b">]>${tmx({ class: '&a;' })}`, /declares entities/],
  ['has too many elements', tmx({}, '<a/>'.repeat(1e6)), /too many XML elements/],
  ['has too much markup', tmx({}, ' '.repeat(34e6)), /too many characters of XML/],
  ['nests groups too deep', tmx({}, nest('<group>', '</group>', 70)), /too many groups inside each other/],
  ['nests elements too deep', tmx({}, nest('<a>', '</a>', 50_000)), /nested/],
  [
    'nests a property too deep',
    { ...MAP, layers: [], properties: { a: JSON.parse(nest('[', ']', 5000)) } },
    /too many levels/,
  ],
  ...['hexagonal', 'staggered', 'oblique'].map((orientation) => [
    `is ${orientation}`,
    tmx({ orientation }),
    new RegExp(`'${orientation}', and only orthogonal and isometric`),
  ]),
])('a map that %s is refused', (_, content, message) =>
  expect(loadFiles({ 'a.tmx': content })).rejects.toThrow(message),
);

test('a map of too many shapes is refused before they are made', async () => {
  const checkers = Uint32Array.from({ length: 1501 * 1501 }, (_, i) => i % 2);
  const map = await load(tileset(), packed('zlib', deflateSync(checkers), 1501));
  expect(() => map.getShapes('Ground')).toThrow(/layer 'Ground': too many shapes/);
  expect(() => map.addTo(new World())).toThrow(/layer 'Ground': too many shapes/);
});

test("a map's text is not taken for its path", () =>
  expect(loadTiledMap(tmx({}))).rejects.toThrow(/path must be/));

test(
  'a file that is changed at random loads, or is refused by name with an error of its own',
  async () => {
    const cells = Buffer.from(Uint32Array.of(1, 2, 0, 3).buffer);
    const crate = {
      id: 1,
      gid: 1,
      x: 4,
      width: 8,
      height: 9,
      properties: [{ name: 'bodyType', type: 'string', value: 'dynamic' }],
    };
    const layers = [
      { type: 'tilelayer', width: 2, height: 1, chunks: [{ x: 0, y: 0, width: 2, height: 1, data: [1, 2] }] },
      {
        type: 'objectgroup',
        objects: [
          crate,
          {
            polygon: [
              { x: 0, y: 0 },
              { x: 9, y: 1 },
              { x: 2, y: 7 },
            ],
          },
        ],
      },
    ];
    const originals = {
      'a.tmx': tmx(
        {},
        tag('tileset', { firstgid: 1, source: 'set.tsx' }),
        tag(
          'group',
          { offsetx: 2 },
          tileLayer([[1, 2]]),
          packed('zlib', deflateSync(cells)),
          packed('gzip', gzipSync(cells)),
        ),
        packed('zstd', [...ZSTD, 0x20, 16, 0x81, 0, 0, ...cells]),
        objectLayer(
          object({ template: 'crate.tj', rotation: 30 }, properties({ friction: 0.5 })),
          object({ width: 3, height: 8 }, '<capsule/>'),
        ),
      ),
      'a.tmj': JSON.stringify({
        ...MAP,
        orientation: 'isometric',
        tilesets: [{ firstgid: 1, source: 'set.tsx' }],
        layers: [{ type: 'group', layers }],
      }),
      'set.tsx': tileset(
        {},
        tile(0, polygon('0,0 9,0 4,4 9,9 0,9'), object({ width: 4, height: 6 }, '<ellipse/>')),
      ),
      'crate.tj': JSON.stringify({
        type: 'template',
        tileset: { firstgid: 1, source: 'set.tsx' },
        object: crate,
      }),
    };
    const random = createRandom(11);
    const pick = (list) => list[Math.floor(random() * list.length)];
    const VALUES = [
      '0',
      '-1',
      '0.5',
      '1e-12',
      '2e9',
      '1e99',
      '4294967295',
      'null',
      'true',
      '[]',
      '{}',
      '[null]',
      '""',
      '"x"',
      '__proto__',
      '',
    ];
    const mutate = (text) => {
      const { 0: token, index } = pick([
        ...text.matchAll(pick([/[\d.]+/g, /[\d.]+/g, /\w+/g, /\[[^[\]]*\]|\{[^{}]*\}|<[^<>]*>/g, /./g])),
      ]);
      return text.slice(0, index) + pick([...VALUES, token + token, 'A']) + text.slice(index + token.length);
    };

    let loaded = 0;
    for (let trial = 0; trial < 400 * TRIALS; trial++) {
      const path = pick(['a.tmx', 'a.tmj']);
      const name = pick([path, path, 'set.tsx', 'crate.tj']);
      const files = { ...originals, [name]: mutate(originals[name]) };
      try {
        const map = await loadTiledMap(path, { read: (each) => files[each] });
        const corners = map.getShapes().flatMap((shape) => Object.values(shape.getAABB()).flat());
        map.addTo(new World({ backend: 'js' }));
        expect(corners.every(Number.isFinite)).toBe(true);
        loaded++;
      } catch (error) {
        expect(error.message, files[name]).toMatch(/^a\.tm[xj]: /);
        expect(error.message, files[name]).not.toMatch(
          /Cannot (read|convert)|is not (a function|iterable)|call stack|Invalid (typed )?array|outside the bounds/,
        );
      }
    }
    expect(loaded).toBeGreaterThan(80 * TRIALS);
  },
  60_000 * TRIALS,
);
