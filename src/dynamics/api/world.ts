import {
  checkBoolean,
  checkFunction,
  checkNonNegative,
  checkOptions,
  checkRange,
  checkVector,
} from '../../math/checks.js';
import type { Vec2, Vec2Like } from '../../math/vector.js';
import { wake } from '../islands/sleep.js';
import { hashState } from '../snapshots/snapshot.js';
import { Settings, type WorldOptions } from '../state/settings.js';
import type { State } from '../state/state.js';
import type { WorldStats } from '../state/stats.js';
import { findFluids } from '../zones/fluid-pairs.js';
import type { Body } from './body.js';
import { announceBody } from './body-changes.js';
import { type CharacterController, listCharacters } from './character-controller.js';
import { Checkpoint } from './checkpoint.js';
import type { Collider } from './collider.js';
import { type BodyOptions, createBody } from './create-body.js';
import type { PreSolve, WorldEvents } from './events.js';
import { type Explosion, type ExplosionHit, setOffExplosion } from './explode.js';
import { type AnyJoint, createJoint, type JointOf, type JointOptions } from './joints/create-joint.js';
import { predict, type Prediction, type PredictOptions } from './predict.js';
import { readTransforms } from './read-transforms.js';
import { type RestoreOptions, Rollback, type SnapshotBytes, type SnapshotOptions } from './rollback.js';
import { checkOutsideStep, runStep } from './run-step.js';
import { speculate } from './speculate.js';
import { splitBody } from './split-body.js';
import { WorldCore } from './world-core.js';
import { WorldQueries } from './world-queries.js';

/** Bodies that move and meet, one fixed step at a time. It needs no setting up and no freeing. */
export class World extends WorldQueries {
  /** @internal */
  readonly worldCore: WorldCore;
  private readonly sim: State;
  private ownRollback: Rollback | undefined = undefined;

  constructor(options: WorldOptions = {}) {
    super();
    this.worldCore = new WorldCore(new Settings(options));
    this.worldCore.splitBody = splitBody;
    this.sim = this.worldCore.state;
  }

  /** A new world in the state that `bytes` hold, with no handlers and no `userData`. */
  static fromSnapshot(
    bytes: SnapshotBytes,
    options: Pick<WorldOptions, 'backend'> & SnapshotOptions = {},
  ): World {
    const { backend, base } = checkOptions(options, 'options', ['backend', 'base']);
    const world = new World({ backend });
    world.getRollback().restore(bytes, { base });
    findFluids(world.sim);
    return world;
  }

  /** Changing it wakes every body. */
  get gravity(): Vec2 {
    return [this.sim.settings.gravityX, this.sim.settings.gravityY];
  }
  set gravity(value: Vec2Like) {
    const gravity = checkVector(value, 'gravity');
    const state = this.worldCore.edit();
    if (gravity[0] === state.settings.gravityX && gravity[1] === state.settings.gravityY) return;
    state.settings.setGravity(gravity);
    for (const body of state.bodies.byId.all()) if (state.bodies.isDynamic(body)) wake(state, body);
  }

  /** The length of one step, in seconds. */
  get timeStep(): number {
    return this.sim.settings.timeStep;
  }

  /** How many of the world's units of length make a metre. */
  get unitsPerMeter(): number {
    return this.sim.settings.unitsPerMeter;
  }

  /** Which build of the solver runs. */
  get backend(): 'simd' | 'js' {
    return this.worldCore.binding.kernel.backend;
  }

  /** How many steps have run. */
  get stepCount(): number {
    return this.sim.stepCount;
  }

  /** The seconds that have been simulated. */
  get time(): number {
    return this.sim.stepCount * this.timeStep;
  }

  /** The time that `advance` has left over, as a share of a step. Interpolation uses it. */
  get alpha(): number {
    return this.sim.clock.alpha;
  }

  /** All bodies, in id order. Safe to loop over while removing. */
  get bodies(): readonly Body[] {
    return this.worldCore.bodies.all();
  }

