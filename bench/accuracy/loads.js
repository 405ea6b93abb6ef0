/** Light bodies and joints under a heavy load. Rigid ones would not give at all. */
import { distance, greatest, sum } from '../scenes/checks.js';
import { box, circle, floor, GRAVITY, seededRandom, times, weighing } from '../scenes/parts.js';
import { decimal, finalStates, statesByStep } from './final-states.js';

const FIVE_SECONDS = 300;
const UNIT_BOX = box(1, 1);

/** How far the last of some stacked boxes sinks. It is negative where an engine pads its shapes. */
const stack = (title, boxes) => ({
  title: `${title}: the top sinks, m`,
  right: '0',
  measure(engine) {
    const top = finalStates(engine, { gravity: GRAVITY, bodies: [floor(200), ...boxes] }, FIVE_SECONDS).at(
      -1,
    );
    return Math.abs(top.x) < 0.5 ? decimal(top.start.y - top.y, 3) : 'falls off';
  },
});

function column(count) {
  const random = seededRandom(16);
  return times(count, (level) => ({ shape: UNIT_BOX, x: random(-0.01, 0.01), y: level + 0.5 }));
}

const swingingRope = {
  title: 'Twenty ropes between 1 kg balls swing 100 kg: greatest stretch',
  right: '0%',
  measure(engine) {
    const LINKS = 20;
    const length = 0.25;
    const shape = circle(0.1);
    const hook = { type: 'static', shape, x: 0, y: 0 };
    const balls = times(LINKS, (link) =>
      weighing(link < LINKS - 1 ? 1 : 100, { shape, x: (link + 1) * length, y: 0 }),
    );
    const bodies = [hook, ...balls];
    const joints = balls.map((b, link) => {
      const a = bodies[link];
      return { type: 'rope', a, b, at: [a.x, a.y], to: [b.x, b.y], length };
    });
    const lengthOf = (states) =>
      sum(
        times(LINKS, (link) => distance(states[link], states[link + 1])),
        Number,
      );
    const longest = greatest(
      statesByStep(engine, { gravity: GRAVITY, bodies, joints }, FIVE_SECONDS),
      lengthOf,
    );
    return `${decimal(100 * (longest / (LINKS * length) - 1), 1)}%`;
  },
};

export const loadCases = [
  stack('Unit box on one a thousandth of its mass', [
    { shape: UNIT_BOX, y: 0.5 },
    { shape: UNIT_BOX, y: 1.5, density: 1000 },
  ]),
  stack('Column of 30 unit boxes', column(30)),
  swingingRope,
];
