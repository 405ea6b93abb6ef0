import { vec2 } from 'gl-matrix';

/** In pixels: how far a tap may wander, and how near a body a press must be to take hold of it. */
const TAP_SLOP = 6;
const REACH = { mouse: 4, pen: 6, touch: 14 };

/** Zoom for each pixel of wheel travel. A trackpad's pinch comes as a wheel with Ctrl, in smaller units. */
const [WHEEL_RATE, PINCH_RATE] = [0.0015, 0.01];
const PIXELS_PER_LINE = 30;

/** One pointer drags a body, pans, or taps. Two fingers pinch, and the wheel zooms. */
export function listenToPointers(canvas, camera, player) {
  const pointers = new Map();
  /** Where the press began, for as long as it may be a tap. */
  let tapStart;
  let isHolding = false;

  const pixelOf = (event) => [event.offsetX, event.offsetY];

  canvas.addEventListener('pointerdown', (event) => {
    canvas.setPointerCapture(event.pointerId);
    const pixel = pixelOf(event);
    pointers.set(event.pointerId, pixel);
    player.grab.release();
    tapStart = pointers.size === 1 && event.button === 0 ? pixel : undefined;
    const reach = (REACH[event.pointerType] ?? REACH.mouse) / camera.scale;
    isHolding = tapStart !== undefined && player.grab.take(camera.toWorld(pixel), reach);
  });

  canvas.addEventListener('pointermove', (event) => {
    const [from, to] = [pointers.get(event.pointerId), pixelOf(event)];
    if (!from || (tapStart && vec2.distance(tapStart, to) < TAP_SLOP)) return;
    tapStart = undefined;
    pointers.set(event.pointerId, to);
    const other = [...pointers.values()].find((pixel) => pixel !== to);
    if (other) {
      const middle = (pixel) => vec2.lerp([], pixel, other, 0.5);
      const spread = (pixel) => Math.max(vec2.distance(pixel, other), 1);
      camera.move(middle(from), middle(to), spread(to) / spread(from));
    } else if (isHolding) player.grab.moveTo(camera.toWorld(to));
    else camera.move(from, to);
  });

  for (const type of ['pointerup', 'pointercancel']) {
    canvas.addEventListener(type, (event) => {
      pointers.delete(event.pointerId);
      player.grab.release();
      if (tapStart && type === 'pointerup') player.run.tap?.(camera.toWorld(tapStart));
      tapStart = undefined;
    });
  }

  const zoom = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE);
    camera.move(
      pixelOf(event),
      pixelOf(event),
      Math.exp(-pixels * (event.ctrlKey ? PINCH_RATE : WHEEL_RATE)),
    );
  };
  canvas.addEventListener('wheel', zoom, { passive: false });
}
