import { Phase, type Simulation } from '../simulation.js';
import type { BodyEvents, ContactBeginEvent, ContactEndEvent } from '../api/events.js';
import { Listeners, type Topic } from '../api/listeners.js';

/** An event that is waiting to be delivered. */
export interface QueuedEvent {
  readonly name: keyof BodyEvents;
  readonly event: BodyEvents[keyof BodyEvents];
  /** Seconds into the step. */
  readonly time: number;
}

/** Collects the events of a step, and delivers them after it in time order. */
export class EventQueue {
  readonly listeners = new Listeners(true);
  /** The topics that any body has ever listened to. */
  bodyTopics = 0;
  /** Events that changes between steps have caused. They are kept whether or not anyone listens. */
  pending: QueuedEvent[] = [];
  /** What handlers and `shouldCollide` have thrown in this step. */
  readonly errors: unknown[] = [];
  private queued: QueuedEvent[] = [];
  /** The time of the latest event of each contact in this step. */
  private readonly latest = new Map<number, number>();

  constructor(private readonly sim: Simulation) {}

  /** Whether an event of this topic between two bodies must be raised. */
  isHeard(topic: Topic, bodyA: number, bodyB: number): boolean {
    const { bodies, phase } = this.sim;
    if (phase === Phase.Idle || this.listeners.topics & topic) return true;
    if (!(this.bodyTopics & topic)) return false;
    return (
      (((bodies.handle(bodyA).listeners?.topics ?? 0) | (bodies.handle(bodyB).listeners?.topics ?? 0)) &
        topic) !==
      0
    );
  }

  /** Keeps the events of one contact in the order in which they are raised, though the solver's times are estimates. */
  notBefore(contact: number, time: number): number {
    if (this.sim.phase === Phase.Idle) return 0;
    const later = Math.max(time, this.latest.get(contact) ?? 0);
    if (later > 0) this.latest.set(contact, later);
    return later;
  }

  raise<Name extends keyof BodyEvents>(name: Name, event: BodyEvents[Name], time: number): void {
    (this.sim.phase === Phase.Idle ? this.pending : this.queued).push({ name, event, time });
  }

  /** Puts the step's events in time order, after what was pending before it and ahead of all that follows it. */
  close(): void {
    if (this.queued.length === 0) return;
    this.pending = this.pending.concat(this.queued.sort((a, b) => a.time - b.time));
    this.queued = [];
    this.latest.clear();
  }

  /** Delivers all that is pending, and then `afterStep`. */
  deliver(): void {
    if (this.pending.length > 0) {
      for (const queued of this.pending.splice(0)) this.send(queued);
      this.deliverTouches();
    }
    this.listeners.call('afterStep', undefined, this.errors);
    this.deliverTouches();
  }

  /** Throws what the handlers threw: the error itself, or an AggregateError if there were different ones. */
  rethrow(): void {
    if (this.errors.length === 0) return;
    const errors = this.errors.splice(0);
    const messages = new Set(errors.map((error) => (error instanceof Error ? error.message : error)));
    throw messages.size === 1
      ? errors[0]
      : new AggregateError(
          errors,
          `Several handlers threw: ${[...messages].slice(0, 3).map(String).join('; ')}`,
        );
  }

  /** Begins and ends that handlers cause go out at once. Their sleeps and wakes wait a step, since those could go on for ever. */
  private deliverTouches(): void {
    while (this.pending.length > 0 && this.pending.some(isTouch)) {
      const touches = this.pending.filter(isTouch);
      this.pending = this.pending.filter((queued) => !isTouch(queued));
      for (const queued of touches) this.send(queued);
    }
  }

  private send({ name, event }: QueuedEvent): void {
    const { errors } = this;
    this.listeners.call(name, event, errors);
    if ('bodyA' in event) {
      event.bodyA.listeners?.call(name, event, errors);
      if (event.bodyB === event.bodyA) return;
      event.bodyB.listeners?.call(
        name,
        'joint' in event ? { ...event, bodyA: event.bodyB, bodyB: event.bodyA } : mirror(event),
        errors,
      );
    } else {
      if ('sensor' in event) event.sensor.body.listeners?.call(name, event, errors);
      event.body.listeners?.call(name, event, errors);
    }
  }
}

function isTouch({ name }: QueuedEvent): boolean {
  return name !== 'sleep' && name !== 'wake';
}

/** The same event as B sees it. */
function mirror(event: ContactBeginEvent | ContactEndEvent): ContactBeginEvent | ContactEndEvent {
  const swapped = {
    ...event,
    bodyA: event.bodyB,
    bodyB: event.bodyA,
    colliderA: event.colliderB,
    colliderB: event.colliderA,
  };
  return 'normal' in event ? { ...swapped, normal: [0 - event.normal[0], 0 - event.normal[1]] } : swapped;
}
