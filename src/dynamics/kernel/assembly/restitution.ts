// The soft solver's last pass: the bounces inside a heap, which the impact stage leaves to it.

import { BodyField } from '../../state/body-store';
import { Contact, ContactFlag, ContactPoint } from '../../state/contact-store';
import { Axis, SolverBody } from '../layout';
import { ContactTable } from '../subjects/contacts';
import { SolverList } from '../subjects/solver';
import { solverBodyFor } from './bodies';
import {
  append,
  bodyAt,
  contactAt,
  get,
  getFloat,
  getInt,
  itemOf,
  lengthOf,
  lesser,
  setFloat,
  setInt,
  table,
} from './memory';

/** Notes that the contact at an address is to bounce once the solver has stopped it. */
export function listBounce(contact: usize): void {
  const flags = getInt(contact, Contact.Flags);
  if (flags & ContactFlag.Bounces) return;
  setInt(contact, Contact.Flags, flags | ContactFlag.Bounces);
  append(SolverList.Bounces, <i32>((contact - table(ContactTable.Contacts)) >> 2));
}

/**
 * Gives each listed contact the speed that Newton's law asks for, between the middle of its points. It spends no more
 * than the restitution times the impulse that stopped the pair, so a pair that others have turned back gains nothing.
 */
export function applyRestitution(): void {
  for (let i = 0; i < lengthOf(SolverList.Bounces); i++) {
    const contact = contactAt(itemOf(SolverList.Bounces, i));
    const flags = getInt(contact, Contact.Flags);
    setInt(contact, Contact.Flags, flags & ~ContactFlag.Bounces);
    if (flags & ContactFlag.Solved && getFloat(contact, Contact.Impulse) > 0) bounce(contact, flags);
  }
}

function bounce(contact: usize, flags: i32): void {
  const a = bodyAt(getInt(contact, Contact.BodyA));
  const b = bodyAt(getInt(contact, Contact.BodyB));
  const memberA = solverBodyFor(getInt(contact, Contact.BodyA));
  const memberB = solverBodyFor(getInt(contact, Contact.BodyB));
  const normalX = getFloat(contact, Contact.NormalX);
  const normalY = getFloat(contact, Contact.NormalY);
  const second = flags & ContactFlag.TwoPoints ? Contact.SecondPoint : Contact.FirstPoint;
  const x =
    0.5 *
    (getFloat(contact, Contact.FirstPoint + ContactPoint.X) + getFloat(contact, second + ContactPoint.X));
  const y =
    0.5 *
    (getFloat(contact, Contact.FirstPoint + ContactPoint.Y) + getFloat(contact, second + ContactPoint.Y));
  const armB = x * normalY - y * normalX;
  const armA =
    armB +
    (get(b, BodyField.X) - get(a, BodyField.X)) * normalY -
    (get(b, BodyField.Y) - get(a, BodyField.Y)) * normalX;

  // The bodies' own records still hold their velocities from before the step.
  const before =
    (get(b, BodyField.VelocityX) - get(a, BodyField.VelocityX)) * normalX +
    (get(b, BodyField.VelocityY) - get(a, BodyField.VelocityY)) * normalY +
    (get(b, BodyField.Spin) * armB - get(a, BodyField.Spin) * armA);
  const after = speedOf(memberB, normalX, normalY, armB) - speedOf(memberA, normalX, normalY, armA);
  const response =
    get(a, BodyField.InverseMass) +
    get(b, BodyField.InverseMass) +
    (get(a, BodyField.InverseInertia) * armA * armA + get(b, BodyField.InverseInertia) * armB * armB);
  const restitution = getFloat(contact, Contact.Restitution);
  const impulse = lesser(
    (-restitution * before - after) / response,
    restitution * getFloat(contact, Contact.Impulse),
  );
  if (!(impulse > 0)) return;
  setFloat(contact, Contact.Impulse, getFloat(contact, Contact.Impulse) + impulse);
  if (get(a, BodyField.InverseMass) > 0) push(memberA, a, -impulse, normalX, normalY, armA);
  push(memberB, b, impulse, normalX, normalY, armB);
}

function speedOf(member: usize, normalX: f64, normalY: f64, arm: f64): f64 {
  const velocity = member + SolverBody.Velocity * 4;
  return (
    getFloat(velocity, Axis.X) * normalX +
    getFloat(velocity, Axis.Y) * normalY +
    getFloat(velocity, Axis.Angle) * arm
  );
}

function push(member: usize, body: usize, impulse: f64, normalX: f64, normalY: f64, arm: f64): void {
  const velocity = member + SolverBody.Velocity * 4;
  const linear = impulse * get(body, BodyField.InverseMass);
  setFloat(velocity, Axis.X, getFloat(velocity, Axis.X) + linear * normalX);
  setFloat(velocity, Axis.Y, getFloat(velocity, Axis.Y) + linear * normalY);
  setFloat(
    velocity,
    Axis.Angle,
    getFloat(velocity, Axis.Angle) + impulse * arm * get(body, BodyField.InverseInertia),
  );
}
