import { checkChoice, checkFunction } from '../../math/checks.js';
import { type EventRecord, Topic } from '../state/event-queue.js';

/** The names that `world.on` takes. */
export type EventName = EventRecord['name'] | 'bodyAdded' | 'bodyRemoved' | 'beforeStep' | 'afterStep';

const TOPICS: Record<EventName, Topic> = {
  contactBegin: Topic.Contact,
  contactEnd: Topic.Contact,
  hit: Topic.Hit,
  sensorBegin: Topic.Sensor,
  sensorEnd: Topic.Sensor,
  sleep: Topic.Sleep,
  wake: Topic.Sleep,
  runaway: Topic.Rare,
  jointBreak: Topic.Rare,
  bodyAdded: Topic.Rare,
  bodyRemoved: Topic.Rare,
  beforeStep: Topic.Step,
  afterStep: Topic.Step,
};

const WORLD_NAMES = /* @__PURE__ */ Object.keys(TOPICS) as EventName[];
const BODY_NAMES = /* @__PURE__ */ WORLD_NAMES.filter((name) => TOPICS[name] !== Topic.Step);

/** One call of `world.speculate`: the functions that remove the handlers added in it. */
export type Speculation = (() => void)[];

interface Subscription {
  readonly name: EventName;
  /** The speculation in which it was made, if any. It hears nothing, and cannot be removed, outside that. */
  readonly speculation: Speculation | undefined;
  /** Undefined once it has been removed. */
  handler: ((event: never) => void) | undefined;
}

/** The handlers of one world or body. */
export class Listeners {
  /** The topics that any of them hears. */
  topics = 0;
  /** It is only added to or replaced, so that a delivery in progress is not disturbed. */
  private subscriptions: Subscription[] = [];
  /** How many of those have been removed, and how many of each name have not. */
  private gaps = 0;
  private readonly counts: Partial<Record<EventName, number>> = {};

  /** `onChange` is told the topics whenever they may have changed. */
  constructor(
    private readonly world: { readonly speculation: Speculation | undefined },
    private readonly hearsSteps: boolean,
    private readonly onChange: (topics: number) => void,
  ) {}

  /** Adds a handler, and returns the function that removes it. */
  add(name: EventName, handler: (event: never) => void): () => void {
    const { speculation } = this.world;
    const subscription: Subscription = {
      speculation,
      name: checkChoice(name, 'name', this.hearsSteps ? WORLD_NAMES : BODY_NAMES),
      handler: checkFunction(handler, 'handler'),
    };
    this.subscriptions.push(subscription);
    this.count(name, 1);
    const remove = (): void => this.remove(subscription);
    speculation?.push(remove);
    return remove;
  }

  /** Calls the handlers of `name`, and adds what they throw to `errors`. */
  call(name: EventName, event: unknown, errors: unknown[]): void {
    const { subscriptions } = this;
    for (let i = 0, { length } = subscriptions; i < length; i++) {
      const { name: own, speculation, handler } = subscriptions[i];
      try {
        if (own === name && speculation === this.world.speculation) handler?.(event as never);
      } catch (error) {
        errors.push(error);
      }
    }
  }

  private remove(subscription: Subscription): void {
    if (!subscription.handler || subscription.speculation !== this.world.speculation) return;
    subscription.handler = undefined;
    this.count(subscription.name, -1);
    if (2 * ++this.gaps < this.subscriptions.length) return;
    this.subscriptions = this.subscriptions.filter(({ handler }) => handler);
    this.gaps = 0;
  }

  private count(name: EventName, change: number): void {
    const { counts } = this;
    const before = counts[name] ?? 0;
    counts[name] = before + change;
    if (before > 0 && before + change > 0) return;
    this.topics = 0;
    for (const heard of WORLD_NAMES) if (counts[heard]) this.topics |= TOPICS[heard];
    this.onChange(this.topics);
  }
}

/** The first error if all say the same, and otherwise an AggregateError. */
export function combineErrors(errors: unknown[]): unknown {
  const messages = new Set(errors.map((error) => (error instanceof Error ? error.message : error)));
  if (messages.size === 1) return errors[0];
  return new AggregateError(
    errors,
    `Several handlers threw: ${[...messages].slice(0, 3).map(String).join('; ')}`,
  );
}
