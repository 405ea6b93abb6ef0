/** Scenes of Box2D's benchmark suite, by Erin Catto: loose bodies that something turning keeps astir. */
import { contained, distance, within } from '../checks.js';
import { box, capsule, chain, circle, fromFirstStep, hull, polar, table, times } from '../parts.js';

const DRUM_SPIN = (25 * Math.PI) / 180;

const isNear = (centre, radius) => (state) => distance(state, centre) < radius;

/** A bar 40 long, driven at 5 rad/s, stirs 3,038 small bodies in a ring. In full, twice as many for longer. */
export function spinner({ full } = {}) {
  const CENTRE = { x: 0, y: 32 };
  const rim = times(360, (degrees) => polar(40, (-degrees * Math.PI) / 180)).map(([x, y]) => [
    x,
    y + CENTRE.y,
  ]);
  const ring = { type: 'static', shape: chain(rim, { loop: true }), friction: 0.1 };
  const bar = { shape: box(1.2, 40.4), y: 12, friction: 0, allowSleep: false };
  const shapes = [capsule(0.5, 0.25, { rotation: -Math.PI / 2 }), circle(0.35), box(0.7, 0.7)];
  const bits = times(full ? 6076 : 3038, (index) => ({
    shape: shapes[index % shapes.length],
    x: (index % 92) / 2 - 23,
    y: 2 + Math.floor(index / 92) / 2,
    density: 0.25,
    friction: 0.1,
    restitution: 0.1,
  }));
  return {
    ...fromFirstStep(full ? 500 : 300),
    bodies: [ring, bar, ...bits],
    joints: [{ type: 'revolute', a: ring, b: bar, at: [0, 12], motor: { speed: 5, maxTorque: Infinity } }],
    check: ({ read }) =>
      contained(bits.map(read), isNear(CENTRE, 40), [5, 45], bits.length / 100) ??
      within('spin of the bar', read(bar).spin, 4, 6),
  };
}

/** 2,025 boxes in a square drum, which is a dynamic body on a motor. */
export function tumbler() {
  const sides = [box(1, 20, 10, 0), box(1, 20, -10, 0), box(20, 1, 0, 10), box(20, 1, 0, -10)];
  const drum = { shape: sides, x: 0, y: 10, density: 50 };
  const ground = { type: 'static', shape: [] };
  const shape = box(0.25, 0.25);
  const boxes = table(45, 45, (row, column) => ({ shape, x: 0.4 * column - 9, y: 1 + 0.4 * row }));
  return {
    ...fromFirstStep(750),
    bodies: [drum, ground, ...boxes],
    joints: [
      { type: 'revolute', a: ground, b: drum, at: [0, 10], motor: { speed: DRUM_SPIN, maxTorque: 1e8 } },
    ],
    check: ({ read }) =>
      contained(boxes.map(read), isNear(drum, 13.5), [2, 8]) ??
      within('spin of the drum', read(drum).spin, 0.42, 0.45),
  };
}

/** 4,096 boxes, or in full 8,100, in a round kinematic drum with four paddles. */
export function washer({ full } = {}) {
  const SECTOR = Math.PI / 18;
  const arc = (inner, outer, from, to) =>
    hull([
      polar(inner, from * SECTOR),
      polar(outer, from * SECTOR),
      polar(outer, to * SECTOR),
      polar(inner, to * SECTOR),
    ]);
  const wall = times(36, (sector) => arc(16, 18, sector - 0.1, sector + 1.1));
  const paddles = times(4, (paddle) => arc(14, 16, 9 * paddle, 9 * paddle + 1));
  const drum = {
    type: 'kinematic',
    shape: [...wall, ...paddles],
    x: 0,
    y: 10,
    vx: 0.001,
    vy: -0.002,
    spin: DRUM_SPIN,
  };
  const size = full ? 90 : 64;
  const shape = box(0.2, 0.2);
  const boxes = table(size, size, (row, column) => ({
    shape,
    x: 0.21 * column - 0.11 * size,
    y: 10 + 0.21 * row - 0.11 * size,
  }));
  return {
    ...fromFirstStep(500),
    bodies: [drum, ...boxes],
    check: ({ states }) => contained(states, isNear(drum, 16.1), [-4, 6]),
  };
}
