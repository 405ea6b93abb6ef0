import { BodyStore } from './body-store.js';
import { Bounce } from './bounces.js';
import { Clock } from './clock.js';
import { ColliderIndex } from './collider-index.js';
import { ColliderStore } from './collider-store.js';
import { ContactStore } from './contact-store.js';
import { Waypoint } from './drawn-path.js';
import { EventQueue } from './event-queue.js';
import { Hooks } from './hooks.js';
import { JointStore } from './joint-store.js';
import { type CharacterRecord, RaycasterStore } from './query-records.js';
import type { Settings } from './settings.js';
import { StepStats } from './stats.js';
import { StepLog } from './step-log.js';

/** All the data of a world. It holds no handle and none of the user's callbacks, and no stage but those in `hooks`. */
export interface State {
  /** A restore replaces them, so never keep them beyond a call. */
  settings: Settings;
  readonly bodies: BodyStore;
  readonly colliders: ColliderStore;
  readonly contacts: ContactStore;
  readonly joints: JointStore;
  /** By the slots of their bodies, in id order. */
  readonly characters: Map<number, CharacterRecord>;
  readonly raycasters: RaycasterStore;
  /** The slots of the bodies whose islands have been dissolved, and not yet linked again. */
  unlinked: Set<number>;
  readonly index: ColliderIndex;
  readonly events: EventQueue;
  readonly stats: StepStats;
  readonly bounces: StepLog;
  readonly waypoints: StepLog;
  readonly clock: Clock;
  readonly hooks: Hooks<State>;
  stepCount: number;
  /** Seconds into the step. Zero between steps. */
  now: number;
  /** Whether the user's pair filter has been replaced since the last step, so that sleeping pairs must be asked again. */
  hasNewPairFilter: boolean;
}

/** The state of an empty world. */
export function createState(settings: Settings): State {
  const bodies = new BodyStore();
  const colliders = new ColliderStore();
  const state: State = {
    settings,
    bodies,
    colliders,
    contacts: new ContactStore(bodies, colliders),
    joints: new JointStore(bodies),
    characters: new Map(),
    raycasters: new RaycasterStore(bodies),
    unlinked: new Set(),
    index: new ColliderIndex(bodies, colliders),
    events: new EventQueue(),
    stats: new StepStats(),
    bounces: new StepLog(Bounce.Size),
    waypoints: new StepLog(Waypoint.Size),
    clock: new Clock(),
    hooks: new Hooks(),
    stepCount: 0,
    // A field that starts as NaN is laid out as a double, and V8 need not change the layout later.
    now: NaN,
    hasNewPairFilter: false,
  };
  state.now = 0;
  return state;
}
