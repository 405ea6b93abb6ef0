import { BodyField, BodyStore } from './state/body-store.js';
import type { Body } from './api/body.js';
import { setAside } from './bodies/lifecycle.js';
import { updateRotation } from './bodies/motion.js';
import type { CharacterController } from './api/character-controller.js';
import { finishRides, startRides } from './character/platforms.js';
import { Clock } from './state/clock.js';
import { ColliderIndex } from './state/collider-index.js';
import { ColliderStore } from './state/collider-store.js';
import type { Collider } from './api/collider.js';
import { ContactStore } from './state/contact-store.js';
import { PairFinder } from './contacts/pair-finder.js';
import { reconsiderSleepers } from './contacts/should-collide.js';
import { updateContacts } from './contacts/update-contacts.js';
import { EventQueue } from './state/event-queue.js';
import { ImpactStage } from './impacts/impact-stage.js';
import { JointStore } from './state/joint-store.js';
import { RaycasterSet } from './api/raycaster.js';
import { RestingSearch } from './queries/resting-search.js';
import type { Settings } from './state/settings.js';
import { updateSleep } from './islands/sleep.js';
import type { Snapshots } from './snapshots/snapshot.js';
import { List, Setting } from './kernel/header.js';
import { KernelBinding } from './kernel/binding.js';
import { Solver } from './solver/solver.js';
import { StepStats } from './state/stats.js';

/** How far a step has come. Handlers run while it is `Idle`. */
export const enum Phase {
  Idle,
  Pairs,
  Contacts,
  Later,
}

const impactStage = /* @__PURE__ */ new ImpactStage();

/** The stages share their scratch memory between worlds, so only one may be in them. */
let isAnySimulating = false;

/** All the state of a world, and the step. `World` is its public face. */
export class Simulation {
  readonly bodies = new BodyStore();
  readonly colliders = new ColliderStore();
  readonly contacts = new ContactStore(this.bodies);
  readonly joints = new JointStore(this);
  readonly raycasters = new RaycasterSet();
  /** By their bodies, in id order. */
  readonly characters = new Map<Body, CharacterController>();
  readonly index = new ColliderIndex(this);
  readonly restingSearch = new RestingSearch(this);
  readonly pairs = new PairFinder(this);
  readonly solver: Solver;
  readonly impacts = impactStage;
  readonly events = new EventQueue(this);
  readonly stats = new StepStats();
  readonly clock = new Clock();
  private readonly binding = new KernelBinding(this);

  stepCount = 0;
  /** Seconds into the step. Zero between steps. */
  now = NaN;
  phase = Phase.Idle;
  /** True from the first handler of a step to the last. */
  isInStep = false;
  shouldCollide: ((a: Collider, b: Collider) => boolean) | undefined = undefined;
  /** Whether `shouldCollide` has been assigned since the last step. */
  hasNewShouldCollide = false;

  snapshots: Snapshots | undefined = undefined;

  /** A restore replaces the settings, so never keep them beyond a call. */
  constructor(public settings: Settings) {
    this.solver = new Solver(settings);
    this.now = 0;
  }

  /** Throws if the world may not be changed. */
  checkIdle(): void {
    if (this.phase !== Phase.Idle) {
      throw new Error(
        "The world cannot be changed inside shouldCollide or a character's filter. Change it in an event handler",
      );
    }
  }

  /** Throws if a step may not start. */
  checkOutsideStep(action: string): void {
    if (this.isInStep || isAnySimulating || this.phase !== Phase.Idle) {
      throw new Error(`${action} cannot be called from inside a step. Call it after the step has returned`);
    }
  }

  /** Runs `look` outside the stages of a step, and keeps the user's code that it calls from changing the world. */
  whileLocked<T>(look: () => T): T {
    this.phase = Phase.Later;
    try {
      return look();
    } finally {
      this.phase = Phase.Idle;
    }
  }

  step(): void {
    const { events } = this;
    this.isInStep = true;
    try {
      if (this.characters.size > 0) for (const { slot } of this.characters.keys()) this.bodies.keepPose(slot);
      events.listeners.call('beforeStep', undefined, events.errors);
      const rides = startRides(this);
      this.simulate();
      events.close();
      if (rides) finishRides(this, rides);
      events.deliver();
      this.stats.tick('events');
    } finally {
      this.isInStep = false;
    }
    events.rethrow();
  }

  private simulate(): void {
    const { stats } = this;
    isAnySimulating = true;
    try {
      stats.start();
      this.findPairs();
      stats.tick('pairs');
      this.updateContacts();
      stats.tick('contacts');
      this.solver.solve(this);
      stats.tick('solve');
      this.impacts.run(this);
      stats.tick('impacts');
      this.moveBodies();
      stats.tick('move');
      updateSleep(this);
      stats.tick('sleep');
      this.stepCount++;
    } finally {
      isAnySimulating = false;
      this.phase = Phase.Idle;
      this.now = 0;
    }
  }

  private findPairs(): void {
    this.phase = Phase.Pairs;
    if (this.hasNewShouldCollide) reconsiderSleepers(this);
    this.hasNewShouldCollide = false;
    this.joints.wakeDriven();
    this.binding.begin();
    this.solver.kernel.run.predictMotions(this.bodies.awake.count);
    this.pairs.findPairs();
  }

  private updateContacts(): void {
    this.phase = Phase.Contacts;
    this.binding.moveIn();
    this.impacts.clear();
    updateContacts(this);
    this.solver.kernel.run.commitBoxes();
    this.phase = Phase.Later;
  }

  private moveBodies(): void {
    const { data, awake } = this.bodies;
    const { kernel } = this.solver;
    const { ints } = kernel;
    kernel.doubles[Setting.Now] = this.settings.timeStep;
    kernel.run.finalizeMotions(awake.count);
    for (let at = kernel.startOf(List.Turned), end = at + kernel.lengthOf(List.Turned); at < end; at++) {
      updateRotation(data, ints[at] * BodyField.Size);
    }
    this.joints.removeBroken();
    for (let i = 0; i < kernel.lengthOf(List.Runaways); i++)
      setAside(this, ints[kernel.startOf(List.Runaways) + i]);
  }
}
