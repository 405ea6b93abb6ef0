/**
 * Debug drawing on a 2D canvas.
 *
 * @module carom/canvas
 */
import { PEN_KEYS, type PenOptions, readPen } from './debug/pen.js';
import type { Drawer } from './index.js';
import { checkOptions, refuse } from './math/checks.js';

export type { PenOptions };

/**
 * A drawer for `debugDraw`. The context's transform at the time of drawing takes the world to pixels, and
 * does not change the width of lines. The context's styles are left as they were.
 */
export function createCanvasDrawer(
  context: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D,
  options: PenOptions = {},
): Drawer {
  if (typeof context?.beginPath !== 'function')
    refuse(context, 'context', "the result of canvas.getContext('2d')");
  const { lineWidth, pointRadius, fillOpacity } = readPen(checkOptions(options, 'options', PEN_KEYS));

  // A path keeps the transform that it was traced under, so it can be stroked in plain pixels.
  const paint = (color: string, filled: boolean): void => {
    context.save();
    context.resetTransform();
    context.lineWidth = lineWidth;
    context.lineJoin = 'round';
    context.strokeStyle = color;
    context.stroke();
    if (filled) {
      context.globalAlpha *= fillOpacity;
      context.fillStyle = color;
      context.fill();
    }
    context.restore();
  };

  return {
    polygon(vertices, color, filled) {
      context.beginPath();
      for (const vertex of vertices) context.lineTo(vertex[0], vertex[1]);
      context.closePath();
      paint(color, filled);
    },
    circle([x, y], radius, color, filled) {
      context.beginPath();
      context.arc(x, y, radius, 0, 2 * Math.PI);
      paint(color, filled);
    },
    line(from, to, color) {
      context.beginPath();
      context.moveTo(from[0], from[1]);
      context.lineTo(to[0], to[1]);
      paint(color, false);
    },
    point([x, y], color) {
      const { a, b, c, d, e, f } = context.getTransform();
      context.save();
      context.resetTransform();
      context.beginPath();
      context.arc(a * x + c * y + e, b * x + d * y + f, pointRadius, 0, 2 * Math.PI);
      context.fillStyle = color;
      context.fill();
      context.restore();
    },
  };
}
