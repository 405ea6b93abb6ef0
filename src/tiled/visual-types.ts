// What to draw of a map, in the terms that renderers share. Lengths are the map's pixels, with y down.
import type { Body, Vec2 } from '../index.js';
import type { TiledLayer, TiledObject } from './types.js';

/** A layer or an object, as pictures that move together: a container, in PixiJS or Phaser. */
export interface TiledVisual {
  readonly source: TiledLayer | TiledObject;
  /** The body that it follows, if any. Give the container that body's position and rotation. */
  readonly body: Body | undefined;
  /** Where it starts in the map. */
  readonly position: Vec2;
  /** In radians, clockwise on the screen. */
  readonly rotation: number;
  /** How fast it scrolls: 1 with the map, 0 not at all. Add (1 − `parallax`) × the view's top left corner to `position`. */
  readonly parallax: Vec2;
  /** From the back to the front, placed within the container. */
  readonly pictures: readonly TiledPicture[];
}

/** One thing to draw. */
export type TiledPicture = TiledSprite | TiledPolygon | TiledText;

/** A rectangle of an image. Pictures of the same tile share theirs. */
export interface TiledFrame {
  /** The path of the image. */
  readonly image: string;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** How long an animation shows it, in milliseconds. */
  readonly duration: number;
}

/** A tile, or the image of an image layer. It is scaled and then turned, about its middle. */
export interface TiledSprite {
  readonly kind: 'sprite';
  /** One, or those of an animation that loops. */
  readonly frames: readonly TiledFrame[];
  /** Of its middle. */
  readonly position: Vec2;
  /** In radians, clockwise on the screen. */
  readonly rotation: number;
  /** Negative where it is flipped. */
  readonly scale: Vec2;
  /** Its tint, as 0xRRGGBB. White changes nothing. */
  readonly color: number;
  /** From 0 to 1. */
  readonly opacity: number;
}

/** A filled, convex piece of an object that shows no image. */
export interface TiledPolygon {
  readonly kind: 'polygon';
  readonly points: readonly Vec2[];
  /** As 0xRRGGBB. */
  readonly color: number;
  /** From 0 to 1. */
  readonly opacity: number;
}

/** The text of a text object. */
export interface TiledText {
  readonly kind: 'text';
  readonly text: string;
  readonly position: Vec2;
  /** The point of the text that lies at `position`, as shares of its width and height. */
  readonly anchor: Vec2;
  readonly fontFamily: string;
  readonly fontSize: number;
  readonly bold: boolean;
  readonly italic: boolean;
  readonly align: 'left' | 'center' | 'right';
  /** The width at which lines break, if they do. */
  readonly wrapWidth: number | undefined;
  /** As 0xRRGGBB. */
  readonly color: number;
  /** From 0 to 1. */
  readonly opacity: number;
}

/** Loaded images by path. Only their sizes are read. */
export type TiledImages = ReadonlyMap<string, { readonly width: number; readonly height: number }>;
