/** Loose bodies under gravity. Scale widens a bin, so that the pile is as deep at every size. */
import { every, meanHeightWithin, noneEscaped } from './checks.js';
import { assortment, bin, box, circle, fromFirstStep, GRAVITY, grid, seededRandom, times } from './parts.js';

const BIN_HEIGHT = 100;

/** Drops 50 rows of bodies, one to a square metre, into a bin. */
function pour(columns, describe) {
  const random = seededRandom(3);
  const width = columns + 4;
  const bodies = grid(50 * columns, columns, 1).map(({ x, y }) => ({
    x: x + random(-0.09, 0.09),
    y: y + 0.5,
    ...describe(random),
  }));
  return {
    gravity: GRAVITY,
    bodies: [...bin(width, BIN_HEIGHT), ...bodies],
    steps: 360,
    check: ({ states }) =>
      noneEscaped(states, width, BIN_HEIGHT) ?? meanHeightWithin(states, (9 * columns) / width, 22),
  };
}

/** 4,000 circles, boxes, pentagons and octagons fall into a bin 84 wide. */
export function pile(scale = 1) {
  const shapes = assortment(0.4);
  return pour(Math.ceil(80 * scale), (random) => ({
    shape: shapes[Math.floor(random(0, shapes.length))],
    rotation: random(0, 2 * Math.PI),
  }));
}

/** 3,000 balls of restitution 0.6 fall into a bin 64 wide. */
export function ballpit(scale = 1) {
  const ball = circle(0.4);
  return pour(Math.ceil(60 * scale), () => ({ shape: ball, restitution: 0.6 }));
}

/** A speck under a body thousands of times its mass is pressed into the floor, so only the far side is out. */
const noneBeyondWalls = (states, width) =>
  every(states, ({ x, y }) => Math.abs(x) < width / 2 + 2 && y > -2, 'escaped');

/** 3,000 bodies of radius 0.05 to 0.5 rain on 6 of radius 5. */
export function mixed(scale = 1) {
  const random = seededRandom(4);
  const largeShapes = assortment(5);
  const smallShapes = [0.05, 0.1, 0.2, 0.5].flatMap(assortment);
  const largeCount = Math.ceil(6 * scale);
  const width = 12 * largeCount;
  const large = grid(largeCount, largeCount, 12).map(({ x }, index) => ({
    shape: largeShapes[index % largeShapes.length],
    x,
    y: 5,
  }));
  const small = grid(3000 * scale, 10 * largeCount, 1.15).map(({ x, y }) => ({
    shape: smallShapes[Math.floor(random(0, smallShapes.length))],
    x: x + random(-0.05, 0.05),
    y: y + 10.5,
  }));
  return {
    gravity: GRAVITY,
    bodies: [...bin(width, BIN_HEIGHT), ...large, ...small],
    steps: 360,
    check: ({ states }) => noneBeyondWalls(states, width) ?? meanHeightWithin(states, 2, 15),
    strictCheck: ({ states }) => noneEscaped(states, width, BIN_HEIGHT),
  };
}

/** 3,000 bodies of radius 0.1 to 0.25 rain on a heap of 24 of radius 2 to 5. */
export function hail() {
  const WIDTH = 84;
  const random = seededRandom(15);
  const scatter = (cells, height, least, most) =>
    cells.map(({ x, y }, index) => ({
      shape: assortment(random(least, most))[index % 4],
      x: x + random(-0.05, 0.05),
      y: y + height,
      rotation: random(0, 2 * Math.PI),
    }));
  const large = scatter(grid(24, 8, 10.2), 0, 2, 5);
  const small = scatter(grid(3000, 100, 0.8), 32, 0.1, 0.25);
  return {
    ...fromFirstStep(480),
    bodies: [...bin(WIDTH, BIN_HEIGHT), ...large, ...small],
    check: ({ states }) => noneBeyondWalls(states, WIDTH) ?? meanHeightWithin(states, 2, 20),
    strictCheck: ({ states }) => noneEscaped(states, WIDTH, BIN_HEIGHT),
  };
}

/** 2,025 boxes of side 0.25 in a kinematic drum 20 across. */
export function tumbler(scale = 1) {
  const columns = Math.ceil(45 * Math.sqrt(scale));
  const half = (10 * columns) / 45;
  const length = 2 * half + 2;
  const sides = times(2, (index) => {
    const offset = (2 * index - 1) * (half + 0.5);
    return [box(1, length, offset, 0), box(length, 1, 0, offset)];
  });
  const drum = { type: 'kinematic', shape: sides.flat(), x: 0, y: 0, spin: 0.44 };
  const shape = box(0.25, 0.25);
  const boxes = grid(columns * columns, columns, 0.4).map(({ x, y }) => ({ shape, x, y: y - 0.2 * columns }));
  return {
    gravity: GRAVITY,
    bodies: [drum, ...boxes],
    warmUp: 90,
    check({ states, read }) {
      const { rotation } = read(drum);
      const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
      const isInDrum = ({ x, y }) =>
        Math.max(Math.abs(cos * x + sin * y), Math.abs(cos * y - sin * x)) < half;
      return rotation === 0 ? 'the drum did not turn' : every(states, isInDrum, 'escaped');
    },
  };
}
