/**
 * Debug drawing as an SVG document. It needs no DOM.
 *
 * @module carom/svg
 */
import { checkColor, DRAW_KEYS } from './debug/options.js';
import { PEN_KEYS, type PenOptions, readPen } from './debug/pen.js';
import { createSvgDrawer, escapeXml, type Frame, measure } from './debug/svg-drawer.js';
import {
  type AABB,
  debugDraw,
  type DebugDrawOptions,
  type Drawable,
  type Drawer,
  type DrawnItem,
  type Shape,
  type Vec2Like,
} from './index.js';
import {
  checkBoolean,
  checkObject,
  checkOptions,
  checkPositive,
  checkVector,
  refuse,
} from './math/checks.js';

/** What `toSVG` takes: the options of `debugDraw`, those of the pen, and these. */
export interface SVGOptions<Item> extends DebugDrawOptions<Item>, PenOptions {
  /** The part of the world to show. Default: all the shapes, with a margin. */
  view?: { min: Vec2Like; max: Vec2Like };
  /** In pixels. Give one and the other follows the view's proportions; with neither, the longer is 800. */
  width?: number;
  height?: number;
  /** Whether y points down the picture. Default: false. */
  yDown?: boolean;
  /** A CSS colour. Default: none. */
  background?: string;
}

const KEYS = [...DRAW_KEYS, ...PEN_KEYS, 'view', 'width', 'height', 'yDown', 'background'];

const DEFAULT_SIZE = 800;

/** The space left around the shapes, as a share of their longer extent. */
const MARGIN = 0.03;

/** Draws a world, or shapes that have none, and returns the text of an SVG file. */
export function toSVG<Source extends Drawable>(
  source: Source,
  options: SVGOptions<DrawnItem<Source>> = {},
): string {
  const {
    view,
    width,
    height,
    yDown = false,
    background,
    lineWidth,
    pointRadius,
    fillOpacity,
    ...layers
  } = checkOptions(options, 'options', KEYS);
  const pen = readPen({ lineWidth, pointRadius, fillOpacity });
  // An iterator can be read only once, and there are two passes.
  const items = (Symbol.iterator in Object(source) ? [...(source as Iterable<Shape>)] : source) as Source;
  // Rays may be endless, so they do not count toward the view.
  const drawShapes = (drawer: Drawer): void =>
    debugDraw(items, drawer, { ...layers, shapes: true, contacts: false, raycasters: false });
  const box = view === undefined ? addMargin(measure(drawShapes)) : checkView(view);
  const frame = fitFrame(box, width, height, checkBoolean(yDown, 'yDown'));

  const size = `width="${frame.width}" height="${frame.height}"`;
  const lines = [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="0 0 ${frame.width} ${frame.height}">`,
  ];
  if (background !== undefined)
    lines.push(`<rect ${size} fill="${escapeXml(checkColor(background, 'background'))}"/>`);
  lines.push(
    `<g fill="none" fill-opacity="${pen.fillOpacity}" stroke-width="${pen.lineWidth}" stroke-linejoin="round">`,
  );
  debugDraw(items, createSvgDrawer(lines, frame, pen.pointRadius), layers);
  lines.push('</g>', '</svg>', '');
  return lines.join('\n');
}

function checkView(view: { min: Vec2Like; max: Vec2Like }): AABB {
  const min = checkVector(checkObject(view, 'view').min, 'view.min');
  const max = checkVector(view.max, 'view.max');
  if (min[0] >= max[0] || min[1] >= max[1])
    refuse(max, 'view.max', 'above view.min on both axes', RangeError);
  return { min, max };
}

function addMargin({ min, max }: AABB): AABB {
  const margin = MARGIN * Math.max(max[0] - min[0], max[1] - min[1]) || 1;
  return { min: [min[0] - margin, min[1] - margin], max: [max[0] + margin, max[1] + margin] };
}

function fitFrame(
  { min, max }: AABB,
  width: number | undefined,
  height: number | undefined,
  yDown: boolean,
): Frame {
  const [spanX, spanY] = [max[0] - min[0], max[1] - min[1]];
  const scaleX = width === undefined ? Infinity : checkPositive(width, 'width') / spanX;
  const scaleY = height === undefined ? Infinity : checkPositive(height, 'height') / spanY;
  const scale = (width ?? height) ? Math.min(scaleX, scaleY) : DEFAULT_SIZE / Math.max(spanX, spanY);
  return {
    width: width ?? (Math.round(spanX * scale) || 1),
    height: height ?? (Math.round(spanY * scale) || 1),
    center: [min[0] + spanX / 2, min[1] + spanY / 2],
    scale,
    yDown,
  };
}
