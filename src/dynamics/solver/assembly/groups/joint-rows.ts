// Makes a joint's rows from what `rowsOfJoint` says of its type, and finds their Jacobians at the nodes' present poses.

import { get, greater, lesser, setting } from '../../../kernel/assembly/memory';
import { Setting } from '../../../kernel/header';
import { BodyField } from '../../../state/body-store';
import { Frame, JointField, Part, RowCode } from '../../../state/joint-record';
import { STIFF_PERIOD } from '../../../state/tuning';
import { appendRow, setDirection } from './contact-rows';
import { Group, Link, Node, ROW_BYTES, Row, RowKind, rowAt } from './records';
import { couplingOf, responseOf, speedOf } from './rows';

/** The two ends of the joint that is being measured. An arm runs from a node's centre to its anchor. */
let armAX = 0.0;
let armAY = 0.0;
let armBX = 0.0;
let armBY = 0.0;
/** From anchor A to anchor B, and the rate of that. */
let gapX = 0.0;
let gapY = 0.0;
let gapSpeedX = 0.0;
let gapSpeedY = 0.0;
/** The joint's axis, and how fast it turns. */
let axisX = 0.0;
let axisY = 0.0;
let axisSpin = 0.0;
/** 1 if the impulse acts on A at B's anchor, as on a sliding axis, and otherwise 0. */
let slides = 0.0;
/** The fastest that one of its arms or its axis turns. */
let turnRate = 0.0;

export function frameOf(joint: usize): i32 {
  return (<i32>get(joint, JointField.Rows)) & RowCode.FrameMask;
}

/**
 * Makes a joint's rows. The coordinate that may have a spring comes last, since its effective mass depends on the
 * equality constraints.
 */
export function addJointRows(link: Link): void {
  const frame = frameOf(link.record);
  const isAngleDriven = frame <= Frame.Target;
  if (isAngleDriven) addCoordinate(link, RowCode.Along, JointField.AlongImpulse);
  addCoordinate(link, RowCode.Across, JointField.AcrossImpulse);
  addCoordinate(link, RowCode.Angle, JointField.AngleImpulse);
  if (!isAngleDriven) addCoordinate(link, RowCode.Along, JointField.AlongImpulse);
  if (frame != Frame.Span) return;
  addRow(link, RowKind.Sway, 0, RowCode.Across);
  link.mass = 1 / (greater(link.a.inverseX, link.a.inverseY) + greater(link.b.inverseX, link.b.inverseY));
}

/**
 * Adds a row for each part that acts on one coordinate. `home` is the joint's field that stores the impulse of its
 * equality constraint or pull.
 */
function addCoordinate(link: Link, coordinate: i32, home: i32): void {
  const joint = link.record;
  const parts = ((<i32>get(joint, JointField.Rows)) >> coordinate) & RowCode.PartsMask;
  if (parts & Part.Lock) addRow(link, RowKind.Lock, home, coordinate);
  if (parts & Part.Pull) {
    const row = addRow(link, RowKind.Pull, home, coordinate);
    row.strength = get(joint, JointField.MaxForce);
    row.partner = rowAt(link.rows + (coordinate == RowCode.Along ? ROW_BYTES : 0));
  }
  if (parts & Part.Spring) addRow(link, RowKind.Spring, JointField.SpringImpulse, coordinate);
  if (parts & Part.Motor)
    addRow(link, RowKind.Motor, JointField.MotorImpulse, coordinate).strength = get(
      joint,
      JointField.MotorStrength,
    );
  if (!(parts & Part.Limit)) return;
  // A span cannot be shorter than zero.
  if (get(joint, JointField.Lower) > (frameOf(joint) == Frame.Span ? 0 : -Infinity))
    addRow(link, RowKind.Stop, JointField.LimitImpulse, coordinate);
  if (get(joint, JointField.Upper) < Infinity)
    addRow(link, RowKind.Stop, JointField.LimitImpulse, coordinate).sign = -1;
}

function addRow(link: Link, kind: i32, home: i32, coordinate: i32): Row {
  const row = appendRow(link, kind, home);
  row.coordinate = coordinate;
  return row;
}

