/** Small levels in which something is knocked down. */
import { ragdoll } from '../box2d/ragdoll.js';
import { bin, box, circle, combine, floor, table, times } from '../parts.js';
import { sin } from '../trigonometry.js';
import { arrivals, stayAboveFloor, warmLevel } from './level.js';
import { levelSpan, linksThrough, NO_SELF_CONTACT } from './linkages.js';

const WOOD = 0.6;
const STONE = 2.4;

/** Four shots at three forts of four storeys, whose posts are of stone and wood by turns. */
export function forts() {
  const [post, beam] = [box(0.3, 2), box(2, 0.3)];
  const pieces = table(3, 4, (fort, storey) => {
    const [left, base] = [10 + 9 * fort, 2.3 * storey];
    const density = storey % 2 ? WOOD : STONE;
    return [
      ...times(3, (index) => ({ shape: post, x: left + 2 * index, y: base + 1, density })),
      ...times(2, (index) => ({ shape: beam, x: left + 1 + 2 * index, y: base + 2.15, density: WOOD })),
    ];
  }).flat();
  const shot = { shape: circle(0.6), x: -5, vx: 24, vy: 3, density: 12, restitution: 0.3 };
  const { script } = arrivals({ count: 4, period: 150, first: 30 }, (index) => ({ ...shot, y: 4.2 + index }));
  return { ...warmLevel(600), bodies: [floor(600), ...pieces], script, check: stayAboveFloor(pieces) };
}

/** A ball of 94 kg, let go level on 14 links of 1 kg, demolishes a wall of 144 bricks. */
export function wrecker() {
  const ground = floor(400);
  const ball = { shape: circle(1), x: 15, y: 16, density: 30, filter: NO_SELF_CONTACT };
  const link = { thickness: 0.2, density: 5, filter: NO_SELF_CONTACT };
  const links = linksThrough(levelSpan(14, 0, 16), link, { first: ground, last: ball });
  const shape = box(1, 0.5);
  const bricks = table(8, 18, (column, course) => ({
    shape,
    x: column - 10 + (course % 2) / 2,
    y: 0.25 + course / 2,
  }));
  return {
    ...warmLevel(600),
    bodies: [ground, ...links.bodies, ball, ...bricks],
    joints: links.joints,
    check: stayAboveFloor(bricks),
  };
}

/** A row of 200 dominoes, the first of which has been pushed. */
export function dominoes() {
  const shape = box(0.15, 1);
  const row = times(200, (index) => ({ shape, x: 0.6 * index - 60, y: 0.5 }));
  Object.assign(row[0], { vx: 2, spin: -4 });
  return { ...warmLevel(900), bodies: [floor(400), ...row], check: stayAboveFloor(row) };
}

/** A pendulum of 20 kg sweeps through 12 ragdolls while 20 crates fall on them. */
export function brawl() {
  const walls = bin(24, 30);
  const dolls = combine(times(12, (index) => ragdoll(1.5 * index - 8, 0.1, -1 - index)));
  const bob = { shape: circle(0.8), x: 7, y: 8.2, density: 10 };
  const rod = { type: 'distance', a: walls[0], b: bob, at: [0, 8], to: [bob.x, bob.y] };
  const crate = { shape: box(0.9, 0.9), y: 10, density: 3 };
  const { script } = arrivals({ count: 20, period: 30 }, (_, tick) => ({ ...crate, x: 8 * sin(tick) }));
  return {
    ...warmLevel(600),
    bodies: [...walls, ...dolls.bodies, bob],
    joints: [...dolls.joints, rod],
    script,
    check: stayAboveFloor(dolls.bodies),
  };
}
