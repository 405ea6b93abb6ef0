// Tilesets and their tiles.
import type { Vec2 } from '../index.js';
import { checkChoice } from '../math/checks.js';
import { compose, IDENTITY, translation } from './affine.js';
import { type Drawing, getFigure, type Part, placeDrawing } from './drawing.js';
import {
  type Fields,
  readClassName,
  readFields,
  readInteger,
  readList,
  readNumber,
  readText,
  toFields,
  within,
} from './fields.js';
import { Grid } from './grid.js';
import { readImageFile } from './look.js';
import type { Classes } from './properties.js';
import type { TiledProperties, TiledTile, TiledTileset } from './types.js';

/** The values of `objectalignment`, row by row. */
const ALIGNMENTS = 'topleft top topright left center right bottomleft bottom bottomright';

/** A tile, with what is needed to place it. */
export interface Tile extends TiledTile {
  readonly tileset: Tileset;
  /** Its properties without the defaults of its class, which an object of another class does not inherit. */
  readonly ownProperties: TiledProperties;
  /** Its collision shapes, in its own pixels. */
  readonly parts: readonly Part[];
}

/** What a tileset needs from outside itself. */
export interface TilesetContext {
  classes: Classes;
  /** The path of a file that the tileset names. */
  resolve(name: string): string;
  /** The objects of a tile's collision layer. */
  readDrawings(layer: Fields): Drawing[];
}

export class Tileset implements TiledTileset {
  readonly name: string;
  readonly className: string;
  readonly properties: TiledProperties;
  readonly image: string | undefined;
  /** The colour in that image which stands for none, as 0xRRGGBB. */
  readonly transparentColor: number | undefined;
  /** Moves each tile from where it would be drawn. */
  readonly offset: Vec2;
  /** The point that a tile object is placed by, as shares of its size. By default it follows the map's kind. */
  readonly alignment: Vec2 | undefined;
  /** Whether tiles are drawn at the size of the map's cells, and not at their own. */
  readonly fitsCells: boolean;
  /** Whether a tile that is drawn at another size keeps its proportions. */
  readonly keepsAspect: boolean;
  readonly #sheet: Sheet;
  readonly #tiles = new Map<number, Tile>();
  readonly #lost: Tile[] = [];
  readonly #animations = new Map<number, { id: number; duration: number }[]>();

