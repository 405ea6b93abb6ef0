// What every row does with its Jacobian.

import { greater, lesser } from '../memory';
import { Node, Row } from './records';

/** The rate at which a row's coordinate changes. */
export function speedOf(row: Row): f64 {
  const tail = row.tail;
  return tail ? speedOfEnds(row) + speedOfEnds(tail) : speedOfEnds(row);
}

function speedOfEnds(row: Row): f64 {
  const a = row.a;
  const b = row.b;
  return (
    row.ax * a.velocityX +
    row.bx * b.velocityX +
    (row.ay * a.velocityY + row.by * b.velocityY) +
    (row.aa * a.spin + row.ba * b.spin)
  );
}

/** The part of that which comes from the nodes that the group cannot move. */
export function drivenSpeedOf(row: Row): f64 {
  let sum = 0.0;
  for (let ends: Row | null = row; ends; ends = ends.tail) {
    if (!ends.a.isFree)
      sum += ends.ax * ends.a.velocityX + ends.ay * ends.a.velocityY + ends.aa * ends.a.spin;
    if (!ends.b.isFree)
      sum += ends.bx * ends.b.velocityX + ends.by * ends.b.velocityY + ends.ba * ends.b.spin;
  }
  return sum;
}

export function residualOf(row: Row): f64 {
  return speedOf(row) + (row.bias + row.compliance * row.impulse);
}

/** Gives a row's bodies an impulse along it. */
export function apply(row: Row, impulse: f64): void {
  for (let ends: Row | null = row; ends; ends = ends.tail) {
    kick(ends.a, ends.ax * impulse, ends.ay * impulse, ends.aa * impulse);
    kick(ends.b, ends.bx * impulse, ends.by * impulse, ends.ba * impulse);
  }
}

function kick(node: Node, x: f64, y: f64, turn: f64): void {
  node.velocityX += node.inverseX * x;
  node.velocityY += node.inverseY * y;
  node.spin += node.inverseInertia * turn;
}

/** The speed that a unit impulse gives a row. */
export function responseOf(row: Row): f64 {
  const tail = row.tail;
  if (!tail) return responseOfEnds(row);
  // The two halves of a gear may share bodies.
  const shared = overlap(row.a, tail, row.ax, row.ay, row.aa) + overlap(row.b, tail, row.bx, row.by, row.ba);
  return responseOfEnds(row) + responseOfEnds(tail) + 2 * shared;
}

function responseOfEnds(row: Row): f64 {
  return (
    product(row.a, row.ax, row.ay, row.aa, row.ax, row.ay, row.aa) +
    product(row.b, row.bx, row.by, row.ba, row.bx, row.by, row.ba)
  );
}

/** The speed that a unit impulse on one row gives another between the same two bodies. */
export function couplingOf(row: Row, other: Row): f64 {
  return overlap(row.a, other, row.ax, row.ay, row.aa) + overlap(row.b, other, row.bx, row.by, row.ba);
}

function overlap(node: Node, row: Row, x: f64, y: f64, angle: f64): f64 {
  if (node == row.a) return product(node, x, y, angle, row.ax, row.ay, row.aa);
  return node == row.b ? product(node, x, y, angle, row.bx, row.by, row.ba) : 0;
}

function product(node: Node, x: f64, y: f64, angle: f64, otherX: f64, otherY: f64, otherAngle: f64): f64 {
  return node.inverseX * x * otherX + node.inverseY * y * otherY + node.inverseInertia * angle * otherAngle;
}

/** Says what the solver is asked of a row. One that nothing can move is switched off. */
export function aim(row: Row, bias: f64, compliance: f64, low: f64, high: f64): void {
  const response = responseOf(row);
  row.bias = bias;
  row.compliance = compliance;
  row.low = low;
  row.high = high;
  row.mass = response > 0 ? 1 / (response + compliance) : 0;
}

/** The solver leaves the row's impulse as it is. */
export function switchOff(row: Row): void {
  row.mass = 0;
}

export function clamp(x: f64, low: f64, high: f64): f64 {
  return greater(lesser(x, high), low);
}
