import type { Shape, Vec2 } from '../index.js';
import { type Affine, apply, compose, IDENTITY, translation } from './affine.js';
import { type Drawing, getAngle, getFigure, nameObject, type Part, placeDrawing } from './drawing.js';
import { within } from './fields.js';
import { planShapes, type ShapeMaker } from './figures.js';
import { Flip, type FlippedTile, placeTile } from './global-ids.js';
import type { Layer } from './layer.js';
import type { Tile } from './tileset.js';
import type { TiledObject, TiledProperties } from './types.js';

/** Shapes that are yet to be made, with the properties that hold for them alone. */
export interface PlannedPart {
  makers: ShapeMaker[];
  properties: TiledProperties;
}

/** An object of an object layer, or one that was painted in a tile layer. */
export class MapObject implements TiledObject {
  readonly name: string;
  readonly className: string;
  readonly kind: TiledObject['kind'];
  readonly properties: TiledProperties;
  readonly visible: boolean;
  readonly position: Vec2;
  readonly rotation: number;
  readonly width: number;
  readonly height: number;
  readonly tile: Tile | undefined;
  readonly flipX: boolean;
  readonly flipY: boolean;
  readonly #layer: Layer;
  readonly #drawing: Drawing;
  readonly #transform: Affine;

  /** `inCell` takes the pixels of a painted tile to the map. */
  constructor(
    readonly id: number,
    drawing: Drawing,
    layer: Layer,
    inCell?: Affine,
  ) {
    const { flippedTile } = drawing;
    const { tile, flips = 0 } = flippedTile ?? {};
    const pose = compose(translation(...layer.offset), placeDrawing(drawing, layer.grid));
    this.name = drawing.name;
    this.className = drawing.className || (tile?.className ?? '');
    this.kind = drawing.kind;
    this.properties = {
      ...layer.classes.getDefaults(this.className),
      ...tile?.ownProperties,
      ...drawing.properties,
    };
    this.visible = drawing.visible;
    this.rotation = getAngle(drawing);
    this.width = drawing.width || (tile?.frame.width ?? 0);
    this.height = drawing.height || (tile?.frame.height ?? 0);
    this.tile = tile;
    this.flipX = (flips & Flip.X) !== 0;
    this.flipY = (flips & Flip.Y) !== 0;
    this.#layer = layer;
    this.#drawing = drawing;
    this.#transform = inCell ?? (flippedTile ? compose(pose, this.alignTile(flippedTile)) : pose);
    this.position = inCell ? this.center : apply(pose, 0, 0);
  }

  get drawing(): Drawing {
    return this.#drawing;
  }

  /** Takes its own coordinates, or its tile's pixels, to the map. */
  get transform(): Affine {
    return this.#transform;
  }

  get layer(): Layer {
    return this.#layer;
  }

  /** How an error names it. */
  get place(): string {
    return `${this.layer.place}: ${nameObject(this.id, this.name)}`;
  }

  get center(): Vec2 {
    const { points } = this.#drawing;
    const { width, height } = this.tile?.frame ?? this;
    if (this.kind === 'point') return [...this.position];
    if (points.length === 0) return apply(this.#transform, width / 2, height / 2);
    const [x, y] = [0, 1].map((axis) => {
      const values = points.map((point) => point[axis]);
      return (values.reduce((a, b) => Math.min(a, b)) + values.reduce((a, b) => Math.max(a, b))) / 2;
    });
    return apply(this.#transform, x, y);
  }

  get points(): Vec2[] {
    return this.#drawing.points.map(([x, y]) => apply(this.#transform, x, y));
  }

  get shapes(): Shape[] {
    return this.makeShapes(this.plan(IDENTITY, true).flatMap(({ makers }) => makers));
  }

  /** Its shapes under `frame`. Unless `plainTiles`, a tile with no collision shapes gives none. */
  plan(frame: Affine, plainTiles: boolean): PlannedPart[] {
    return within(this.place, () =>
      this.getParts(plainTiles).map(({ figure, transform, properties }) => ({
        makers: planShapes(figure, compose(frame, this.#transform, transform)),
        properties,
      })),
    );
  }

  /** Makes planned shapes, each with this object as its `userData`. */
  makeShapes(makers: ShapeMaker[]): Shape[] {
    return within(this.place, () => makers.map((make) => Object.assign(make(0, 0), { userData: this })));
  }

  private getParts(plainTiles: boolean): readonly Part[] {
    const { tile } = this;
    if (tile && (tile.parts.length > 0 || !plainTiles)) return tile.parts;
    const figure = tile ? { kind: 'rectangle' as const, ...tile.frame } : getFigure(this.#drawing);
    return figure ? [{ figure, transform: IDENTITY, properties: {} }] : [];
  }

  private alignTile(flippedTile: FlippedTile): Affine {
    const { width, height } = this;
    const [x, y] = flippedTile.tile.tileset.alignment ?? [this.layer.grid.isIsometric ? 0.5 : 0, 1];
    return compose(translation(-x * width, (1 - y) * height), placeTile(flippedTile, width, height));
  }
}
