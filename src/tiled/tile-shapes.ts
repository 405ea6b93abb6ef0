// The shapes of tile layers.
import { mat2d } from 'gl-matrix';
import type { Shape } from '../index.js';
import { type Affine, apply, compose, IDENTITY, linearPart } from './affine.js';
import { pickColliderOptions } from './body-properties.js';
import { within } from './fields.js';
import { planShapes } from './figures.js';
import type { FlippedTile } from './global-ids.js';
import type { Layer } from './layer.js';
import { checkLimit, MAX_SHAPES } from './limits.js';
import type { PlannedPart } from './map-object.js';
import { type Block, countCorners, joinBlocks, mergeBlock } from './merge.js';
import type { Tile } from './tileset.js';
import type { TiledProperties } from './types.js';

/** What `map.getShapes` takes. */
export interface ShapeOptions {
  /** Whether a tile with no collision shapes gives its cell, and such a tile object its rectangle. Default: true. */
  plainTiles?: boolean;
  /** Whether tiles that fill their cells become a few large shapes, as in `addTo`. Default: false. */
  merge?: boolean;
}

/** Shapes that have the same properties. */
export interface ShapeGroup {
  shapes: Shape[];
  properties: TiledProperties;
}

/** Counts the shapes of one call before they are made. */
export class ShapeCounter {
  private count = 0;

  add(count: number): void {
    checkLimit((this.count += count), MAX_SHAPES, 'shapes');
  }

  /** Counts planned parts, and returns them. */
  addParts(parts: PlannedPart[], place: string): PlannedPart[] {
    within(place, () => parts.forEach(({ makers }) => this.add(makers.length)));
    return parts;
  }
}

/** What one global id puts in each of its cells. */
interface Stamp {
  tile: Tile;
  /** Above 0 if its cells are merged. Those of one class and one set of collider options have the same. */
  material: number;
  /** Its shapes in column 0 and row 0, and the group that collects each part's. */
  parts: (PlannedPart & ShapeGroup)[];
  shapeCount: number;
}

const CELL = { kind: 'rectangle', width: 1, height: 1 } as const;

/** The shapes of `layers`, in the map's pixels. */
export function makeLayerShapes(layers: readonly Layer[], options: ShapeOptions): Shape[] {
  const { plainTiles = true, merge = false } = options;
  const counter = new ShapeCounter();
  return layers.flatMap((layer) => [
    ...makeTileShapes(layer, IDENTITY, { plainTiles, merge }, counter).flatMap(({ shapes }) => shapes),
    ...layer.objects.flatMap((object) =>
      counter
        .addParts(object.plan(IDENTITY, plainTiles), object.place)
        .flatMap(({ makers }) => object.makeShapes(makers)),
    ),
  ]);
}

/** The shapes of the tiles of `layer` under `frame`, each with its tile as `userData`. */
export function makeTileShapes(
  layer: Layer,
  frame: Affine,
  options: Required<ShapeOptions>,
  counter: ShapeCounter,
): ShapeGroup[] {
  return within(layer.place, () => {
    const stamps = new Stamps(layer, frame, options);
    const blocks = joinBlocks(stamps.survey(counter));
    for (const block of blocks) counter.add(countCorners(block));
    const merged = blocks.flatMap((block) =>
      [...mergeBlock(block, stamps.cellsToFrame)].map(([material, shapes]) => {
        const { tile, parts } = stamps.materials[material - 1];
        for (const shape of shapes) shape.userData = tile;
        return { shapes, properties: parts[0].properties };
      }),
    );
    return [...merged, ...stamps.makeUnmerged()];
  });
}

/** The stamps of one layer, each worked out when it is first met. */
class Stamps {
  readonly cellsToFrame: Affine;
  /** The first stamp of each material, from material 1 on. */
  readonly materials: Stamp[] = [];
  private readonly materialsByKey = new Map<string, number>();
  private readonly byGid = new Map<number, Stamp | undefined>();

  constructor(
    private readonly layer: Layer,
    private readonly frame: Affine,
    private readonly options: Required<ShapeOptions>,
  ) {
    this.cellsToFrame = compose(frame, layer.cellsToPixels);
  }

