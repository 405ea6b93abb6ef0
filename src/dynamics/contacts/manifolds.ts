import { ManifoldPoint } from '../../narrowphase/manifold.js';
import { BodyField, BodyFlag } from '../state/body-store.js';
import { Contact, ContactFlag, ContactPoint, ContactPose } from '../state/contact-store.js';
import type { State } from '../state/state.js';
import type { ContactScratch } from './scratch.js';
import { isOnSeam } from './seams.js';
import { loadSweepPair } from './sweep-pairs.js';

/** Finds a contact's manifold afresh. One with terrain is checked for seams if it is near, or if `mustCheckSeams`. */
export function findManifold(
  state: State,
  work: ContactScratch,
  contact: number,
  mustCheckSeams: boolean,
): void {
  const { pair } = work;
  const { ints, floats, doubles } = state.contacts;
  const { manifold } = pair;
  loadSweepPair(state, pair, contact);
  manifold.bias = state.settings.touchDistance;
  pair.measure();
  manifold.bias = 0;

  const pose = contact >> 1;
  doubles[pose + ContactPose.OffsetX] = pair.offsetX;
  doubles[pose + ContactPose.OffsetY] = pair.offsetY;
  doubles[pose + ContactPose.AngleA] = pair.a.angle;
  doubles[pose + ContactPose.AngleB] = pair.b.angle;
  floats[contact + Contact.NormalX] = manifold.normalX;
  floats[contact + Contact.NormalY] = manifold.normalY;
  storePoints(state, work, contact);

  let flags = (ints[contact + Contact.Flags] | ContactFlag.Cached) & ~ContactFlag.NeedsSeamCheck;
  if (flags & ContactFlag.Static) {
    const vets = mustCheckSeams || manifold.separation < state.settings.contactMargin;
    if (!vets || isLanding(state, work, contact) || isOnSeam(state, work, contact))
      flags |= ContactFlag.NeedsSeamCheck;
  }
  ints[contact + Contact.Flags] = flags;
}

/**
 * Whether B is about to strike terrain, and may do so at several points. The solver would take the tiles under it,
 * and friction, in turn, and make it hop. The impact stage takes them together.
 */
function isLanding(
  { bodies, contacts, settings }: State,
  { pair }: ContactScratch,
  contact: number,
): boolean {
  const { normalX, normalY } = pair.manifold;
  const body = contacts.ints[contact + Contact.BodyB];
  const at = body * BodyField.Size;
  const parting =
    bodies.data[at + BodyField.VelocityX] * normalX + bodies.data[at + BodyField.VelocityY] * normalY;
  return (
    parting < -settings.creepSpeed &&
    bodies.data[at + BodyField.Reach] > 0 &&
    !(bodies.flags(body) & BodyFlag.Jointed) &&
    !(contacts.flags(contact) & ContactFlag.Touching)
  );
}

/** Copies the points of `pair` into a contact. Each starts from the impulse that it had before. */
function storePoints({ contacts: { ints, floats } }: State, { pair }: ContactScratch, contact: number): void {
  const { count, points } = pair.manifold;
  const flags = ints[contact + Contact.Flags];
  const first = contact + Contact.FirstPoint;
  const second = contact + Contact.SecondPoint;
  const hadTwo = (flags & ContactFlag.TwoPoints) !== 0;
  let firstImpulse = floats[first + ContactPoint.Impulse];
  let secondImpulse = hadTwo ? floats[second + ContactPoint.Impulse] : 0;
  const firstId = points[ManifoldPoint.Id];
  const isSwapped =
    (hadTwo && firstId === ints[second + ContactPoint.Id]) ||
    (count > 1 && points[ManifoldPoint.Size + ManifoldPoint.Id] === ints[first + ContactPoint.Id]);
  // Without a cached manifold the ids are stale, and a snapshot leaves them out.
  if (flags & ContactFlag.Cached && isSwapped && firstId !== ints[first + ContactPoint.Id]) {
    const impulse = firstImpulse;
    firstImpulse = secondImpulse;
    secondImpulse = impulse;
  }

  for (let i = 0; i < count; i++) {
    const from = i * ManifoldPoint.Size;
    const to = first + i * ContactPoint.Size;
    floats[to + ContactPoint.X] = points[from + ManifoldPoint.X];
    floats[to + ContactPoint.Y] = points[from + ManifoldPoint.Y];
    floats[to + ContactPoint.Separation] = points[from + ManifoldPoint.Separation];
    floats[to + ContactPoint.Impulse] = i === 0 ? firstImpulse : secondImpulse;
    ints[to + ContactPoint.Id] = points[from + ManifoldPoint.Id];
  }
  ints[contact + Contact.Flags] = count > 1 ? flags | ContactFlag.TwoPoints : flags & ~ContactFlag.TwoPoints;
}
