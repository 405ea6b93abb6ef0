import { Grab } from '../../examples/support/grab.js';
import { fade, IVORY } from '../../examples/support/palette.js';
import { poses } from '../../examples/support/scene.js';

/** Presses at the first of these points, and moves through the rest. Returns the `Grab`, which still holds on. */
export function dragThrough({ world, drag }, [first, ...rest]) {
  const grab = new Grab(world, drag);
  grab.take(first, 0.1);
  for (const point of rest) grab.moveTo(point);
  return grab;
}

/** The points of the aiming line that a scene draws. */
export function aimingLine(run) {
  const points = [];
  const line = (_from, to, color) => color === fade(IVORY, 0.6) && points.push(to);
  run.draw({ line, circle() {}, polygon() {}, text() {} }, poses(false));
  return points;
}
