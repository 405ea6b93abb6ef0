import { vec2 } from 'gl-matrix';
import { TAP_SLOP, TAP_TIME } from '../../examples/support/mount.js';
import type { Camera } from './camera.js';
import type { Player } from './player.js';

/** How near a body a press must be to take hold of it, in pixels. */
const REACH: Record<string, number> = { mouse: 4, pen: 6, touch: 14 };

/** Zoom for each pixel of wheel travel. A trackpad's pinch comes as a wheel with Ctrl, in smaller units. */
const [WHEEL_RATE, PINCH_RATE] = [0.0015, 0.01];
const PIXELS_PER_LINE = 30;

/** Its press opens a menu, which swallows its release. */
const RIGHT_BUTTON = 2;

const pixelOf = (event: MouseEvent): vec2 => [event.offsetX, event.offsetY];
const midway = (a: vec2, b: vec2): vec2 => vec2.lerp([0, 0], a, b, 0.5);

/** One pointer drags a body, pans, or taps. Two fingers pinch, and the wheel zooms. */
export function listenToPointers(canvas: HTMLCanvasElement, camera: Camera, player: Player): void {
  const pointers = new Map<number, vec2>();
  /** Where and when the press began, for as long as it may be a tap. */
  let press: { pixel: vec2; time: number } | undefined;
  let isHolding = false;

  canvas.addEventListener('pointerdown', (event) => {
    if (event.button === RIGHT_BUTTON) return;
    // This press closes the popover, and does nothing else.
    if (document.querySelector(':popover-open')) return;
    canvas.setPointerCapture(event.pointerId);
    const pixel = pixelOf(event);
    pointers.set(event.pointerId, pixel);
    camera.isHeld = true;
    player.grab.release();
    press = pointers.size === 1 && event.button === 0 ? { pixel, time: event.timeStamp } : undefined;
    const reach = (REACH[event.pointerType] ?? REACH.mouse) / camera.scale;
    isHolding = press !== undefined && player.grab.take(camera.toWorld(pixel), reach);
  });

  /** Forgets a pointer, and drops whatever it held. */
  function cancel({ pointerId }: PointerEvent): void {
    if (!pointers.delete(pointerId)) return;
    camera.isHeld = pointers.size > 0;
    player.grab.release();
    press = undefined;
  }

  canvas.addEventListener('pointermove', (event) => {
    // A release can go unheard: on a Mac, a click with Ctrl opens the menu too.
    if (event.buttons === 0) cancel(event);
    const [from, to] = [pointers.get(event.pointerId), pixelOf(event)];
    if (!from || (press && vec2.distance(press.pixel, to) < TAP_SLOP)) return;
    press = undefined;
    pointers.set(event.pointerId, to);
    const other = [...pointers.values()].find((pixel) => pixel !== to);
    if (other) {
      const spread = (pixel: vec2) => Math.max(vec2.distance(pixel, other), 1);
      camera.move(midway(from, other), midway(to, other), spread(to) / spread(from));
    } else if (isHolding) player.grab.moveTo(camera.toWorld(to));
    else camera.move(from, to);
  });

  canvas.addEventListener('pointercancel', cancel);
  canvas.addEventListener('pointerup', (event) => {
    const tap = isHolding && press && event.timeStamp - press.time > TAP_TIME ? undefined : press;
    if (!press) player.letGo();
    cancel(event);
    if (tap) player.tap(camera.toWorld(tap.pixel));
  });

  const zoom = (event: WheelEvent) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE);
    const factor = Math.exp(-pixels * (event.ctrlKey ? PINCH_RATE : WHEEL_RATE));
    camera.move(pixelOf(event), pixelOf(event), factor);
  };
  canvas.addEventListener('wheel', zoom, { passive: false });
}
