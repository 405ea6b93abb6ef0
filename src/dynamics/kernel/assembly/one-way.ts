import { BodyField } from '../../state/body-store';
import { ColliderField } from '../../state/collider-store';
import { Contact, ContactFlag } from '../../state/contact-store';
import { alongSide, isStopped } from '../../state/one-way-rule';
import { Setting } from '../header';
import { bodyAt, colliderAt, get, getInt, setting } from './memory';

export function isOneWay(collider: i32): bool {
  const record = colliderAt(collider);
  return get(record, ColliderField.OneWayX) != 0 || get(record, ColliderField.OneWayY) != 0;
}

/** Whether a contact with this normal and separation passes through a one-way collider. What it holds may lie deep. */
export function passesOneWay(contact: usize, normalX: f64, normalY: f64, separation: f64): bool {
  const depth = getInt(contact, Contact.Flags) & ContactFlag.Touching ? 0 : -separation;
  for (let side = 0; side < 2; side++) {
    const collider = getInt(contact, Contact.ColliderA + side);
    if (!isOneWay(collider)) continue;
    const body = bodyAt(getInt(contact, Contact.BodyA + side));
    const cos = get(body, BodyField.Cos);
    const sin = get(body, BodyField.Sin);
    const x = get(colliderAt(collider), ColliderField.OneWayX);
    const y = get(colliderAt(collider), ColliderField.OneWayY);
    const facing = alongSide(cos, sin, x, y, normalX, normalY);
    if (!isStopped(side == 0 ? facing : -facing, depth, setting(Setting.ContactMargin))) return true;
  }
  return false;
}
