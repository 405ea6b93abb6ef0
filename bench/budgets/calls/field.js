/** The world in which single calls are timed, the same in every engine. */
import { sum } from '../../scenes/checks.js';
import { assortment, grid, seededRandom, times } from '../../scenes/parts.js';
import { complete } from '../../simulation.js';

const SPACING = 2;

/** The side of a field of so many bodies. */
export const sideOf = (size) => SPACING * Math.sqrt(size);

/** A world of these bodies that has stepped once. */
export function worldOf(engine, bodies, gravity = [0, 0]) {
  const world = engine.createWorld({ gravity, sleep: false });
  const handles = bodies.map((body) => world.add(complete(body)));
  world.step();
  return { ...world, handles };
}

/** Assorted bodies, clear of each other, that fill a square above the origin. */
export function scatter(size, options = {}) {
  const random = seededRandom(21);
  const shapes = assortment(0.5);
  return grid(size, Math.sqrt(size), SPACING).map(({ x, y }, index) => ({
    shape: shapes[index % shapes.length],
    x: x + random(-0.4, 0.4),
    y: y + random(-0.4, 0.4),
    rotation: random(0, 6),
    ...options,
  }));
}

export const field = (engine, size, options) => worldOf(engine, scatter(size, options));

/** Points all over a field. */
export function pointsIn(size, count) {
  const random = seededRandom(22);
  const side = sideOf(size);
  return times(count, () => ({ x: random(-side / 2, side / 2), y: random(0, side) }));
}

/** Work that adds up what `call` gives for each item. */
export const tallyOf = (items, call) => () => sum(items, call);
