// The commonest impact by far: a ball in free flight strikes another, or something static, and nothing else
// happens at that instant. Its law has a closed form, which takes a third of the time of a cluster.
import { ManifoldPoint } from '../../narrowphase/manifold.js';
import { advanceBody } from '../bodies/motion.js';
import { beginTouch, endTouch } from '../contacts/touch.js';
import { Setting } from '../kernel/header.js';
import type { Kernel } from '../kernel/kernel.js';
import { Query } from '../kernel/narrow-layout.js';
import { BodyField, BodyFlag, BodyMeta } from '../state/body-store.js';
import { Contact, ContactFlag } from '../state/contact-store.js';
import type { State } from '../state/state.js';
import { BUSY_PAIRS, FREE_IMPACT_RATIO, RATTLE_IMPACTS } from '../state/tuning.js';
import { countLoss } from './paths.js';
import { bounceThreshold } from './predict.js';
import type { ImpactScratch } from './scratch.js';

/** Resolves a contact's impact if it is of this kind, and otherwise returns false. */
export function strikeBall(
  state: State,
  kernel: Kernel,
  { touch, turned }: ImpactScratch,
  contact: number,
): boolean {
  const { bodies, settings } = state;
  const { data } = bodies;
  const { ints, floats } = state.contacts;
  const flags = ints[contact + Contact.Flags];
  const bodyA = ints[contact + Contact.BodyA];
  const bodyB = ints[contact + Contact.BodyB];
  const isStatic = (flags & ContactFlag.Static) !== 0;
  if (flags & ContactFlag.Driven || !isFreeBall(state, bodyB) || !(isStatic || isFreeBall(state, bodyA)))
    return false;

  const { doubles } = kernel;
  doubles[Setting.Now] = state.now;
  kernel.run.measureContact(contact);
  const normalX = doubles[Query.NormalX];
  const normalY = doubles[Query.NormalY];
  const velocityX = doubles[Query.VelocityX];
  const velocityY = doubles[Query.VelocityY];
  const pointX = doubles[Query.Points + ManifoldPoint.X];
  const pointY = doubles[Query.Points + ManifoldPoint.Y];
  const speed = -(velocityX * normalX + velocityY * normalY);
  if (doubles[Query.Separation] > settings.touchDistance || speed <= 0) return false;
  advanceBody(state, kernel, bodyB);
  if (!isStatic) advanceBody(state, kernel, bodyA);

  const a = bodyA * BodyField.Size;
  const b = bodyB * BodyField.Size;
  const inverseMass = data[a + BodyField.InverseMass] + data[b + BodyField.InverseMass];
  const bounces = speed > bounceThreshold(state, contact);
  const impulse = ((bounces ? 1 + floats[contact + Contact.Restitution] : 1) * speed) / inverseMass;

  // Friction acts across the line of centres, so it leaves the normal speed alone.
  const armB = -(pointX * normalX + pointY * normalY);
  const armA = armB - (doubles[Query.ApartX] * normalX + doubles[Query.ApartY] * normalY);
  const turnA = data[a + BodyField.InverseInertia] * armA;
  const turnB = data[b + BodyField.InverseInertia] * armB;
  const slip =
    velocityX * normalY -
    velocityY * normalX +
    data[b + BodyField.Spin] * armB -
    data[a + BodyField.Spin] * armA;
  const limit = floats[contact + Contact.Friction] * impulse;
  const grip =
    limit === 0 ? 0 : Math.max(-limit, Math.min(limit, -slip / (inverseMass + turnA * armA + turnB * armB)));
  const x = impulse * normalX + grip * normalY;
  const y = impulse * normalY - grip * normalX;

  for (let side = +isStatic; side < 2; side++) {
    const body = side === 0 ? bodyA : bodyB;
    const at = body * BodyField.Size;
    const share = (2 * side - 1) * data[at + BodyField.InverseMass];
    const turn = grip * (side === 0 ? -turnA : turnB);
    data[at + BodyField.PathX] = data[at + BodyField.VelocityX] += share * x;
    data[at + BodyField.PathY] = data[at + BodyField.VelocityY] += share * y;
    data[at + BodyField.Spin] += turn;
    data[at + BodyField.PathSpin] += turn;
    if (inverseMass < (1 + FREE_IMPACT_RATIO) * Math.abs(share))
      bodies.meta[body * BodyMeta.Size + BodyMeta.Impacts]++;
    turned.push(body);
  }

  state.stats.impacts++;
  countLoss(state, contact);
  if (!(flags & ContactFlag.Touching)) {
    touch.time = state.now;
    touch.x = data[b + BodyField.X] + pointX;
    touch.y = data[b + BodyField.Y] + pointY;
    touch.normalX = normalX;
    touch.normalY = normalY;
    touch.speed = speed;
    touch.impulse = impulse;
    beginTouch(state, contact, touch);
  }
  if (bounces) endTouch(state, contact);
  ints[contact + Contact.Flags] = (ints[contact + Contact.Flags] & ~ContactFlag.Due) | ContactFlag.Struck;
  return true;
}

/** Whether a body is a ball whose path is its real motion, and that is far from rattling or from its budget. */
function isFreeBall({ bodies, settings }: State, body: number): boolean {
  const { data, meta } = bodies;
  const at = body * BodyField.Size;
  const metaAt = body * BodyMeta.Size;
  const free = BodyFlag.Dynamic | BodyFlag.Awake;
  const impacts = meta[metaAt + BodyMeta.Impacts];
  return (
    (meta[metaAt + BodyMeta.Flags] & (free | BodyFlag.Solved | BodyFlag.Jointed | BodyFlag.StopAtImpact)) ===
      free &&
    data[at + BodyField.Reach] === 0 &&
    data[at + BodyField.PathX] === data[at + BodyField.VelocityX] &&
    data[at + BodyField.PathY] === data[at + BodyField.VelocityY] &&
    impacts < RATTLE_IMPACTS &&
    impacts + 1 < settings.maxImpactsPerBody &&
    meta[metaAt + BodyMeta.ContactCount] <= BUSY_PAIRS
  );
}
