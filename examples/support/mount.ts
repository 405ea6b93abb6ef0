import { mat2d, vec2 } from 'gl-matrix';
import { canvasSurface, pointUnder, viewMatrix } from './canvas.js';
import { Grab } from './grab.js';
import { buttonsOfKey } from './keys.js';
import { paintBodies, Pen } from './pen.js';
import { playFrame, poses, type Run, visiblePart } from './scene.js';

/** How far a tap may wander, in pixels. */
export const TAP_SLOP = 6;

/** A press on a body that lasts longer than this, in milliseconds, is a hold and not a tap. */
export const TAP_TIME = 400;

/** Lets the pointer drag and tap, and the keys hold a scene's buttons. */
function listen(canvas: HTMLCanvasElement, run: Run, grab: Grab, toWorld: (pixel: vec2) => vec2): void {
  const pixelOf = (event: PointerEvent): vec2 => [event.offsetX, event.offsetY];
  let press: PointerEvent | undefined;
  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    press = event;
    canvas.setPointerCapture(event.pointerId);
    grab.release();
    grab.take(toWorld(pixelOf(event)), 0.1 * run.world.unitsPerMeter);
  };
  canvas.onpointermove = (event) => grab.moveTo(toWorld(pixelOf(event)));
  canvas.onpointercancel = () => grab.release();
  canvas.onpointerup = (event) => {
    if (!press) return;
    const isStill = vec2.distance([press.x, press.y], [event.x, event.y]) < TAP_SLOP;
    const isHold = grab.tether && event.timeStamp - press.timeStamp > TAP_TIME;
    press = undefined;
    if (isStill) grab.release();
    else grab.letGo();
    if (isStill && !isHold) run.tap?.(toWorld(pixelOf(event)));
  };
  for (const type of ['keydown', 'keyup'] as const) {
    addEventListener(type, (event) => {
      for (const button of buttonsOfKey(run.scene, event.code)) run.input[button] = type === 'keydown';
    });
  }
}

/** Plays a started scene on a canvas, and calls `onFrame` after drawing each frame. */
export function mount(canvas: HTMLCanvasElement, run: Run, onFrame: () => void): void {
  const grab = new Grab(run.world, run.drag);
  const poseOf = poses(true);
  let view = mat2d.identity([]);
  listen(canvas, run, grab, (pixel) => pointUnder(pixel, view));

  function frame(now: number, before = now): void {
    requestAnimationFrame((next) => frame(next, now));
    playFrame(run, (now - before) / 1000);
    // A camera that followed a dragged body would carry the pointer along with it.
    if (!grab.tether) {
      const size: vec2 = [canvas.clientWidth, canvas.clientHeight];
      const { min, max } = visiblePart(run, size[0] / size[1], poseOf);
      const scale = Math.min(size[0] / (max[0] - min[0]), size[1] / (max[1] - min[1]));
      view = viewMatrix(size, vec2.lerp([0, 0], min, max, 0.5), scale, run.scene.yDown);
    }
    const pen = new Pen(canvasSurface(canvas, view));
    run.draw?.(pen, poseOf);
    paintBodies(run.world, pen, true);
    onFrame();
  }
  requestAnimationFrame(frame);
}
