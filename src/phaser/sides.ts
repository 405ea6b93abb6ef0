import type { Vec2 } from '../index.js';

/** The sides of a body, on screen, that touch something solid. */
export interface Sides {
  up: boolean;
  down: boolean;
  left: boolean;
  right: boolean;
  none: boolean;
}

/** Each of `normals` points from the body to what it touches. A slope of 45° counts as a floor. */
export function findSides(normals: readonly Vec2[]): Sides {
  const sides = { up: false, down: false, left: false, right: false, none: normals.length === 0 };
  for (const [x, y] of normals) {
    if (Math.abs(y) > 0.7) sides[y > 0 ? 'down' : 'up'] = true;
    else sides[x > 0 ? 'right' : 'left'] = true;
  }
  return sides;
}
