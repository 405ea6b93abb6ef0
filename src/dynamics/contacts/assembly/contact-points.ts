// The points of a contact's manifold.

import { bodyFlags, colliderAt, get, getFloat, getInt, greater } from '../../kernel/assembly/memory';
import { BodyField, BodyFlag } from '../../state/body-store';
import { ColliderField } from '../../state/collider-store';
import { Contact, ContactPoint, ContactPose } from '../../state/contact-store';

/** The cross product of a point's anchor on B and the normal. */
export function armOf(contact: usize, point: i32): f64 {
  return (
    getFloat(contact, point + ContactPoint.X) * getFloat(contact, Contact.NormalY) -
    getFloat(contact, point + ContactPoint.Y) * getFloat(contact, Contact.NormalX)
  );
}

/** How fast a contact's bodies part along its normal, at a point with this arm. */
export function partingSpeed(contact: usize, a: usize, b: usize, arm: f64): f64 {
  return (
    slipX(contact, a, b) * getFloat(contact, Contact.NormalX) +
    slipY(contact, a, b) * getFloat(contact, Contact.NormalY) +
    (get(b, BodyField.Spin) - get(a, BodyField.Spin)) * arm
  );
}

/** A bound on how fast B's surface moves across a contact's normal, as A sees it. */
export function slidingSpeed(contact: usize, a: usize, b: usize): f64 {
  const across =
    slipX(contact, a, b) * getFloat(contact, Contact.NormalY) -
    slipY(contact, a, b) * getFloat(contact, Contact.NormalX);
  return abs(across) + abs(get(b, BodyField.Spin) - get(a, BodyField.Spin)) * get(b, BodyField.Reach);
}

/** The acceleration that closes a contact's gap. */
export function pullOf(contact: usize, a: usize, b: usize): f64 {
  return (
    (get(a, BodyField.AccelerationX) - get(b, BodyField.AccelerationX)) * getFloat(contact, Contact.NormalX) +
    (get(a, BodyField.AccelerationY) - get(b, BodyField.AccelerationY)) * getFloat(contact, Contact.NormalY)
  );
}

/** The velocity of B's centre in A's frame, which turns. */
export function slipX(contact: usize, a: usize, b: usize): f64 {
  return (
    get(b, BodyField.VelocityX) -
    get(a, BodyField.VelocityX) +
    get(a, BodyField.Spin) * get(contact, ContactPose.OffsetY)
  );
}

export function slipY(contact: usize, a: usize, b: usize): f64 {
  return (
    get(b, BodyField.VelocityY) -
    get(a, BodyField.VelocityY) -
    get(a, BodyField.Spin) * get(contact, ContactPose.OffsetX)
  );
}

/** How fast conveyors drive a contact's surfaces past each other. */
export function surfaceSpeedOf(contact: usize): f64 {
  return (
    get(colliderAt(getInt(contact, Contact.ColliderA)), ColliderField.SurfaceSpeed) +
    get(colliderAt(getInt(contact, Contact.ColliderB)), ColliderField.SurfaceSpeed)
  );
}

/** The greatest rolling impulse for each unit of a contact's normal impulse. */
export function rollingLimitOf(contact: usize): f64 {
  const a = colliderAt(getInt(contact, Contact.ColliderA));
  const b = colliderAt(getInt(contact, Contact.ColliderB));
  const radiusA =
    bodyFlags(getInt(contact, Contact.BodyA)) & BodyFlag.Dynamic ? get(a, ColliderField.Radius) : 0;
  const resistance = greater(
    get(a, ColliderField.RollingResistance),
    get(b, ColliderField.RollingResistance),
  );
  return resistance * greater(radiusA, get(b, ColliderField.Radius));
}
