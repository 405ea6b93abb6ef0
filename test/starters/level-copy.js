// A copy of a starter's level, with the edits that a person makes in Tiled.
import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { XMLParser } from 'fast-xml-parser';

/** Global ids. `QUARTERS` is the tile of the second tileset. */
export const [GRASS, PLANK, CRATE, COIN, FLAG, HERO, BUSH, QUARTERS] = [1, 4, 5, 6, 7, 8, 9, 11];

/** The second tileset's image. Its tile is red and green above, and blue and yellow below, inside a margin. */
export const QUARTERS_IMAGE = `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40">
  <path fill="#f00" d="M4 4h16v16H4z"/><path fill="#0f0" d="M20 4h16v16H20z"/>
  <path fill="#00f" d="M4 20h16v16H4z"/><path fill="#ff0" d="M20 20h16v16H20z"/>
</svg>`;

/** A .tmx file of CSV layers and tile objects, in the form of Tiled's JSON. */
function readTmx(text) {
  const { layer, objectgroup, tileset, ...map } = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: '',
    parseAttributeValue: true,
    isArray: (name) => name === 'property',
  }).parse(text).map;
  const layers = layer.map(({ data, properties, ...rest }) => ({
    ...rest,
    type: 'tilelayer',
    data: data['#text'].split(',').map(Number),
    properties: properties?.property,
  }));
  const things = { type: 'objectgroup', name: objectgroup.name, objects: objectgroup.object };
  return { ...map, type: 'map', tilesets: [tileset], layers: [...layers, things] };
}

export class LevelCopy {
  constructor(path) {
    const text = readFileSync(path, 'utf8');
    this.map = path.endsWith('.tmx') ? readTmx(text) : JSON.parse(text);
    // Tiled opens a map on its first layer.
    [this.first, this.ground, this.things] = this.map.layers;
  }

  /** Paints a row of tiles. */
  paint(layer, column, row, ...gids) {
    layer.data.splice(row * this.map.width + column, gids.length, ...gids);
    return layer;
  }

  place(object) {
    this.things.objects.push({ id: 100 + this.things.objects.length, ...object });
  }

  removeHero() {
    this.things.objects = this.things.objects.filter(({ gid }) => gid !== HERO);
  }

  /** Adds an empty tile layer on top, unless `fields` make it another kind. */
  addLayer(fields) {
    const { width, height } = this.map;
    const layer = { type: 'tilelayer', width, height, data: Array(width * height).fill(0), ...fields };
    this.map.layers.push(layer);
    return layer;
  }

  addTileset() {
    const sheet = { image: 'quarters.svg', imagewidth: 40, imageheight: 40, margin: 4, columns: 1 };
    const tiles = { tilewidth: 32, tileheight: 32, tilecount: 1 };
    this.map.tilesets.push({ firstgid: QUARTERS, name: 'quarters', ...sheet, ...tiles });
  }

  compress(layer) {
    const data = deflateSync(new Uint32Array(layer.data)).toString('base64');
    Object.assign(layer, { data, encoding: 'base64', compression: 'zlib' });
  }

  /** Resizes the map by empty rows at its top. */
  addRows(count) {
    this.map.height += count;
    for (const layer of [this.first, this.ground]) {
      layer.height += count;
      layer.data.unshift(...Array(count * this.map.width).fill(0));
    }
    for (const object of this.things.objects) object.y += count * 32;
  }

  /** Makes the map infinite, and moves all of it by whole cells. */
  makeInfinite(x, y) {
    this.map.infinite = true;
    for (const layer of [this.first, this.ground]) {
      layer.chunks = [{ x, y, width: layer.width, height: layer.height, data: layer.data }];
      delete layer.data;
    }
    for (const object of this.things.objects)
      Object.assign(object, { x: object.x + x * 32, y: object.y + y * 32 });
  }

  toString() {
    return JSON.stringify(this.map);
  }
}
