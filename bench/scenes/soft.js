import { contained, distance, greatest, jointGap, mean, within } from './checks.js';
import { box, capsule, circle, combine, fromFirstStep, polar, table, times } from './parts.js';
import { cos, sin } from './trigonometry.js';

const BALL = circle(0.24);

/** 4 × 4 balls, with a spring to each neighbour, diagonal ones too. */
function jelly(x, y, filter) {
  const bodies = table(4, 4, (column, row) => ({
    shape: BALL,
    x: x + column / 2 - 0.75,
    y: y + row / 2 - 0.75,
    filter,
  }));
  const spring = { frequency: 12, dampingRatio: 0.5 };
  const joints = bodies.flatMap((a, index) =>
    bodies
      .slice(index + 1)
      .filter((b) => distance(a, b) < 0.75)
      .map((b) => ({ type: 'distance', a, b, at: [a.x, a.y], to: [b.x, b.y], spring })),
  );
  return { bodies, joints };
}

const LINKS = 12;
const CORNER_RADIUS = 1 / cos(Math.PI / LINKS);
const HALF_LINK = CORNER_RADIUS * sin(Math.PI / LINKS);
const LINK = capsule(2 * HALF_LINK, 0.125);

/** A ring of radius 1, made of capsules on soft welds. */
function hoop(x, y, filter) {
  const angleOf = (link) => (link * Math.PI) / (LINKS / 2);
  const bodies = times(LINKS, (link) => {
    const [dx, dy] = polar(1, angleOf(link));
    return { shape: LINK, x: x + dx, y: y + dy, rotation: angleOf(link), filter };
  });
  const spring = { frequency: 20, dampingRatio: 0.5 };
  const joints = bodies.map((a, link) => {
    const [dx, dy] = polar(CORNER_RADIUS, angleOf(link + 0.5));
    return { type: 'weld', a, b: bodies[(link + 1) % LINKS], at: [x + dx, y + dy], spring };
  });
  return { bodies, joints };
}

/** 120 jellies and 120 hoops fall into a bin. No soft body collides with itself. */
export function soft() {
  const bin = { type: 'static', shape: [box(126, 2, 0, -1), box(2, 60, -62, 30), box(2, 60, 62, 30)] };
  const { bodies, joints } = combine(
    table(40, 6, (column, row) => {
      const make = (column + row) % 2 ? jelly : hoop;
      return make(3 * column - 58.8 + 0.6 * (row % 2), 2 + 3 * row, { group: -1 - 6 * column - row });
    }),
  );
  const [welds, springs] = ['weld', 'distance'].map((type) => joints.filter((joint) => joint.type === type));
  return {
    ...fromFirstStep(500),
    sleep: false,
    bodies: [bin, ...bodies],
    joints,
    check({ states, read }) {
      const strain = ({ a, b }) => Math.abs(distance(read(a), read(b)) / distance(a, b) - 1);
      return (
        contained(states, ({ x, y }) => Math.abs(x) < 61 && y > 0, [1.5, 8]) ??
        within(
          'widest weld',
          greatest(welds, (weld) => jointGap(weld, read)),
          0,
          0.1,
        ) ??
        within('mean strain', mean(springs, strain), 0, 0.15)
      );
    },
  };
}
