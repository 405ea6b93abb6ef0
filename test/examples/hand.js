import { Grab } from '../../examples/support/grab.js';

/** Presses at the first of these points, and moves through the rest. Returns the `Grab`, which still holds on. */
export function dragThrough({ world, drag }, [first, ...rest]) {
  const grab = new Grab(world, drag);
  grab.take(first, 0.1);
  for (const point of rest) grab.moveTo(point);
  return grab;
}
