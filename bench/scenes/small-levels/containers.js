/** Small levels in which loose bodies fill a bin. */
import { contained } from '../checks.js';
import { bin, box, circle, table, times } from '../parts.js';
import { sin } from '../trigonometry.js';
import { arrivals, levelRandom, stayAboveFloor, warmLevel } from './level.js';

const POURING_STEPS = 900;

/** A level in which a body from `make(index)` arrives among the `scenery` every `period` steps. */
function pouring(scenery, period, make) {
  const { bodies, script } = arrivals({ count: Math.ceil(POURING_STEPS / period), period }, make);
  return { ...warmLevel(POURING_STEPS), bodies: scenery, script, check: stayAboveFloor(bodies) };
}

/** 150 balls fill a jar. The largest of their 11 sizes has 87 times the mass of the smallest and commonest. */
export function fruit() {
  const random = levelRandom(7);
  const sizes = [circle(0.2)];
  while (sizes.length < 11) sizes.push(circle(1.25 * sizes.at(-1).radius));
  return pouring(bin(14, 80), 6, () => {
    const [x, draw] = [random(-4.5, 4.5), random()];
    const shape = sizes[Math.floor(sizes.length * draw * draw)];
    return { shape, x, y: 40, vy: -12, friction: 0.3, restitution: 0.2 };
  });
}

/** A ball a step bounces down a board of 936 pegs. */
export function pegs() {
  const random = levelRandom(3);
  const peg = { type: 'static', shape: circle(0.1) };
  const board = table(39, 24, (column, row) => ({ ...peg, x: column - 19.25 + (row % 2) / 2, y: 10 + row }));
  const ball = { shape: circle(0.18), y: 36, friction: 0.1, restitution: 0.5 };
  return pouring([...bin(40, 60), ...board], 1, () => ({ ...ball, x: random(-15, 15) }));
}

/** The I, O, T, L and S tetrominoes. Each lists the columns that it fills in each row, from the bottom. */
// prettier-ignore
const TETROMINOES = [
  [[0, 1, 2, 3]],
  [[0, 1], [0, 1]],
  [[0, 1, 2], [1]],
  [[0, 1, 2], [2]],
  [[0, 1], [1, 2]],
].map((rows) => rows.flatMap((columns, y) => columns.map((x) => box(1, 1, x, y))));

/** 113 tetrominoes are thrown down a well. */
export function blocks() {
  const random = levelRandom(5);
  return pouring(bin(16, 90), 8, (index) => ({
    shape: TETROMINOES[index % TETROMINOES.length],
    x: random(-6, 3),
    y: 50,
    vy: -25,
  }));
}

/** A paddle makes waves in 1,500 beads without friction, on which five light crates float. */
export function beads() {
  const bead = { shape: circle(0.1), friction: 0 };
  const water = table(75, 20, (column, row) => ({
    ...bead,
    x: 0.22 * column - 7 + 0.05 * (row % 2),
    y: 0.2 + 0.22 * row,
  }));
  const paddle = { type: 'kinematic', shape: box(0.5, 10), x: -9, y: 5.5 };
  const crates = times(5, (index) => ({ shape: box(1.8, 1), x: 3 * index - 5, y: 7, density: 0.4 }));
  return {
    ...warmLevel(500),
    needs: 'setVelocity',
    bodies: [...bin(20, 30), ...water, paddle, ...crates],
    script: (simulation) => simulation.setVelocity(paddle, 2 * sin(simulation.ticks / 25), 0),
    check: ({ read }) => contained(water.map(read), ({ x, y }) => y > 0 && Math.abs(x) < 10, [0, 6], 15),
  };
}
