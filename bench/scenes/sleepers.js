/** A few moving bodies among many that should cost nothing. */
import { every, noneMoved } from './checks.js';
import { box, circle, ELASTIC, floor, GRAVITY, grid, seededRandom, times } from './parts.js';

const UNIT_BOX = box(1, 1);
const BALL = circle(0.25);

/** Boxes on shelves of 100, and beside them balls that bounce for ever. */
function ballsBesideBoxes(ballCount, boxCount, type) {
  const random = seededRandom(7);
  const boxes = grid(boxCount, 100, 4).map(({ x, y }) => ({ type, shape: UNIT_BOX, x, y: y - 1.5 }));
  const shelves = times(Math.ceil(boxCount / 100), (index) => floor(400, 0, 4 * index));
  const balls = times(ballCount, (index) => ({ shape: BALL, x: 210 + index, y: random(4, 10), ...ELASTIC }));
  return {
    gravity: GRAVITY,
    sleep: true,
    bodies: [...shelves, ...boxes, { ...floor(ballCount + 2, 210 + ballCount / 2), ...ELASTIC }, ...balls],
    briefSteps: true,
    warmUp: 180,
    steps: 1800,
    check({ states }) {
      const resting = states.filter(({ start }) => start.shape === UNIT_BOX);
      const moving = states.filter(({ start }) => start.shape === BALL);
      return (
        noneMoved(resting, 0.1, 0.1) ??
        every(resting, ({ awake }) => !awake, 'boxes are awake') ??
        every(moving, ({ awake, y }) => awake && y > 0, 'balls stopped or escaped')
      );
    },
  };
}

/** 10,000 sleeping boxes and 100 bouncing balls. */
export const asleep = (scale = 1) => ballsBesideBoxes(100 * scale, 10000 * scale, 'dynamic');

/** One ball among 1,000 boxes, sleeping or static. */
const oneAmong = (scale, type) => ({
  ...ballsBesideBoxes(1, 1000 * scale, type),
  warmUp: 20000,
  steps: 30000,
});
export const oneAmongSleeping = (scale = 1) => oneAmong(scale, 'dynamic');
export const oneAmongStatic = (scale = 1) => oneAmong(scale, 'static');
