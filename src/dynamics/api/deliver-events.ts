// Turns the pending records into events, and calls the handlers of the world and of the bodies.
import type { EventRecord } from '../state/event-queue.js';
import type { Body } from './body.js';
import type { Collider } from './collider.js';
import type { BodyEvents, ContactBeginEvent, ContactEndEvent, JointBreakEvent } from './events.js';
import type { Joint } from './joints/joint.js';
import type { AnyJoint } from './joints/create-joint.js';
import type { WorldCore } from './world-core.js';

type BodyEventOfAnyName = BodyEvents[keyof BodyEvents];

/** Each finds a handle by its id. */
interface Finders {
  body(id: number): Body;
  collider(id: number): Collider;
  joint(id: number): Joint;
}

/** Delivers all that is pending, and then `afterStep`. */
export function deliverEvents(core: WorldCore): void {
  const { events } = core.state;
  if (events.pending.length > 0) {
    deliver(core, events.pending.splice(0));
    deliverUrgent(core);
  }
  core.listeners.call('afterStep', undefined, core.errors);
  deliverUrgent(core);
}

/** Begins and ends that handlers cause go out at once. Their sleeps and wakes wait a step, since those could go on for ever. */
function deliverUrgent(core: WorldCore): void {
  const { events } = core.state;
  while (events.pending.length > 0 && events.pending.some(isUrgent)) {
    const urgent = events.pending.filter(isUrgent);
    events.pending = events.pending.filter((record) => !isUrgent(record));
    deliver(core, urgent);
  }
}

function isUrgent({ name }: EventRecord): boolean {
  return name !== 'sleep' && name !== 'wake';
}

/** Delivers records that have been taken from the queue. All get their handles before any handler can remove one. */
function deliver(core: WorldCore, records: readonly EventRecord[]): void {
  const { state, bodies, colliders, joints } = core;
  const finders = state.events.hasListeners && {
    body: bodies.finder(),
    collider: colliders.finder(),
    joint: joints.finder(),
  };
  const events = finders ? records.map((record) => toEvent(finders, record)) : [];
  // Removed handles are kept only for pending events to name. Any that are still pending are sleeps and wakes, of bodies.
  colliders.removed.length = joints.removed.length = 0;
  if (state.events.pending.length === 0) bodies.removed.length = 0;
  for (let i = 0; i < events.length; i++) send(core, records[i].name, events[i]);
}

function toEvent(find: Finders, record: EventRecord): BodyEventOfAnyName {
  if ('body' in record) return { body: find.body(record.body) };
  if ('joint' in record) {
    const joint = find.joint(record.joint) as AnyJoint;
    return { joint, bodyA: joint.bodyA, bodyB: joint.bodyB };
  }
  const colliderA = find.collider(record.colliderA);
  const colliderB = find.collider(record.colliderB);
  const bodyA = colliderA.body;
  const bodyB = colliderB.body;
  if (record.name === 'contactEnd') return { bodyA, bodyB, colliderA, colliderB };
  if (!('point' in record)) return { sensor: colliderA, collider: colliderB, body: bodyB };
  const { point, normal, speed, impulse, velocityA, velocityB } = record;
  return { bodyA, bodyB, colliderA, colliderB, point, normal, speed, impulse, velocityA, velocityB };
}

function send({ listeners, errors }: WorldCore, name: keyof BodyEvents, event: BodyEventOfAnyName): void {
  listeners.call(name, event, errors);
  if ('bodyA' in event) {
    event.bodyA.listeners?.call(name, event, errors);
    if (event.bodyB !== event.bodyA) event.bodyB.listeners?.call(name, mirror(event), errors);
  } else {
    if ('sensor' in event) event.sensor.body.listeners?.call(name, event, errors);
    event.body.listeners?.call(name, event, errors);
  }
}

/** The same event as B sees it. */
function mirror(event: ContactBeginEvent | ContactEndEvent | JointBreakEvent): object {
  const swapped = { ...event, bodyA: event.bodyB, bodyB: event.bodyA };
  if ('joint' in event) return swapped;
  const ended = { ...swapped, colliderA: event.colliderB, colliderB: event.colliderA };
  if (!('normal' in event)) return ended;
  const { normal, velocityA, velocityB } = event;
  return { ...ended, normal: [0 - normal[0], 0 - normal[1]], velocityA: velocityB, velocityB: velocityA };
}
