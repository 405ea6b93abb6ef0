import type { Vec2 } from '../../math/vector.js';
import { ManifoldPoint } from '../../narrowphase/manifold.js';
import { BodyField } from '../state/body-store.js';
import type { ContactEndEvent } from './events.js';
import type { Simulation } from '../simulation.js';
import { Contact, ContactFlag } from '../state/contact-store.js';
import { pair, loadSweepPair } from '../contacts/sweep-pairs.js';
import { contactsOf } from '../contacts/pairing.js';

/** Two solid colliders that touch. A is on the body that was asked. */
export interface BodyContact extends ContactEndEvent {
  /** A unit vector from A to B. */
  readonly normal: Vec2;
  /** One or two, in the world. */
  readonly points: Vec2[];
  /** The impulse that held them apart, over the last step. */
  readonly impulse: number;
}

/** The contacts of a body that have begun to touch and still do, measured where the bodies are now. */
export function listContacts(sim: Simulation, body: number): BodyContact[] {
  const { bodies, colliders, contacts } = sim;
  const { ints, floats } = contacts;
  const { manifold } = pair;
  const { contactMargin } = sim.settings;
  const list: BodyContact[] = [];
  for (const contact of contactsOf(sim, body)) {
    if ((contacts.flags(contact) & (ContactFlag.Touching | ContactFlag.Sensor)) !== ContactFlag.Touching)
      continue;
    loadSweepPair(sim, contact);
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
    const colliderA = colliders.handle(ints[edge + Contact.ColliderA]);
    const colliderB = colliders.handle(ints[(edge ^ 1) + Contact.ColliderA]);
    const normal: Vec2 = [side * manifold.normalX + 0, side * manifold.normalY + 0];
    const impulse = floats[contact + Contact.Impulse];
    list.push({
      bodyA: colliderA.body,
      bodyB: colliderB.body,
      colliderA,
      colliderB,
      normal,
      points,
      impulse,
    });
  }
  return list.sort((a, b) => a.colliderB.id - b.colliderB.id || a.colliderA.id - b.colliderA.id);
}
