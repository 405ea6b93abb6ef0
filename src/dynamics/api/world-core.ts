import type { Vec2Like } from '../../math/vector.js';
import { KernelBinding } from '../kernel/binding.js';
import type { Kernel } from '../kernel/kernel.js';
import type { ColliderCandidates } from '../queries/collider-candidates.js';
import { JointField } from '../state/joint-record.js';
import { missingImport } from '../state/missing-import.js';
import type { Settings } from '../state/settings.js';
import { createState, type State } from '../state/state.js';
import type { Body } from './body.js';
import type { BodyChange } from './body-changes.js';
import type { CheckpointKeeper } from './checkpoint.js';
import type { Collider } from './collider.js';
import type { PreSolve } from './events.js';
import { HandleTable } from './handle-table.js';
import type { Joint } from './joints/joint.js';
import { Listeners, type Speculation } from './listeners.js';
import { Warnings } from './misuse.js';
import type { SnapshotKeeper } from './snapshot-keeper.js';

/** The optional features that are also methods of a body or a collider. */
export interface HandleMethods {
  splitBody(body: Body, a: Vec2Like, b: Vec2Like): Body[];
  getOverlaps(sensor: Collider): Collider[];
}

/** What a world and its handles share: the state, and all that ties it to the user. */
export class WorldCore {
  readonly state: State;
  readonly binding: KernelBinding;
  readonly bodies: HandleTable<Body>;
  readonly colliders: HandleTable<Collider>;
  readonly joints: HandleTable<Joint>;
  readonly listeners: Listeners;
  readonly warnings = new Warnings();
  /** What the user's code has thrown in this step. */
  readonly errors: unknown[] = [];
  shouldCollide: ((a: Collider, b: Collider) => boolean) | undefined = undefined;
  preSolve: PreSolve | undefined = undefined;
  /** The bodies that have come or gone, while handlers are being told of them. */
  bodyChanges: BodyChange[] = [];
  /** The innermost that is under way. */
  speculation: Speculation | undefined = undefined;
  /** True from the first handler of a step to the last. */
  isInStep = false;
  /** True while the engine is in the middle of something, and any code of the user's that it calls may only look. */
  isLocked = false;

  // What optional features keep here, each from its first use. `State.hooks` has their places within the stages.
  /** Runs before the `beforeStep` handlers. */
  beforeHandlers: ((core: WorldCore) => void) | undefined = undefined;
  /** Runs in the place of `runStages`, which it must call. */
  aroundStages: ((core: WorldCore) => void) | undefined = undefined;
  snapshots: SnapshotKeeper | undefined = undefined;
  checkpoints: CheckpointKeeper | undefined = undefined;
  /** The candidates of every query that has no filter. */
  unfiltered: ColliderCandidates<Collider> | undefined = undefined;
  /** Only a world of `carom` has them. A class keeps all its methods in a bundle, so the handles cannot import them. */
  methods: HandleMethods | undefined = undefined;

  constructor(settings: Settings, kernel: Kernel) {
    const state = (this.state = createState(settings));
    const { events } = state;
    this.binding = new KernelBinding(state, kernel);
    this.bodies = new HandleTable(state.bodies.byId, events);
    this.colliders = new HandleTable(state.colliders.byId, events);
    this.joints = new HandleTable(state.joints.byId, events);
    this.listeners = new Listeners(this, true, (topics) => (events.topics = topics));
  }

  /** Returns the state for a change, or throws if the world may not be changed now. */
  edit(): State {
    if (this.isLocked) {
      throw new Error(
        "The world cannot be changed inside preSolve, shouldCollide or a character's filter. Change it in an event handler",
      );
    }
    return this.state;
  }

  /** One of `methods`. Throws if the world has none. */
  findMethod<Name extends keyof HandleMethods>(name: Name): HandleMethods[Name] {
    if (!this.methods) throw missingImport('This method', name, 'that instead');
    return this.methods[name];
  }

  /** What `shouldCollide` says of two colliders. It is given the older first. */
  mayCollide(a: Collider, b: Collider): boolean {
    const { shouldCollide } = this;
    return !shouldCollide || (a.id < b.id ? shouldCollide(a, b) : shouldCollide(b, a));
  }

  /** Leaves removed the handles of the joints that the state has released. Call it before any code of the user's runs. */
  retireJoints(): void {
    const { released } = this.state.joints;
    if (released.length === 0) return;
    for (const at of released.splice(0)) {
      const joint = this.joints.at(at / JointField.Size);
      joint.keepLastState();
      this.joints.retire(joint);
    }
  }
}
