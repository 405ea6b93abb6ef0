import { every } from './checks.js';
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
  const hinges = bodies.flatMap(({ x, y }, b) => [
    ...(b % size > 0 ? [{ a: b - 1, b, x: x - 0.5, y }] : []),
    ...(b >= size ? [{ a: b - size, b, x, y: y + 0.5 }] : []),
  ]);
  return {
    gravity: GRAVITY,
    bodies,
    hinges,
    check({ world, handles }) {
      const states = handles.map((handle) => world.read(handle));
      const holds = ({ a, b }) => Math.hypot(states[a].x - states[b].x, states[a].y - states[b].y) < 1.5;
      return every(hinges, holds, 'hinges came apart');
    },
  };
}
