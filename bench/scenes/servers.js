/** What a game server does: many small worlds, and rollback. */
import { noneEscaped } from './checks.js';
import { assortment, bin, box, circle, GRAVITY, grid, seededRandom, times } from './parts.js';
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

/** 20 balls that roll and bounce for ever in a tray of 60 tiles. The other tiles lie beneath it, in rows of 50. */
export function tiledLevel(tiles) {
  const random = seededRandom(17);
  const tile = (x, y) => ({ type: 'static', shape: box(1, 1), x, y, friction: 0 });
  const walls = times(10, (index) => tile(index % 2 ? 25.5 : -25.5, 0.5 + (index >> 1)));
  const ground = times(tiles - walls.length, (index) =>
    tile((index % 50) - 24.5, -0.5 - Math.floor(index / 50)),
  );
  const balls = times(20, (index) => ({
    shape: circle(0.4),
    x: 2 * index - 19,
    y: index % 2 ? random(1, 3) : 0.4,
    vx: random(-3, 3),
    restitution: 1,
    friction: 0,
  }));
  return { gravity: GRAVITY, bodies: [...walls, ...ground, ...balls] };
}
