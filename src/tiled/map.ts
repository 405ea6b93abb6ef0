import type { AABB, Body, Shape, Vec2, World } from '../index.js';
import { checkBoolean, checkFunction, checkOptions, describe, refuse } from '../math/checks.js';
import { addBodies, type AddToOptions, type LayerChoice } from './bodies.js';
import { findBounds } from './bounds.js';
import {
  type Fields,
  readInteger,
  readList,
  readNumber,
  readText,
  toBoolean,
  withinAsync,
} from './fields.js';
import { checkFileType, Files, type Reader } from './files.js';
import { Grid } from './grid.js';
import { loadImages } from './images.js';
import { type Layer, loadLayers, type MapContext } from './layer.js';
import { Library } from './library.js';
import { readPaint } from './look.js';
import { isThing, liftTiles } from './painted-objects.js';
import { Classes } from './properties.js';
import { makeLayerShapes, type ShapeOptions } from './tile-shapes.js';
import {
  type TiledLayer,
  type TiledObject,
  type TiledProperties,
  type TiledTile,
  type TiledTileset,
} from './types.js';
import type { TiledImages, TiledVisual } from './visual-types.js';
import { listVisuals, type VisualOptions } from './visuals.js';

/** What `loadTiledMap` takes. */
export interface LoadOptions<Path = string> {
  /** Gives a file's text or bytes, or a promise of them. Default: `fetch`. */
  read?: Reader<Path>;
  /** The file that defines classes, relative to the map: a `.tiled-project`, or exported types. Default: none. */
  project?: string;
  /**
   * Which tiles of tile layers become objects, each with a body of its own: a test, or true for those that have a
   * class or a `bodyType`. Default: false.
   */
  tilesAsObjects?: boolean | ((tile: TiledTile) => unknown);
}

/** A loaded map. Lengths are its pixels, with y down. */
export interface TiledMap {
  readonly orientation: 'orthogonal' | 'isometric';
  /** In cells. They do not bound an infinite map. */
  readonly width: number;
  readonly height: number;
  /** The size of a cell. */
  readonly tileWidth: number;
  readonly tileHeight: number;
  readonly infinite: boolean;
  /** The box around its grid, if it is finite, and around its tiles and objects. */
  readonly bounds: AABB;
  /** As 0xRRGGBB, if it has one. */
  readonly backgroundColor: number | undefined;
  readonly className: string;
  readonly properties: TiledProperties;
  readonly tilesets: readonly TiledTileset[];
  /** The tiles that the map shows and their tilesets do not have. Each counts as a plain tile. */
  readonly lostTiles: readonly TiledTile[];
  /** Every layer, from the back to the front, with each group before the layers in it. */
  readonly layers: readonly TiledLayer[];
  /** The objects of all layers. */
  readonly objects: readonly TiledObject[];
  /** The first layer with this name or path. Throws if there is none. */
  getLayer(name: string): TiledLayer;
  /** New shapes for the layers with this name or path, or for all. Each has its tile or object as `userData`. */
  getShapes(layers?: LayerChoice, options?: ShapeOptions): Shape[];
  /**
   * Makes a body for each tile layer and for each object with a shape, and returns them. Each has its layer or
   * object as `userData`. If it throws, it has added nothing.
   */
  addTo(world: World, options?: AddToOptions): Body[];
  /** Loads the images that its visible layers and objects show, by path. It needs a page. */
  loadImages(): Promise<Map<string, HTMLCanvasElement>>;
  /** What to draw of its visible layers and objects, from the back to the front. */
  getVisuals(images: TiledImages, options?: VisualOptions): TiledVisual[];
}

