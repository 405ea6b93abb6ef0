// Turns the pending records into events, and calls the handlers of the world and of the bodies.
import type { EventRecord } from '../state/event-queue.js';
import type { BodyEvents, ContactBeginEvent, ContactEndEvent, JointBreakEvent } from './events.js';
import type { WorldCore } from './world-core.js';

type BodyEventOfAnyName = BodyEvents[keyof BodyEvents];

/** Delivers all that is pending, and then `afterStep`. */
export function deliverEvents(core: WorldCore): void {
  const { events } = core.state;
  if (events.pending.length > 0) {
    deliver(core, events.pending.splice(0));
    deliverTouches(core);
  }
  core.listeners.call('afterStep', undefined, core.errors);
  deliverTouches(core);
}

/** Begins and ends that handlers cause go out at once. Their sleeps and wakes wait a step, since those could go on for ever. */
function deliverTouches(core: WorldCore): void {
  const { events } = core.state;
  while (events.pending.length > 0 && events.pending.some(isTouch)) {
    const touches = events.pending.filter(isTouch);
    events.pending = events.pending.filter((record) => !isTouch(record));
    deliver(core, touches);
  }
}

function isTouch({ name }: EventRecord): boolean {
  return name !== 'sleep' && name !== 'wake';
}

/** Delivers records that have been taken from the queue. All get their handles before any handler can remove one. */
function deliver(core: WorldCore, records: readonly EventRecord[]): void {
  const events = records.map((record) => toEvent(core, record));
  if (core.state.events.pending.length === 0)
    core.bodies.removed = core.colliders.removed = core.joints.removed = undefined;
  for (let i = 0; i < events.length; i++) send(core, records[i].name, events[i]);
}

function toEvent({ bodies, colliders, joints }: WorldCore, record: EventRecord): BodyEventOfAnyName {
  if ('body' in record) return { body: bodies.named(record.body) };
  if ('joint' in record) {
    const joint = joints.named(record.joint);
    return { joint, bodyA: joint.bodyA, bodyB: joint.bodyB };
  }
  const colliderA = colliders.named(record.colliderA);
  const colliderB = colliders.named(record.colliderB);
  const bodyA = colliderA.body;
  const bodyB = colliderB.body;
  if (record.name === 'contactEnd') return { bodyA, bodyB, colliderA, colliderB };
  if (record.name !== 'contactBegin') return { sensor: colliderA, collider: colliderB, body: bodyB };
  const { point, normal, speed, impulse } = record;
  return { bodyA, bodyB, colliderA, colliderB, point, normal, speed, impulse };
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
  return 'normal' in event ? { ...ended, normal: [0 - event.normal[0], 0 - event.normal[1]] } : ended;
}
