// What an impact does to the paths of its bodies. A body has a real velocity and a path, which differ once the solver
// has moved it. As a rule a path changes as the velocity does. Where it may not, the other body's path gives way.
import type { Touch } from '../contacts/site.js';
import { BodyField, BodyFlag, BodyMeta } from '../state/body-store.js';
import { canYield } from '../state/bounce-rules.js';
import { Contact, ContactFlag } from '../state/contact-store.js';
import type { State } from '../state/state.js';
import { GRAZING_ANGLE, IMPACT_BUDGET, MAX_PARTS, MAX_PUSH_SPEED, SLIGHT_RATIO } from '../state/tuning.js';
import type { ImpactScratch } from './scratch.js';

/**
 * Whether an impact from `other` leaves a body's path alone, and costs it nothing: the body has spent half of its impacts,
 * and `other` is much lighter. So grit cannot halt a boulder, nor have its pairs searched again for every grain.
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

/** A body that the solver held up has no gravity on its path. Thrown upward without, it would gain energy. */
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

/** Shifts the paths of a struck pair until they stop approaching. Paths never gain spin so: it would feed on itself. */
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
  // Free bodies that only touch need no help: their paths are their velocities.
  const isFree =
    (bodies.flags(bodyA) & (BodyFlag.Dynamic | BodyFlag.Jointed)) === BodyFlag.Dynamic &&
    site.separation > -settings.touchDistance;
  if (least === 0 && !isFree && ints[contact + Contact.Flags] & ContactFlag.Struck) {
    // One that strikes again must part, or it would go on striking: as the solver would undo its overlap, and with a hop
    // off a face that turns into it. 2 |ω| |v| + ω² ρ bounds how fast the gap bends shut, and a hop at speed u lasts 2 u
    // over that. In a wedge hops would grow, so the face's speed caps them.
    const rim = Math.abs(spinA) * Math.sqrt(site.fromAX * site.fromAX + site.fromAY * site.fromAY);
    const bend = Math.abs(spinA) * (2 * Math.sqrt(x * x + y * y) + rim);
    const hop = Math.min((bend * settings.timeStep) / (2 * MAX_PARTS), rim);
    least = Math.max(Math.min(undoing, MAX_PUSH_SPEED * settings.unitsPerMeter), hop);
  }
  if (!(parting < least)) return;

  // A jointed body would be torn from its joints. It gives way, as one that waits does, only if neither is free to.
  let shareA = +!(keepsPath(state, bodyA, bodyB) || bodies.flags(bodyA) & BodyFlag.Jointed);
  let shareB = +!(keepsPath(state, bodyB, bodyA) || bodies.flags(bodyB) & BodyFlag.Jointed);
  if (shareA + shareB === 0) {
    shareA = +canYield(bodies.flags(bodyA), bodies.impactsOf(bodyA), settings.maxImpactsPerBody);
    shareB = +canYield(bodies.flags(bodyB), bodies.impactsOf(bodyB), settings.maxImpactsPerBody);
  }
  shareA *= data[a + BodyField.InverseMass];
  shareB *= data[b + BodyField.InverseMass];
  const response = shareA * freedomAlong(state, bodyA, site) + shareB * freedomAlong(state, bodyB, site);
  // A locked body whose free axis only grazes the surface would have to shoot along it to give way.
  if (!(response > GRAZING_ANGLE * GRAZING_ANGLE * (shareA + shareB))) return;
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

/** Ends a contact's impact: counts it against the budgets of its bodies, and halts those that must wait. */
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
