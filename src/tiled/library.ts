// The tilesets and templates that a map names. Each file is read once.
import { type Drawing, nameObject, readDrawing } from './drawing.js';
import { type Fields, readFields, readInteger, readList, readText, within, withinAsync } from './fields.js';
import { checkFileType, type Files } from './files.js';
import { TileIndex } from './global-ids.js';
import type { Classes } from './properties.js';
import { listTiles, Tileset } from './tileset.js';

/** Templates by the name that a file gives them. */
type Templates = ReadonlyMap<string, Drawing>;

/** Tiled keeps the tileset for its automapping rules inside itself, and a map that was open beside those may name it. */
const BUILT_IN = /(^|\/)(qrc)?:\/automap-tiles\.tsx$/;
const AUTOMAP_TILES = { name: 'automap-tiles', tilewidth: 32, tileheight: 32, tilecount: 5 };

export class Library {
  private readonly tilesets = new Map<string, Promise<Tileset>>();
  private readonly documents = new Map<string, Promise<Fields>>();

  constructor(
    readonly files: Files,
    readonly classes: Classes,
  ) {}

  /** The tilesets that the file at `base` holds or names. */
  async loadTilesets(references: Fields[], base: string): Promise<TileIndex> {
    const entries = references.map(async (fields) => {
      const source = readText(fields, 'source');
      const firstGid = within('tileset', () => readInteger(fields, 'firstgid', 1));
      const tileset = source
        ? this.loadTileset(this.files.resolve(base, source))
        : withinAsync(`tileset '${readText(fields, 'name')}'`, () => this.readTileset(fields, base));
      return { firstGid, tileset: await tileset };
    });
    return new TileIndex(await allInOrder(entries));
  }

  /** The tilesets that files of their own hold. A template's need not be among the map's. */
  listExternal(): Promise<Tileset[]> {
    return Promise.all(this.tilesets.values());
  }

  /** The objects of a layer of the map. */
  async loadDrawings(objects: Fields[], tiles: TileIndex): Promise<Drawing[]> {
    return this.readDrawings(objects, await this.loadTemplates(objects, this.files.path, true), tiles);
  }

  private readDrawings(objects: Fields[], templates: Templates, tiles?: TileIndex): Drawing[] {
    return objects.map((fields) =>
      within(nameObject(fields.id, fields.name), () => {
        const template = templates.get(readText(fields, 'template'));
        return readDrawing(fields, this.classes, tiles?.findForObject(fields), template);
      }),
    );
  }

  private loadTileset(path: string): Promise<Tileset> {
    return remember(this.tilesets, path, () =>
      withinAsync(`tileset ${path}`, async () =>
        this.readTileset(
          BUILT_IN.test(path)
            ? AUTOMAP_TILES
            : checkFileType(await this.files.open(path), 'tileset', 'tilewidth'),
          path,
        ),
      ),
    );
  }

  private async readTileset(fields: Fields, base: string): Promise<Tileset> {
    const objects = listTiles(fields).flatMap((tile) => readList(readFields(tile, 'objectgroup'), 'objects'));
    // Collision shapes show no tiles, so no tileset can come to wait for itself.
    const templates = await this.loadTemplates(objects, base, false);
    return new Tileset(fields, {
      classes: this.classes,
      resolve: (name) => this.files.resolve(base, name),
      readDrawings: (layer) => this.readDrawings(readList(layer, 'objects'), templates),
    });
  }

  private async loadTemplates(objects: Fields[], base: string, withTiles: boolean): Promise<Templates> {
    const names = [...new Set(objects.map((object) => readText(object, 'template')))].filter(Boolean);
    const templates = names.map(async (name) => {
      const path = this.files.resolve(base, name);
      return [name, await withinAsync(`template ${path}`, () => this.loadTemplate(path, withTiles))] as const;
    });
    return new Map(await allInOrder(templates));
  }

  private async loadTemplate(path: string, withTiles: boolean): Promise<Drawing> {
    const file = await remember(this.documents, path, () => this.files.open(path));
    const object = readFields(checkFileType(file, 'template', 'object'), 'object');
    if (!file.object) throw new Error('it has no object');
    if (!withTiles) return readDrawing(object, this.classes);
    const tiles = await this.loadTilesets(file.tileset ? [readFields(file, 'tileset')] : [], path);
    return readDrawing(object, this.classes, tiles.findForObject(object));
  }
}

function remember<T>(known: Map<string, T>, path: string, load: () => T): T {
  if (!known.has(path)) known.set(path, load());
  return known.get(path) as T;
}

/** `Promise.all`, but of several failures it reports the first in the list, whichever came soonest. */
export async function allInOrder<T>(tasks: Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(tasks);
  return Promise.all(tasks);
}
