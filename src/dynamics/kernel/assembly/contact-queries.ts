// Measures one contact on its bodies' paths, at `Setting.Now`. The answer is in the `Query` record.

import { measurePair } from '../../../narrowphase/measure-pair';
import { Query } from '../narrow-layout';
import { ManifoldPoint } from './manifold';
import { contactAt, set } from './memory';
import { loadPair } from './sweep-pair';

/** Finds a contact's manifold and relative motion now, and returns its number of points: 1 or 2. */
export function measureContact(offset: i32): i32 {
  const pair = loadPair(contactAt(offset));
  const manifold = pair.manifold;
  measurePair(pair, 0);
  set(0, Query.ApartX, pair.apartX);
  set(0, Query.ApartY, pair.apartY);
  set(0, Query.VelocityX, pair.velocityX);
  set(0, Query.VelocityY, pair.velocityY);
  set(0, Query.AccelerationX, pair.accelerationX);
  set(0, Query.AccelerationY, pair.accelerationY);
  set(0, Query.NormalX, manifold.normalX);
  set(0, Query.NormalY, manifold.normalY);
  set(0, Query.Separation, manifold.separation);
  for (let i = 0; i < manifold.count * ManifoldPoint.Size; i++) set(0, Query.Points + i, manifold.points[i]);
  return manifold.count;
}
