/** Bars and the hinges between them. Points are `[x, y]` in the world. */
import { box, times } from '../parts.js';
import { directionOf, hypot } from '../trigonometry.js';

/** A revolute joint, with a limit or a motor among its `settings`. */
export const hinge = (a, b, at, settings) => ({ type: 'revolute', a, b, at, ...settings });

/** A box that reaches from one point to another. `fields` are those of its body. */
export function bar([fromX, fromY], [toX, toY], { thickness, ...fields }) {
  const [dx, dy] = [toX - fromX, toY - fromY];
  return {
    shape: box(hypot(dx, dy), thickness),
    x: (fromX + toX) / 2,
    y: (fromY + toY) / 2,
    rotation: directionOf(dx, dy),
    ...fields,
  };
}

/** A bar between each point and the next, hinged end to end. The ends are hinged to `first` and `last` if given. */
export function linksThrough(points, fields, { first, last } = {}) {
  const bodies = times(points.length - 1, (index) => bar(points[index], points[index + 1], fields));
  const row = [first, ...bodies, last];
  const joints = points.map((at, index) => hinge(row[index], row[index + 1], at));
  return { bodies, joints: joints.filter(({ a, b }) => a && b) };
}

/** The ends of `count` level links of 1 m, from (x, y) rightwards. */
export const levelSpan = (count, x, y) => times(count + 1, (index) => [x + index, y]);

/** The filter of an assembly whose parts pass through each other. */
export const NO_SELF_CONTACT = { group: -1 };

/** The filter of a part that touches nothing. */
export const NO_CONTACT = { category: 2, mask: 0 };
