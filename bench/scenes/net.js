import { distance, every } from './checks.js';
import { circle, GRAVITY, times } from './parts.js';

/** 60 × 60 circles, each hinged to its neighbours, hung from every sixth of the top row. */
export function net(scale = 1) {
  const size = Math.max(2, Math.round(60 * Math.sqrt(scale)));
  const shape = circle(0.4);
  const bodies = times(size * size, (index) => ({
    type: index < size && index % 6 === 0 ? 'static' : 'dynamic',
    shape,
    x: (index % size) - (size - 1) / 2,
    y: size - Math.floor(index / size),
  }));
  const hinge = (a, b, at) => ({ type: 'revolute', a, b, at });
  const joints = bodies.flatMap((body, index) => [
    ...(index % size > 0 ? [hinge(bodies[index - 1], body, [body.x - 0.5, body.y])] : []),
    ...(index >= size ? [hinge(bodies[index - size], body, [body.x, body.y + 0.5])] : []),
  ]);
  return {
    gravity: GRAVITY,
    bodies,
    joints,
    check: ({ read }) => every(joints, ({ a, b }) => distance(read(a), read(b)) < 1.5, 'hinges came apart'),
  };
}
