import { debugDraw } from 'carom';
import { IVORY } from '../examples/support/palette.js';
import { FILL_OPACITY, paintBodies, Pen } from '../examples/support/pen.js';

/** Denser screens cost fill rate and look no better. */
const MAX_PIXEL_RATIO = 2;

/** Below this many pixels to a world unit, lines are one device pixel wide. */
const HAIRLINE_SCALE = 16;

/** The length of a contact's normal, in pixels. */
const NORMAL_LENGTH = 12;

/**
 * Draws a running scene over the whole of a canvas. `layers` are the switches of `debugDraw`: with `shapes`
 * on, its colours by state replace the scene's own.
 */
export function render(canvas, camera, run, { layers = {}, interpolate = false, tether } = {}) {
  const { clientWidth, clientHeight } = canvas;
  if (clientWidth === 0 || clientHeight === 0) return;
  camera.frame(run, clientWidth, clientHeight);
  const pen = new Pen(createSurface(canvas, camera));

  run.draw?.(pen);
  if (!layers.shapes) paintBodies(run.world, pen, interpolate);
  if (Object.values(layers).includes(true)) {
    debugDraw(run.world, pen, { ...layers, interpolate, normalLength: NORMAL_LENGTH / camera.scale });
  }
  if (tether) {
    pen.line(...tether, IVORY);
    for (const end of tether) pen.point(end, IVORY);
  }
  pen.flush();
}

/** Sizes and clears the canvas, and returns it as a surface for a `Pen`. */
function createSurface(canvas, camera) {
  const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
  const [width, height] = [Math.round(canvas.clientWidth * ratio), Math.round(canvas.clientHeight * ratio)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });

  const context = canvas.getContext('2d');
  context.resetTransform();
  context.clearRect(0, 0, width, height);
  context.setTransform(new DOMMatrix().scale(ratio).multiply(camera.matrix));
  // One device pixel keeps to the browser's fast path for hairlines, and leaves small shapes their insides.
  context.lineWidth = (camera.scale < HAIRLINE_SCALE ? 1 / ratio : 1.25) / camera.scale;
  context.lineJoin = 'bevel';

  return {
    pixel: 1 / camera.scale,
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
      context.font = `600 ${size * camera.scale}px ${getComputedStyle(canvas).fontFamily}`;
      context.textAlign = 'center';
      context.textBaseline = 'middle';
      context.fillStyle = color;
      context.fillText(text, ...camera.toScreen(position));
      context.restore();
    },
  };
}
