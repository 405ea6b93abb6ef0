// The events of contacts that the solver holds. Those of impacts are raised in impacts/law.ts.
import { clamp } from '../../math/vector.js';
import type { Kernel } from '../kernel/kernel.js';
import { SolverList } from '../kernel/subjects/solver.js';
import { BodyField, BodyFlag } from '../state/body-store.js';
import { Contact, ContactFlag, ContactPoint } from '../state/contact-store.js';
import { Topic } from '../state/event-queue.js';
import type { State } from '../state/state.js';
import { addToHit, hitThresholdOf } from './hits.js';
import type { Touch } from './site.js';
import { beginTouch, readVelocities } from './touch.js';

/** Before the solver: the touches that bore nothing in the last step and have a gap to close, if hits may be heard. */
export function listUnloaded({ contacts, events }: State): Set<number> | undefined {
  if (!events.mayBeHeard(Topic.Hit)) return undefined;
  const { active, floats } = contacts;
  const unloaded = new Set<number>();
  for (let i = 0; i < active.count; i++) {
    const contact = active.items[i];
    const isApart = contacts.flags(contact) & ContactFlag.Touching && floats[contact + Contact.Gap] > 0;
    if (isApart && floats[contact + Contact.Impulse] === 0) unloaded.add(contact);
  }
  return unloaded;
}

/**
 * Raises the events of the touches that the solver has just begun, and of the hits that it has dealt. The bodies still
 * have their velocities from before.
 */
export function reportTouches(state: State, kernel: Kernel, touch: Touch, unloaded?: Set<number>): void {
  if (!state.events.mayBeHeard(Topic.Contact | Topic.Hit)) return;
  const contacts = kernel.itemsOf(SolverList.Touched);
  for (let i = 0; i < kernel.lengthOf(SolverList.Touched); i++) {
    if (!(state.contacts.flags(contacts[i]) & ContactFlag.Touching)) continue;
    countWholeLanding(state, contacts[i], touch, measureTouch(state, contacts[i], touch));
    beginTouch(state, contacts[i], touch);
    addToHit(state, contacts[i], touch);
  }
  if (unloaded) reportOldHits(state, touch, unloaded);
}

/** Counts towards a `hit` the impulse of each contact that was touching before this step. */
function reportOldHits(state: State, touch: Touch, unloaded: Set<number>): void {
  const { bodies, colliders, events, settings } = state;
  const { active, ints, floats } = state.contacts;
  const countedAhead = new Map(
    events.landings.map(({ colliderA, colliderB, ahead }) => [nameOf(colliderA, colliderB), ahead]),
  );
  for (let i = 0; i < active.count; i++) {
    const contact = active.items[i];
    const isLoaded =
      ints[contact + Contact.Flags] & ContactFlag.Solved && floats[contact + Contact.Impulse] > 0;
    if (!isLoaded || hitThresholdOf(state, contact) === Infinity || events.hits.has(contact)) continue;
    // A sleeper's contact keeps its last impulse.
    if (!(bodies.flags(ints[contact + Contact.BodyB]) & BodyFlag.Solved)) continue;
    const mass = measureTouch(state, contact, touch);
    // A touch that had lifted a little is landing anew.
    if (unloaded.has(contact)) countWholeLanding(state, contact, touch, mass);
    else if (countedAhead.size > 0 && floats[contact + Contact.Gap] > 0) {
      const name = nameOf(
        colliders.id(ints[contact + Contact.ColliderA]),
        colliders.id(ints[contact + Contact.ColliderB]),
      );
      // The rest of a landing, which the solver slowed to close its gap in one sub-step.
      const rest = mass * Math.min(floats[contact + Contact.Gap] / settings.subStep, touch.speed);
      touch.impulse -= Math.min(rest, countedAhead.get(name) ?? 0, touch.impulse);
    }
    addToHit(state, contact, touch);
  }
}

/**
 * A landing may have only begun when the step ends, so it counts as at least what stops the pair. If that raises a `hit`,
 * the next step leaves out what has been counted ahead. No impulse is left out that a `hit` has not reported.
 */
