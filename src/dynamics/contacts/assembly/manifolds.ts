// Finds a contact's manifold afresh, at the start of the step.

import { setRotation } from '../../../math/rotation';
import { measureShapes } from '../../../narrowphase/measure-pair';
import { ManifoldPoint } from '../../kernel/assembly/manifold';
import {
  clamp,
  get,
  getFloat,
  getInt,
  greater,
  lesser,
  set,
  setFloat,
  setInt,
  setting,
} from '../../kernel/assembly/memory';
import { SweepPair, loadShapes } from '../../kernel/assembly/sweep-pair';
import { Setting } from '../../kernel/header';
import { BodyField } from '../../state/body-store';
import { Contact, ContactFlag, ContactPoint, ContactPose } from '../../state/contact-store';
import { NOTICEABLE_SPEED, QUIET_TIME, SMALL_TURN } from '../../state/tuning';
import { slipX, slipY } from './contact-points';
import { mayHaveSeams } from './seams';

/** At 1 the lead would alternate for ever. */
const LEAD = 0.98;

/** Stores the manifold and its gaps in the contact. The pair keeps it too. A retry takes a face of A, where the bodies are. */
export function findManifold(contact: usize, isRetry: bool): void {
  const pair = loadShapes(contact);
  const a = pair.a.body;
  const b = pair.b.body;
  pair.time = 0;
  pair.apartX = get(b, BodyField.X) - get(a, BodyField.X);
  pair.apartY = get(b, BodyField.Y) - get(a, BodyField.Y);
  pair.a.cos = get(a, BodyField.Cos);
  pair.a.sin = get(a, BodyField.Sin);
  pair.b.cos = get(b, BodyField.Cos);
  pair.b.sin = get(b, BodyField.Sin);
  const flags = getInt(contact, Contact.Flags);
  const resting = ContactFlag.Cached | ContactFlag.Solved;
  pair.a.angle = get(a, BodyField.Angle);
  pair.b.angle = get(b, BodyField.Angle);
  const leads = !isRetry && (flags & (resting | ContactFlag.TwoPoints)) == resting && leadRocking(pair);
  measureShapes(pair, isRetry ? Infinity : setting(Setting.TouchDistance));

  const manifold = pair.manifold;
  const points = manifold.points;
  set(contact, ContactPose.OffsetX, pair.apartX);
  set(contact, ContactPose.OffsetY, pair.apartY);
  set(contact, ContactPose.AngleA, pair.a.angle);
  set(contact, ContactPose.AngleB, pair.b.angle);
  setFloat(contact, Contact.NormalX, manifold.normalX);
  setFloat(contact, Contact.NormalY, manifold.normalY);

  // Each point starts from the impulse that it had before.
  const first = contact + Contact.FirstPoint * 4;
  const second = contact + Contact.SecondPoint * 4;
  const hadTwo = i32((flags & ContactFlag.TwoPoints) != 0);
  const last = (manifold.count - 1) * ManifoldPoint.Size;
  const firstId = <i32>points[ManifoldPoint.Id];
  const lastId = <i32>points[last + ManifoldPoint.Id];
  // Without a cached manifold the ids are stale, and a snapshot leaves them out.
  const isSwapped =
    i32((flags & ContactFlag.Cached) != 0) &
    i32(firstId != getInt(first, ContactPoint.Id)) &
    ((hadTwo & i32(firstId == getInt(second, ContactPoint.Id))) |
      i32(lastId == getInt(first, ContactPoint.Id)));
  const firstImpulse = getInt(first, ContactPoint.Impulse);
  const secondImpulse = getInt(second, ContactPoint.Impulse) * hadTwo;
  setInt(first, ContactPoint.Impulse, select(secondImpulse, firstImpulse, isSwapped));
  setInt(second, ContactPoint.Impulse, select(firstImpulse, secondImpulse, isSwapped));
  setInt(first, ContactPoint.Id, firstId);
  setInt(second, ContactPoint.Id, lastId);
  storePoint(first, pair, 0, leads);
  storePoint(second, pair, last, leads);
  const deeper = i32(points[last + ManifoldPoint.Separation] < points[ManifoldPoint.Separation]);
  setInt(contact, Contact.Gap, getInt(first + deeper * 4, ContactPoint.Gap));
  setInt(
    contact,
    Contact.Flags,
    (flags & ~(ContactFlag.TwoPoints | ContactFlag.NeedsSeamCheck)) |
      ContactFlag.Cached |
      ((manifold.count - 1) * ContactFlag.TwoPoints) |
      (i32(mayHaveSeams(contact)) * ContactFlag.NeedsSeamCheck),
  );
}