/** Sets the Jacobians, values and curvatures of a joint's rows. */
export function measureJoint(group: Group, link: Link): void {
  const joint = link.record;
  const frame = frameOf(joint);
  turnRate = 0;
  if (frame < Frame.Pulley) {
    placeEnds(joint, link.a, link.b);
    link.armA = length(armAX + slides * gapX, armAY + slides * gapY);
    link.armB = length(armBX, armBY);
    link.swaySpeed = axisX * gapSpeedY - axisY * gapSpeedX;
    link.span = greater(gapX * axisX + gapY * axisY, setting(Setting.ImpactTolerance));
  }
  for (let at = link.rows; at < link.rowsEnd; at += ROW_BYTES) {
    const row = rowAt(at);
    if (row.kind == RowKind.Sway && row.stiffness == 0) continue;
    row.value = row.curvature = 0;
    if (frame == Frame.Pulley) measurePulley(link, row);
    else if (frame == Frame.Gear) measureGear(link, row);
    else if (row.coordinate == RowCode.Angle) measureAngle(joint, row, row, row.sign);
    else measureGap(row, row, row.coordinate == RowCode.Across, row.sign);

    const hasRest = row.kind == RowKind.Spring || (frame >= Frame.Span && row.coordinate == RowCode.Along);
    if (row.kind == RowKind.Stop) {
      const stop = get(joint, row.sign > 0 ? JointField.Lower : JointField.Upper);
      row.value -= row.sign * (frame == Frame.Pulley ? stop + get(joint, JointField.Rest) : stop);
    } else if (hasRest && row.kind != RowKind.Motor) row.value -= get(joint, JointField.Rest);
    if (row.kind == RowKind.Spring || row.kind == RowKind.Pull) row.speed = speedOf(row);
    row.response = responseOf(row);
  }
  group.turnRate = greater(turnRate, group.turnRate);
}

/**
 * Converts a spring's frequency and damping ratio to coefficients, by the masses of the joint's two bodies alone. An
 * angular spring uses their inertia about the hinge.
 */
export function tuneSpring(link: Link, row: Row): void {
  const frequency = lesser(
    get(link.record, JointField.Frequency),
    1 / (STIFF_PERIOD * setting(Setting.SubStep)),
  );
  let response =
    get(link.b.body, BodyField.InverseMass) + (link.a.slot < 0 ? 0 : get(link.a.body, BodyField.InverseMass));
  if (row.coordinate == RowCode.Angle)
    response = heldResponse(rowAt(link.rows), rowAt(link.rows + ROW_BYTES), row);
  const mass = response > 0 ? 1 / response : 0;
  row.stiffness = mass * square(2 * Math.PI * frequency);
  row.damping = 2 * get(link.record, JointField.DampingRatio) * sqrt(mass * row.stiffness);
}

function square(x: f64): f64 {
  return x * x;
}

/** The inverse effective mass of a row while two others are held at zero speed: a Schur complement. */
function heldResponse(first: Row, second: Row, row: Row): f64 {
  const firstMass = inverseOf(first.response);
  const between = couplingOf(first, second);
  const coupling = couplingOf(first, row);
  const overlap = couplingOf(second, row) - between * coupling * firstMass;
  const secondMass = inverseOf(second.response - between * between * firstMass);
  return row.response - coupling * coupling * firstMass - overlap * overlap * secondMass;
}

function inverseOf(x: f64): f64 {
  return x > 0 ? 1 / x : 0;
}

/** The rope's length: from A's wheel to its anchor, and the ratio times that of B. */
function measurePulley(link: Link, row: Row): void {
  const joint = link.record;
  for (let side = 0; side < 2; side++) {
    const node = side ? link.b : link.a;
    const scale = side ? row.sign * get(joint, JointField.Ratio) : row.sign;
    placeB(joint, JointField.LocalAX + 2 * side, node);
    armAX = armAY = 0;
    gapX = node.x - get(joint, JointField.GroundAX + 2 * side) + armBX;
    gapY = node.y - get(joint, JointField.GroundAY + 2 * side) + armBY;
    gapSpeedX = node.velocityX - node.spin * armBY;
    gapSpeedY = node.velocityY + node.spin * armBX;
    findSpan();
    const x = row.bx;
    const y = row.by;
    const arm = row.ba;
    addGap(row, row, scale * axisX, scale * axisY, 0, node.spin);
    // A's half was measured in B's place.
    row.ax = x;
    row.ay = y;
    row.aa = arm;
    link.armA = link.armB / abs(get(joint, JointField.Ratio));
    link.armB = length(armBX, armBY);
  }
}

