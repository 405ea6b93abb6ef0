/** Something fast hits a heap in a closed room. What matters is the step in which it does. */
import { contained, isInside } from './checks.js';
import { box, circle, fromFirstStep, polar, table, times } from './parts.js';

/** The heap is `columns` by `rows` bodies, each `size` across. The `missiles` appear at step `firedAt`. */
function struckHeap({
  width,
  height,
  columns,
  rows,
  size = 1,
  shape = box(size, size),
  missiles,
  firedAt,
  steps,
}) {
  const walls = [
    ...[-0.5, height + 0.5].map((y) => box(width + 2, 1, 0, y)),
    ...[-1, 1].map((side) => box(1, height, (side * (width + 1)) / 2, height / 2)),
  ];
  const heap = table(columns, rows, (column, row) => ({
    shape,
    x: (column - columns / 2 + 0.5) * size * 1.01 + (row % 2) * 0.02,
    y: size * (0.5 + 1.01 * row),
  }));
  const heldBut =
    (mayEscape) =>
    ({ read }) =>
      contained(heap.map(read), (state) => isInside(state, width, height), [0, height], mayEscape);
  return {
    ...fromFirstStep(steps),
    runs: 2,
    bodies: [{ type: 'static', shape: walls }, ...heap],
    script(simulation) {
      if (simulation.ticks === firedAt) simulation.spawn({ bodies: missiles });
    },
    check: heldBut(heap.length / 10),
    strictCheck: heldBut(0),
  };
}

/** 100 dense, bouncy bullets burst at speed 150 inside a heap of 1,000 boxes. */
export function shrapnel() {
  const shape = circle(0.05);
  const material = { density: 60, friction: 0, restitution: 0.99 };
  const missiles = times(100, (index) => {
    const [dx, dy] = polar(1, (index * Math.PI) / 50);
    return { shape, x: 0.3 * dx, y: 5 + 0.3 * dy, vx: 150 * dx, vy: 150 * dy, ...material, bullet: true };
  });
  return struckHeap({ width: 42, height: 60, columns: 40, rows: 25, missiles, firedAt: 120, steps: 140 });
}

/** A bullet of radius 4 and 1,000 kg hits a heap of 1,000 boxes at speed 200. */
export function cannonball() {
  const missiles = [{ shape: circle(4), x: -32, y: 8, vx: 200, density: 20, bullet: true }];
  return struckHeap({ width: 80, height: 60, columns: 40, rows: 25, missiles, firedAt: 150, steps: 240 });
}

/** An 18 × 3 slab comes down at speed 30 on 2,000 grains. */
export function slab() {
  const missiles = [{ shape: box(18, 3), y: 20, vy: -30, density: 5 }];
  const grains = { columns: 80, rows: 25, size: 0.25, shape: circle(0.125) };
  return struckHeap({ width: 21, height: 80, ...grains, missiles, firedAt: 150, steps: 200 });
}

/** A kinematic wall drives into 450 boxes at speed 40. */
export function plough() {
  const missiles = [{ type: 'kinematic', shape: box(2, 20), x: -30, y: 10, vx: 40 }];
  return struckHeap({ width: 400, height: 40, columns: 30, rows: 15, missiles, firedAt: 0, steps: 40 });
}
