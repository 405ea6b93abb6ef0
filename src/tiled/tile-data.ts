// Decodes the cells of a tile layer to global tile ids ("gids"), whose top four bits are flips.
import type { Vec2 } from '../index.js';
import { checkChoice, checkInteger, describe, refuse } from '../math/checks.js';
import { COMPRESSIONS, decompress } from './decompress.js';
import { type Fields, parseNumber, readInteger, readList, readText, within } from './fields.js';
import { checkLimit, MAX_CELLS, MAX_COORDINATE } from './limits.js';

/** A rectangle of cells, row by row. A finite layer is one, and an infinite layer any number. */
export interface Chunk {
  column: number;
  row: number;
  width: number;
  height: number;
  gids: Uint32Array;
}

const MAX_GID = 0xffff_ffff;

const BYTES_PER_CELL = 4;

const enum Character {
  Space = 32,
  Comma = 44,
  Zero = 48,
  Nine = 57,
}

/** The chunks of `layer`. Their cells are added to `total`, which the layers of a map share. */
export function readChunks(layer: Fields, isInfinite: boolean, total: { cells: number }): Chunk[] {
  const isChunked = layer.chunks !== undefined;
  // An empty layer of an infinite map has a size, but no data.
  if (isInfinite && !isChunked && !Array.isArray(layer.data) && !readText(layer, 'data').trim()) return [];
  return (isChunked ? readList(layer, 'chunks') : [layer]).map((fields) => {
    const column = readInteger(fields, 'x', -MAX_COORDINATE, 0);
    const row = readInteger(fields, 'y', -MAX_COORDINATE, 0);
    const width = readInteger(fields, 'width', 0);
    const height = readInteger(fields, 'height', 0);
    total.cells += width * height;
    checkLimit(total.cells, MAX_CELLS, 'cells in the map');
    const place = isChunked ? `the chunk at ${column}, ${row} is damaged` : 'the tile data is damaged';
    const gids = within(place, () => decode(fields.data, layer, width * height));
    return { column, row, width, height, gids };
  });
}

/** The column and row of the cell at `index` in a chunk. */
export function locate({ column, row, width }: Chunk, index: number): Vec2 {
  return [column + (index % width), row + Math.floor(index / width)];
}

function decode(data: unknown, layer: Fields, count: number): Uint32Array {
  if (Array.isArray(data)) return decodeList(data, count);
  if (typeof data !== 'string') refuse(data, 'data', 'a list of tiles, or text');
  const encoding = checkChoice(readText(layer, 'encoding') || 'csv', 'encoding', ['csv', 'base64', 'xml']);
  if (encoding === 'base64') return decodeBase64(data, readText(layer, 'compression'), count);
  return encoding === 'csv' ? decodeCsv(data, count) : decodeElements(data, count);
}

function checkCount(found: number, count: number): void {
  if (found !== count) throw new Error(`it has ${found} tiles for ${count} cells`);
}

function decodeList(list: unknown[], count: number): Uint32Array {
  checkCount(list.length, count);
  const gids = new Uint32Array(count);
  for (let i = 0; i < count; i++) gids[i] = checkInteger(list[i], 'a tile id', 0, MAX_GID);
  return gids;
}

/** Reads `<tile gid="1"/>` after `<tile gid="2"/>`. */
function decodeElements(text: string, count: number): Uint32Array {
  const gids = new Uint32Array(count);
  let found = 0;
  for (const [, attributes] of text.matchAll(/<tile\b([^<>/]*)/g)) {
    const gid = /^\s+gid\s*=\s*(["'])(\d+)\1\s*$/.exec(attributes)?.[2] ?? (attributes.trim() || 0);
    gids[found++] = checkInteger(parseNumber(gid), 'a tile id', 0, MAX_GID);
  }
  checkCount(found, count);
  return gids;
}

function decodeCsv(text: string, count: number): Uint32Array {
  const gids = new Uint32Array(count);
  let found = 0;
  let at = skipSpace(text, 0);
  while (at < text.length) {
    const start = at;
    let gid = 0;
    for (let code; (code = text.charCodeAt(at)) >= Character.Zero && code <= Character.Nine; at++)
      gid = gid * 10 + code - Character.Zero;
    const end = at;
    at = skipSpace(text, at);
    const isSeparated = at === text.length || text.charCodeAt(at) === Character.Comma;
    if (end === start || !isSeparated || gid > MAX_GID)
      throw new Error(`entry ${found + 1} is not a tile id: ${describe(text.slice(start, start + 12))}`);
    gids[found++] = gid;
    at = skipSpace(text, at + 1);
  }
  checkCount(found, count);
  return gids;
}

function skipSpace(text: string, at: number): number {
  while (at < text.length && text.charCodeAt(at) <= Character.Space) at++;
  return at;
}

function decodeBase64(text: string, method: string, count: number): Uint32Array {
  const compression = checkChoice(method, 'compression', COMPRESSIONS);
  const binary = within('it is not base64', () => atob(text));
  const input = new Uint8Array(binary.length);
  for (let i = 0; i < input.length; i++) input[i] = binary.charCodeAt(i);
  const bytes = within(compression, () => decompress(input, compression, count * BYTES_PER_CELL));
  checkCount(bytes.length / BYTES_PER_CELL, count);

  // The cells are little-endian, and are put in the host's order where they lie.
  const view = new DataView(bytes.buffer);
  const gids = new Uint32Array(bytes.buffer, 0, count);
  for (let i = 0; i < count; i++) gids[i] = view.getUint32(i * BYTES_PER_CELL, true);
  return gids;
}
