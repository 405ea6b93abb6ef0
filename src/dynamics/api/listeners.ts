import { checkChoice, checkFunction } from '../../math/checks.js';
import { type EventRecord, Topic } from '../state/event-queue.js';

/** The names that `world.on` takes. */
export type EventName = EventRecord['name'] | 'bodyAdded' | 'bodyRemoved' | 'beforeStep' | 'afterStep';

const TOPICS: Record<EventName, Topic> = {
  contactBegin: Topic.Contact,
  contactEnd: Topic.Contact,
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

interface Subscription {
  readonly name: EventName;
  readonly handler: (event: never) => void;
  isLive: boolean;
}

/** The handlers of one world or body. */
export class Listeners {
  /** The topics that any of them hears. */
  topics = 0;
  /** Replaced at each change, so that a delivery in progress is not disturbed. */
  private subscriptions: readonly Subscription[] = [];

  /** `onChange` is told the topics whenever a handler comes or goes. */
  constructor(
    private readonly hearsSteps: boolean,
    private readonly onChange: (topics: number) => void,
  ) {}

  /** Adds a handler, and returns the function that removes it. */
  add(name: EventName, handler: (event: never) => void): () => void {
    const names = (Object.keys(TOPICS) as EventName[]).filter(
      (known) => this.hearsSteps || TOPICS[known] !== Topic.Step,
    );
    const subscription = {
      name: checkChoice(name, 'name', names),
      handler: checkFunction(handler, 'handler'),
      isLive: true,
    };
    this.replace([...this.subscriptions, subscription]);
    return () => {
      subscription.isLive = false;
      this.replace(this.subscriptions.filter((other) => other.isLive));
    };
  }

  /** Calls the handlers of `name`, and adds what they throw to `errors`. */
  call(name: EventName, event: unknown, errors: unknown[]): void {
    const { subscriptions } = this;
    for (let i = 0; i < subscriptions.length; i++) {
      const { name: own, handler, isLive } = subscriptions[i];
      try {
        if (own === name && isLive) handler(event as never);
      } catch (error) {
        errors.push(error);
      }
    }
  }

  private replace(subscriptions: readonly Subscription[]): void {
    this.subscriptions = subscriptions;
    this.topics = subscriptions.reduce((topics, { name }) => topics | TOPICS[name], 0);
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
