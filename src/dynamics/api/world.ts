import {
  checkBoolean,
  checkFunction,
  checkNonNegative,
  checkOptions,
  checkRange,
  checkVector,
} from '../../math/checks.js';
import type { Vec2, Vec2Like } from '../../math/vector.js';
import type { BodyOptions } from './body-options.js';
import type { Body } from './body.js';
import { createBody } from '../bodies/lifecycle.js';
import { readTransforms } from './read-transforms.js';
import type { CharacterController } from './character-controller.js';
import type { Collider } from './collider.js';
import type { WorldEvents } from './events.js';
import { explode, type Explosion } from './explode.js';
import { type AnyJoint, createJoint, type JointOf, type JointOptions } from './joints/create-joint.js';
import { WorldQueries } from './world-queries.js';
import { Settings, type WorldOptions } from '../state/settings.js';
import { Simulation } from '../simulation.js';
import { wake } from '../islands/sleep.js';
import { hashState, restoreSnapshot, takeSnapshot } from '../snapshots/snapshot.js';
import type { WorldStats } from '../state/stats.js';

/** Bodies that move and meet, one fixed step at a time. It needs no setting up and no freeing. */
export class World extends WorldQueries {
  /** @internal */
  readonly sim: Simulation;

  constructor(options: WorldOptions = {}) {
    super();
    this.sim = new Simulation(new Settings(options));
  }

  /** A new world in the state that `bytes` hold, with no handlers and no `userData`. */
  static fromSnapshot(bytes: Uint8Array, options: Pick<WorldOptions, 'backend'> = {}): World {
    const world = new World(checkOptions(options, 'options', ['backend']));
    restoreSnapshot(world.sim, bytes);
    return world;
  }

  /** Changing it wakes every body. */
  get gravity(): Readonly<Vec2> {
    return [this.sim.settings.gravityX, this.sim.settings.gravityY];
  }
  set gravity(value: Vec2Like) {
    const { sim } = this;
    const gravity = checkVector(value, 'gravity');
    sim.checkIdle();
    if (gravity[0] === sim.settings.gravityX && gravity[1] === sim.settings.gravityY) return;
    sim.settings.setGravity(gravity);
    for (const body of this.bodies) if (body.type === 'dynamic') wake(sim, body.slot);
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
    return this.sim.solver.kernel.backend;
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
    return this.sim.bodies.all();
  }

  /** All characters, oldest first. Safe to loop over while removing. */
  get characters(): readonly CharacterController[] {
    return [...this.sim.characters.values()];
  }

  /** All joints, in id order. Safe to loop over while removing. */
  get joints(): readonly AnyJoint[] {
    const { joints } = this.sim;
    return (joints.list ??= Object.freeze([...joints.byId.values()])) as readonly AnyJoint[];
  }

  /** What the world holds, and what its last step did. */
  get stats(): WorldStats {
    const { bodies, colliders, contacts, stats } = this.sim;
    return {
      bodies: bodies.slots.count,
      awakeBodies: bodies.awake.count,
      colliders: colliders.slots.count,
      pairs: contacts.slots.count,
      contacts: stats.contacts,
      impacts: stats.impacts,
      waitingBodies: stats.waitingBodies,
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
    return this.sim.shouldCollide;
  }
  set shouldCollide(value: ((a: Collider, b: Collider) => boolean) | null | undefined) {
    const { sim } = this;
    sim.checkIdle();
    sim.shouldCollide = value == null ? undefined : checkFunction(value, 'shouldCollide');
    sim.hasNewShouldCollide = true;
  }

  /** Makes a body, which is dynamic unless its `type` says otherwise. */
  createBody(options: BodyOptions = {}): Body {
    return createBody(this.sim, options);
  }

  /** Joins two bodies. Anchors and axes are given in the world, and the present pose is the rest pose. */
  createJoint<Type extends JointOptions['type']>(options: JointOptions & { type: Type }): JointOf<Type> {
    return createJoint(this.sim, options) as JointOf<Type>;
  }

  /** The body with this id, unless it has been removed. */
  getBody(id: number): Body | undefined {
    return this.sim.bodies.byId.get(checkRange(id, 'id', -Infinity, Infinity));
  }

  /** Simulates exactly one `timeStep`. If a handler throws, the step still ends, and then throws that. */
  step(): void {
    this.sim.checkOutsideStep('step');
    this.sim.step();
  }

  /** Runs the steps that `elapsedSeconds` makes due, and returns how many. `alpha` is what is left. */
  advance(elapsedSeconds: number): number {
    const { sim } = this;
    checkNonNegative(elapsedSeconds, 'elapsedSeconds');
    sim.checkOutsideStep('advance');
    sim.clock.feed(elapsedSeconds / this.timeStep, sim.settings.maxStepsPerAdvance);
    let steps = 0;
    for (; sim.clock.take(); steps++) sim.step();
    return steps;
  }

  /** Pushes each dynamic body within the radius away, at its nearest point. The impulse falls linearly with distance. */
  explode(explosion: Explosion): void {
    explode(this.sim, explosion);
  }

  /** All the state that affects the future, but for `userData` and callbacks. */
  snapshot(): Uint8Array {
    return takeSnapshot(this.sim);
  }

  /**
   * Returns the world to a snapshot, options included, and fires no events. What was made later becomes `removed`.
   * Live objects keep their handles. So do those removed since, if `bytes` is the very array that `snapshot` returned.
   */
  restore(bytes: Uint8Array): void {
    this.sim.checkIdle();
    this.sim.checkOutsideStep('restore');
    restoreSnapshot(this.sim, bytes);
  }

  /** 16 hexadecimal digits that two worlds share if the same calls would give them the same future. */
  hash(): string {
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
    return this.sim.events.listeners.add(name, handler);
  }
}
