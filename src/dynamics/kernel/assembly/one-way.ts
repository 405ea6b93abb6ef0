import { Vertex } from '../../../shapes/convex';
import { BodyField, BodyMeta } from '../../state/body-store';
import { ColliderField, ColliderMeta } from '../../state/collider-store';
import { Contact, ContactFlag } from '../../state/contact-store';
import { alongSide, isStopped } from '../../state/one-way-rule';
import { NONE } from '../../state/slots';
import { Setting } from '../header';
import { shapeOf } from './convex';
import { colliderMeta } from './corridor';
import {
  bodyAt,
  bodyMetaAt,
  colliderAt,
  get,
  getInt,
  greater,
  lesser,
  nextCollider,
  setting,
} from './memory';

export function isOneWay(collider: i32): bool {
  const record = colliderAt(collider);
  return get(record, ColliderField.OneWayX) != 0 || get(record, ColliderField.OneWayY) != 0;
}

/** Whether a contact with this normal and separation passes through a one-way collider. What it holds may lie deep. */
export function passesOneWay(contact: usize, normalX: f64, normalY: f64, separation: f64): bool {
  const isHeld = (getInt(contact, Contact.Flags) & ContactFlag.Touching) != 0;
  for (let side = 0; side < 2; side++, normalX = -normalX, normalY = -normalY) {
    const collider = getInt(contact, Contact.ColliderA + side);
    if (!isOneWay(collider)) continue;
    const body = bodyAt(getInt(contact, Contact.BodyA + side));
    const cos = get(body, BodyField.Cos);
    const sin = get(body, BodyField.Sin);
    const x = get(colliderAt(collider), ColliderField.OneWayX);
    const y = get(colliderAt(collider), ColliderField.OneWayY);
    const facing = alongSide(cos, sin, x, y, normalX, normalY);
    if (!isStopped(facing, isHeld ? 0 : -separation, setting(Setting.ContactMargin))) return true;
    if (!isHeld && hasLowerPart(getInt(contact, Contact.ColliderB - side), collider, normalX, normalY))
      return true;
  }
  return false;
}

/**
 * Whether the body of the collider `own`, which meets a platform along (x, y), has a part that is further in, under either
 * of the two. The body is then on its way through, and only its underside may land.
 */
function hasLowerPart(own: i32, platform: i32, x: f64, y: f64): bool {
  const margin = setting(Setting.ContactMargin);
  const first = getInt(bodyMetaAt(colliderMeta(own, ColliderMeta.Body)), BodyMeta.FirstCollider);
  for (let part = first; part != NONE; part = nextCollider(part)) {
    if (part == own || colliderMeta(part, ColliderMeta.Sensor)) continue;
    if (
      !(masks(part, platform) && masks(platform, part)) ||
      supportOf(part, -x, -y) <= supportOf(own, -x, -y) + margin
    )
      continue;
    const left = greater(supportOf(own, -y, x), supportOf(platform, -y, x)) + supportOf(part, y, -x);
    const right = greater(supportOf(own, y, -x), supportOf(platform, y, -x)) + supportOf(part, -y, x);
    if (lesser(left, right) > -margin) return true;
  }
  return false;
}

function masks(a: i32, b: i32): bool {
  return (colliderMeta(a, ColliderMeta.Mask) & colliderMeta(b, ColliderMeta.Category)) != 0;
}

/** How far a collider reaches along a unit vector, from the world's origin. */
function supportOf(collider: i32, x: f64, y: f64): f64 {
  const body = bodyAt(colliderMeta(collider, ColliderMeta.Body));
  const localX = get(body, BodyField.Cos) * x + get(body, BodyField.Sin) * y;
  const localY = get(body, BodyField.Cos) * y - get(body, BodyField.Sin) * x;
  const shape = shapeOf(collider);
  let most: f64 = -Infinity;
  for (let at = 0; at < shape.count * Vertex.Size; at += Vertex.Size) {
    const along =
      (shape.vertices[at + Vertex.X] - get(body, BodyField.CenterX)) * localX +
      (shape.vertices[at + Vertex.Y] - get(body, BodyField.CenterY)) * localY;
    most = greater(along, most);
  }
  return most + shape.radius + get(body, BodyField.X) * x + get(body, BodyField.Y) * y;
}
