// The global ids by which maps and templates name a tile and its flips.
import { checkInteger } from '../math/checks.js';
import { type Affine, compose, IDENTITY, scaling, translation } from './affine.js';
import { type Fields, parseNumber } from './fields.js';
import type { Tile, Tileset } from './tileset.js';

/** The top bits of a global tile id. A fourth turns hexagonal tiles, and means nothing on other maps. */
export const enum Flip {
  X = 1 << 31,
  Y = 1 << 30,
  Diagonal = 1 << 29,
}

const ID_BITS = 0x0fff_ffff;

/** A tile as a cell or an object shows it. */
export interface FlippedTile {
  tile: Tile;
  /** Bits of `Flip`. */
  flips: number;
}

/** The tilesets of a map or a template, each with the global id of its first tile. */
export class TileIndex {
  private readonly found = new Map<number, FlippedTile>();

  constructor(readonly entries: readonly { firstGid: number; tileset: Tileset }[]) {}

  /** The tile and flips of a global id, or nothing for an empty cell. Throws if it lies below every tileset. */
  find(gid: number): FlippedTile | undefined {
    const id = gid & ID_BITS;
    if (id === 0) return undefined;
    // As a signed number, a key with flips is still a small integer.
    let result = this.found.get(gid | 0);
    if (!result) this.found.set(gid | 0, (result = { tile: this.findTile(id), flips: gid & ~ID_BITS }));
    return result;
  }

  /** The tile of an object, if it has one. */
  findForObject({ gid = 0 }: Fields): FlippedTile | undefined {
    return this.find(checkInteger(parseNumber(gid), 'gid', 0, 0xffff_ffff));
  }

  private findTile(id: number): Tile {
    let owner;
    for (const entry of this.entries)
      if (entry.firstGid <= id && entry.firstGid >= (owner?.firstGid ?? 0)) owner = entry;
    if (!owner) throw new Error(`tile id ${id} is in no tileset`);
    return owner.tileset.getTile(id - owner.firstGid);
  }
}

/** Takes a tile's pixels to a box of this size, whose bottom left corner is the origin, as Tiled draws it. */
export function placeTile({ tile, flips }: FlippedTile, width: number, height: number): Affine {
  const { frame, tileset } = tile;
  let [scaleX, scaleY] = [width / (frame.width || 1), height / (frame.height || 1)];
  if (tileset.keepsAspect) scaleX = scaleY = Math.min(scaleX, scaleY);
  // The diagonal flip comes first. It swaps the sides of the box, which keeps its bottom left corner.
  const isSwapped = (flips & Flip.Diagonal) !== 0;
  const [across, up] = isSwapped ? [height, width] : [width, height];
  return compose(
    translation(tileset.offset[0] * scaleX + across / 2, tileset.offset[1] * scaleY - up / 2),
    scaling(flips & Flip.X ? -1 : 1, flips & Flip.Y ? -1 : 1),
    isSwapped ? [0, 1, 1, 0, 0, 0] : IDENTITY,
    scaling(scaleX, scaleY),
    translation(-frame.width / 2, -frame.height / 2),
  );
}
