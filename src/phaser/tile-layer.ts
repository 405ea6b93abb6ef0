import * as Phaser from 'phaser';
import { type AABB, type Collider, type ColliderOptions, overlaps, type Shape, type Vec2 } from '../index.js';
import { refuse } from '../math/checks.js';
import { clamp } from '../math/vector.js';
import type { CaromBody } from './body.js';
import { type Cells, findPieces, getSignature, shapeTile } from './tile-pieces.js';

/** A layer of tiles, as `createLayer` makes it. */
export type Layer = Phaser.GameObjects.GameObject &
  Pick<Phaser.Tilemaps.TilemapLayer, 'layer' | 'x' | 'y' | 'scaleX' | 'scaleY'>;

/** The cells along each side of a chunk. An edit merges the tiles of one chunk again. */
const CHUNK_SIZE = 32;

/** How many chunks are looked over for edits in each frame, in turn, besides those in view. */
const CHUNKS_PER_FRAME = 2;

interface Chunk extends Cells {
  signatures: Float64Array;
  colliders: Map<string, Collider[]>;
}

/** Whether `value` is a layer of tiles. Phaser 4 has two classes of them. */
export function isLayer(value: unknown): value is Layer {
  return (value as Layer | null)?.layer instanceof Phaser.Tilemaps.LayerData;
}

/** Returns `value` if it is a layer of an orthogonal map. */
export function checkLayer(value: unknown): Layer {
  if (!isLayer(value)) refuse(value, 'layer', 'a tile layer, as createLayer returns');
  if (value.layer.orientation !== Phaser.Tilemaps.Orientation.ORTHOGONAL)
    throw new RangeError(`Layer '${value.layer.name}' is not orthogonal. Load its map with carom/tiled`);
  return value;
}

/** Keeps the colliders of a static body in line with the tiles of a layer. Phaser raises no event for an edit. */
export class TileLayer {
  private readonly chunks: Chunk[] = [];
  private readonly chunksAcross: number;
  private readonly cellsOf = new WeakMap<Collider, Cells>();
  private nextChunk = 0;
  private scale: Vec2;

  constructor(
    readonly layer: Layer,
    readonly body: CaromBody,
    private readonly options: ColliderOptions,
  ) {
    const { width, height } = layer.layer;
    this.scale = [layer.scaleX, layer.scaleY];
    this.chunksAcross = Math.ceil(width / CHUNK_SIZE);
    for (let row = 0; row < height; row += CHUNK_SIZE) {
      for (let column = 0; column < width; column += CHUNK_SIZE) {
        const [columns, rows] = [Math.min(CHUNK_SIZE, width - column), Math.min(CHUNK_SIZE, height - row)];
        const signatures = new Float64Array(columns * rows);
        this.chunks.push({ column, row, columns, rows, signatures, colliders: new Map() });
      }
    }
    this.refreshAll();
  }

  /** Takes up every edit. */
  refreshAll(): void {
    const { layer, body } = this;
    if (layer.x !== body.x || layer.y !== body.y) body.position = [layer.x, layer.y];
    const isScaled = this.isScaled();
    this.scale = [layer.scaleX, layer.scaleY];
    for (const chunk of this.chunks) if (this.readTiles(chunk) || isScaled) this.rebuild(chunk);
  }

  /** Takes up the edits that a camera can see, and those of a few more chunks. */
  refresh(): void {
    const { layer, body, chunks } = this;
    if (layer.x !== body.x || layer.y !== body.y) body.position = [layer.x, layer.y];
    if (this.isScaled()) return this.refreshAll();
    const due = new Set<Chunk>();
    for (let i = 0; i < Math.min(CHUNKS_PER_FRAME, chunks.length); i++)
      due.add(chunks[this.nextChunk++ % chunks.length]);
    for (const { worldView: view } of layer.scene.sys.cameras.cameras) {
      const range = findRange(layer, { min: [view.left, view.top], max: [view.right, view.bottom] });
      const [left, top, right, bottom] = range.map((cell) => Math.floor(cell / CHUNK_SIZE));
      for (let y = top; y <= bottom; y++)
        for (let x = left; x <= right; x++) due.add(chunks[y * this.chunksAcross + x]);
    }
    for (const chunk of due) if (this.readTiles(chunk)) this.rebuild(chunk);
  }

