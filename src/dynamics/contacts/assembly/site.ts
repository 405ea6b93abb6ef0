// Where a contact touches as its bodies are on their paths at `Setting.Now`, and how fast it closes there.

import { measurePair } from '../../../narrowphase/measure-pair';
import { ManifoldPoint } from '../../kernel/assembly/manifold';
import { contactAt, get, getFloat, greater, set, setting } from '../../kernel/assembly/memory';
import { Sweep, SweepPair, loadPair } from '../../kernel/assembly/sweep-pair';
import { Setting } from '../../kernel/header';
import { Query } from '../../kernel/narrow-layout';
import { Site } from '../../kernel/strike-layout';
import { BodyField } from '../../state/body-store';
import { Contact } from '../../state/contact-store';
import { bounceThresholdOf } from './threshold';

/** Fills in `Query.Site`. */
export function measureContact(offset: i32): void {
  set(Query.Site * 8, Site.Contact, offset);
  measureSite(Query.Site * 8);
}

/** Fills in the site at an address, which names its contact. Returns the pair, which holds the manifold. */
export function measureSite(site: usize): SweepPair {
  const pair = loadPair(contactAt(<i32>get(site, Site.Contact)));
  const manifold = pair.manifold;
  measurePair(pair, 0);
  const points = manifold.points;
  const reach = greater(manifold.separation, 0) + setting(Setting.TouchDistance);
  const last = (manifold.count - 1) * ManifoldPoint.Size;
  const from = points[ManifoldPoint.Separation] <= reach ? 0 : last;
  const to = points[last + ManifoldPoint.Separation] <= reach ? last : from;
  const x = 0.5 * (points[from + ManifoldPoint.X] + points[to + ManifoldPoint.X]);
  const y = 0.5 * (points[from + ManifoldPoint.Y] + points[to + ManifoldPoint.Y]);
  const normalX = manifold.normalX;
  const normalY = manifold.normalY;
  set(site, Site.X, x + centerOf(pair.b, 0));
  set(site, Site.Y, y + centerOf(pair.b, 1));
  set(site, Site.FromAX, x + pair.apartX);
  set(site, Site.FromAY, y + pair.apartY);
  set(site, Site.FromBX, x);
  set(site, Site.FromBY, y);
  set(site, Site.NormalX, normalX);
  set(site, Site.NormalY, normalY);
  set(site, Site.Separation, manifold.separation);
  set(
    site,
    Site.HalfWidth,
    abs((points[to + ManifoldPoint.X] - x) * normalY - (points[to + ManifoldPoint.Y] - y) * normalX),
  );
  set(site, Site.Impulse, 0);
  setSpeed(
    site,
    speedAt(pair.a, x + pair.apartX, y + pair.apartY, normalX, normalY) -
      speedAt(pair.b, x, y, normalX, normalY),
  );
  return pair;
}

/** Sets a site's speed of approach, and the restitution that applies to that. */
export function setSpeed(site: usize, speed: f64): void {
  set(site, Site.Speed, speed);
  const contact = contactAt(<i32>get(site, Site.Contact));
  set(
    site,
    Site.Restitution,
    speed > bounceThresholdOf(contact) ? getFloat(contact, Contact.Restitution) : 0,
  );
}

function centerOf(sweep: Sweep, axis: i32): f64 {
  const body = sweep.body;
  const speed =
    get(body, BodyField.PathX + axis) + 0.5 * get(body, BodyField.AccelerationX + axis) * sweep.elapsed;
  return get(body, BodyField.X + axis) + speed * sweep.elapsed;
}

/** The speed along a normal of a body's point (x, y). A ball's normal runs through its centre, whatever rounding says. */
function speedAt(sweep: Sweep, x: f64, y: f64, normalX: f64, normalY: f64): f64 {
  const body = sweep.body;
  return (
    (get(body, BodyField.VelocityX) + get(body, BodyField.AccelerationX) * sweep.elapsed) * normalX +
    (get(body, BodyField.VelocityY) + get(body, BodyField.AccelerationY) * sweep.elapsed) * normalY +
    (get(body, BodyField.Reach) > 0 ? get(body, BodyField.Spin) * (x * normalY - y * normalX) : 0)
  );
}
