// Finds a contact's manifold afresh, at the start of the step.

import { measureShapes } from '../../../narrowphase/measure-pair';
import { BodyField } from '../../state/body-store';
import { Contact, ContactFlag, ContactPoint, ContactPose } from '../../state/contact-store';
import { Setting } from '../header';
import { ManifoldPoint } from './manifold';
import { get, getInt, set, setFloat, setInt, setting } from './memory';
import { mayHaveSeams } from './seams';
import { SweepPair, loadShapes } from './sweep-pair';

/** Stores the manifold and its gaps in the contact. The pair keeps it too. */
export function findManifold(contact: usize): void {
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
  measureShapes(pair, setting(Setting.TouchDistance));

  const manifold = pair.manifold;
  const points = manifold.points;
  set(contact, ContactPose.OffsetX, pair.apartX);
  set(contact, ContactPose.OffsetY, pair.apartY);
  set(contact, ContactPose.AngleA, get(a, BodyField.Angle));
  set(contact, ContactPose.AngleB, get(b, BodyField.Angle));
  setFloat(contact, Contact.NormalX, manifold.normalX);
  setFloat(contact, Contact.NormalY, manifold.normalY);

  // Each point starts from the impulse that it had before.
  const flags = getInt(contact, Contact.Flags);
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
  storePoint(first, pair, 0);
  storePoint(second, pair, last);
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

function storePoint(point: usize, pair: SweepPair, from: i32): void {
  const points = pair.manifold.points;
  setFloat(point, ContactPoint.X, points[from + ManifoldPoint.X]);
  setFloat(point, ContactPoint.Y, points[from + ManifoldPoint.Y]);
  setFloat(point, ContactPoint.Separation, points[from + ManifoldPoint.Separation]);
  setFloat(point, ContactPoint.Gap, points[from + ManifoldPoint.Separation]);
}
