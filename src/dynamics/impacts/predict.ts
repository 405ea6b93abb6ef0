// When the two colliders of a contact next strike each other.
import { findImpact } from '../../narrowphase/time-of-impact.js';
import { BodyFlag, BodyMeta } from '../state/body-store.js';
import { Contact, ContactFlag } from '../state/contact-store.js';
import { pair, loadSweepPair, search, searchForTouch } from '../contacts/sweep-pairs.js';
import { passesOneWay } from '../contacts/one-way.js';
import { isOnSeam } from '../contacts/seams.js';
import type { Simulation } from '../simulation.js';
import { RATTLE_IMPACTS, SHOVE_BUDGET, WALL_SHOVE_BUDGET } from '../state/tuning.js';

/**
 * Searches the rest of the step for a contact's next impact, and leaves its time, from now, in `pair`.
 * `isStruck` says that an impact has changed the paths that the solver gave.
 */
export function predict(sim: Simulation, contact: number, isStruck: boolean): boolean {
  const { ints, floats } = sim.contacts;
  const flags = ints[contact + Contact.Flags];
  if (flags & (ContactFlag.Sensor | ContactFlag.Refused)) return false;
  if (isStuck(sim, contact)) return false;
  loadSweepPair(sim, contact);
  searchForTouch(sim);
  const anySpeed = search.minSpeed;
  const innerRadius = floats[contact + Contact.InnerRadius];

  if (isStruck || !(flags & ContactFlag.Solved)) {
    if (!(flags & ContactFlag.Stops) || flags & (ContactFlag.Solved | ContactFlag.Struck))
      ignoreCreep(sim, contact);
    if (findImpact(pair, search)) {
      if (!(flags & ContactFlag.Static && isOnSeam(sim, contact))) return isSolid(sim, contact);
    } else if (search.deepest < -innerRadius / 4) pair.time = 0;
    else return false;
  }

  // The guard: whatever the solver or a seam allows, a hard pair goes no deeper than this.
  if (!(flags & ContactFlag.Continuous)) return false;
  search.target = -innerRadius / 2;
  search.minSpeed = anySpeed;
  return findImpact(pair, search) && isSolid(sim, contact);
}

/**
 * Leaves to the next step's solver an approach that would not bounce and cannot do harm until then.
 * Chasing those through a pile would never end.
 */
function ignoreCreep(sim: Simulation, contact: number): void {
  const { creepSpeed, bounceSpeed, timeStep } = sim.settings;
  const flags = sim.contacts.flags(contact);
  const fast = sim.contacts.floats[contact + Contact.InnerRadius] / (2 * timeStep);
  const harmless = flags & ContactFlag.Continuous ? Math.min(creepSpeed, fast / 2) : fast;
  const bounces = Math.max(bounceSpeed, leastBounce(sim, contact));
  search.minSpeed += bounces < harmless ? bounces : harmless;
}

/** The speed below which a contact does not bounce, whatever the restitution threshold. This ends inelastic collapse. */
export function leastBounce(sim: Simulation, contact: number): number {
  const { ints, floats } = sim.contacts;
  const flags = ints[contact + Contact.Flags];
  if (floats[contact + Contact.Restitution] >= 1) return 0;
  if (!(flags & ContactFlag.Bouncy) || isJammed(sim, contact)) return Infinity;
  return isRattling(sim, contact) ? sim.settings.creepSpeed : 0;
}

/** Whether both bodies of a contact that is not hard are jammed. */
function isJammed({ bodies, contacts: { ints } }: Simulation, contact: number): boolean {
  const both = bodies.flags(ints[contact + Contact.BodyA]) & bodies.flags(ints[contact + Contact.BodyB]);
  return (both & BodyFlag.Jammed) !== 0 && !(ints[contact + Contact.Flags] & ContactFlag.Continuous);
}

export function isRattling({ bodies: { meta }, contacts: { ints } }: Simulation, contact: number): boolean {
  return (
    meta[ints[contact + Contact.BodyA] * BodyMeta.Size + BodyMeta.Impacts] >= RATTLE_IMPACTS ||
    meta[ints[contact + Contact.BodyB] * BodyMeta.Size + BodyMeta.Impacts] >= RATTLE_IMPACTS
  );
}

/** Whether `other` can still change a body's path in this step. Walls can the longest: overlap is better than escape. */
export function yieldsTo({ bodies, settings }: Simulation, body: number, other: number): boolean {
  const shoves = bodies.meta[body * BodyMeta.Size + BodyMeta.Impacts] - settings.maxImpactsPerBody;
  return (
    (bodies.flags(body) & BodyFlag.Dynamic) !== 0 &&
    (shoves < SHOVE_BUDGET || (shoves < WALL_SHOVE_BUDGET && !(bodies.flags(other) & BodyFlag.Dynamic)))
  );
}

/** Whether neither body of a contact yields to the other. */
export function isStuck(sim: Simulation, contact: number): boolean {
  const a = sim.contacts.ints[contact + Contact.BodyA];
  const b = sim.contacts.ints[contact + Contact.BodyB];
  return !yieldsTo(sim, b, a) && !yieldsTo(sim, a, b);
}

function isSolid(sim: Simulation, contact: number): boolean {
  return !(sim.contacts.flags(contact) & ContactFlag.OneWay && passesOneWay(sim, contact, pair.manifold));
}
