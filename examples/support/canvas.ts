import { mat2d, vec2 } from 'gl-matrix';
import { FILL_OPACITY, type Surface } from './pen.js';

/** Denser screens cost fill rate and look no better. */
const MAX_PIXEL_RATIO = 2;

/** Below this many pixels to a world unit, lines are one device pixel wide. */
const HAIRLINE_SCALE = 16;

/** The transform from the world to a canvas, with `center` in its middle and `scale` CSS pixels to a unit. */
export function viewMatrix(size: vec2, center: vec2, scale: number, yDown = false): mat2d {
  const view = mat2d.fromTranslation([], vec2.scale([0, 0], size, 0.5));
  mat2d.scale(view, view, [scale, yDown ? scale : -scale]);
  return mat2d.translate(view, view, vec2.negate([0, 0], center));
}

/** The point of the world that `view` takes to this pixel. */
export function pointUnder(pixel: vec2, view: mat2d): vec2 {
  return vec2.transformMat2d([0, 0], pixel, mat2d.invert([], view) ?? view);
}

/** Sizes and clears a canvas, and returns it as a surface for a `Pen`. `view` takes the world to CSS pixels. */
export function canvasSurface(canvas: HTMLCanvasElement, view: mat2d): Surface<Path2D> {
  const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
  const [width, height] = [Math.round(canvas.clientWidth * ratio), Math.round(canvas.clientHeight * ratio)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });

  const scale = view[0];
  const context = canvas.getContext('2d')!;
  context.resetTransform();
  context.clearRect(0, 0, width, height);
  context.scale(ratio, ratio);
  context.transform(view[0], view[1], view[2], view[3], view[4], view[5]);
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
      const [x, y] = vec2.transformMat2d([0, 0], position, view);
      context.fillText(text, x, y);
      context.restore();
    },
  };
}
