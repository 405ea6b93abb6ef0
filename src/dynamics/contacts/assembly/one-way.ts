import { Vertex } from '../../../shapes/convex';
import { shapeOf } from '../../kernel/assembly/convex';
import {
  bodyAt,
  bodyMetaAt,
  colliderAt,
  contactAt,
  get,
  getInt,
  greater,
  nextCollider,
  setting,
} from '../../kernel/assembly/memory';
import { Setting } from '../../kernel/header';
import { BodyField, BodyMeta } from '../../state/body-store';
import { ColliderField, ColliderMeta } from '../../state/collider-store';
import { Contact, ContactFlag } from '../../state/contact-store';
import { alongSide, isStopped } from '../../state/one-way-rule';
import { NONE } from '../../state/slots';
import { colliderMeta } from './broadphase/corridor';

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
 * Whether the body of the collider `own`, which meets a platform along (x, y), has a corner that is further in, and under one
 * of the platforms that the body is near. The body is then on its way through, and may not land.
 */
function hasLowerPart(own: i32, platform: i32, x: f64, y: f64): bool {
  const meta = bodyMetaAt(colliderMeta(own, ColliderMeta.Body));
  let level: f64 = -Infinity;
  for (let at = 0; at < shapeOf(platform).count * Vertex.Size; at += Vertex.Size)
    level = greater(level, heightOf(platform, at, x, y) + shapeOf(platform).radius);
  level -= setting(Setting.ContactMargin);

  for (let part = getInt(meta, BodyMeta.FirstCollider); part != NONE; part = nextCollider(part)) {
    if (
      part == own ||
      colliderMeta(part, ColliderMeta.Sensor) ||
      !masks(part, platform) ||
      !masks(platform, part)
    )
      continue;
    const radius = shapeOf(part).radius;
    for (let at = 0; at < shapeOf(part).count * Vertex.Size; at += Vertex.Size) {
      const cornerX = heightOf(part, at, 1, 0) - radius * x;
      const cornerY = heightOf(part, at, 0, 1) - radius * y;
      if (cornerX * x + cornerY * y >= level) continue;
      for (
        let edge = getInt(meta, BodyMeta.FirstEdge);
        edge != NONE;
        edge = getInt(contactAt(edge), Contact.NextA)
      )
        if (isUnder(getInt(contactAt(edge ^ 1), Contact.ColliderA), cornerX, cornerY)) return true;
    }
  }
  return false;
}

function masks(a: i32, b: i32): bool {
  return (colliderMeta(a, ColliderMeta.Mask) & colliderMeta(b, ColliderMeta.Category)) != 0;
}

/** Whether a collider is one-way, and a point lies between its ends, and behind the faces of its solid side. */
function isUnder(collider: i32, worldX: f64, worldY: f64): bool {
  if (!isOneWay(collider)) return false;
  const body = bodyAt(colliderMeta(collider, ColliderMeta.Body));
  const awayX = worldX - get(body, BodyField.X);
  const awayY = worldY - get(body, BodyField.Y);
  const x =
    get(body, BodyField.Cos) * awayX + get(body, BodyField.Sin) * awayY + get(body, BodyField.CenterX);
  const y =
    get(body, BodyField.Cos) * awayY - get(body, BodyField.Sin) * awayX + get(body, BodyField.CenterY);
  const sideX = get(colliderAt(collider), ColliderField.OneWayX);
  const sideY = get(colliderAt(collider), ColliderField.OneWayY);
  const shape = shapeOf(collider);
  // A bit for each side of the point to which the collider reaches.
  let ends = 0;
  for (let at = 0; at < shape.count * Vertex.Size; at += Vertex.Size) {
    const dx = x - shape.vertices[at + Vertex.X];
    const dy = y - shape.vertices[at + Vertex.Y];
    const normalX = shape.vertices[at + Vertex.NormalX];
    const normalY = shape.vertices[at + Vertex.NormalY];
    const depth = shape.radius - (dx * normalX + dy * normalY);
    if (isStopped(normalX * sideX + normalY * sideY, depth, setting(Setting.ContactMargin))) return false;
    const across = dx * sideY - dy * sideX;
    ends |= i32(across < shape.radius) | (i32(across >= -shape.radius) << 1);
  }
  return ends == 3;
}

/** How far the vertex `at` of a collider lies along a unit vector, from the world's origin. */
function heightOf(collider: i32, at: i32, x: f64, y: f64): f64 {
  const body = bodyAt(colliderMeta(collider, ColliderMeta.Body));
  const localX = shapeOf(collider).vertices[at + Vertex.X] - get(body, BodyField.CenterX);
  const localY = shapeOf(collider).vertices[at + Vertex.Y] - get(body, BodyField.CenterY);
  const cos = get(body, BodyField.Cos);
  const sin = get(body, BodyField.Sin);
  return (
    (get(body, BodyField.X) + cos * localX - sin * localY) * x +
    (get(body, BodyField.Y) + sin * localX + cos * localY) * y
  );
}
