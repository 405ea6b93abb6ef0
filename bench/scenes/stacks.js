/** Unit boxes that must stay where they were put. */
import { noneMoved } from './checks.js';
import { box, floor, GRAVITY, seededRandom, times } from './parts.js';

const UNIT_BOX = box(1, 1);

/** A pyramid of unit boxes whose base is centred on (x, y). */
export function pyramidBoxes(rows, x = 0, y = 0) {
  return times(rows, (row) =>
    times(rows - row, (column) => ({
      shape: UNIT_BOX,
      x: x + column - (rows - row - 1) / 2,
      y: y + row + 0.5,
    })),
  ).flat();
}

const pyramidOnFloor = (rows, x = 0, y = 0) => [floor(rows + 20, x, y), ...pyramidBoxes(rows, x, y)];

/** 5,050 boxes in 100 rows. */
export function pyramid(scale = 1) {
  const rows = Math.max(2, Math.round(100 * Math.sqrt(scale)));
  return {
    gravity: GRAVITY,
    bodies: pyramidOnFloor(rows),
    steps: 210,
    // Soft contacts sag with the square of the height.
    check: ({ states }) => noneMoved(states, 1, 0.5 + 0.0003 * rows * rows),
  };
}

/** A column one box wide and 3,000 tall. No engine holds that up unaided, so every tenth has a floor. */
export function tower(scale = 1) {
  const STOREY = 10;
  const random = seededRandom(1);
  const slab = box(3, 0.5);
  const storeys = times(300 * scale, (storey) => {
    const base = storey * (STOREY + 1);
    return [
      { type: 'static', shape: slab, x: 0, y: base - 0.25 },
      ...times(STOREY, (level) => ({ shape: UNIT_BOX, x: random(-0.01, 0.01), y: base + level + 0.5 })),
    ];
  });
  return { gravity: GRAVITY, bodies: storeys.flat(), check: ({ states }) => noneMoved(states, 0.25, 0.25) };
}

/** 4,000 boxes side by side on one floor. */
export function row(scale = 1) {
  const count = Math.round(4000 * scale);
  const boxes = times(count, (index) => ({ shape: UNIT_BOX, x: index - (count - 1) / 2, y: 0.5 }));
  return {
    gravity: GRAVITY,
    bodies: [floor(count + 20), ...boxes],
    check: ({ states }) => noneMoved(states, 0.5, 0.1),
  };
}

/** 36 pyramids of 105 boxes, about 2 km from each other. */
export function clusters(scale = 1) {
  const random = seededRandom(2);
  const columns = Math.ceil(Math.sqrt(36 * scale));
  const place = (cell) => 2000 * (cell - (columns - 1) / 2) + Math.round(random(-400, 400));
  const pyramids = times(36 * scale, (index) =>
    pyramidOnFloor(14, place(index % columns), place(Math.floor(index / columns))),
  );
  return { gravity: GRAVITY, bodies: pyramids.flat(), check: ({ states }) => noneMoved(states, 0.25, 0.25) };
}
