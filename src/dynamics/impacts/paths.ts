// What an impact does to the paths of its bodies. A path is how a body moves through the rest of the step, and times of
// impact are found from it. Impulses are found from the body's velocity, which differs from its path once the solver
// has moved it. An impulse normally changes both alike. Where one body's path may not change, the other's is pushed
// aside.
import type { Touch } from '../contacts/site.js';
import { BodyField, BodyFlag, BodyMeta } from '../state/body-store.js';
import { canYield } from '../state/bounce-rules.js';
import { Contact, ContactFlag } from '../state/contact-store.js';
import type { State } from '../state/state.js';
import { IMPACT_BUDGET, IMPACT_PRECISION, MAX_PARTS, MAX_PUSH_SPEED, SLIGHT_RATIO } from '../state/tuning.js';
import type { ImpactScratch } from './scratch.js';

/**
 * Whether an impact from `other` leaves a body's path alone, and does not count against its `maxImpactsPerBody`. That
 * is so once the body has used half of those, if `other` is much lighter. A spray of grit then cannot halt a boulder,
 * or have the boulder's contacts searched again for every grain.
 */
function isSlight({ bodies, settings }: State, body: number, other: number): boolean {
  return (
    2 * (bodies.impactsOf(body) + 1) > settings.maxImpactsPerBody &&
    bodies.read(other, BodyField.InverseMass) >= SLIGHT_RATIO * bodies.read(body, BodyField.InverseMass) &&
    !(bodies.flags(other) & BodyFlag.Waiting)
  );
}

/** Whether a body keeps its path when `other` strikes it. */
export function keepsPath(state: State, body: number, other: number): boolean {
  const flags = state.bodies.flags(body);
  return (flags & (BodyFlag.Dynamic | BodyFlag.Waiting)) !== BodyFlag.Dynamic || isSlight(state, body, other);
}

/** Adds `work.kick` to a body's velocity and, if it `follows`, to its path. */
export function kickBody(state: State, work: ImpactScratch, body: number, follows: boolean): void {
  const flags = state.bodies.flags(body);
  addKick(state, work, body, BodyField.VelocityX);
  if (flags & BodyFlag.Jointed) addKick(state, work, body, BodyField.StartX);
  if (!follows) return;
  if (flags & BodyFlag.Solved) restoreGravity(state, body);
  addKick(state, work, body, BodyField.PathX);
  state.bodies.applyLocks(body, BodyField.AccelerationX);
  work.deflected.push(body);
}

/** Adds to the x, y and spin that begin at `field`, as far as the body's locks allow. */
function addKick({ bodies }: State, { kick }: ImpactScratch, body: number, field: BodyField): void {
  const data = bodies.edit(body);
  const at = body * BodyField.Size + field;
  data[at] += kick.x;
  data[at + 1] += kick.y;
  data[at + 2] += kick.spin;
  bodies.applyLocks(body, field);
}

/**
 * Puts gravity back into the path of a resting body that is thrown upward. The solver left it out, and a body that rose
 * without it would gain energy.
 */
function restoreGravity({ bodies, settings }: State, body: number): void {
  const data = bodies.edit(body);
  const at = body * BodyField.Size;
  const x = settings.gravityX * data[at + BodyField.GravityScale];
  const y = settings.gravityY * data[at + BodyField.GravityScale];
  const rise = -(data[at + BodyField.VelocityX] * x + data[at + BodyField.VelocityY] * y);
  if (rise <= (x * x + y * y) * settings.timeStep) return;
  data[at + BodyField.AccelerationX] = x;
  data[at + BodyField.AccelerationY] = y;
}

/**
 * Changes the linear paths of a struck pair until they stop approaching. The impulse alone does not ensure that, and a
 * paddle could pass through a ball. Their spins are left alone, since more spin would cause more impacts.
 */
