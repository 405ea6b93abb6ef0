// Raises Matter's collision events from the world's contact and sensor events.
import type * as Phaser from 'phaser';
import type { Collider, Vec2, World } from '../index.js';
import { type CaromBody, isLive } from './body.js';

/** Two colliders that touch, or of which one is a sensor that holds the other. A is the older. */
export interface CollisionPair {
  readonly bodyA: CaromBody;
  readonly bodyB: CaromBody;
  readonly colliderA: Collider;
  readonly colliderB: Collider;
  readonly gameObjectA: Phaser.GameObjects.GameObject | null;
  readonly gameObjectB: Phaser.GameObjects.GameObject | null;
  readonly isSensor: boolean;
  /** Where they first touched, in pixels. Null for a sensor. */
  readonly point: Vec2 | null;
  /** How fast they were closing then, in pixels a second. 0 for a sensor. */
  readonly speed: number;
  /** As in Matter, the normal points from B to A. Zero for a sensor. */
  readonly collision: { readonly normal: { readonly x: number; readonly y: number } };
}

/** Each pair has an event of its own, so `pairs` holds one. */
export interface CollisionEvent {
  readonly pairs: readonly CollisionPair[];
}

/** For each stage of a touch: the world's event, the body's callback and the game object's event. */
const STAGES = {
  start: ['collisionstart', 'onCollideCallback', 'collide'],
  active: ['collisionactive', 'onCollideActiveCallback', 'collideActive'],
  end: ['collisionend', 'onCollideEndCallback', 'collideEnd'],
} as const;

/** The pairs that touch in one world. */
export class Pairs {
  /** Those that began in this step, also if they have ended. */
  readonly begun: CollisionPair[] = [];
  private readonly touching = new Map<string, CollisionPair>();

  constructor(
    world: World,
    private readonly events: Phaser.Events.EventEmitter,
  ) {
    world.on('beforeStep', () => (this.begun.length = 0));
    world.on('contactBegin', ({ colliderA, colliderB, point, speed, normal }) =>
      this.begin(colliderA, colliderB, point, speed, normal),
    );
    world.on('contactEnd', ({ colliderA, colliderB }) => this.end(colliderA, colliderB));
    world.on('sensorBegin', ({ sensor, collider }) =>
      this.begin(...byAge(sensor, collider), null, 0, [0, 0]),
    );
    world.on('sensorEnd', ({ sensor, collider }) => this.end(...byAge(sensor, collider)));
  }

  /** Raises the events of the pairs that still touch. */
  raiseActive(): void {
    const isHeard = this.events.listenerCount('collisionactive') > 0;
    for (const pair of this.touching.values()) {
      const { bodyA, bodyB } = pair;
      const isAsked = isHeard || bodyA.onCollideActiveCallback || bodyB.onCollideActiveCallback;
      if (isAsked && isLive(bodyA) && isLive(bodyB)) this.raise('active', pair);
    }
  }

  private begin(
    colliderA: Collider,
    colliderB: Collider,
    point: Vec2 | null,
    speed: number,
    [x, y]: Vec2,
  ): void {
    const [bodyA, bodyB] = [colliderA.body, colliderB.body] as CaromBody[];
    const key = toKey(colliderA, colliderB);
    // Two sensors each report the other.
    if (this.touching.has(key) || !isLive(bodyA) || !isLive(bodyB)) return;
    const pair = {
      bodyA,
      bodyB,
      colliderA,
      colliderB,
      gameObjectA: bodyA.gameObject,
      gameObjectB: bodyB.gameObject,
      isSensor: !point,
      point,
      speed,
      collision: { normal: { x: 0 - x, y: 0 - y } },
    };
    this.touching.set(key, pair);
    this.begun.push(pair);
    this.raise('start', pair);
  }

  private end(colliderA: Collider, colliderB: Collider): void {
    const key = toKey(colliderA, colliderB);
    const pair = this.touching.get(key);
    if (!pair) return;
    this.touching.delete(key);
    this.raise('end', pair);
  }

  private raise(stage: keyof typeof STAGES, pair: CollisionPair): void {
    const [worldEvent, callback, objectEvent] = STAGES[stage];
    const { bodyA, bodyB } = pair;
    this.events.emit(worldEvent, { pairs: [pair] }, bodyA, bodyB);
    if (!bodyA.removed) bodyA[callback]?.(pair);
    if (!bodyB.removed) bodyB[callback]?.(pair);
    bodyA.gameObject?.emit(objectEvent, bodyA, bodyB, pair);
    bodyB.gameObject?.emit(objectEvent, bodyB, bodyA, pair);
  }
}

function byAge(a: Collider, b: Collider): [Collider, Collider] {
  return a.id < b.id ? [a, b] : [b, a];
}

function toKey(a: Collider, b: Collider): string {
  return `${a.id} ${b.id}`;
}
