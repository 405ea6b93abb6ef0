/** Scenes of Box2D's benchmark suite, by Erin Catto: things that stand, hang or are knocked apart. */
import { greatest, jointGap, mean, sum, within } from '../checks.js';
import { box, circle, floor, fromFirstStep, segment, table, times } from '../parts.js';

const UNIT_BOX = box(1, 1);

/** Unit boxes whose bottom row is centred on (x, y). The top one is last. */
const pyramidAt = (rows, x, y) =>
  times(rows, (row) =>
    times(rows - row, (column) => ({
      shape: UNIT_BOX,
      x: x + (column + (row + 1 - rows) / 2),
      y: y + (row + 0.5),
    })),
  ).flat();

/** 5,050 boxes in 100 rows. */
export function largePyramid() {
  const boxes = pyramidAt(100, 0, 0);
  return {
    ...fromFirstStep(500),
    sleep: false,
    bodies: [floor(200), ...boxes],
    check: ({ read }) => within('height of the top box', read(boxes.at(-1)).y, 97, 100),
  };
}

/** 400 pyramids of 55 boxes, on 20 shelves. */
export function manyPyramids() {
  const SPACING = 11;
  const shelves = times(20, (shelf) => segment([-110, SPACING * shelf], [110, SPACING * shelf]));
  const pyramids = table(20, 20, (shelf, place) => pyramidAt(10, SPACING * place - 104.5, SPACING * shelf));
  const tops = pyramids.map((boxes) => boxes.at(-1));
  return {
    ...fromFirstStep(200),
    sleep: false,
    bodies: [{ type: 'static', shape: shelves }, ...pyramids.flat()],
    check: ({ read }) =>
      within(
        'greatest fall of a top box',
        greatest(tops, (top) => Math.abs(read(top).y - top.y)),
        0,
        0.1,
      ),
  };
}

/** 100 × 100 circles, each hinged to its neighbours, hung from the middle seven of the top row. */
export function jointGrid() {
  const SIZE = 100;
  const shape = circle(0.4);
  const passEachOther = { category: 2, mask: ~2 >>> 0 };
  const bodies = table(SIZE, SIZE, (column, row) => ({
    type: row === 0 && Math.abs(column - SIZE / 2) <= 3 ? 'static' : 'dynamic',
    shape,
    x: column,
    y: -row,
    filter: passEachOther,
  }));
  const hinge = (a, b) => ({ type: 'revolute', a, b, at: [(a.x + b.x) / 2, (a.y + b.y) / 2] });
  const joints = bodies
    .flatMap((body, index) => [
      ...(index % SIZE > 0 ? [hinge(bodies[index - 1], body)] : []),
      ...(index >= SIZE ? [hinge(bodies[index - SIZE], body)] : []),
    ])
    .filter(({ a, b }) => a.type === 'dynamic' || b.type === 'dynamic');
  return {
    ...fromFirstStep(500),
    sleep: false,
    bodies,
    joints,
    check({ read }) {
      const gapOf = (joint) => jointGap(joint, read);
      return (
        within('mean gap', mean(joints, gapOf), 0, 0.1) ??
        within('widest gap', greatest(joints, gapOf), 0, 5) ??
        within(
          'mean height',
          mean(bodies, (body) => read(body).y),
          -80,
          -50,
        )
      );
    },
  };
}

/** With no gravity, a heavy box at speed 40 hits a wall of 9,600 sleeping bricks. */
export function smash() {
  const SPEED = 40;
  const massOf = ({ shape, density }) => shape.width * shape.height * density;
  const ram = { shape: box(8, 8), x: -20, vx: SPEED, density: 8 };
  const shape = box(0.4, 0.4);
  const bricks = table(120, 80, (column, row) => ({
    shape,
    x: 30 + 0.4 * column,
    y: 0.4 * (row - 40),
    asleep: true,
  }));
  return {
    ...fromFirstStep(300),
    gravity: [0, 0],
    bodies: [ram, ...bricks],
    check({ states, read }) {
      const perRamMass = (valueOf) =>
        sum(states, (state) => massOf(state.start) * valueOf(state)) / massOf(ram);
      return (
        within('share of momentum kept', perRamMass(({ vx }) => vx) / SPEED, 0.99, 1.01) ??
        within(
          'share of energy kept',
          perRamMass(({ vx, vy }) => vx * vx + vy * vy) / (SPEED * SPEED),
          0.2,
          1,
        ) ??
        within('speed of the ram', read(ram).vx, 0, 35)
      );
    },
  };
}
