import { grow, NO_BYTES } from '../../math/buffers.js';
import type { Vec2 } from '../../math/vector.js';

/** Events that are recorded together, so that a handler of a begin can subscribe in time for its end. */
export const enum Topic {
  Step = 0,
  Contact = 1,
  Sensor = 2,
  Sleep = 4,
  Rare = 8,
  Hit = 16,
}

/** Something has happened to one body. Records name things by id, since those may be gone by delivery. */
export interface BodyEventRecord {
  readonly name: 'sleep' | 'wake' | 'runaway';
  /** Seconds into the step. */
  readonly time: number;
  readonly body: number;
}

/** A touch or an overlap has begun or ended. A is the sensor, or else the older collider. */
export interface PairEventRecord<Name = 'contactEnd' | 'sensorBegin' | 'sensorEnd'> {
  readonly name: Name;
  readonly time: number;
  readonly bodyA: number;
  readonly bodyB: number;
  readonly colliderA: number;
  readonly colliderB: number;
}

/** Two solid colliders have begun to touch, or have hit. `ContactBeginEvent` describes the figures. */
export interface TouchRecord<Name = 'contactBegin' | 'hit'> extends PairEventRecord<Name> {
  time: number;
  readonly point: Vec2;
  readonly normal: Vec2;
  readonly speed: number;
  impulse: number;
  readonly velocityA: Vec2;
  readonly velocityB: Vec2;
}

/** A joint has broken. */
export interface JointEventRecord {
  readonly name: 'jointBreak';
  readonly time: number;
  readonly joint: number;
}

/** An event that is waiting to be delivered. */
export type EventRecord = BodyEventRecord | PairEventRecord | TouchRecord | JointEventRecord;

/** A soft landing whose `hit` included an impulse, `ahead`, that the solver has yet to deal. The colliders are ids. */
export type Landing = Readonly<Record<'colliderA' | 'colliderB' | 'ahead', number>>;

const NO_LANDINGS: readonly Landing[] = [];

/** Collects events, and puts those of a step in time order. */
export class EventQueue {
  /** The {@link Topic}s that the world's handlers hear. */
  topics = 0;
  /** The events that await delivery. Those raised between steps are kept whether or not anyone listens. */
  pending: EventRecord[] = [];
  /** By contact: its impulse so far in this step, the greatest part of that, and its event. */
  readonly hits = new Map<number, { total: number; greatest: number; record: TouchRecord }>();
  /** The landings of the last step, and those of this one so far. */
  landings = NO_LANDINGS;
  readonly newLandings: Landing[] = [];
  /** The topics that each body's handlers hear, by slot, and all that any body has ever heard. */
  private topicsByBody = NO_BYTES;
  private bodyTopics = 0;
  private isInStep = false;
  private ofStep: EventRecord[] = [];
  /** The time of the latest event of each contact in this step. */
  private readonly latest = new Map<number, number>();

  /** Whether any handler may be listening for any event. */
  get hasListeners(): boolean {
    return (this.topics | this.bodyTopics) !== 0;
  }

  /** Sets the topics that a body's handlers hear. */
  setBodyTopics(body: number, topics: number): void {
    if (topics === 0 && body >= this.topicsByBody.length) return;
    this.topicsByBody = grow(this.topicsByBody, body + 1);
    this.topicsByBody[body] = topics;
    this.bodyTopics |= topics;
  }

  /** Whether anyone may hear an event of this topic in a step. */
  mayBeHeard(topic: Topic): boolean {
    return ((this.topics | this.bodyTopics) & topic) !== 0;
  }

  /** Whether an event of this topic between the bodies in two slots must be raised. */
  isHeard(topic: Topic, bodyA: number, bodyB: number): boolean {
    if (!this.isInStep || this.topics & topic) return true;
    return (this.bodyTopics & topic) !== 0 && ((this.topicsOf(bodyA) | this.topicsOf(bodyB)) & topic) !== 0;
  }

  /** Keeps the events of one contact in the order in which they are raised, though the solver's times are estimates. */
  notBefore(contact: number, time: number): number {
    if (!this.isInStep) return 0;
    const later = Math.max(time, this.latest.get(contact) ?? 0);
    if (later > 0) this.latest.set(contact, later);
    return later;
  }

  raise(event: EventRecord): void {
    (this.isInStep ? this.ofStep : this.pending).push(event);
  }

  beginStep(): void {
    this.isInStep = true;
  }

  /** Appends the step's events to `pending`, in time order. */
  endStep(): void {
    this.isInStep = false;
    if (this.hits.size > 0) this.hits.clear();
    this.landings = this.newLandings.length > 0 ? this.newLandings.splice(0) : NO_LANDINGS;
    if (this.ofStep.length === 0) return;
    this.pending = this.pending.concat(this.ofStep.sort((a, b) => a.time - b.time));
    this.ofStep = [];
    this.latest.clear();
  }

  private topicsOf(body: number): number {
    return body < this.topicsByBody.length ? this.topicsByBody[body] : 0;
  }
}
