// Layers, and how they are read.
import { vec2 } from 'gl-matrix';
import type { Shape, Vec2 } from '../index.js';
import { checkChoice, checkNumber } from '../math/checks.js';
import { type Affine, apply, compose, linearPart, translation } from './affine.js';
import {
  failAt,
  type Fields,
  readInteger,
  readList,
  readNumber,
  readText,
  toBoolean,
  within,
  withinAsync,
} from './fields.js';
import { type FlippedTile, placeTile, type TileIndex } from './global-ids.js';
import type { Grid } from './grid.js';
import type { Library } from './library.js';
import { checkLimit, MAX_DEPTH, MAX_ELEMENTS, MAX_SHAPES } from './limits.js';
import { type Look, readLook } from './look.js';
import { MapObject } from './map-object.js';
import { Classes } from './properties.js';
import { type Chunk, locate, readChunks } from './tile-data.js';
import { makeLayerShapes } from './tile-shapes.js';
import type { Tile } from './tileset.js';
import type { TiledCell, TiledLayer, TiledProperties } from './types.js';

const KINDS = { tilelayer: 'tiles', objectgroup: 'objects', imagelayer: 'image', group: 'group' } as const;

/** What the layers of one map share. */
export interface MapContext {
  library: Library;
  grid: Grid;
  tiles: TileIndex;
  isInfinite: boolean;
  /** Every layer that has been read, each group before what is in it. */
  layers: Layer[];
  /** How many cells they have. */
  cells: number;
}

export class Layer implements TiledLayer {
  readonly name: string;
  readonly path: string;
  readonly className: string;
  readonly kind: TiledLayer['kind'];
  readonly properties: TiledProperties;
  readonly visible: boolean;
  readonly offset: Vec2;
  readonly parallax: Vec2;
  objects: MapObject[] = [];
  readonly #map: MapContext;
  readonly #chunks: Chunk[];
  readonly #look: Look;

