// The rows of a contact: one for each point, one for friction and one for rolling.

import { rollingLimitOf, surfaceSpeedOf } from '../../../contacts/assembly/contact-points';
import { Manifold, ManifoldPoint } from '../../../kernel/assembly/manifold';
import {
  clamp,
  colliderAt,
  get,
  getFloat,
  getInt,
  greater,
  lesser,
  setting,
} from '../../../kernel/assembly/memory';
import { thePair } from '../../../kernel/assembly/sweep-pair';
import { Setting } from '../../../kernel/header';
import { BodyField } from '../../../state/body-store';
import { ColliderField } from '../../../state/collider-store';
import { Contact, ContactFlag, ContactPoint, ContactPose } from '../../../state/contact-store';
import { Link, Row, ROW_BYTES, rowAt, RowKind, skip, take } from './records';
import { responseOf } from './rows';

/** Appends a row with no Jacobian to a link. A group's rows are made in one run, so that they lie side by side. */
export function appendRow(link: Link, kind: i32, home: i32): Row {
  const row = rowAt(take(ROW_BYTES));
  row.a = link.a;
  row.b = link.b;
  row.kind = kind;
  row.home = home;
  row.sign = 1;
  row.isContact = !link.isJoint;
  return row;
}

/**
 * Makes a contact's rows from its cached manifold, whose directions are fixed for the whole step. If two bodies touch
 * at one point and turn together, like a chain on a pulley, the directions from the start of the step would act as a
 * drag. They are then rotated to where they will be at mid-step.
 */
export function addCachedRows(link: Link): void {
  const contact = link.record;
  const manifold = thePair().manifold;
  manifold.count = getInt(contact, Contact.Flags) & ContactFlag.TwoPoints ? 2 : 1;
  let turn = 0.0;
  if (manifold.count == 1 && get(link.a.body, BodyField.Reach) > 0) {
    const shared = clamp(link.b.spin, lesser(link.a.spin, 0), greater(link.a.spin, 0));
    turn = link.a.angle - get(contact, ContactPose.AngleA) + 0.5 * shared * setting(Setting.TimeStep);
  }
  if (manifold.count == 1) {
    link.armA = rockingArm(link.a.body, getInt(contact, Contact.ColliderB));
    link.armB = rockingArm(link.b.body, getInt(contact, Contact.ColliderA));
  }
  const sin = turn / (1 + 0.25 * turn * turn);
  const cos = 1 - 0.5 * turn * sin;
  const normalX = getFloat(contact, Contact.NormalX);
  const normalY = getFloat(contact, Contact.NormalY);
  manifold.normalX = cos * normalX - sin * normalY;
  manifold.normalY = sin * normalX + cos * normalY;
  for (let i = 0; i < manifold.count; i++) {
    const point = Contact.FirstPoint + i;
    const x = getFloat(contact, point + ContactPoint.X);
    const y = getFloat(contact, point + ContactPoint.Y);
    manifold.points[i * ManifoldPoint.Size + ManifoldPoint.X] = cos * x - sin * y;
    manifold.points[i * ManifoldPoint.Size + ManifoldPoint.Y] = sin * x + cos * y;
    manifold.points[i * ManifoldPoint.Size + ManifoldPoint.Separation] = getFloat(
      contact,
      point + ContactPoint.Gap,
    );
  }
  const apartX = get(contact, ContactPose.OffsetX);
  const apartY = get(contact, ContactPose.OffsetY);
  addContactRows(link, manifold, cos * apartX - sin * apartY, sin * apartX + cos * apartY);
}

/** How far a lone point of contact moves on a body for each radian that it rocks on a collider. A ball does not rock. */
function rockingArm(body: usize, collider: i32): f64 {
  return get(body, BodyField.Reach) > 0 ? get(colliderAt(collider), ColliderField.Radius) : 0;
}

