// Lists what to draw of a map, in Tiled's order.
import { vec2 } from 'gl-matrix';
import type { AABB, Body, Vec2, Vec2Like } from '../index.js';
import { checkOptions, checkVector, refuse } from '../math/checks.js';
import { compose, rotation, translation } from './affine.js';
import { getFigure } from './drawing.js';
import { within } from './fields.js';
import type { Layer } from './layer.js';
import { checkLimit, MAX_SHAPES } from './limits.js';
import { fade } from './look.js';
import type { MapObject } from './map-object.js';
import { drawFigure, drawSprite, TilePainter } from './pictures.js';
import type { Tile } from './tileset.js';
import type { TiledCell } from './types.js';
import type { TiledImages, TiledPicture, TiledVisual } from './visual-types.js';

/** What `map.getVisuals` takes. */
export interface VisualOptions {
  /** Bodies whose `userData` is a layer or an object of the map, as `addTo` returns them. Default: none. */
  bodies?: readonly Body[];
  /** The width and height of the camera's view, for parallax and repeated images. Default: those of `map.bounds`. */
  view?: Vec2Like;
}

/** What the map as a whole says of how it is drawn. */
export interface Stage {
  layers: readonly Layer[];
  bounds: AABB;
  /** Such as `right-down`. */
  renderOrder: string;
  /** Layers lie where they were drawn when the middle of the view is here. */
  parallaxOrigin: Vec2;
}

/** The colour that Tiled gives an object when neither its class nor its layer has one. */
const GRAY = 0xa0a0a4;

/** The opacity of a figure that is not solid, so that what is in it can be seen. */
const FAINT = 0.25;

/** The visuals of the visible layers and objects, from the back to the front. */
export function listVisuals(stage: Stage, images: TiledImages, options: VisualOptions): TiledVisual[] {
  if (typeof images?.get !== 'function') refuse(images, 'images', 'a Map, such as await map.loadImages()');
  const { min, max } = stage.bounds;
  const { bodies = [], view = vec2.subtract([0, 0], max, min) } = checkOptions(options, 'options', [
    'bodies',
    'view',
  ]);
  if (!Array.isArray(bodies) || !bodies.every((body) => body?.colliders))
    refuse(bodies, 'bodies', 'a list of bodies');
  const lister = new Lister(stage, new TilePainter(images), bodies, checkVector(view, 'view'));
  return stage.layers
    .filter(({ visible }) => visible)
    .flatMap((layer) => lister.listLayer(layer))
    .filter(({ pictures }) => pictures.length > 0);
}

class Lister {
  private readonly bodies: Map<unknown, Body>;
  private count = 0;

  constructor(
    private readonly stage: Stage,
    private readonly painter: TilePainter,
    bodies: readonly Body[],
    private readonly view: Vec2,
  ) {
    this.bodies = new Map(bodies.map((body) => [body.userData, body]));
  }

  /** Its tiles or its image, and then its objects. */
  listLayer(layer: Layer): TiledVisual[] {
    const { cells } = layer;
    const own = within(layer.place, () => [...this.drawCells(layer, cells), ...this.drawImage(layer)]);
    const objects = layer.objects.filter(({ visible }) => visible);
    if (layer.look.isTopDown) objects.sort((a, b) => a.drawing.y - b.drawing.y);
    return [
      { ...this.place(layer, layer, [0, 0]), rotation: 0, pictures: own },
      ...objects.map((object) => ({
        ...this.place(object, layer, object.center),
        rotation: object.rotation,
        pictures: within(object.place, () => this.drawObject(object)),
      })),
    ];
  }

  private place(
    source: Layer | MapObject,
    layer: Layer,
    at: Vec2,
  ): Omit<TiledVisual, 'rotation' | 'pictures'> {
    const body = this.bodies.get(source);
    // What can be touched is drawn where it is.
    const parallax: Vec2 = body ? [1, 1] : [...layer.parallax];
    const shift = vec2.scaleAndAdd([0, 0], this.stage.parallaxOrigin, this.view, -0.5);
    vec2.multiply(shift, shift, vec2.subtract([0, 0], parallax, [1, 1]));
    return { source, body, parallax, position: vec2.add(shift, at, shift) as Vec2 };
  }