/** The coordinate of the first geared joint, which is in the row's tail, and the ratio times that of the second. */
function measureGear(link: Link, row: Row): void {
  for (let side = 0; side < 2; side++) {
    const geared = side ? link.secondGeared : link.firstGeared;
    const ends = side ? row : row.tail!;
    const scale = side ? get(link.record, JointField.Ratio) : 1;
    placeEnds(geared, ends.a, ends.b);
    if (frameOf(geared) == Frame.World) measureAngle(geared, row, ends, scale);
    else measureGap(row, ends, false, scale);
  }
}

/** Adds `scale` times B's turn against A to a row's value, and makes that the Jacobian of `ends`. */
function measureAngle(joint: usize, row: Row, ends: Row, scale: f64): void {
  setDirection(ends, 0, 0, scale, scale);
  row.value += scale * (ends.b.angle - ends.a.angle - get(joint, JointField.RestAngle));
}

/** The same for the gap along the axis, or across it. */
function measureGap(row: Row, ends: Row, isAcross: bool, scale: f64): void {
  addGap(
    row,
    ends,
    scale * (isAcross ? -axisY : axisX),
    scale * (isAcross ? axisX : axisY),
    ends.a.spin,
    ends.b.spin,
  );
}

function addGap(row: Row, ends: Row, x: f64, y: f64, spinA: f64, spinB: f64): void {
  const value = gapX * x + gapY * y;
  setDirection(ends, x, y, (armAX + slides * gapX) * y - (armAY + slides * gapY) * x, armBX * y - armBY * x);
  row.value += value;
  row.curvature +=
    spinA * spinA * (armAX * x + armAY * y) -
    spinB * spinB * (armBX * x + armBY * y) +
    axisSpin * (2 * (x * gapSpeedY - y * gapSpeedX) - axisSpin * value);
  if (armAX != 0 || armAY != 0) turnRate = greater(abs(spinA), turnRate);
  if (armBX != 0 || armBY != 0) turnRate = greater(abs(spinB), turnRate);
  turnRate = greater(abs(axisSpin), turnRate);
}

/** Sets this file's variables to a joint's arms, gap and axis. */
function placeEnds(joint: usize, a: Node, b: Node): void {
  const frame = frameOf(joint);
  if (frame == Frame.Target) {
    armAX = get(joint, JointField.GroundAX);
    armAY = get(joint, JointField.GroundAY);
  } else {
    placeB(joint, JointField.LocalAX, a);
    armAX = armBX;
    armAY = armBY;
  }
  placeB(joint, JointField.LocalBX, b);
  gapX = b.x - a.x + (armBX - armAX);
  gapY = b.y - a.y + (armBY - armAY);
  gapSpeedX = b.velocityX - a.velocityX - b.spin * armBY + a.spin * armAY;
  gapSpeedY = b.velocityY - a.velocityY + b.spin * armBX - a.spin * armAX;
  if (frame == Frame.Span) return findSpan();
  const isPull = ((<i32>get(joint, JointField.Rows)) >> RowCode.Along) & Part.Pull;
  slides = f64(frame == Frame.Axis || isPull != 0);
  axisX = 1;
  axisY = axisSpin = 0;
  if (frame != Frame.Axis) return;
  axisX = a.cos * get(joint, JointField.AxisX) - a.sin * get(joint, JointField.AxisY);
  axisY = a.sin * get(joint, JointField.AxisX) + a.cos * get(joint, JointField.AxisY);
  axisSpin = a.spin;
}

function placeB(joint: usize, anchor: i32, node: Node): void {
  const x = get(joint, anchor) - get(node.body, BodyField.CenterX);
  const y = get(joint, anchor + 1) - get(node.body, BodyField.CenterY);
  armBX = node.cos * x - node.sin * y;
  armBY = node.sin * x + node.cos * y;
}

function findSpan(): void {
  const inverse = inverseOf(length(gapX, gapY));
  slides = 0;
  axisX = inverse > 0 ? gapX * inverse : 1;
  axisY = gapY * inverse;
  axisSpin = (axisX * gapSpeedY - axisY * gapSpeedX) * inverse;
}

function length(x: f64, y: f64): f64 {
  return sqrt(x * x + y * y);
}