  /** All characters, oldest first. Safe to loop over while removing. */
  get characters(): readonly CharacterController[] {
    return listCharacters(this.sim);
  }

  /** All joints, in id order. Safe to loop over while removing. */
  get joints(): readonly AnyJoint[] {
    return this.worldCore.joints.all() as readonly AnyJoint[];
  }

  /** What the world holds, and what its last step did. */
  get stats(): WorldStats {
    const { bodies, colliders, contacts, stats } = this.sim;
    return {
      bodies: bodies.slots.count,
      awakeBodies: bodies.awake.count,
      colliders: colliders.slots.count,
      pairs: contacts.slots.count - contacts.deadCount,
      droppedPairs: stats.droppedPairs,
      contacts: stats.contacts,
      impacts: stats.impacts,
      waitingBodies: stats.waitingBodies,
      exactIslands: stats.exactIslands,
      strainedIslands: stats.strainedIslands,
      runaways: stats.runaways,
      times: { ...stats.times },
    };
  }

  /** Whether `stats.times` is measured. Default: false. */
  get profiling(): boolean {
    return this.sim.stats.profiling;
  }
  set profiling(value: boolean) {
    this.sim.stats.profiling = checkBoolean(value, 'profiling');
  }

  /**
   * Asked each step for each near pair with an awake body, older collider first. Sleeping pairs are asked
   * once when it is assigned. Changing the world from inside it throws.
   */
  get shouldCollide(): ((a: Collider, b: Collider) => boolean) | undefined {
    return this.worldCore.shouldCollide;
  }
  set shouldCollide(value: ((a: Collider, b: Collider) => boolean) | null | undefined) {
    const state = this.worldCore.edit();
    this.worldCore.shouldCollide = value == null ? undefined : checkFunction(value, 'shouldCollide');
    state.hasNewPairFilter = true;
  }

  /**
   * Asked as a collider with `preSolve: true` begins a touch, before any impulse. Return `false` to let the pair pass
   * until it parts, or `{ restitution, friction, stop }` for that touch. Changing the world from inside it throws.
   */
  get preSolve(): PreSolve | undefined {
    return this.worldCore.preSolve;
  }
  set preSolve(value: PreSolve | null | undefined) {
    this.worldCore.edit();
    this.worldCore.preSolve = value == null ? undefined : checkFunction(value, 'preSolve');
  }

  /** Makes a body, which is dynamic unless its `type` says otherwise. */
  createBody(options: BodyOptions = {}): Body {
    const body = createBody(this.worldCore, options);
    announceBody(this.worldCore, 'bodyAdded', body);
    return body;
  }

  /** Joins two bodies. Anchors and axes are given in the world, and the present pose is the rest pose. */
  createJoint<Type extends JointOptions['type']>(options: JointOptions & { type: Type }): JointOf<Type> {
    return createJoint(this.worldCore, options) as JointOf<Type>;
  }

  /** The body with this id, unless it has been removed. */
  getBody(id: number): Body | undefined {
    return this.worldCore.bodies.get(checkRange(id, 'id', -Infinity, Infinity));
  }

  /** Simulates exactly one `timeStep`. If a handler throws, the step still ends, and then throws that. */
  step(): void;
  step(seconds?: unknown): void {
    if (typeof seconds === 'number' && seconds !== this.timeStep) {
      this.worldCore.warnings.once(
        'step',
        `step(${seconds}) ignores its argument, and simulates ${this.timeStep} s. Call advance(seconds), or set the option timeStep`,
      );
    }
    checkOutsideStep(this.worldCore, 'step');
    runStep(this.worldCore);
  }

  /** Runs the steps that `elapsedSeconds` makes due, and returns how many. `alpha` is what is left. */
  advance(elapsedSeconds: number): number {
    const state = this.sim;
    checkNonNegative(elapsedSeconds, 'elapsedSeconds');
    checkOutsideStep(this.worldCore, 'advance');
    state.clock.feed(elapsedSeconds / this.timeStep, state.settings.maxStepsPerAdvance);
    let steps = 0;
    for (; state.clock.take(); steps++) runStep(this.worldCore);
    return steps;
  }

