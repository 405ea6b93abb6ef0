// What a loaded map shows of itself. Lengths are the map's pixels, with y down.
import type { Shape, Vec2 } from '../index.js';

/** A custom property. Colours and files are strings, objects are ids, and a class is a record of its members. */
export type TiledValue = string | number | boolean | readonly TiledValue[] | TiledProperties;

/** Custom properties by name, inherited ones included. */
export interface TiledProperties {
  readonly [name: string]: TiledValue;
}

/** A set of tiles: one image cut into a grid, or a collection of images. */
export interface TiledTileset {
  readonly name: string;
  readonly className: string;
  readonly properties: TiledProperties;
  /** The path of its image, resolved as those of files are. A collection has none. */
  readonly image: string | undefined;
}

/** One tile of a tileset. */
export interface TiledTile {
  /** Its number within its tileset. */
  readonly id: number;
  readonly tileset: TiledTileset;
  readonly className: string;
  readonly properties: TiledProperties;
  /** The path of the image that it is cut from. */
  readonly image: string | undefined;
  /** The part of that image which it shows. */
  readonly frame: { readonly x: number; readonly y: number; readonly width: number; readonly height: number };
}

/** A tile at its place in a tile layer. */
export interface TiledCell {
  readonly column: number;
  readonly row: number;
  readonly tile: TiledTile;
  /** Takes the tile's own pixels to the map's, flips included: the arguments of a canvas's `transform`. */
  readonly matrix: [a: number, b: number, c: number, d: number, x: number, y: number];
}

/** An object of an object layer, with what it inherits from its template, its tile and its class. */
export interface TiledObject {
  /** 0 for one that was painted in a tile layer. */
  readonly id: number;
  readonly name: string;
  /** Tiled's "Class", which is "Type" before version 1.9. */
  readonly className: string;
  readonly kind: 'rectangle' | 'ellipse' | 'capsule' | 'polygon' | 'polyline' | 'point' | 'text' | 'tile';
  readonly properties: TiledProperties;
  readonly layer: TiledLayer;
  readonly visible: boolean;
  /** The point that Tiled places it by and turns it about, with the offsets of its layers added. */
  readonly position: Readonly<Vec2>;
  /** The middle of its box. `addTo` puts the origin of its body here. */
  readonly center: Readonly<Vec2>;
  /** In radians, clockwise on the screen. */
  readonly rotation: number;
  readonly width: number;
  readonly height: number;
  /** The tile that a tile object shows. */
  readonly tile: TiledTile | undefined;
  /** Whether that tile is mirrored. */
  readonly flipX: boolean;
  readonly flipY: boolean;
  /** The corners of a polygon or a polyline, in the map. Empty for other kinds. */
  readonly points: Vec2[];
  /** Its shapes, made afresh at each read. Points and text have none. */
  readonly shapes: Shape[];
}

/** A layer of any kind. */
export interface TiledLayer {
  readonly name: string;
  /** The names of the groups around it and its own, joined by `/`. */
  readonly path: string;
  readonly className: string;
  readonly kind: 'tiles' | 'objects' | 'image' | 'group';
  readonly properties: TiledProperties;
  /** The group that it is in. */
  readonly parent: TiledLayer | undefined;
  /** False if it, or a group around it, is hidden. */
  readonly visible: boolean;
  /** Its own offset plus those of the groups around it. */
  readonly offset: Readonly<Vec2>;
  /** How fast it scrolls across and down, with the factors of the groups around it. `[1, 1]` is with the map. */
  readonly parallax: Readonly<Vec2>;
  /** Those of an object layer, or those that the option `tilesAsObjects` took from a tile layer. */
  readonly objects: readonly TiledObject[];
  /** The filled cells of a tile layer, listed afresh at each read. */
  readonly cells: TiledCell[];
  /** Its shapes, made afresh at each read. Those of a group are those of the layers in it. */
  readonly shapes: Shape[];
  /** The tile in one cell of a tile layer, if any. */
  getTile(column: number, row: number): TiledTile | undefined;
}
