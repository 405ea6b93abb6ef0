// When the two colliders of a contact next strike each other.
import { Setting } from '../kernel/header.js';
import type { Kernel } from '../kernel/kernel.js';
import { Impact, Query } from '../kernel/narrow-layout.js';
import { BodyFlag, BodyMeta } from '../state/body-store.js';
import { Contact, ContactFlag } from '../state/contact-store.js';
import type { State } from '../state/state.js';
import { RATTLE_IMPACTS, SHOVE_BUDGET, WALL_SHOVE_BUDGET } from '../state/tuning.js';

/**
 * Searches the rest of the step for a contact's next impact, and leaves its time, from now, in `Query.Time`.
 * `isStruck` says that an impact has changed the paths that the solver gave.
 */
export function predict(state: State, kernel: Kernel, contact: number, isStruck: boolean): boolean {
  const { ints, floats } = state.contacts;
  const flags = ints[contact + Contact.Flags];
  if (flags & (ContactFlag.Sensor | ContactFlag.Refused)) return false;
  if (isStuck(state, contact)) return false;
  const { doubles, run } = kernel;
  const anySpeed = state.settings.impactTolerance / state.settings.timeStep;
  const innerRadius = floats[contact + Contact.InnerRadius];
  doubles[Setting.Now] = state.now;
  doubles[Query.Time] = 0;

  if (isStruck || !(flags & ContactFlag.Solved)) {
    doubles[Query.Target] = 0;
    doubles[Query.MinSpeed] = anySpeed;
    if (!(flags & ContactFlag.Stops) || flags & (ContactFlag.Solved | ContactFlag.Struck))
      ignoreCreep(state, kernel, contact);
    const impact = run.findContactImpact(contact);
    if (impact === Impact.None) {
      if (!(doubles[Query.Deepest] < -innerRadius / 4)) return false;
    } else if (!(impact & Impact.OnSeam)) return impact === Impact.Found;
  }

  // The guard: whatever the solver or a seam allows, a hard pair goes no deeper than this.
  if (!(flags & ContactFlag.Continuous)) return false;
  doubles[Query.Target] = -innerRadius / 2;
  doubles[Query.MinSpeed] = anySpeed;
  return (run.findContactImpact(contact) & ~Impact.OnSeam) === Impact.Found;
}

/**
 * Leaves to the next step's solver an approach that would not bounce and cannot do harm until then.
 * Chasing those through a pile would never end.
 */
function ignoreCreep(state: State, { doubles }: Kernel, contact: number): void {
  const { creepSpeed, timeStep } = state.settings;
  const flags = state.contacts.flags(contact);
  const fast = state.contacts.floats[contact + Contact.InnerRadius] / (2 * timeStep);
  const harmless = flags & ContactFlag.Continuous ? Math.min(creepSpeed, fast / 2) : fast;
  const bounces = bounceThreshold(state, contact);
  doubles[Query.MinSpeed] += bounces < harmless ? bounces : harmless;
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