  /**
   * The flight of a body, or of one that these options would make, while all else is held where it is. Against static
   * scenery it is the real flight. It changes nothing and raises nothing. `shouldCollide` and `preSolve` are asked.
   */
  predict(body: Body | BodyOptions, options: PredictOptions = {}): Prediction {
    return predict(this.worldCore, body, options);
  }

  /**
   * Runs `fn`, which may change and step the world, and returns its value. Then it puts all back, also if `fn` throws.
   * Only the handlers that `fn` adds hear its events, and they end with it. `shouldCollide` and `preSolve` still act.
   */
  speculate<Result>(fn: () => Result): Result {
    checkOutsideStep(this.worldCore, 'speculate');
    checkFunction(fn, 'fn');
    const saved = this.checkpoint();
    return speculate(this.worldCore, fn, () => this.restore(saved, { keepClock: false }));
  }

  /** Pushes away each dynamic body within the radius, less with distance. Returns those that it reached, oldest first. */
  explode(explosion: Explosion): ExplosionHit[] {
    return setOffExplosion(this.worldCore, explosion);
  }

  /** All the state that affects the future, but for `userData` and callbacks. With a `base`, only what differs from that. */
  snapshot(options: SnapshotOptions = {}): Uint8Array<ArrayBuffer> {
    this.checkWhole();
    return this.getRollback().snapshot(options);
  }

  /** The same state with its handles, for this world's `restore`. It costs what is awake or has changed, not the level. */
  checkpoint(): Checkpoint {
    this.checkWhole();
    return this.getRollback().checkpoint();
  }

  /**
   * Returns the world to a checkpoint or a snapshot, options included. What was made later becomes `removed`. What
   * was removed gets its handle back from a checkpoint, or from the very array that `snapshot` returned. With other
   * bytes, a live object keeps its handle if its id and `tag` match. It fires only `bodyRemoved` and `bodyAdded`.
   */
  restore(saved: Checkpoint | SnapshotBytes, options: RestoreOptions = {}): void {
    this.worldCore.edit();
    checkOutsideStep(this.worldCore, 'restore');
    this.getRollback().restore(saved, options);
    this.sim.bounces.end = 0;
    if (!(saved instanceof Checkpoint)) findFluids(this.sim);
  }

  /** 16 hexadecimal digits that two worlds share if the same calls would give them the same future. */
  hash(): string {
    this.checkWhole();
    return hashState(this.sim);
  }

  /** Writes x, y and rotation for each body into `out`; interpolated, if asked. */
  readTransforms(
    bodies: readonly Body[],
    out: Float32Array | Float64Array,
    options: { interpolate?: boolean } = {},
  ): void {
    readTransforms(this.sim, bodies, out, options);
  }

  /**
   * `beforeStep` runs before each step. All other handlers run after it, in time order, and may change the
   * world freely. Returns the function that unsubscribes.
   */
  on<Name extends keyof WorldEvents>(name: Name, handler: (event: WorldEvents[Name]) => void): () => void {
    return this.worldCore.listeners.add(name, handler);
  }

  toJSON(): Record<string, unknown> {
    const { gravity, timeStep, unitsPerMeter, stepCount, sim: state } = this;
    const [bodies, joints] = [state.bodies.slots.count, state.joints.slots.count];
    return { gravity, timeStep, unitsPerMeter, stepCount, bodies, joints };
  }

  private getRollback(): Rollback {
    return (this.ownRollback ??= new Rollback(this.worldCore));
  }

  /** Throws if the state is half way through a change. */
  private checkWhole(): void {
    if (!this.worldCore.isLocked) return;
    throw new Error(
      "A checkpoint, snapshot or hash cannot be taken inside preSolve, shouldCollide or a character's filter. Take it in an event handler",
    );
  }
}