export function separatePaths(state: State, work: ImpactScratch, site: Touch): void {
  const { bodies, settings } = state;
  const { data } = bodies;
  const { ints } = state.contacts;
  const { contact, normalX, normalY } = site;
  const bodyA = ints[contact + Contact.BodyA];
  const bodyB = ints[contact + Contact.BodyB];
  const a = bodyA * BodyField.Size;
  const b = bodyB * BodyField.Size;
  const spinA = data[a + BodyField.Reach] > 0 ? data[a + BodyField.PathSpin] : 0;
  const spinB = data[b + BodyField.Reach] > 0 ? data[b + BodyField.PathSpin] : 0;
  const x = data[b + BodyField.PathX] - data[a + BodyField.PathX] + spinA * site.fromAY;
  const y = data[b + BodyField.PathY] - data[a + BodyField.PathY] - spinA * site.fromAX;
  const parting =
    (x - spinB * site.fromBY) * normalX +
    (y + spinB * site.fromBX) * normalY -
    Math.abs(spinB - spinA) * site.halfWidth;

  // A pair that is still apart may close its gap within a step.
  const undoing = -site.separation / settings.timeStep;
  let least = site.separation > settings.touchDistance ? undoing : 0;
  // Dynamic bodies that do not overlap need no push apart, unless A has joints: their paths follow their velocities,
  // which the impulse has separated.
  const isFree =
    (bodies.flags(bodyA) & (BodyFlag.Dynamic | BodyFlag.Jointed)) === BodyFlag.Dynamic &&
    site.separation > -settings.touchDistance;
  if (least === 0 && !isFree && ints[contact + Contact.Flags] & ContactFlag.Struck) {
    // A pair that strikes again must be made to separate, or it would strike without end. It gets the speed that undoes
    // its overlap in a step or, on a face that turns into it, that of a small hop. The gap closes with an acceleration
    // of at most a = 2 |ω| |v| + ω² ρ, so a hop at speed u lasts 2 u / a, and u is chosen for `MAX_PARTS` hops in a
    // step. In a wedge the hops would grow, so u is capped at the speed of the face.
    const rim = Math.abs(spinA) * Math.sqrt(site.fromAX * site.fromAX + site.fromAY * site.fromAY);
    const bend = Math.abs(spinA) * (2 * Math.sqrt(x * x + y * y) + rim);
    const hop = Math.min((bend * settings.timeStep) / (2 * MAX_PARTS), rim);
    least = Math.max(Math.min(undoing, MAX_PUSH_SPEED * settings.unitsPerMeter), hop);
  }
  if (!(parting < least)) return;

  // Pushing a jointed body's path aside would open its joints. So it moves only if neither body is free to, and the
  // same goes for a body that keeps its path.
  let shareA = +!(keepsPath(state, bodyA, bodyB) || bodies.flags(bodyA) & BodyFlag.Jointed);
  let shareB = +!(keepsPath(state, bodyB, bodyA) || bodies.flags(bodyB) & BodyFlag.Jointed);
  if (shareA + shareB === 0) {
    shareA = +canYield(bodies.flags(bodyA), bodies.impactsOf(bodyA), settings.maxImpactsPerBody);
    shareB = +canYield(bodies.flags(bodyB), bodies.impactsOf(bodyB), settings.maxImpactsPerBody);
  }
  shareA *= data[a + BodyField.InverseMass];
  shareB *= data[b + BodyField.InverseMass];
  const response = shareA * freedomAlong(state, bodyA, site) + shareB * freedomAlong(state, bodyB, site);
  // If a body's only free axis is almost parallel to the surface, it would need a huge speed along that axis to get
  // clear. It is left alone.
  if (!(response > IMPACT_PRECISION * IMPACT_PRECISION * (shareA + shareB))) return;
  for (let side = 0; side < 2; side++) {
    const shift = ((side === 0 ? -shareA : shareB) * (least - parting)) / response;
    if (!(Math.abs(shift) > 0)) continue;
    const body = ints[contact + Contact.BodyA + side];
    bodies.edit(body)[body * BodyField.Size + BodyField.PathX] += shift * normalX;
    bodies.edit(body)[body * BodyField.Size + BodyField.PathY] += shift * normalY;
    bodies.applyLocks(body, BodyField.PathX);
    deflectAlone(state, work, body);
  }
}

/** The share of a push along a site's normal that a body's locks let it follow. */
function freedomAlong({ bodies }: State, body: number, { normalX, normalY }: Touch): number {
  const flags = bodies.flags(body);
  return (
    1 - (flags & BodyFlag.LockX ? normalX * normalX : 0) - (flags & BodyFlag.LockY ? normalY * normalY : 0)
  );
}

/**
 * Ends a contact's impact, and counts it against each body's `maxImpactsPerBody`, which ensures that the step ends. A
 * body that has used those up, or has `stopAtImpact`, waits where it is for the rest of the step.
 */
export function chargeBodies(state: State, work: ImpactScratch, { contact, impulse }: Touch): void {
  const { bodies, settings } = state;
  const ints = state.contacts.editWords(contact);
  ints[contact + Contact.Flags] = (ints[contact + Contact.Flags] & ~ContactFlag.Due) | ContactFlag.Struck;
  for (let edge = contact; edge < contact + 2; edge++) {
    const body = ints[edge + Contact.BodyA];
    const flags = bodies.flags(body);
    if (!(flags & BodyFlag.Dynamic)) continue;
    const impacts = isSlight(state, body, state.contacts.otherBody(edge))
      ? 0
      : ++bodies.editMeta(body)[body * BodyMeta.Size + BodyMeta.Impacts];
    const shoves = impacts - settings.maxImpactsPerBody;
    const stops =
      (flags & (BodyFlag.StopAtImpact | BodyFlag.Waiting)) === BodyFlag.StopAtImpact && impulse > 0;
    if (shoves === 0) state.stats.waitingBodies++;
    if (shoves !== 0 && shoves !== 2 * IMPACT_BUDGET && !stops) continue;
    bodies.haltPath(body);
    bodies.setFlag(body, BodyFlag.Waiting, true);
    deflectAlone(state, work, body);
  }
}

/** Notes that a body's path has changed, and those of the bodies that it is joined to have not. */
function deflectAlone({ bodies }: State, { deflected, jolted }: ImpactScratch, body: number): void {
  deflected.push(body);
  if (bodies.flags(body) & BodyFlag.Jointed) jolted.add(body);
}
