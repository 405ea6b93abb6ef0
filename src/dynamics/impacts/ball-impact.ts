// The commonest impact by far: a ball in free flight strikes another, or something static, and nothing else
// happens at that instant. Its law has a closed form, which takes a third of the time of a cluster.
import { ManifoldPoint } from '../../narrowphase/manifold.js';
import { BodyField, BodyFlag, BodyMeta } from '../state/body-store.js';
import { advanceBody } from '../bodies/motion.js';
import { Contact, ContactFlag } from '../state/contact-store.js';
import { pair, loadSweepPair } from '../contacts/sweep-pairs.js';
import { beginTouch, endTouch, touch } from '../contacts/touch.js';
import type { Simulation } from '../simulation.js';
import { BUSY_PAIRS, FREE_IMPACT_RATIO, RATTLE_IMPACTS } from '../state/tuning.js';
import { countLoss } from './paths.js';
import { leastBounce } from './predict.js';

/** Resolves a contact's impact if it is of this kind, and otherwise returns false. */
export function strikeBall(sim: Simulation, contact: number): boolean {
  const { bodies, settings } = sim;
  const { data } = bodies;
  const { ints, floats } = sim.contacts;
  const flags = ints[contact + Contact.Flags];
  const bodyA = ints[contact + Contact.BodyA];
  const bodyB = ints[contact + Contact.BodyB];
  const isStatic = (flags & ContactFlag.Static) !== 0;
  if (flags & ContactFlag.Driven || !isFreeBall(sim, bodyB) || !(isStatic || isFreeBall(sim, bodyA)))
    return false;

  loadSweepPair(sim, contact);
  pair.measure();
  const { normalX, normalY, separation, points } = pair.manifold;
  const speed = -(pair.velocityX * normalX + pair.velocityY * normalY);
  if (separation > settings.touchDistance || speed <= 0) return false;
  advanceBody(sim, bodyB);
  if (!isStatic) advanceBody(sim, bodyA);

  const a = bodyA * BodyField.Size;
  const b = bodyB * BodyField.Size;
  const inverseMass = data[a + BodyField.InverseMass] + data[b + BodyField.InverseMass];
  const bounces = speed > settings.bounceSpeed && speed > leastBounce(sim, contact);
  const impulse = ((bounces ? 1 + floats[contact + Contact.Restitution] : 1) * speed) / inverseMass;

  // Friction acts across the line of centres, so it leaves the normal speed alone.
  const armB = -(points[ManifoldPoint.X] * normalX + points[ManifoldPoint.Y] * normalY);
  const armA = armB - (pair.apartX * normalX + pair.apartY * normalY);
  const turnA = data[a + BodyField.InverseInertia] * armA;
  const turnB = data[b + BodyField.InverseInertia] * armB;
  const slip =
    pair.velocityX * normalY -
    pair.velocityY * normalX +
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
    sim.impacts.turned.push(body);
  }

  sim.stats.impacts++;
  countLoss(sim, contact);
  if (!(flags & ContactFlag.Touching)) {
    touch.time = sim.now;
    touch.x = data[b + BodyField.X] + points[ManifoldPoint.X];
    touch.y = data[b + BodyField.Y] + points[ManifoldPoint.Y];
    touch.normalX = normalX;
    touch.normalY = normalY;
    touch.speed = speed;
    touch.impulse = impulse;
    beginTouch(sim, contact);
  }
  if (bounces) endTouch(sim, contact);
  ints[contact + Contact.Flags] = (ints[contact + Contact.Flags] & ~ContactFlag.Due) | ContactFlag.Struck;
  return true;
}

/** Whether a body is a ball whose path is its real motion, and that is far from rattling or from its budget. */
function isFreeBall({ bodies, settings }: Simulation, body: number): boolean {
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
