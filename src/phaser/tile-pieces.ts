// Turns a block of a Phaser tile layer into shapes, in the layer's own pixels.
import type * as Phaser from 'phaser';
import { mergeTiles, type Shape, type Vec2 } from '../index.js';
import { type Affine, compose, rotation, scaling, translation } from '../tiled/affine.js';
import { type Figure, planShapes } from '../tiled/figures.js';

type Tile = Phaser.Tilemaps.Tile;
type TiledObject = Phaser.Types.Tilemaps.TiledObject;

/** A block of cells. */
export interface Cells {
  column: number;
  row: number;
  columns: number;
  rows: number;
}

/** Some merged tiles, or one tile that has a shape of its own. */
export interface Piece extends Cells {
  /** The same for two pieces that are alike. */
  key: string;
  oneWay?: Vec2;
  makeShapes(): Shape[];
}

/** The solid side of a tile that collides on one side only, by its bit in `getSides`. */
const ONE_WAY: Record<number, Vec2 | undefined> = { 1: [0, -1], 2: [0, 1], 4: [-1, 0], 8: [1, 0] };

const ALL_SIDES = 15;

function getSides(tile: Tile | null): number {
  if (!tile || tile.index < 0) return 0;
  return +tile.collideUp + 2 * +tile.collideDown + 4 * +tile.collideLeft + 8 * +tile.collideRight;
}

/** A number that changes when the tile's shape may have. It is 0 for a tile that does not collide. */
export function getSignature(tile: Tile | null): number {
  const sides = getSides(tile);
  if (!tile || sides === 0) return 0;
  return 64 * tile.index + 32 * +tile.flipX + 16 * +tile.flipY + sides + tile.rotation / 64;
}

/** The pieces of the tiles in `block` that collide, at the layer's `scale`. */
export function findPieces(data: Phaser.Tilemaps.LayerData, block: Cells, scale: Vec2): Piece[] {
  const { baseTileWidth: width, baseTileHeight: height } = data;
  const pieces: Piece[] = [];
  const kinds = new Uint8Array(block.columns * block.rows);
  for (let i = 0; i < kinds.length; i++) {
    const [column, row] = [block.column + (i % block.columns), block.row + Math.floor(i / block.columns)];
    const tile = data.data[row][column];
    const sides = getSides(tile);
    if (sides === 0) continue;
    const oneWay = ONE_WAY[sides];
    if (fillsCell(tile, width, height)) kinds[i] = oneWay ? sides : ALL_SIDES;
    else {
      const key = [column, row, getSignature(tile)].join();
      pieces.push({
        column,
        row,
        columns: 1,
        rows: 1,
        key,
        oneWay,
        makeShapes: () => shapeTile(tile, scale),
      });
    }
  }

  for (const kind of new Set(kinds)) {
    if (kind === 0) continue;
    for (const box of mergeTiles(kinds, { width: block.columns, isSolid: (cell) => cell === kind })) {
      const { width: columns, height: rows } = box;
      const [left, top] = box.getAABB().min;
      const [column, row] = [block.column + Math.round(left), block.row + Math.round(top)];
      const figure: Figure = { kind: 'rectangle', width: columns * width, height: rows * height };
      const makeShapes = (): Shape[] =>
        make(figure, scaling(...scale), translation(column * width, row * height));
      const key = [column, row, columns, rows, kind].join();
      pieces.push({ column, row, columns, rows, key, oneWay: ONE_WAY[kind], makeShapes });
    }
  }
  return pieces;
}

/** What is drawn on the tile in Tiled's collision editor, or else its rectangle. */
export function shapeTile(tile: Tile, scale: Vec2): Shape[] {
  const { tileWidth: width = tile.width, tileHeight: height = tile.height, tileOffset } = tile.tileset ?? {};
  // Phaser flips a tile, and then turns it, about its middle.
  const placement = compose(
    scaling(...scale),
    translation(
      tile.pixelX - (tileOffset?.x ?? 0) + width / 2,
      tile.pixelY - (tileOffset?.y ?? 0) + height / 2,
    ),
    rotation(tile.rotation),
    scaling(tile.flipX ? -1 : 1, tile.flipY ? -1 : 1),
    translation(-width / 2, -height / 2),
  );
  const objects = getObjects(tile);
  if (objects.length === 0) return make({ kind: 'rectangle', width, height }, placement);
  return objects.flatMap((object) => {
    const turn = rotation(((object.rotation ?? 0) * Math.PI) / 180);
    return make(toFigure(object), placement, translation(object.x ?? 0, object.y ?? 0), turn);
  });
}

function make(figure: Figure, ...transforms: Affine[]): Shape[] {
  return planShapes(figure, compose(...transforms)).map((makeShape) => makeShape(0, 0));
}

function getObjects(tile: Tile): TiledObject[] {
  const group = tile.getCollisionGroup() as { objects?: TiledObject[] } | null;
  return group?.objects?.filter(({ point }) => !point) ?? [];
}

function toFigure({ polygon, polyline, ellipse, width = 0, height = 0 }: TiledObject): Figure {
  const points = (polygon ?? polyline)?.map(({ x = 0, y = 0 }): Vec2 => [x, y]);
  if (points) return { kind: polygon ? 'polygon' : 'polyline', points };
  return { kind: ellipse ? 'ellipse' : 'rectangle', width, height };
}

function fillsCell(tile: Tile, width: number, height: number): boolean {
  const { tileWidth = width, tileHeight = height, tileOffset } = tile.tileset ?? {};
  if (tileWidth !== width || tileHeight !== height || tileOffset?.x || tileOffset?.y) return false;
  const isWhole = (object: TiledObject): boolean =>
    !!object.rectangle &&
    !object.x &&
    !object.y &&
    !object.rotation &&
    object.width === width &&
    object.height === height;
  return getObjects(tile).every(isWhole);
}
