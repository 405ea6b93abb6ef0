import type { World } from '../index.js';
import type { CaromBody } from './body.js';
import type { Walker, WalkerState } from './walker.js';

/** Moves the characters of one world, and keeps their state beside its checkpoints and snapshots. */
export class Walkers {
  private readonly saved = new WeakMap<object, Map<Walker, WalkerState>>();

  constructor(private readonly world: World) {}

  /** Moves each by one step. */
  step(): void {
    for (const walker of this.list()) if (walker.controller.body.enabled) walker.step(this.world);
  }

  /** Notes their state for as long as `key` is kept, and returns that. */
  save<Key extends object>(key: Key): Key {
    this.saved.set(key, new Map(this.list().map((walker) => [walker, walker.save()])));
    return key;
  }

  /** Follows a restore of the world from `key`. */
  load(key: object): void {
    const states = this.saved.get(key);
    for (const walker of this.list()) walker.load(states?.get(walker));
  }

  private list(): Walker[] {
    return this.world.characters.flatMap(({ body }) => (body as CaromBody).walker ?? []);
  }
}
