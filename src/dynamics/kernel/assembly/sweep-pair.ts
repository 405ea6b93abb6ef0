// Takes the place of src/narrowphase/sweep-pair.ts, which says what the fields mean, and fills it from a contact.
// Pivots are centres of mass, and time 0 is `Setting.Now`.

import { BodyField } from '../../state/body-store';
import { Contact, ContactFlag, ContactPose } from '../../state/contact-store';
import { Setting } from '../header';
import { Narrow } from '../narrow-layout';
import { Convex, shapeOf } from './convex';
import { Face, Manifold, ManifoldPoint } from './manifold';
import { bodyAt, get, getInt, setting } from './memory';
import { Pose } from './portable';

@unmanaged
export class Sweep extends Pose {
  /** The address of its body. */
  body: usize;
  shape: Convex;
  pivotX: f64;
  pivotY: f64;
  startAngle: f64;
  startCos: f64;
  startSin: f64;
  spin: f64;
  elapsed: f64;
}

@unmanaged
export class SweepPair {
  /** The address of its contact. */
  contact: usize;
  circles: bool;
  offsetX: f64;
  offsetY: f64;
  velocityX: f64;
  velocityY: f64;
  accelerationX: f64;
  accelerationY: f64;
  radii: f64;
  radiusB: f64;
  skin: f64;
  tolerance: f64;
  time: f64;
  apartX: f64;
  apartY: f64;
  deepest: f64;

  get a(): Sweep {
    return changetype<Sweep>(Narrow.Pair + offsetof<SweepPair>());
  }

  get b(): Sweep {
    return changetype<Sweep>(changetype<usize>(this.a) + offsetof<Sweep>());
  }

  get relative(): Pose {
    return changetype<Pose>(changetype<usize>(this.b) + offsetof<Sweep>());
  }

  get manifold(): Manifold {
    return changetype<Manifold>(changetype<usize>(this.relative) + offsetof<Pose>());
  }

  get placed(): Convex {
    return changetype<Convex>(Narrow.Placed);
  }
}

/** The one pair that the kernel has room for. */
export function thePair(): SweepPair {
  const parts = 2 * offsetof<Sweep>() + offsetof<Pose>() + offsetof<Manifold>() + 2 * offsetof<Face>();
  if (offsetof<SweepPair>() + parts + 16 * ManifoldPoint.Size > <usize>(Narrow.List - Narrow.Pair))
    ERROR('The pair has outgrown its room in narrow-layout.ts');
  return changetype<SweepPair>(Narrow.Pair);
}

/** Gives the pair a contact's bodies and shapes. */
export function loadShapes(contact: usize): SweepPair {
  const pair = thePair();
  pair.contact = contact;
  pair.circles = (getInt(contact, Contact.Flags) & ContactFlag.Balls) != 0;
  pair.a.body = bodyAt(getInt(contact, Contact.BodyA));
  pair.b.body = bodyAt(getInt(contact, Contact.BodyB));
  if (pair.circles) {
    pair.radii = get(contact, ContactPose.Radii);
    pair.radiusB = get(contact, ContactPose.RadiusB);
    return pair;
  }
  loadShape(pair.a, getInt(contact, Contact.ColliderA));
  loadShape(pair.b, getInt(contact, Contact.ColliderB));
  const slop = setting(Setting.Slop);
  pair.radii =
    get(pair.a.body, BodyField.Reach) +
    pair.a.shape.radius +
    get(pair.b.body, BodyField.Reach) +
    pair.b.shape.radius +
    slop;
  pair.skin = pair.a.shape.innerRadius + pair.b.shape.innerRadius < slop ? slop : 0;
  return pair;
}

/** As `loadShapes`, with the bodies' paths too. */
export function loadPair(contact: usize): SweepPair {
  const pair = loadShapes(contact);
  const a = pair.a.body;
  const b = pair.b.body;
  loadRotation(pair.a, a);
  loadRotation(pair.b, b);
  const sinceA = pair.a.elapsed;
  const sinceB = pair.b.elapsed;
  const gainedAX = get(a, BodyField.AccelerationX) * sinceA;
  const gainedAY = get(a, BodyField.AccelerationY) * sinceA;
  const gainedBX = get(b, BodyField.AccelerationX) * sinceB;
  const gainedBY = get(b, BodyField.AccelerationY) * sinceB;
  const pathAX = get(a, BodyField.PathX);
  const pathAY = get(a, BodyField.PathY);
  const pathBX = get(b, BodyField.PathX);
  const pathBY = get(b, BodyField.PathY);
  const movedX = (pathBX + gainedBX * 0.5) * sinceB - (pathAX + gainedAX * 0.5) * sinceA;
  const movedY = (pathBY + gainedBY * 0.5) * sinceB - (pathAY + gainedAY * 0.5) * sinceA;
  pair.offsetX = get(b, BodyField.X) - get(a, BodyField.X) + movedX;
  pair.offsetY = get(b, BodyField.Y) - get(a, BodyField.Y) + movedY;
  pair.velocityX = pathBX + gainedBX - (pathAX + gainedAX);
  pair.velocityY = pathBY + gainedBY - (pathAY + gainedAY);
  pair.accelerationX = get(b, BodyField.AccelerationX) - get(a, BodyField.AccelerationX);
  pair.accelerationY = get(b, BodyField.AccelerationY) - get(a, BodyField.AccelerationY);
  pair.tolerance = setting(Setting.ImpactTolerance);
  return pair;
}

/** The least speed of approach that a search can tell from none. */
export function anySpeed(): f64 {
  return setting(Setting.ImpactTolerance) / setting(Setting.TimeStep);
}

/** Gives a sweep the rotation of the body at an address, along its path. */
export function loadRotation(sweep: Sweep, body: usize): void {
  sweep.startAngle = get(body, BodyField.Angle);
  sweep.startCos = get(body, BodyField.Cos);
  sweep.startSin = get(body, BodyField.Sin);
  sweep.spin = get(body, BodyField.PathSpin) * f64(get(body, BodyField.Reach) > 0);
  sweep.elapsed = setting(Setting.Now) - get(body, BodyField.Time);
}

function loadShape(sweep: Sweep, collider: i32): void {
  sweep.shape = shapeOf(collider);
  sweep.pivotX = get(sweep.body, BodyField.CenterX);
  sweep.pivotY = get(sweep.body, BodyField.CenterY);
}
