/** Levels of many middling islands, each of which could keep the exact solver busy. */
import { contained, isInside } from './checks.js';
import {
  bin,
  box,
  capsule,
  circle,
  combine,
  floor,
  fromFirstStep,
  hull,
  seededRandom,
  table,
  times,
} from './parts.js';

/** 50 taut bridges of 20 planks, and 12 crates and balls that fall on each. */
export function bridges() {
  const random = seededRandom(2);
  const ground = floor(2000, 0, -30);
  const plank = box(1, 0.25);
  function bridge(left) {
    const planks = times(20, (i) => ({ shape: plank, x: left + i + 0.5, y: 0, density: 4 }));
    const ends = [ground, ...planks, ground];
    const joints = times(21, (i) => ({ type: 'revolute', a: ends[i], b: ends[i + 1], at: [left + i, 0] }));
    return { bodies: planks, joints };
  }
  const { bodies, joints } = combine(times(50, (i) => bridge(24 * i - 600)));
  const loads = table(50, 12, (i, level) => {
    const size = random(0.5, 0.9);
    const shape = level % 2 ? box(size, size) : circle(size / 2);
    return { shape, x: 24 * i - 600 + random(3, 17), y: 1 + 1.1 * level, density: 2 };
  });
  return {
    ...fromFirstStep(400),
    bodies: [ground, ...bodies, ...loads],
    joints,
    check: ({ read }) => contained(loads.map(read), ({ y }) => y > -10, [-2, 2], loads.length / 10),
  };
}

/** 40 towers of ten storeys, each struck in turn by a stone of 30 times a plank's mass. */
export function siege() {
  const random = seededRandom(3);
  const [post, beam, stone] = [box(0.3, 2), box(3.2, 0.2), circle(0.7)];
  const planks = table(40, 10, (tower, storey) => {
    const [x, y] = [14 * tower - 280, 2.2 * storey];
    const posts = [-1.3, 0, 1.3].map((offset) => ({ shape: post, x: x + offset, y: y + 1 }));
    return [...posts, { shape: beam, x, y: y + 2.1 }];
  }).flat();
  const stones = times(40, (tower) => ({
    shape: stone,
    x: 14 * tower - 286,
    y: random(3, 13),
    vx: 25,
    density: 12,
    restitution: 0.2,
  }));
  return {
    ...fromFirstStep(500),
    bodies: [floor(2000), ...planks],
    script(simulation) {
      const next = stones[simulation.ticks / 8 - 5];
      if (next) simulation.add(next);
    },
    check: ({ read }) => contained(planks.map(read), ({ y }) => y > 0, [0.2, 8]),
  };
}

/** 2,250 slightly bouncy parts of four shapes fall through 80 kinematic paddle wheels. */
export function factory() {
  const random = seededRandom(5);
  const wheels = table(16, 5, (column, row) => ({
    type: 'kinematic',
    shape: [box(4, 0.3), box(0.3, 4)],
    x: 6 * column - 46 + 3 * (row % 2),
    y: 4 + 6 * row,
    spin: (column + row) % 2 ? 1.5 : -1.5,
  }));
  const wedge = hull([
    [-0.3, -0.2],
    [0.3, -0.2],
    [0, 0.3],
  ]);
  const shapes = [circle(0.25), box(0.45, 0.45), capsule(0.4, 0.15), wedge];
  const parts = table(90, 25, (column, row) => ({
    shape: shapes[(column + row) % shapes.length],
    x: column - 45 + random(0, 0.3),
    y: 33 + row,
    friction: 0.4,
    restitution: 0.2,
  }));
  return {
    ...fromFirstStep(500),
    bodies: [...bin(100, 120), ...wheels, ...parts],
    check: ({ read }) => contained(parts.map(read), (state) => isInside(state, 100, 120), [1, 30], 5),
  };
}
