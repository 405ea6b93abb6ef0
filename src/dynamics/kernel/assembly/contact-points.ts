// The points of a contact's manifold.

import { BodyField } from '../../state/body-store';
import { Contact, ContactPoint, ContactPose } from '../../state/contact-store';
import { get, getFloat } from './memory';

/** The cross product of a point's anchor on B and the normal. */
export function armOf(contact: usize, point: i32): f64 {
  return (
    getFloat(contact, point + ContactPoint.X) * getFloat(contact, Contact.NormalY) -
    getFloat(contact, point + ContactPoint.Y) * getFloat(contact, Contact.NormalX)
  );
}

/** How fast a contact's bodies part along its normal, at a point with this arm. */
export function partingSpeed(contact: usize, a: usize, b: usize, arm: f64): f64 {
  const spinA = get(a, BodyField.Spin);
  const velocityX =
    get(b, BodyField.VelocityX) - get(a, BodyField.VelocityX) + spinA * get(contact, ContactPose.OffsetY);
  const velocityY =
    get(b, BodyField.VelocityY) - get(a, BodyField.VelocityY) - spinA * get(contact, ContactPose.OffsetX);
  return (
    velocityX * getFloat(contact, Contact.NormalX) +
    velocityY * getFloat(contact, Contact.NormalY) +
    (get(b, BodyField.Spin) - spinA) * arm
  );
}
