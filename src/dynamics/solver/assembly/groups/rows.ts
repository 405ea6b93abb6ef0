// Products with a row's Jacobian J.

import { get } from '../../../kernel/assembly/memory';
import { Axis } from '../../../kernel/layout';
import { Node, Row, addressOf } from './records';

/** J v: the rate at which a row's coordinate changes. */
export function speedOf(row: Row): f64 {
  return speedAt(row, offsetof<Node>('velocityX'));
}

/** J times another of the nodes' vectors. `velocity` is the offset of that vector's first field in a `Node`. */
export function speedAt(row: Row, velocity: usize): f64 {
  let sum = 0.0;
  for (let ends: Row | null = row; ends; ends = ends.tail) {
    const a = addressOf(ends.a) + velocity;
    const b = addressOf(ends.b) + velocity;
    sum +=
      ends.ax * get(a, Axis.X) +
      ends.bx * get(b, Axis.X) +
      (ends.ay * get(a, Axis.Y) + ends.by * get(b, Axis.Y)) +
      (ends.aa * get(a, Axis.Angle) + ends.ba * get(b, Axis.Angle));
  }
  return sum;
}

/** The part of J v that comes from the nodes that the group cannot move. */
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

/**
 * An upper bound on a row's inverse effective mass, J M⁻¹ Jᵀ. It leaves out the inertia that stiffen.ts adds, and
 * allows for the two halves of a gear sharing their bodies.
 */
export function responseOf(row: Row): f64 {
  const tail = row.tail;
  return tail ? 2 * (couplingOf(row, row) + couplingOf(tail, tail)) : couplingOf(row, row);
}

/** The speed that a unit impulse on one row gives another of the same link. */
export function couplingOf(row: Row, other: Row): f64 {
  return (
    product(row.a, row.ax, row.ay, row.aa, other.ax, other.ay, other.aa) +
    product(row.b, row.bx, row.by, row.ba, other.bx, other.by, other.ba)
  );
}

function product(node: Node, x: f64, y: f64, angle: f64, otherX: f64, otherY: f64, otherAngle: f64): f64 {
  return (
    node.inverseX * x * otherX + node.inverseY * y * otherY + node.ownInverseInertia * angle * otherAngle
  );
}

/** Sets a row's bias, compliance and bounds. A row that can move neither body is switched off. */
export function aim(row: Row, bias: f64, compliance: f64, low: f64, high: f64): void {
  const response = row.response;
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
