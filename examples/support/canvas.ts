import type { Vec2 } from 'carom';
import { FILL_OPACITY, type Surface } from './pen.js';

/** Denser screens cost fill rate and look no better. */
const MAX_PIXEL_RATIO = 2;

/** Below this many pixels to a world unit, lines are one device pixel wide. */
const HAIRLINE_SCALE = 16;

/** The transform from the world to a canvas, with `center` in its middle and `scale` CSS pixels to a unit. */
export function viewMatrix(size: Vec2, center: Vec2, scale: number, yDown = false): DOMMatrix {
  return new DOMMatrix()
    .translate(size[0] / 2, size[1] / 2)
    .scale(scale, yDown ? scale : -scale)
    .translate(-center[0], -center[1]);
}

/** A point, moved by a matrix. */
export function transform([x, y]: Vec2, { a, b, c, d, e, f }: DOMMatrix): Vec2 {
  return [a * x + c * y + e, b * x + d * y + f];
}

/** Sizes and clears a canvas, and returns it as a surface for a `Pen`. `view` takes the world to CSS pixels. */
export function canvasSurface(canvas: HTMLCanvasElement, view: DOMMatrix): Surface<Path2D> {
  const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
  const [width, height] = [Math.round(canvas.clientWidth * ratio), Math.round(canvas.clientHeight * ratio)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });

  const scale = view.a;
  const context = canvas.getContext('2d')!;
  context.resetTransform();
  context.clearRect(0, 0, width, height);
  context.setTransform(new DOMMatrix().scale(ratio).multiply(view));
  // One device pixel keeps to the browser's fast path for hairlines, and leaves small shapes their insides.
  context.lineWidth = (scale < HAIRLINE_SCALE ? 1 / ratio : 1.25) / scale;
  context.lineJoin = 'bevel';

  return {
    pixel: 1 / scale,
    createPath: () => new Path2D(),
    paint(path, color, filled) {
      context.fillStyle = context.strokeStyle = color;
      if (filled) {
        context.globalAlpha = FILL_OPACITY;
        context.fill(path);
        context.globalAlpha = 1;
      }
      context.stroke(path);
    },
    write(text, position, color, size) {
      context.save();
      context.setTransform(ratio, 0, 0, ratio, 0, 0);
      context.font = `600 ${size * scale}px ${getComputedStyle(canvas).fontFamily}`;
      context.textAlign = 'center';
      context.textBaseline = 'middle';
      context.fillStyle = color;
      context.fillText(text, ...transform(position, view));
      context.restore();
    },
  };
}
