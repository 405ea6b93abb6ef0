// When the two colliders of a contact next strike each other.
import { Setting } from '../kernel/header.js';
import type { Kernel } from '../kernel/kernel.js';
import { Impact, Query } from '../kernel/narrow-layout.js';
import { BodyField, BodyFlag } from '../state/body-store.js';
import { Contact, ContactFlag } from '../state/contact-store.js';
import type { State } from '../state/state.js';
import { GRAZING_ANGLE } from '../state/tuning.js';
import { bounceThreshold, isInHeap } from './law.js';
import { canYield } from './paths.js';
import type { ImpactScratch } from './scratch.js';

/** The operations that a search is counted as: for two balls, and for any other shapes. */
const BALL_SEARCH_COST = 50;
const SEARCH_COST = 400;

/**
 * Searches the rest of the step for a contact's next impact, and leaves its time, from now, in `Query.Time`.
 * `isDeflected` says that an impact has changed the paths that the solver gave.
 */
export function predict(
  state: State,
  { doubles, run }: Kernel,
  work: ImpactScratch,
  contact: number,
  isDeflected: boolean,
): boolean {
  const { ints, floats } = state.contacts;
  const flags = ints[contact + Contact.Flags];
  if (flags & (ContactFlag.Intangible | ContactFlag.Yielded)) return false;
  // Inside a heap, and once the budget is spent, only tunnelling is still prevented.
  const seeksTouch =
    (isDeflected || !(flags & ContactFlag.Solved)) &&
    (flags & ContactFlag.Stops ||
      (!isInHeap(state, contact) && (work.budget > 0 || flags & ContactFlag.Continuous)));
  if (!seeksTouch && !(flags & ContactFlag.Continuous)) return false;
  if (!canYield(state, ints[contact + Contact.BodyB]) && !canYield(state, ints[contact + Contact.BodyA]))
    return false;

  work.budget -= flags & ContactFlag.Balls ? BALL_SEARCH_COST : SEARCH_COST;
  const anySpeed = state.settings.impactTolerance / state.settings.timeStep;
  const innerRadius = floats[contact + Contact.InnerRadius];
  doubles[Setting.Now] = state.now;
  doubles[Query.Time] = 0;
  if (seeksTouch) {
    doubles[Query.Target] = 0;
    doubles[Query.MinSpeed] = anySpeed + ignoredSpeed(state, contact);
    const impact = run.findContactImpact(contact);
    if (impact === Impact.None) {
      if (!(doubles[Query.Deepest] < -innerRadius / 4)) return false;
    } else if (!(impact & Impact.OnSeam)) return impact === Impact.Found;
  }

  // The guard: whatever the solver or a seam allows, a continuous pair goes no deeper than this.
  if (!(flags & ContactFlag.Continuous)) return false;
  // The solver takes a face as still through the step, so one that turns needs a closer watch.
  const turns =
    state.bodies.data[ints[contact + Contact.BodyA] * BodyField.Size + BodyField.PathSpin] !== 0 &&
    !state.bodies.isDynamic(ints[contact + Contact.BodyA]);
  doubles[Query.Target] = -Math.min(innerRadius / 2, turns ? state.settings.contactMargin : Infinity);
  doubles[Query.MinSpeed] = anySpeed;
  return (run.findContactImpact(contact) & ~Impact.OnSeam) === Impact.Found;
}

/** An approach that cannot bounce, or do harm within the step, is left to the next step's solver. */
function ignoredSpeed(state: State, contact: number): number {
  const { ints, floats } = state.contacts;
  const flags = ints[contact + Contact.Flags];
  const isFirst = !(flags & (ContactFlag.Solved | ContactFlag.Struck));
  if (isFirst && flags & ContactFlag.Stops) return 0;
  const fast = floats[contact + Contact.InnerRadius] / (2 * state.settings.timeStep);
  const ignored = Math.min(bounceThreshold(state, contact), fast);
  if (!(flags & ContactFlag.Continuous)) return ignored;
  // The first touch of each facet of a curve counts, or a body would meet several at once and lose speed.
  const { data } = state.bodies;
  const b = ints[contact + Contact.BodyB] * BodyField.Size;
  const speed = Math.abs(data[b + BodyField.PathX]) + Math.abs(data[b + BodyField.PathY]);
  const isLoose = !(state.bodies.flags(ints[contact + Contact.BodyB]) & (BodyFlag.Jointed | BodyFlag.InHeap));
  return Math.min(
    ignored,
    state.settings.creepSpeed,
    fast / 2,
    isFirst && isLoose ? GRAZING_ANGLE * speed : Infinity,
  );
}
