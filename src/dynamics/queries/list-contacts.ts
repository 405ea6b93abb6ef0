import type { Vec2 } from '../../math/vector.js';
import { ManifoldPoint } from '../../narrowphase/manifold.js';
import type { SweepPair } from '../../narrowphase/sweep-pair.js';
import { loadSweepPair } from '../contacts/sweep-pairs.js';
import { BodyField } from '../state/body-store.js';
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

/** The contacts of a body that have begun to touch and still do, measured in `pair` where the bodies are now. */
export function listContacts(state: State, pair: SweepPair, body: number): TouchingPair[] {
  const { bodies, colliders, contacts } = state;
  const { ints, floats } = contacts;
  const { manifold } = pair;
  const { contactMargin } = state.settings;
  const list: TouchingPair[] = [];
  for (const contact of contactsOf(state, body)) {
    if ((contacts.flags(contact) & (ContactFlag.Touching | ContactFlag.Sensor)) !== ContactFlag.Touching)
      continue;
    loadSweepPair(state, pair, contact);
    pair.measure();
    const center = ints[contact + Contact.BodyB] * BodyField.Size;
    const points: Vec2[] = [];
    for (let at = 0; at < manifold.count * ManifoldPoint.Size; at += ManifoldPoint.Size) {
      if (manifold.points[at + ManifoldPoint.Separation] > contactMargin) continue;
      points.push([
        bodies.data[center + BodyField.X] + manifold.points[at + ManifoldPoint.X],
        bodies.data[center + BodyField.Y] + manifold.points[at + ManifoldPoint.Y],
      ]);
    }
    if (points.length === 0) continue;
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