function countWholeLanding(state: State, contact: number, touch: Touch, mass: number): void {
  const { colliders, contacts, events } = state;
  const whole = mass * touch.speed;
  const ahead = whole - touch.impulse;
  if (!(ahead > 0)) return;
  touch.impulse = whole;
  if (!(whole > hitThresholdOf(state, contact))) return;
  const colliderA = colliders.id(contacts.ints[contact + Contact.ColliderA]);
  const colliderB = colliders.id(contacts.ints[contact + Contact.ColliderB]);
  events.newLandings.push({ colliderA, colliderB, ahead });
}

/** Names a pair by the ids of its colliders, which outlast a restore. */
function nameOf(colliderA: number, colliderB: number): string {
  return `${colliderA} ${colliderB}`;
}

/** Fills in `touch` from a solved contact, and returns the pair's effective mass along its normal. */
function measureTouch(state: State, contact: number, touch: Touch): number {
  const { data } = state.bodies;
  const { ints, floats } = state.contacts;
  const a = ints[contact + Contact.BodyA] * BodyField.Size;
  const b = ints[contact + Contact.BodyB] * BodyField.Size;
  const first = contact + Contact.FirstPoint;
  const second =
    ints[contact + Contact.Flags] & ContactFlag.TwoPoints ? contact + Contact.SecondPoint : first;
  // Between the two points, nearer to the one that bears more, or else to the deeper.
  const load = floats[first + ContactPoint.Impulse] + floats[second + ContactPoint.Impulse];
  const lead = floats[first + ContactPoint.Separation] - floats[second + ContactPoint.Separation];
  const share =
    Math.abs(lead) < state.settings.slop
      ? 0.5
      : load > 0
        ? clamp(floats[second + ContactPoint.Impulse] / load, 0, 1)
        : +(lead > 0);
  const x =
    second === first
      ? floats[first + ContactPoint.X]
      : (1 - share) * floats[first + ContactPoint.X] + share * floats[second + ContactPoint.X];
  const y =
    second === first
      ? floats[first + ContactPoint.Y]
      : (1 - share) * floats[first + ContactPoint.Y] + share * floats[second + ContactPoint.Y];
  const normalX = (touch.normalX = floats[contact + Contact.NormalX]);
  const normalY = (touch.normalY = floats[contact + Contact.NormalY]);
  const fromAX = x + data[b + BodyField.X] - data[a + BodyField.X];
  const fromAY = y + data[b + BodyField.Y] - data[a + BodyField.Y];
  const velocityBX = data[b + BodyField.VelocityX] - data[b + BodyField.Spin] * y;
  const velocityBY = data[b + BodyField.VelocityY] + data[b + BodyField.Spin] * x;
  const speed =
    (data[a + BodyField.VelocityX] - data[a + BodyField.Spin] * fromAY - velocityBX) * normalX +
    (data[a + BodyField.VelocityY] + data[a + BodyField.Spin] * fromAX - velocityBY) * normalY;
  const gap = floats[contact + Contact.Gap];
  touch.impulse = floats[contact + Contact.Impulse];

  // Carry the point on B's surface forward to when the gap closed.
  const time = gap > 0 && speed > 0 ? Math.min(gap / speed, state.settings.timeStep) : 0;
  const toSurface = time > 0 ? gap / 2 : 0;
  touch.time = time;
  touch.speed = speed > 0 ? speed : 0;
  touch.x = data[b + BodyField.X] + x + normalX * toSurface + data[b + BodyField.VelocityX] * time;
  touch.y = data[b + BodyField.Y] + y + normalY * toSurface + data[b + BodyField.VelocityY] * time;
  readVelocities(state, contact, time, touch.velocities);
  const armA = fromAX * normalY - fromAY * normalX;
  const armB = x * normalY - y * normalX;
  return (
    1 /
    (data[a + BodyField.InverseMass] +
      data[a + BodyField.InverseInertia] * armA * armA +
      (data[b + BodyField.InverseMass] + data[b + BodyField.InverseInertia] * armB * armB))
  );
}
