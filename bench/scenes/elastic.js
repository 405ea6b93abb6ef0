/** Weightless bodies of restitution 1. Every peer loses energy here, so only the strict check asks for it. */
import { energyKept, isInside, noneEscaped } from './checks.js';
import { box, circle, ELASTIC, grid, heading, room, seededRandom, times } from './parts.js';

function elasticRoom(side, bodies) {
  return {
    bodies: [...room(side, ELASTIC), ...bodies],
    // An engine that has lost many bodies is not doing the work.
    check: ({ states }) =>
      states.filter((state) => isInside(state, side, side)).length < 0.9 * states.length
        ? noneEscaped(states, side)
        : undefined,
    strictCheck: ({ states }) => noneEscaped(states, side) ?? energyKept(states),
  };
}

/** Balls of radius 0.25 at speed 5, spread over a room. */
export function gas(count, side) {
  const random = seededRandom(5);
  const shape = circle(0.25);
  const columns = Math.ceil(Math.sqrt(count));
  const balls = grid(count, columns, side / columns).map((cell) => ({
    shape,
    ...cell,
    ...heading(5, random),
    ...ELASTIC,
  }));
  return elasticRoom(side, balls);
}

/** 5,000 balls, one to a square metre. */
export const bounce = (scale = 1) => gas(5000 * scale, Math.sqrt(5000 * scale));

/** 1,000 bullets at speed 200 among 1,600 thin walls in a 200 × 200 room. */
export function bullets(scale = 1) {
  const CELL = 5;
  const random = seededRandom(6);
  const columns = Math.max(2, Math.round(40 * Math.sqrt(scale)));
  const side = columns * CELL;
  const plank = box(0.1, 3);
  const walls = grid(columns * columns, columns, CELL).map((cell) => ({
    type: 'static',
    shape: plank,
    ...cell,
    rotation: random(0, Math.PI),
    ...ELASTIC,
  }));
  const shape = circle(0.05);
  // Each starts in its own cell, in the corner that the wall cannot reach.
  const shots = times(1000 * scale, (index) => {
    const { x, y } = walls[Math.floor((index * 1.6) % walls.length)];
    return { shape, x: x + 2, y: y + 2, ...heading(200, random), ...ELASTIC, bullet: true };
  });
  return elasticRoom(side, [...walls, ...shots]);
}
