/** What a game server does: many small worlds, and rollback. */
import { noneEscaped } from './checks.js';
import { assortment, bin, GRAVITY, grid, seededRandom } from './parts.js';
import { pile } from './piles.js';

/** 1,000 worlds of 50 bodies, stepped in turn. */
export function worlds(scale = 1) {
  const random = seededRandom(11);
  const shapes = assortment(0.4);
  const bodies = grid(50, 10, 1).map(({ x, y }, index) => ({
    shape: shapes[index % shapes.length],
    x: x + random(-0.09, 0.09),
    y,
  }));
  return {
    copies: Math.ceil(1000 * scale),
    gravity: GRAVITY,
    bodies: [...bin(11, 20), ...bodies],
    warmUp: 30,
    steps: 60,
    check: ({ states }) => noneEscaped(states, 11, 20),
  };
}

/** 1,000 bodies that have already piled up. */
export const settled = (scale = 1) => ({ ...pile(scale / 4), settle: 400 });

/** One snapshot and one restore of that pile a tick. The state restored is never the current one. */
export function rollback(scale = 1) {
  let saved;
  return {
    ...settled(scale),
    needs: 'snapshot',
    tick({ world }) {
      const current = world.snapshot();
      if (saved) world.restore(saved);
      else world.step();
      saved = current;
    },
  };
}
