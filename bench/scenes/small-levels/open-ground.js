/** Small levels with no walls: a crowd, a hanging net and a nearly idle yard. */
import { contained } from '../checks.js';
import { box, circle, floor, polar, table, times } from '../parts.js';
import { pyramidBoxes } from '../stacks.js';
import { hypot, sin } from '../trigonometry.js';
import { arrivals, levelRandom, stayAboveFloor, warmLevel } from './level.js';
import { NO_SELF_CONTACT } from './linkages.js';

/** Seen from above, 600 enemies chase a point that circles among 64 pillars. They take aim every fourth step. */
export function horde() {
  const SPEED = 5;
  const random = levelRandom(11);
  const pillar = { type: 'static', shape: box(2, 2) };
  const pillars = table(8, 8, (column, row) => ({ ...pillar, x: 8 * column - 28, y: 8 * row - 28 }));
  const enemies = table(30, 20, (column, row) => ({
    shape: circle(random(0.35, 0.55)),
    x: 2.1 * column - 30,
    y: 34 + 1.3 * row,
    friction: 0,
  }));
  return {
    ...warmLevel(600),
    gravity: [0, 0],
    needs: 'setVelocity',
    bodies: [...pillars, ...enemies],
    script(simulation) {
      if (simulation.ticks % 4 !== 0) return;
      const [targetX, targetY] = polar(16, simulation.ticks / 200);
      for (const enemy of enemies) {
        const { x, y } = simulation.read(enemy);
        const [dx, dy] = [targetX - x, targetY - y];
        const seconds = hypot(dx, dy) / SPEED;
        simulation.setVelocity(enemy, dx / seconds, dy / seconds);
      }
    },
    check: ({ read }) => contained(enemies.map(read), ({ x, y }) => hypot(x, y) < 70, [-20, 50]),
  };
}

/** Ten balls drop on a net of 160 knots and rigid rods, which hangs from its two top corners. */
export function hammock() {
  const [COLUMNS, ROWS] = [20, 8];
  const knot = { shape: circle(0.2), filter: NO_SELF_CONTACT };
  const knots = table(COLUMNS, ROWS, (column, row) => ({
    ...knot,
    type: row === 0 && (column === 0 || column === COLUMNS - 1) ? 'static' : 'dynamic',
    x: column / 2,
    y: 10 - row / 2,
  }));
  const rod = (a, b) => ({ type: 'distance', a, b, at: [a.x, a.y], to: [b.x, b.y] });
  const joints = knots.flatMap((body, index) => [
    ...(index >= ROWS ? [rod(knots[index - ROWS], body)] : []),
    ...(index % ROWS > 0 ? [rod(knots[index - 1], body)] : []),
  ]);
  const ball = { shape: circle(0.7), y: 14, density: 2 };
  const { script } = arrivals({ count: 10, period: 60 }, (_, tick) => ({ ...ball, x: 4.75 + 2 * sin(tick) }));
  return { ...warmLevel(600), bodies: [...knots, floor(200)], joints, script, check: stayAboveFloor(knots) };
}

/** 21 stacked crates and 8 bouncing balls, kept awake, show what a step costs before it has much work. */
export function yard() {
  const ball = { shape: circle(0.3), restitution: 0.7 };
  const loose = [...pyramidBoxes(6), ...times(8, (index) => ({ ...ball, x: 6 + index, y: 1 + index }))];
  return { ...warmLevel(2000), sleep: false, bodies: [floor(200), ...loose], check: stayAboveFloor(loose) };
}