  constructor(fields: Fields, context: TilesetContext) {
    const { className, properties } = context.classes.describe(fields);
    const offset = readFields(fields, 'tileoffset');
    const image = readImageFile(fields, context.resolve);
    this.name = readText(fields, 'name');
    this.className = className;
    this.properties = properties;
    this.image = image?.path;
    this.transparentColor = image?.transparentColor;
    this.offset = [readNumber(offset, 'x', 0), readNumber(offset, 'y', 0)];
    this.alignment = readAlignment(readText(fields, 'objectalignment') || 'unspecified');
    this.fitsCells = fields.tilerendersize === 'grid';
    this.keepsAspect = fields.fillmode === 'preserve-aspect-fit';
    this.#sheet = readSheet(fields);

    const grid = readGrid(readFields(fields, 'grid'));
    for (const tile of listTiles(fields)) {
      const id = readInteger(tile, 'id', 0);
      within(`tile ${id}`, () => this.#tiles.set(id, this.readTile(id, tile, grid, context)));
    }
  }

  /** The tile with this number. One that the tileset has lost is plain, and has no image. */
  getTile(id: number): Tile {
    let tile = this.#tiles.get(id);
    if (tile) return tile;
    tile = this.cutTile(id);
    if (id >= this.#sheet.count) this.#lost.push((tile = { ...tile, image: undefined }));
    this.#tiles.set(id, tile);
    return tile;
  }

  /** The tiles that `tile` shows in turn, each for a time in milliseconds. One that is not animated shows itself. */
  getAnimation(tile: Tile): { tile: Tile; duration: number }[] {
    const steps = this.#animations.get(tile.id) ?? [{ id: tile.id, duration: 0 }];
    return steps.map(({ id, duration }) => ({ tile: this.getTile(id), duration }));
  }

  /** Where `tile` is in its image. A file need not say how wide that is, or how many columns it has. */
  getFrame(tile: Tile, imageWidth: number): Tile['frame'] {
    return tile.image === this.image ? cutFrame(this.#sheet, tile.id, imageWidth) : tile.frame;
  }

  /** The lost tiles that have been asked for, by number. */
  get lostTiles(): Tile[] {
    return [...this.#lost].sort((a, b) => a.id - b.id);
  }

  /** A tile of which the file says nothing. */
  private cutTile(id: number): Tile {
    const blank = { className: '', properties: {}, ownProperties: {}, parts: [] };
    return { id, tileset: this, image: this.image, frame: cutFrame(this.#sheet, id, 0), ...blank };
  }

  private readTile(id: number, fields: Fields, grid: Grid, context: TilesetContext): Tile {
    const { classes } = context;
    let { image, frame } = this.cutTile(id);
    if (fields.image !== undefined) {
      image = context.resolve(readText(fields, 'image'));
      frame = {
        x: readNumber(fields, 'x', 0),
        y: readNumber(fields, 'y', 0),
        width: readNumber(fields, 'width', 0) || readNumber(fields, 'imagewidth', 0) || frame.width,
        height: readNumber(fields, 'height', 0) || readNumber(fields, 'imageheight', 0) || frame.height,
      };
    }
    const steps = readList(fields, 'animation').map((step) => ({
      id: readInteger(step, 'tileid', 0),
      duration: readNumber(step, 'duration'),
    }));
    if (steps.length > 0) this.#animations.set(id, steps);
    // An isometric tileset's shapes are drawn on a cell that lies at the bottom left of the tile.
    const cell = grid.isIsometric ? translation(0, frame.height - grid.cellHeight) : IDENTITY;
    const parts = context.readDrawings(readFields(fields, 'objectgroup')).flatMap((drawing) => {
      const figure = getFigure(drawing);
      // Before Tiled had points, a rectangle of no size served as one.
      if (!figure || ('width' in figure && figure.width === 0 && figure.height === 0)) return [];
      const properties = { ...classes.getDefaults(drawing.className), ...drawing.properties };
      return [{ figure, transform: compose(cell, placeDrawing(drawing, grid)), properties }];
    });
    const described = classes.describe(fields, readClassName(fields));
    return { id, tileset: this, image, frame, ...described, ownProperties: classes.readOwn(fields), parts };
  }
}

/** How a tileset's image is cut. A collection of images has a `count` of 0. */
interface Sheet {
  width: number;
  height: number;
  margin: number;
  spacing: number;
  /** 0 if the file does not say. */
  columns: number;
  count: number;
}

function readSheet(fields: Fields): Sheet {
  const hasImage = fields.image !== undefined;
  const [width, height] = ['tilewidth', 'tileheight'].map((key) => readInteger(fields, key, +hasImage));
  const [margin, spacing] = ['margin', 'spacing'].map((key) => readNumber(fields, key, 0));
  const fit = (key: string, size: number): number =>
    countFitting(readNumber(fields, key, 0), size, margin, spacing);
  const columns = readInteger(fields, 'columns', 0, 0) || fit('imagewidth', width);
  const listed = readInteger(fields, 'tilecount', 0, 0);
  const fitted = fit('imagewidth', width) * fit('imageheight', height);
  // A file that gives neither a count nor the size of its image rules out no tile.
  const count = hasImage
    ? Math.max(listed, fitted) || Infinity
    : listTiles(fields).some(isPicture)
      ? 0
      : listed;
  return { width, height, margin, spacing, columns, count };
}

/** How many tiles of `size` fit along a side of an image. */
function countFitting(side: number, size: number, margin: number, spacing: number): number {
  return Math.max(Math.floor((side - margin + spacing) / (size + spacing)), 0) || 0;
}

function cutFrame(sheet: Sheet, id: number, imageWidth: number): Tile['frame'] {
  const { margin, spacing, width, height } = sheet;
  const columns = sheet.columns || countFitting(imageWidth, width, margin, spacing) || 1;
  const x = margin + (id % columns) * (width + spacing);
  const y = margin + Math.floor(id / columns) * (height + spacing);
  return { x, y, width, height };
}

function isPicture(tile: Fields): boolean {
  return tile.image !== undefined;
}

function readGrid(fields: Fields): Grid {
  if (fields.orientation !== 'isometric') return new Grid(false, 1, 1, 1);
  return within(
    'grid',
    () => new Grid(true, readInteger(fields, 'width', 1), readInteger(fields, 'height', 1), 1),
  );
}

function readAlignment(name: string): Vec2 | undefined {
  const names = ALIGNMENTS.split(' ');
  const index = names.indexOf(checkChoice(name, 'objectalignment', ['unspecified', ...names]));
  return index < 0 ? undefined : [(index % 3) / 2, Math.floor(index / 3) / 2];
}

/** The tiles that a tileset describes. Before Tiled 1.2, JSON spreads them over three records, by id. */
export function listTiles(tileset: Fields): Fields[] {
  if (Array.isArray(tileset.tiles)) return readList(tileset, 'tiles');
  const [tiles, properties, types] = ['tiles', 'tileproperties', 'tilepropertytypes'].map((key) =>
    readFields(tileset, key),
  );
  return Object.keys({ ...tiles, ...properties }).map((id) => ({
    ...toFields(tiles[id] ?? {}, 'each of tiles'),
    id,
    properties: properties[id],
    propertytypes: types[id],
  }));
}
