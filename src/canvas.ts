/**
 * Debug drawing on a 2D canvas.
 *
 * @module carom/canvas
 */
import { PEN_KEYS, type PenOptions, readPen } from './debug/pen.js';
import type { Drawer, Vec2 } from './index.js';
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

  // A canvas keeps paths in single precision, so they are traced from the world point at its own origin.
  const begin = (): Vec2 => {
    const { a, b, c, d, e = 0, f = 0 } = context.getTransform?.() ?? {};
    context.save();
    context.beginPath();
    if (e === 0 && f === 0) return [0, 0];
    context.setTransform(a, b, c, d, 0, 0);
    const determinant = a * d - b * c;
    return [(c * f - d * e) / determinant, (b * e - a * f) / determinant];
  };

  // A path keeps the transform that it was traced under, so it can be stroked in plain pixels.
  const paint = (color: string, filled: boolean): void => {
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
      const [left, top] = begin();
      for (const vertex of vertices) context.lineTo(vertex[0] - left, vertex[1] - top);
      context.closePath();
      paint(color, filled);
    },
    circle([x, y], radius, color, filled) {
      const [left, top] = begin();
      context.arc(x - left, y - top, radius, 0, 2 * Math.PI);
      paint(color, filled);
    },
    line(from, to, color) {
      const [left, top] = begin();
      context.moveTo(from[0] - left, from[1] - top);
      context.lineTo(to[0] - left, to[1] - top);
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
