import { debugDraw } from 'carom';
import { vec2 } from 'gl-matrix';
import { canvasSurface } from '../../examples/support/canvas.js';
import { IVORY } from '../../examples/support/palette.js';
import { paintBodies, Pen } from '../../examples/support/pen.js';
import { poses } from '../../examples/support/scene.js';
import type { Camera } from './camera.js';
import { LAYER_COLORS, type Layers } from './layers.js';
import type { Player } from './player.js';

/** The length of a contact's normal, in pixels. */
const NORMAL_LENGTH = 14;

/** How much of the scene's colour is taken away beneath a layer, so that no shape can hide its marks. */
const DIMMING = 0.6;

function dim(canvas: HTMLCanvasElement): void {
  const context = canvas.getContext('2d')!;
  context.save();
  context.resetTransform();
  context.globalCompositeOperation = 'destination-out';
  context.fillStyle = `rgb(0 0 0 / ${DIMMING})`;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.restore();
}

/** Draws the player's scene over the whole of a canvas. The layer `shapes` replaces the scene's own colours. */
export function render(canvas: HTMLCanvasElement, camera: Camera, player: Player, layers: Layers): void {
  const { clientWidth, clientHeight } = canvas;
  if (clientWidth === 0 || clientHeight === 0) return;
  const { run, playing: interpolate, grab, history } = player;
  const poseOf = poses(interpolate);
  camera.frame(run, [clientWidth, clientHeight], poseOf);
  const pen = new Pen(canvasSurface(canvas, camera.matrix));
  const style = { interpolate, colors: LAYER_COLORS, normalLength: NORMAL_LENGTH / camera.scale };
  const { shapes, ...marks } = layers;

  run.draw?.(pen, poseOf);
  if (shapes) debugDraw(run.world, pen, { ...style, joints: false, raycasters: false });
  else paintBodies(run.world, pen, interpolate);

  if (Object.values(marks).includes(true)) {
    pen.flush();
    dim(canvas);
    debugDraw(run.world, pen, { ...style, ...marks, shapes: false });
  }
  for (const { point, normal } of (marks.contacts && history.bounces) || []) {
    pen.line(point, vec2.scaleAndAdd([0, 0], point, normal, style.normalLength), LAYER_COLORS.contact!);
    pen.point(point, LAYER_COLORS.contact!);
  }
  if (grab.tether) {
    pen.line(...grab.tether, IVORY);
    for (const end of grab.tether) pen.point(end, IVORY);
  }
  pen.flush();
}
