// Small maps, written as text and loaded from memory.
import { loadTiledMap } from 'carom/tiled';

export const [FLIP_X, FLIP_Y, FLIP_DIAGONAL] = [0x8000_0000, 0x4000_0000, 0x2000_0000];

const attributes = (record) =>
  Object.entries(record)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => ` ${key}="${value}"`)
    .join('');

/** An XML element. */
export const tag = (name, record = {}, ...content) =>
  `<${name}${attributes(record)}>${content.flat().join('\n')}</${name}>`;

const TYPES = { string: 'string', number: 'float', boolean: 'bool' };

/** A `<properties>` element. */
export const properties = (record) =>
  tag(
    'properties',
    {},
    Object.entries(record).map(([name, value]) =>
      tag('property', { name, type: TYPES[typeof value], value }),
    ),
  );

/** A tileset of eight tiles of 16 pixels. */
export const tileset = (record = {}, ...content) =>
  tag(
    'tileset',
    { firstgid: 1, name: 'set', tilewidth: 16, tileheight: 16, tilecount: 8, columns: 4, ...record },
    tag('image', { source: 'set.png' }),
    ...content,
  );

/** A tile whose collision shapes are `objects`. */
export const tile = (id, ...objects) => tag('tile', { id }, tag('objectgroup', {}, objects));

export const object = (record, ...content) => tag('object', record, ...content);

export const polygon = (points, record = {}) => object(record, tag('polygon', { points }));

export const objectLayer = (...content) => tag('objectgroup', { name: 'Things' }, ...content);

/** A layer of CSV, from rows of global ids. */
export const tileLayer = (rows, record = {}, ...content) =>
  tag(
    'layer',
    { name: 'Ground', width: rows[0].length, height: rows.length, ...record },
    ...content,
    tag('data', { encoding: 'csv' }, rows.join(',\n')),
  );

export const MAP = { orientation: 'orthogonal', width: 4, height: 4, tilewidth: 16, tileheight: 16 };

export const tmx = (record, ...content) => tag('map', { ...MAP, ...record }, ...content);

/** Loads the first of `files`, which are content by path. */
export const loadFiles = (files, options) =>
  loadTiledMap(Object.keys(files)[0], { read: (path) => files[path], ...options });

/** Loads an orthogonal map with this content. */
export const load = (...content) => loadFiles({ 'level.tmx': tmx({}, ...content) });

const round = (value) => Math.round(value * 1e6) / 1e6 + 0;

export const area = (shapes) => round(shapes.reduce((sum, shape) => sum + shape.computeMass(1).mass, 0));

/** Left, top, right and bottom of all of `shapes`. */
export function bounds(shapes) {
  const boxes = shapes.map((shape) => shape.getAABB());
  const along = (side, axis) => round(Math[side](...boxes.map((box) => box[side][axis])));
  return [along('min', 0), along('min', 1), along('max', 0), along('max', 1)];
}

/** The bounds of each shape, in an order of their own. */
export const outline = (shapes) => shapes.map((shape) => bounds([shape])).sort();

export const covers = (shapes, point) => shapes.some((shape) => shape.containsPoint(point));

/** Seeded numbers from 0 up to 1. */
export const createRandom = (seed) => () => (seed = (seed * 48271) % 2147483647) / 2147483647;
