// What a layer or a text object says of its appearance.
import { type Fields, readNumber, readText, toBoolean } from './fields.js';
import type { TiledText } from './visual-types.js';

/** A colour, as 0xRRGGBB, and an opacity from 0 to 1. */
export interface Paint {
  color: number;
  opacity: number;
}

/** The paint that changes no other. */
const WHITE: Paint = { color: 0xffffff, opacity: 1 };

/** A colour that is saved as `#RRGGBB` or `#AARRGGBB`. Like Tiled, it takes anything else for none. */
export function readPaint(fields: Fields, key: string): Paint | undefined {
  const [, alpha = 'ff', color] = /^#?([\da-f]{2})?([\da-f]{6})$/i.exec(String(fields[key])) ?? [];
  return color ? { color: parseInt(color, 16), opacity: parseInt(alpha, 16) / 255 } : undefined;
}

/** The product of two paints, channel by channel. */
function mix(a: Paint, b: Paint): Paint {
  const channel = (shift: number): number =>
    Math.round((((a.color >> shift) & 255) * ((b.color >> shift) & 255)) / 255) << shift;
  return { color: channel(16) | channel(8) | channel(0), opacity: a.opacity * b.opacity };
}

/** `paint`, with its opacity multiplied by `share`. */
export function fade({ color, opacity }: Paint, share: number): Paint {
  return { color, opacity: opacity * share };
}

/** An image file, and the colour in it that stands for none. */
export interface ImageFile {
  path: string;
  transparentColor: number | undefined;
}

/** The image of a tileset or of an image layer, if it has one. */
export function readImageFile(fields: Fields, resolve: (name: string) => string): ImageFile | undefined {
  const name = readText(fields, 'image');
  if (!name) return undefined;
  return { path: resolve(name), transparentColor: readPaint(fields, 'transparentcolor')?.color };
}

/** How a layer is drawn. The first two include the groups around it. */
export interface Look {
  opacity: number;
  tint: Paint;
  /** Of objects that show no tile. */
  color: number | undefined;
  /** Whether objects are drawn in the order of their y, and not of the list. */
  isTopDown: boolean;
  image: ImageFile | undefined;
  /** Whether that image repeats across, and down. */
  repeats: [boolean, boolean];
}

/** The look of a layer that is in a group with the look `outer`, if any. */
export function readLook(fields: Fields, resolve: (name: string) => string, outer?: Look): Look {
  return {
    opacity: (outer?.opacity ?? 1) * readNumber(fields, 'opacity', 1),
    tint: mix(outer?.tint ?? WHITE, readPaint(fields, 'tintcolor') ?? WHITE),
    color: readPaint(fields, 'color')?.color,
    isTopDown: fields.draworder !== 'index',
    image: readImageFile(fields, resolve),
    repeats: [toBoolean(fields.repeatx ?? false, 'repeatx'), toBoolean(fields.repeaty ?? false, 'repeaty')],
  };
}

/** The text of a text object, apart from its place. */
export type Label = Omit<TiledText, 'position' | 'wrapWidth'> & { wraps: boolean };

/** Reads the field `text` of an object. */
export function readLabel(fields: Fields): Label {
  const isSet = (key: string): boolean => toBoolean(fields[key] ?? false, key);
  const align = fields.halign === 'center' || fields.halign === 'right' ? fields.halign : 'left';
  const down = fields.valign === 'center' ? 0.5 : +(fields.valign === 'bottom');
  return {
    kind: 'text',
    text: readText(fields, 'text'),
    fontFamily: readText(fields, 'fontfamily') || 'sans-serif',
    fontSize: readNumber(fields, 'pixelsize', 16),
    bold: isSet('bold'),
    italic: isSet('italic'),
    wraps: isSet('wrap'),
    align,
    anchor: [{ left: 0, center: 0.5, right: 1 }[align], down],
    ...(readPaint(fields, 'color') ?? { color: 0, opacity: 1 }),
  };
}
