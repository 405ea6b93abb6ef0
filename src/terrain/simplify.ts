import simplify from 'simplify-js';
import { fromLeast, type Ring } from './ring.js';

/** The method may take time as the square of the number of corners, so it is given this many at once. */
const STRETCH = 1024;

/** Some of a ring's corners, whose edges pass within `tolerance` of the rest, by the method of Douglas and Peucker. */
export function simplifyRing(given: Ring, tolerance: number): Ring {
  const ring = fromLeast(given);
  const simple: Ring = [];
  for (let first = 0; first < ring.length; first += STRETCH) {
    const stretch = [...ring.slice(first, first + STRETCH), ring[first + STRETCH] ?? ring[0]];
    simple.push(...simplify(stretch, tolerance, true).slice(0, -1));
  }
  return simple;
}