  /** Counts the shapes that are not merged, and returns the cells that are. */
  survey(counter: ShapeCounter): Block[] {
    return this.layer.chunks.flatMap(({ gids, ...box }) => {
      let materials: Uint32Array | undefined;
      for (let i = 0; i < gids.length; i++) {
        const stamp = gids[i] === 0 ? undefined : this.get(gids[i]);
        if (stamp?.material) (materials ??= new Uint32Array(gids.length))[i] = stamp.material;
        else if (stamp) counter.add(stamp.shapeCount);
      }
      return materials ? [{ ...box, materials }] : [];
    });
  }

  /** Makes the shapes that `survey` counted. */
  makeUnmerged(): ShapeGroup[] {
    const stamps = [...this.byGid.values()].filter((stamp) => stamp && !stamp.material) as Stamp[];
    if (stamps.length === 0) return [];
    const steps = linearPart(this.cellsToFrame);
    for (const { column, row, width, gids } of this.layer.chunks) {
      for (let i = 0; i < gids.length; i++) {
        const stamp = gids[i] === 0 ? undefined : this.get(gids[i]);
        if (!stamp || stamp.material) continue;
        const [x, y] = apply(steps, column + (i % width), row + Math.floor(i / width));
        for (const { makers, shapes } of stamp.parts)
          for (const make of makers) shapes[shapes.push(make(x, y)) - 1].userData = stamp.tile;
      }
    }
    return stamps.flatMap(({ parts }) => parts);
  }

  private get(gid: number): Stamp | undefined {
    const key = gid | 0;
    const known = this.byGid.get(key);
    if (known || this.byGid.has(key)) return known;
    const found = this.layer.tiles.find(gid);
    const stamp = found && within(nameTile(found.tile), () => this.create(found));
    this.byGid.set(key, stamp);
    return stamp;
  }

  private create(flippedTile: FlippedTile): Stamp | undefined {
    const { tile } = flippedTile;
    const isPlain = tile.parts.length === 0;
    if (isPlain && !this.options.plainTiles) return undefined;
    const placed = this.layer.placeInFirstCell(flippedTile);
    const drawn = isPlain
      ? [{ figure: CELL, transform: this.layer.cellsToPixels, properties: {} }]
      : tile.parts.map((part) => ({ ...part, transform: compose(placed, part.transform) }));
    const parts = drawn.map(({ figure, transform, properties }) => ({
      makers: planShapes(figure, compose(this.frame, transform)),
      properties: { ...tile.properties, ...properties },
      shapes: [],
    }));
    const shapeCount = parts.reduce((sum, { makers }) => sum + makers.length, 0);
    const stamp = { tile, material: 0, parts, shapeCount };
    const isSingle = shapeCount === 1 && parts.length === 1;
    if (this.options.merge && (isPlain || (isSingle && this.isCell(parts[0].makers[0](0, 0))))) {
      const { properties } = parts[0];
      const key = JSON.stringify([
        tile.className,
        properties.solid,
        pickColliderOptions(properties, this.layer.classes),
      ]);
      stamp.material = this.materialsByKey.get(key) ?? this.materials.push(stamp);
      this.materialsByKey.set(key, stamp.material);
    }
    return stamp;
  }

  /** Whether `shape` has the corners of the cell in column 0 and row 0, and no others. */
  private isCell(shape: Shape & { getVertices?(): number[][] }): boolean {
    const corners = shape.getVertices?.() ?? [];
    const [a, b, c, d] = this.cellsToFrame.map(Math.abs);
    const tolerance = (1e-6 * Math.abs(mat2d.determinant(this.cellsToFrame))) / (a + b + c + d);
    const hasCorner = (index: number): boolean => {
      const [x, y] = apply(this.cellsToFrame, index & 1, index >> 1);
      return corners.some((corner) => Math.abs(corner[0] - x) + Math.abs(corner[1] - y) <= tolerance);
    };
    return corners.length === 4 && [0, 1, 2, 3].every(hasCorner);
  }
}

/** How an error names a tile. */
export function nameTile({ id, tileset }: Tile): string {
  return `tile ${id} of tileset '${tileset.name}'`;
}
