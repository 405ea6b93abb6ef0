// When the two colliders of a contact next strike each other.
import { findImpact } from '../../narrowphase/time-of-impact.js';
import { passesOneWay } from '../contacts/one-way.js';
import type { ContactScratch } from '../contacts/scratch.js';
import { isOnSeam } from '../contacts/seams.js';
import { loadSweepPair, searchForTouch } from '../contacts/sweep-pairs.js';
import { BodyFlag, BodyMeta } from '../state/body-store.js';
import { Contact, ContactFlag } from '../state/contact-store.js';
import type { State } from '../state/state.js';
import { RATTLE_IMPACTS, SHOVE_BUDGET, WALL_SHOVE_BUDGET } from '../state/tuning.js';

/**
 * Searches the rest of the step for a contact's next impact, and leaves its time, from now, in `pair`.
 * `isStruck` says that an impact has changed the paths that the solver gave.
 */
export function predict(state: State, work: ContactScratch, contact: number, isStruck: boolean): boolean {
  const { pair, search } = work;
  const { ints, floats } = state.contacts;
  const flags = ints[contact + Contact.Flags];
  if (flags & (ContactFlag.Sensor | ContactFlag.Refused)) return false;
  if (isStuck(state, contact)) return false;
  loadSweepPair(state, pair, contact);
  searchForTouch(state, search);
  const anySpeed = search.minSpeed;
  const innerRadius = floats[contact + Contact.InnerRadius];

  if (isStruck || !(flags & ContactFlag.Solved)) {
    if (!(flags & ContactFlag.Stops) || flags & (ContactFlag.Solved | ContactFlag.Struck))
      ignoreCreep(state, work, contact);
    if (findImpact(pair, search)) {
      if (!(flags & ContactFlag.Static && isOnSeam(state, work, contact)))
        return isSolid(state, work, contact);
    } else if (search.deepest < -innerRadius / 4) pair.time = 0;
    else return false;
  }

  // The guard: whatever the solver or a seam allows, a hard pair goes no deeper than this.
  if (!(flags & ContactFlag.Continuous)) return false;
  search.target = -innerRadius / 2;
  search.minSpeed = anySpeed;
  return findImpact(pair, search) && isSolid(state, work, contact);
}

/**
 * Leaves to the next step's solver an approach that would not bounce and cannot do harm until then.
 * Chasing those through a pile would never end.
 */
function ignoreCreep(state: State, { search }: ContactScratch, contact: number): void {
  const { creepSpeed, timeStep } = state.settings;
  const flags = state.contacts.flags(contact);
  const fast = state.contacts.floats[contact + Contact.InnerRadius] / (2 * timeStep);
  const harmless = flags & ContactFlag.Continuous ? Math.min(creepSpeed, fast / 2) : fast;
  const bounces = bounceThreshold(state, contact);
  search.minSpeed += bounces < harmless ? bounces : harmless;
}

/** The speed up to which a contact does not bounce. Above the restitution threshold, it ends inelastic collapse. */
export function bounceThreshold(state: State, contact: number): number {
  const { bounceSpeed, creepSpeed } = state.settings;
  const { ints, floats } = state.contacts;
  const flags = ints[contact + Contact.Flags];
  if (floats[contact + Contact.Restitution] >= 1) return bounceSpeed;
  if (!(flags & ContactFlag.Bouncy) || isJammed(state, contact)) return Infinity;
  return isRattling(state, contact) ? Math.max(bounceSpeed, creepSpeed) : bounceSpeed;
}

/** Whether both bodies of a contact that is not hard are jammed. */
function isJammed({ bodies, contacts: { ints } }: State, contact: number): boolean {
  const both = bodies.flags(ints[contact + Contact.BodyA]) & bodies.flags(ints[contact + Contact.BodyB]);
  return (both & BodyFlag.Jammed) !== 0 && !(ints[contact + Contact.Flags] & ContactFlag.Continuous);
}

export function isRattling({ bodies: { meta }, contacts: { ints } }: State, contact: number): boolean {
  return (
    meta[ints[contact + Contact.BodyA] * BodyMeta.Size + BodyMeta.Impacts] >= RATTLE_IMPACTS ||
    meta[ints[contact + Contact.BodyB] * BodyMeta.Size + BodyMeta.Impacts] >= RATTLE_IMPACTS
  );
}

/** Whether `other` can still change a body's path in this step. Walls can the longest: overlap is better than escape. */
export function yieldsTo({ bodies, settings }: State, body: number, other: number): boolean {
  const shoves = bodies.meta[body * BodyMeta.Size + BodyMeta.Impacts] - settings.maxImpactsPerBody;
  return (
    (bodies.flags(body) & BodyFlag.Dynamic) !== 0 &&
    (shoves < SHOVE_BUDGET || (shoves < WALL_SHOVE_BUDGET && !(bodies.flags(other) & BodyFlag.Dynamic)))
  );
}

/** Whether neither body of a contact yields to the other. */
export function isStuck(state: State, contact: number): boolean {
  const a = state.contacts.ints[contact + Contact.BodyA];
  const b = state.contacts.ints[contact + Contact.BodyB];
  return !yieldsTo(state, b, a) && !yieldsTo(state, a, b);
}

function isSolid(state: State, { pair }: ContactScratch, contact: number): boolean {
  if (!(state.contacts.flags(contact) & ContactFlag.OneWay)) return true;
  const { normalX, normalY, separation } = pair.manifold;
  return !passesOneWay(state, contact, normalX, normalY, separation);
}