/** Loads a map in either of Tiled's formats. Tilesets and templates are found relative to the file that names them. */
export function loadTiledMap(path: string, options?: LoadOptions): Promise<TiledMap>;
/** With a `URL` for a path, `read` is given URLs too. */
export function loadTiledMap(path: URL, options?: LoadOptions<URL>): Promise<TiledMap>;
export async function loadTiledMap(path: string | URL, options: LoadOptions<never> = {}): Promise<TiledMap> {
  if (!(path instanceof URL) && (typeof path !== 'string' || /^\s*([<{]|$)/.test(path)))
    refuse(path, 'path', 'the path or URL of a map (to load text, give it from the option read)');
  const {
    read,
    project,
    tilesAsObjects = false,
  } = checkOptions(options, 'options', ['read', 'project', 'tilesAsObjects']);
  if (!['boolean', 'function'].includes(typeof tilesAsObjects))
    refuse(tilesAsObjects, 'tilesAsObjects', 'true, false or a function');
  if (project !== undefined && typeof project !== 'string') refuse(project, 'project', 'a path');
  const files = new Files(path, read === undefined ? undefined : checkFunction(read, 'read'));

  return withinAsync(files.path, async () => {
    const fields = checkFileType(await files.open(files.path), 'map', 'layers');
    const grid = readGrid(fields);
    const classes = project === undefined ? new Classes() : await loadClasses(files, project);
    const library = new Library(files, classes);
    const tiles = await library.loadTilesets(readList(fields, 'tilesets'), files.path);
    const isInfinite = toBoolean(fields.infinite ?? false, 'infinite');
    const context = { library, grid, tiles, isInfinite, layers: [], cells: 0 };
    await loadLayers(fields, context);
    if (tilesAsObjects) liftTiles(context.layers, tilesAsObjects === true ? isThing : tilesAsObjects);
    const tilesets = new Set([
      ...tiles.entries.map(({ tileset }) => tileset),
      ...(await library.listExternal()),
    ]);
    return createMap(
      fields,
      context,
      [...tilesets].flatMap(({ lostTiles }) => lostTiles),
    );
  });
}

function readGrid(fields: Fields): Grid {
  const orientation = readText(fields, 'orientation');
  if (orientation !== 'orthogonal' && orientation !== 'isometric')
    throw new Error(
      `its orientation is ${describe(orientation)}, and only orthogonal and isometric maps are supported`,
    );
  const [width, height] = ['tilewidth', 'tileheight'].map((key) => readInteger(fields, key, 1));
  return new Grid(orientation === 'isometric', width, height, readInteger(fields, 'height', 0));
}

function loadClasses(files: Files, name: string): Promise<Classes> {
  const path = files.resolve(files.path, name);
  return withinAsync(`project ${path}`, async () => {
    const file = await files.open(path);
    return new Classes('folders' in file ? file : checkFileType(file, 'project', 'propertyTypes'));
  });
}

function createMap(
  fields: Fields,
  { library, grid, tiles, isInfinite, layers }: MapContext,
  lostTiles: TiledTile[],
): TiledMap {
  const find = (name: unknown): Layer[] => {
    const found = layers.filter((layer) => layer === name || layer.name === name || layer.path === name);
    if (found.length > 0) return found;
    if (typeof name !== 'string') refuse(name, 'layer', 'the name of a layer, or a layer of this map');
    const known = layers.slice(0, 50).map(({ path }) => `'${path}'`);
    throw new RangeError(
      `${library.files.path} has no layer '${name}'. It has ${known.join(', ') || 'none'}`,
    );
  };
  const choose = (choice: LayerChoice | undefined): readonly Layer[] => {
    if (choice === undefined) return layers;
    // A test is asked about the layers in a group themselves, so that it can leave some of them out.
    if (typeof choice === 'function') return layers.filter((layer) => choice(layer));
    const chosen = new Set([choice].flat().flatMap(find));
    return layers.filter(({ lineage }) => lineage.some((layer) => chosen.has(layer)));
  };

  const [width, height] = ['width', 'height'].map((key) => readInteger(fields, key, 0));
  const renderOrder = readText(fields, 'renderorder');
  const parallaxOrigin = ['x', 'y'].map((axis) => readNumber(fields, `parallaxorigin${axis}`, 0)) as Vec2;
  const bounds = findBounds(layers, grid, isInfinite ? 0 : width, height);

  return {
    orientation: grid.isIsometric ? 'isometric' : 'orthogonal',
    width,
    height,
    tileWidth: grid.cellWidth,
    tileHeight: grid.cellHeight,
    infinite: isInfinite,
    bounds,
    backgroundColor: readPaint(fields, 'backgroundcolor')?.color,
    ...library.classes.describe(fields),
    tilesets: tiles.entries.map(({ tileset }) => tileset),
    lostTiles,
    layers: [...layers],
    objects: layers.flatMap(({ objects }) => objects),
    getLayer: (name) => find(name)[0],
    getShapes(choice, options = {}) {
      const { plainTiles = true, merge = false } = checkOptions(options, 'options', ['plainTiles', 'merge']);
      checkBoolean(plainTiles, 'plainTiles');
      checkBoolean(merge, 'merge');
      return makeLayerShapes(choose(choice), { plainTiles, merge });
    },
    addTo: (world, options = {}) => addBodies(world, options, choose),
    loadImages: () => loadImages(layers),
    getVisuals: (images, options = {}) =>
      listVisuals({ layers, bounds, renderOrder, parallaxOrigin }, images, options),
  };
}
