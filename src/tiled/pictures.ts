// The pictures of one tile, image or figure.
import { vec2 } from 'gl-matrix';
import type { Vec2 } from '../index.js';
import { magnitude } from '../math/vector.js';
import { type Affine, apply } from './affine.js';
import { type Figure, planCorneredShapes } from './figures.js';
import type { Paint } from './look.js';
import { nameTile } from './tile-shapes.js';
import type { Tile } from './tileset.js';
import type { TiledFrame, TiledImages, TiledPicture, TiledPolygon, TiledSprite } from './visual-types.js';

/** In pixels. */
const LINE_WIDTH = 2;

/** The colour of a tile that has no image. */
const MAGENTA = 0xff00ff;

/** Draws tiles from loaded images. */
export class TilePainter {
  private readonly frames = new Map<Tile, TiledFrame[]>();

  constructor(private readonly images: TiledImages) {}

  /** The pictures of `tile`, whose pixels `transform` places. */
  drawTile(tile: Tile, transform: Affine, paint: Paint): TiledPicture[] {
    const { width, height } = tile.frame;
    const frames = this.frames.get(tile) ?? this.cutFrames(tile);
    return frames.length > 0
      ? [drawSprite(frames, transform, paint)]
      : drawFigure({ kind: 'rectangle', width, height }, transform, { ...paint, color: MAGENTA });
  }

  /** All of the image at `path`. */
  getWholeFrame(path: string): TiledFrame {
    const image = this.images.get(path);
    if (!image) throw new Error(`images has no '${path}'`);
    return { image: path, x: 0, y: 0, width: image.width, height: image.height, duration: 0 };
  }

  private cutFrames(animated: Tile): TiledFrame[] {
    const frames = animated.tileset.getAnimation(animated).flatMap(({ tile, duration }) => {
      const { image, tileset } = tile;
      if (!image) return [];
      const { width, height } = this.getWholeFrame(image);
      const frame = tileset.getFrame(tile, width);
      if (frame.x + frame.width > width || frame.y + frame.height > height)
        throw new Error(
          `${nameTile(tile)} lies outside ${image}, which is ${width} × ${height}. Save the tileset again in Tiled`,
        );
      return { image, ...frame, duration };
    });
    this.frames.set(animated, frames);
    return frames;
  }
}

/** The scale and then the turn that make up a tile's transform. Only a diagonal flip turns it, by a quarter. */
export function splitTransform([a, b, c, d]: Affine): { scale: Vec2; rotation: number } {
  return Math.abs(b) > Math.abs(a)
    ? { scale: [b, -c], rotation: Math.PI / 2 }
    : { scale: [a, d], rotation: 0 };
}

/** `transform` places the pixels of the first frame, and turns them by a quarter or not at all. */
export function drawSprite(frames: TiledFrame[], transform: Affine, paint: Paint): TiledSprite {
  const position = apply(transform, frames[0].width / 2, frames[0].height / 2);
  return { kind: 'sprite', frames, position, ...splitTransform(transform), ...paint };
}

/** The shapes of `figure`, as polygons. What has no area is a line. */
export function drawFigure(figure: Figure, transform: Affine, paint: Paint): TiledPolygon[] {
  return planCorneredShapes(figure, transform).map((make) => {
    const corners = make(0, 0).getVertices();
    return { kind: 'polygon', points: corners.length > 2 ? corners : widen(corners), ...paint };
  });
}

function widen([from, to]: Vec2[]): Vec2[] {
  const normal: Vec2 = [to[1] - from[1], from[0] - to[0]];
  const reach = LINE_WIDTH / 2 / magnitude(...normal);
  const beside = (end: Vec2, side: number): Vec2 =>
    vec2.scaleAndAdd([0, 0], end, normal, side * reach) as Vec2;
  return [beside(from, 1), beside(to, 1), beside(to, -1), beside(from, -1)];
}