  private reserve(count: number): void {
    checkLimit((this.count += count), MAX_SHAPES, 'tiles and images to draw');
  }

  private drawCells({ grid, look }: Layer, cells: TiledCell[]): TiledPicture[] {
    this.reserve(cells.length);
    const { renderOrder } = this.stage;
    const [across, down] = [renderOrder.startsWith('left') ? -1 : 1, renderOrder.endsWith('up') ? -1 : 1];
    const paint = fade(look.tint, look.opacity);
    return cells
      .sort((a, b) =>
        grid.isIsometric
          ? a.row + a.column - (b.row + b.column) || a.column - b.column
          : down * (a.row - b.row) || across * (a.column - b.column),
      )
      .flatMap(({ tile, matrix }) => this.painter.drawTile(tile as Tile, matrix, paint));
  }

  private drawImage(layer: Layer): TiledPicture[] {
    const { image, tint, opacity } = layer.look;
    if (!image) return [];
    const frames = [this.painter.getWholeFrame(image.path)];
    const { width, height } = frames[0];
    const [[left, columns], [top, rows]] = [this.repeat(layer, 0, width), this.repeat(layer, 1, height)];
    this.reserve(columns * rows);
    return Array.from({ length: columns * rows }, (_, i) => {
      const corner = translation(left + (i % columns) * width, top + Math.floor(i / columns) * height);
      return drawSprite(frames, corner, fade(tint, opacity));
    });
  }

  /** Where the first copy of an image starts on one axis, and how many fill any view whose middle is in the bounds. */
  private repeat(
    { look, offset, parallax }: Layer,
    axis: number,
    size: number,
  ): [start: number, count: number] {
    if (!look.repeats[axis]) return [offset[axis], 1];
    const { bounds, parallaxOrigin } = this.stage;
    const [factor, half] = [parallax[axis], this.view[axis] / 2];
    const middles = [bounds.min[axis], bounds.max[axis], bounds.min[axis] + half].map(
      (middle) => factor * middle + (1 - factor) * parallaxOrigin[axis] - offset[axis],
    );
    const first = Math.floor((Math.min(...middles) - half) / size);
    return [offset[axis] + first * size, Math.ceil((Math.max(...middles) + half) / size) - first];
  }

  /** In the frame of the object's body. */
  private drawObject(object: MapObject): TiledPicture[] {
    const { layer, drawing, tile, center, width, height } = object;
    const opacity = layer.look.opacity * drawing.opacity;
    const transform = compose(
      rotation(-object.rotation),
      translation(-center[0], -center[1]),
      object.transform,
    );
    if (tile) return this.painter.drawTile(tile, transform, fade(layer.look.tint, opacity));
    if (object.kind === 'text' && drawing.label) {
      const { wraps, ...label } = drawing.label;
      const position: Vec2 = [(label.anchor[0] - 0.5) * width, (label.anchor[1] - 0.5) * height];
      return [{ ...label, position, wrapWidth: wraps ? width : undefined, ...fade(label, opacity) }];
    }
    const body = this.bodies.get(object);
    const paint = {
      color: layer.classes.getColor(object.className) ?? layer.look.color ?? GRAY,
      opacity: body?.colliders.some(({ sensor }) => !sensor) ? opacity : opacity * FAINT,
    };
    const figure = getFigure(drawing);
    const pieces = figure ? drawFigure(figure, transform, paint) : [];
    if (pieces.length > 0 || !body) return pieces;
    // A point is only a marker, unless the game has given it a body.
    const size = layer.grid.cellHeight;
    return drawFigure(
      { kind: 'ellipse', width: size, height: size },
      translation(-size / 2, -size / 2),
      paint,
    );
  }
}