/** Makes a contact's rows from a manifold, whose points are measured from B's centre. That lies (apartX, apartY) from A's. */
export function addContactRows(link: Link, manifold: Manifold, apartX: f64, apartY: f64): void {
  const contact = link.record;
  const normalX = manifold.normalX;
  const normalY = manifold.normalY;
  const points = manifold.points;
  // A ball's normal runs through its centre, whatever rounding says.
  const turnsA = f64(get(link.a.body, BodyField.Reach) > 0);
  const turnsB = f64(get(link.b.body, BodyField.Reach) > 0);
  // Bodies whose locked axes keep them from moving along the normal can undo an overlap only by turning. The overlap
  // that they cannot undo is ignored, or it would build up an impulse.
  const freedom =
    (link.a.inverseX + link.b.inverseX) * normalX * normalX +
    (link.a.inverseY + link.b.inverseY) * normalY * normalY;
  const shallowest = greater(
    points[ManifoldPoint.Separation],
    points[(manifold.count - 1) * ManifoldPoint.Size + ManifoldPoint.Separation],
  );
  const mayTurnOut =
    manifold.count == 1 && turnsA * link.a.inverseInertia + turnsB * link.b.inverseInertia > 0;
  const play = freedom > 0 ? 0 : setting(Setting.Slop) - (mayTurnOut ? 0 : lesser(shallowest, 0));
  let deepest = 0;
  for (let i = 0; i < manifold.count; i++) {
    const at = i * ManifoldPoint.Size;
    const x = points[at + ManifoldPoint.X];
    const y = points[at + ManifoldPoint.Y];
    const row = appendRow(link, RowKind.Stop, Contact.FirstPoint + i + ContactPoint.Impulse);
    const arm = x * normalY - y * normalX;
    setDirection(row, normalX, normalY, turnsA * (arm + apartX * normalY - apartY * normalX), turnsB * arm);
    row.value = points[at + ManifoldPoint.Separation] + play;
    if (points[at + ManifoldPoint.Separation] < points[ManifoldPoint.Separation]) deepest = at;
  }

  if (getFloat(contact, Contact.Friction) > 0) {
    // Friction acts at the deeper point, on each body's own surface however far apart they still are.
    const halfGap = 0.5 * greater(points[deepest + ManifoldPoint.Separation], 0);
    const arm = -(points[deepest + ManifoldPoint.X] * normalX + points[deepest + ManifoldPoint.Y] * normalY);
    const row = addFriction(
      link,
      manifold.count,
      Contact.TangentImpulse,
      getFloat(contact, Contact.Friction),
    );
    setDirection(
      row,
      normalY,
      -normalX,
      arm - (apartX * normalX + apartY * normalY) + halfGap,
      arm - halfGap,
    );
    if (getInt(contact, Contact.Flags) & ContactFlag.Driven) row.speed = surfaceSpeedOf(contact);
  }
  if (getInt(contact, Contact.Flags) & ContactFlag.Driven && rollingLimitOf(contact) > 0)
    setDirection(
      addFriction(link, manifold.count, Contact.RollingImpulse, rollingLimitOf(contact)),
      0,
      0,
      1,
      1,
    );
  for (let at = link.rows; at < skip(0); at += ROW_BYTES) rowAt(at).response = responseOf(rowAt(at));
}

function addFriction(link: Link, points: i32, home: i32, coefficient: f64): Row {
  const row = appendRow(link, RowKind.Friction, home);
  row.strength = coefficient;
  row.partner = rowAt(link.rows);
  if (points > 1) row.secondPartner = rowAt(link.rows + ROW_BYTES);
  return row;
}

/** An impulse along the row acts on B in the direction (x, y), and on A against it, with these arms. */
export function setDirection(row: Row, x: f64, y: f64, armA: f64, armB: f64): void {
  row.ax = -x;
  row.ay = -y;
  row.aa = -armA;
  row.bx = x;
  row.by = y;
  row.ba = armB;
}
