import { Pose } from '../../math/pose.js';
import type { Vec2 } from '../../math/vector.js';
import { collide } from '../../narrowphase/collide.js';
import { Manifold, ManifoldPoint } from '../../narrowphase/manifold.js';
import { Convex } from '../../shapes/convex.js';
import { contactsOf } from '../state/contact-lookup.js';
import { Contact, ContactFlag } from '../state/contact-store.js';
import type { State } from '../state/state.js';

/** Two solid colliders that touch, by slot. A is on the body that was asked. */
export interface TouchingPair {
  readonly colliderA: number;
  readonly colliderB: number;
  /** From A to B. */
  readonly normal: Vec2;
  readonly points: Vec2[];
  readonly impulse: number;
}

/** Where `listContacts` places and measures a pair. */
export class ContactListScratch {
  readonly pose = new Pose();
  readonly shapes = [new Convex(), new Convex()];
  readonly manifold = new Manifold();
}

/** The contacts of a body that have begun and have not ended, measured where the bodies are now. */
export function listContacts(state: State, work: ContactListScratch, body: number): TouchingPair[] {
  const { bodies, colliders, contacts } = state;
  const { ints, floats } = contacts;
  const { pose, shapes, manifold } = work;
  const { contactMargin } = state.settings;
  const list: TouchingPair[] = [];
  for (const contact of contactsOf(state, body)) {
    if ((contacts.flags(contact) & (ContactFlag.Touching | ContactFlag.Sensor)) !== ContactFlag.Touching)
      continue;
    for (let side = 0; side < 2; side++) {
      bodies.readPose(ints[contact + Contact.BodyA + side], pose);
      shapes[side].place(colliders.geometries[ints[contact + Contact.ColliderA + side]].convex, pose);
    }
    collide(shapes[0], shapes[1], manifold);
    // A pair that has just parted is listed until its end, with its nearest point.
    let nearest = Infinity;
    for (let i = 0; i < manifold.count; i++)
      nearest = Math.min(nearest, manifold.points[i * ManifoldPoint.Size + ManifoldPoint.Separation]);
    const farthest = Math.max(nearest, contactMargin);
    const points: Vec2[] = [];
    for (let at = 0; at < manifold.count * ManifoldPoint.Size; at += ManifoldPoint.Size) {
      if (manifold.points[at + ManifoldPoint.Separation] > farthest) continue;
      points.push([manifold.points[at + ManifoldPoint.X], manifold.points[at + ManifoldPoint.Y]]);
    }
    const edge = ints[contact + Contact.BodyA] === body ? contact : contact + 1;
    const side = edge === contact ? 1 : -1;
    const colliderA = ints[edge + Contact.ColliderA];
    const colliderB = ints[(edge ^ 1) + Contact.ColliderA];
    const normal: Vec2 = [side * manifold.normalX + 0, side * manifold.normalY + 0];
    const impulse = floats[contact + Contact.Impulse];
    list.push({ colliderA, colliderB, normal, points, impulse });
  }
  return list.sort(
    (a, b) =>
      colliders.id(a.colliderB) - colliders.id(b.colliderB) ||
      colliders.id(a.colliderA) - colliders.id(b.colliderA),
  );
}