  /** The tiles of one of its colliders that are nearest to a box. */
  findTiles(collider: Collider, box: AABB): Phaser.Tilemaps.Tile[] {
    const cells = this.cellsOf.get(collider);
    return cells ? listTiles(this.layer, findRange(this.layer, box, cells)).filter(getSignature) : [];
  }

  private isScaled(): boolean {
    return this.layer.scaleX !== this.scale[0] || this.layer.scaleY !== this.scale[1];
  }

  /** Notes what the chunk's tiles are, and says whether any has changed. */
  private readTiles({ column, row, columns, rows, signatures }: Chunk): boolean {
    let hasChanged = false;
    for (let y = 0, i = 0; y < rows; y++) {
      const tiles = this.layer.layer.data[row + y];
      for (let x = 0; x < columns; x++, i++) {
        const signature = getSignature(tiles[column + x]);
        if (signature === signatures[i]) continue;
        signatures[i] = signature;
        hasChanged = true;
      }
    }
    return hasChanged;
  }

  /** A piece that is as it was keeps its colliders, and so its contacts. */
  private rebuild(chunk: Chunk): void {
    const old = chunk.colliders;
    chunk.colliders = new Map();
    for (const { key, makeShapes, oneWay = this.options.oneWay, ...cells } of findPieces(
      this.layer.layer,
      chunk,
      this.scale,
    )) {
      const name = `${key} ${this.scale}`;
      const colliders =
        old.get(name) ??
        makeShapes().map((shape) => this.body.addCollider(shape, { ...this.options, oneWay }));
      old.delete(name);
      chunk.colliders.set(name, colliders);
      for (const collider of colliders) this.cellsOf.set(collider, cells);
    }
    for (const colliders of old.values()) for (const collider of colliders) collider.remove();
  }
}

/** The tiles that `shape` overlaps, whether they collide or not. */
export function findOverlappedTiles(layer: Layer, shape: Shape): Phaser.Tilemaps.Tile[] {
  const tiles = listTiles(layer, findRange(layer, shape.getAABB()));
  return tiles.filter((tile) =>
    shapeTile(tile, [layer.scaleX, layer.scaleY]).some((part) => {
      part.position = [part.position[0] + layer.x, part.position[1] + layer.y];
      return overlaps(part, shape);
    }),
  );
}

/** The first column and row under a box, and the last, held within some cells or else the layer. */
function findRange(
  { layer: data, x, y, scaleX, scaleY }: Layer,
  { min, max }: AABB,
  within?: Cells,
): number[] {
  const { column = 0, row = 0, columns = data.width, rows = data.height } = within ?? {};
  const toColumn = (at: number): number =>
    clamp(Math.floor((at - x) / (data.baseTileWidth * scaleX)) || 0, column, column + columns - 1);
  const toRow = (at: number): number =>
    clamp(Math.floor((at - y) / (data.baseTileHeight * scaleY)) || 0, row, row + rows - 1);
  const [across, down] = [[min[0], max[0]].map(toColumn), [min[1], max[1]].map(toRow)];
  return [Math.min(...across), Math.min(...down), Math.max(...across), Math.max(...down)];
}

function listTiles({ layer: { data } }: Layer, [left, top, right, bottom]: number[]): Phaser.Tilemaps.Tile[] {
  return data
    .slice(top, bottom + 1)
    .flatMap((tiles) => tiles.slice(left, right + 1).filter((tile) => tile?.index >= 0));
}