  constructor(
    fields: Fields,
    readonly parent: Layer | undefined,
    map: MapContext,
  ) {
    const { className, properties } = map.library.classes.describe(fields);
    const readPair = (key: string, usual: number): Vec2 => [
      readNumber(fields, `${key}x`, usual),
      readNumber(fields, `${key}y`, usual),
    ];
    this.name = readText(fields, 'name');
    this.path = parent ? `${parent.path}/${this.name}` : this.name;
    this.className = className;
    this.kind = KINDS[checkChoice(fields.type, 'type', Object.keys(KINDS) as (keyof typeof KINDS)[])];
    this.properties = properties;
    this.visible = toBoolean(fields.visible ?? true, 'visible') && (parent?.visible ?? true);
    this.offset = vec2.add([0, 0], parent?.offset ?? [0, 0], readPair('offset', 0)) as Vec2;
    this.parallax = vec2.multiply([0, 0], parent?.parallax ?? [1, 1], readPair('parallax', 1)) as Vec2;
    this.#map = map;
    const { files } = map.library;
    this.#look = readLook(fields, (name) => files.resolve(files.path, name), parent?.look);
    this.#chunks = this.kind === 'tiles' ? readChunks(fields, map.isInfinite, map) : [];
    for (const chunk of this.#chunks) checkTiles(chunk, map.tiles);
  }

  get grid(): Grid {
    return this.#map.grid;
  }

  get look(): Look {
    return this.#look;
  }

  get classes(): Classes {
    return this.#map.library.classes;
  }

  get tiles(): TileIndex {
    return this.#map.tiles;
  }

  get chunks(): readonly Chunk[] {
    return this.#chunks;
  }

  /** How an error names it. */
  get place(): string {
    return `${this.#map.library.files.path}: layer '${this.path}'`;
  }

  /** The groups around it, outermost first, and then itself. */
  get lineage(): Layer[] {
    return [...(this.parent?.lineage ?? []), this];
  }

  /** Takes its columns and rows to the map's pixels. */
  get cellsToPixels(): Affine {
    return compose(translation(...this.offset), this.grid.cellsToPixels);
  }

  get shapes(): Shape[] {
    const layers = this.#map.layers.filter(({ lineage }) => lineage.includes(this));
    return makeLayerShapes(layers, {});
  }

  get cells(): TiledCell[] {
    const filled = this.#chunks.reduce((sum, { gids }) => gids.reduce((n, gid) => n + +(gid !== 0), sum), 0);
    within(this.place, () => checkLimit(filled, MAX_SHAPES, 'cells to list'));
    return this.#chunks.flatMap((chunk) => {
      const cells: TiledCell[] = [];
      chunk.gids.forEach((gid, index) => {
        const found = this.tiles.find(gid);
        if (!found) return;
        const [column, row] = locate(chunk, index);
        cells.push({ column, row, tile: found.tile, matrix: [...this.placeInCell(found, column, row)] });
      });
      return cells;
    });
  }

  getTile(column: number, row: number): Tile | undefined {
    const [x, y] = [Math.floor(checkNumber(column, 'column')), Math.floor(checkNumber(row, 'row'))];
    for (const chunk of this.#chunks) {
      const [across, down] = [x - chunk.column, y - chunk.row];
      if (across >= 0 && across < chunk.width && down >= 0 && down < chunk.height)
        return this.tiles.find(chunk.gids[down * chunk.width + across])?.tile;
    }
    return undefined;
  }

  /** Takes the pixels of the tile in a cell to the map's. */
  placeInCell(flippedTile: FlippedTile, column: number, row: number): Affine {
    const step = apply(linearPart(this.grid.cellsToPixels), column, row);
    return compose(translation(...step), this.placeInFirstCell(flippedTile));
  }

  /** Takes a tile's pixels to the map's, were it at column 0 and row 0. It stands on the cell's bottom left. */
  placeInFirstCell(flippedTile: FlippedTile): Affine {
    const { isIsometric, cellWidth, cellHeight } = this.grid;
    const { tileset, frame: size } = flippedTile.tile;
    const [x, y] = apply(this.cellsToPixels, 0, 0);
    const [width, height] = tileset.fitsCells ? [cellWidth, cellHeight] : [size.width, size.height];
    const corner = translation(isIsometric ? x - cellWidth / 2 : x, y + cellHeight);
    return compose(corner, placeTile(flippedTile, width, height));
  }
}

function checkTiles(chunk: Chunk, tiles: TileIndex): void {
  const { gids } = chunk;
  let index = 0;
  try {
    for (; index < gids.length; index++)
      if (index === 0 || gids[index] !== gids[index - 1]) tiles.find(gids[index]);
  } catch (error) {
    const [column, row] = locate(chunk, index);
    failAt(`column ${column}, row ${row}`, error);
  }
}

/** Reads the layers of `owner`, which is the map or the group `parent`, into `map.layers`. */
export async function loadLayers(owner: Fields, map: MapContext, parent?: Layer): Promise<void> {
  const { library } = map;
  for (const fields of readList(owner, 'layers')) {
    const name = readText(fields, 'name');
    const layer = await withinAsync(`layer '${parent ? `${parent.path}/${name}` : name}'`, async () => {
      const read = new Layer(fields, parent, map);
      checkLimit(read.lineage.length - 1, MAX_DEPTH, 'groups inside each other');
      checkLimit(map.layers.push(read), MAX_ELEMENTS, 'layers');
      const objects = read.kind === 'objects' ? readList(fields, 'objects') : [];
      const drawings = await library.loadDrawings(objects, map.tiles);
      read.objects = drawings.map(
        (drawing, i) => new MapObject(readInteger(objects[i], 'id', 0, 0), drawing, read),
      );
      return read;
    });
    if (layer.kind === 'group') await loadLayers(fields, map, layer);
  }
}