/**
 * A manifold serves until it is next found, so it lags behind its bodies. A body that rocks on one point would gain energy
 * from that in every swing. This moves such a pair on by nearly as much as it has moved from its last manifold, so that
 * the new one lies midway through its time. Returns whether it has.
 */
function leadRocking(pair: SweepPair): bool {
  const contact = pair.contact;
  const x = pair.apartX - get(contact, ContactPose.OffsetX);
  const y = pair.apartY - get(contact, ContactPose.OffsetY);
  // A ball is the same however it has turned.
  const turnA =
    f64(get(pair.a.body, BodyField.Reach) > 0) * (pair.a.angle - get(contact, ContactPose.AngleA));
  const turnB =
    f64(get(pair.b.body, BodyField.Reach) > 0) * (pair.b.angle - get(contact, ContactPose.AngleB));
  const roll =
    abs(turnA) * get(pair.a.body, BodyField.Extent) + abs(turnB) * get(pair.b.body, BodyField.Extent);
  if (!(abs(turnA) + abs(turnB) < SMALL_TURN && abs(x) + abs(y) < 2 * roll)) return false;
  pair.apartX += LEAD * x;
  pair.apartY += LEAD * y;
  pair.a.angle += LEAD * turnA;
  pair.b.angle += LEAD * turnB;
  dampRocking(pair);
  setRotation(pair.a);
  setRotation(pair.b);
  return true;
}

/**
 * A slow rocking on a round shape loses nothing, and would keep its island awake. Moving B further on, as A sees it, damps
 * that. The torque that results must take several steps to stop the pair, or a loaded chain would flail on its pulley.
 */
function dampRocking(pair: SweepPair): void {
  const a = pair.a.body;
  const b = pair.b.body;
  const x = slipX(pair.contact, a, b);
  const y = slipY(pair.contact, a, b);
  const spin = get(b, BodyField.Spin) - get(a, BodyField.Spin);
  const speed = greater(abs(spin) * getFloat(pair.contact, Contact.InnerRadius), 0.5 * (abs(x) + abs(y)));
  const radii = pair.a.shape.radius + pair.b.shape.radius;
  if (!(radii > 0 && speed < NOTICEABLE_SPEED * setting(Setting.Meter))) return;
  const response = rockingResponse(a) + rockingResponse(b);
  const time = lesser(0.25 / (getFloat(pair.contact, Contact.Impulse) * radii * response), QUIET_TIME);
  // B moves on in a frame that turns with the line between the centres, though no faster than A does.
  const spinA = get(a, BodyField.Spin);
  const offsetX = get(pair.contact, ContactPose.OffsetX);
  const offsetY = get(pair.contact, ContactPose.OffsetY);
  const lag = clamp(
    (x * offsetY - y * offsetX) / (offsetX * offsetX + offsetY * offsetY + 1e-30),
    lesser(spinA, 0),
    greater(spinA, 0),
  );
  pair.apartX += time * (x - lag * offsetY);
  pair.apartY += time * (y + lag * offsetX);
  pair.a.angle += time * lag;
  pair.b.angle += time * (spin + lag);
}

function rockingResponse(body: usize): f64 {
  return get(body, BodyField.Reach) > 0 ? get(body, BodyField.InverseInertia) : 0;
}

function storePoint(point: usize, pair: SweepPair, from: i32, leads: bool): void {
  const manifold = pair.manifold;
  const x = manifold.points[from + ManifoldPoint.X];
  const y = manifold.points[from + ManifoldPoint.Y];
  let gap = manifold.points[from + ManifoldPoint.Separation];
  setFloat(point, ContactPoint.X, x);
  setFloat(point, ContactPoint.Y, y);
  setFloat(point, ContactPoint.Separation, gap);
  if (leads) {
    // Back to where the bodies are.
    const a = pair.a.body;
    const b = pair.b.body;
    const turnA = get(a, BodyField.Angle) - pair.a.angle;
    const turnB = get(b, BodyField.Angle) - pair.b.angle;
    gap +=
      (get(b, BodyField.X) - get(a, BodyField.X) - pair.apartX - turnB * y + turnA * (y + pair.apartY)) *
        manifold.normalX +
      (get(b, BodyField.Y) - get(a, BodyField.Y) - pair.apartY + turnB * x - turnA * (x + pair.apartX)) *
        manifold.normalY;
  }
  setFloat(point, ContactPoint.Gap, gap);
}
