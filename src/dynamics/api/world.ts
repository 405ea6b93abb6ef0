import {
  checkBoolean,
  checkFunction,
  checkNonNegative,
  checkRange,
  checkVector,
  refuse,
} from '../../math/checks.js';
import type { Vec2, Vec2Like } from '../../math/vector.js';
import { wake } from '../islands/sleep.js';
import type { Fallback } from '../kernel/instances.js';
import { getSharedKernel } from '../kernel/pool.js';
import { KEYS, Settings, type WorldOptions } from '../state/settings.js';
import type { State } from '../state/state.js';
import type { WorldStats } from '../state/stats.js';
import type { Body } from './body.js';
import { announceBody } from './body-changes.js';
import type { Collider } from './collider.js';
import { type BodyOptions, createBody } from './create-body.js';
import type { PreSolve, WorldEvents } from './events.js';
import { Printable } from './printable.js';
import { readTransforms } from './read-transforms.js';
import { checkOutsideStep, runStep } from './run-step.js';
import { WorldCore } from './world-core.js';

/** The options of a world of `carom/core`. */
export interface CoreWorldOptions extends WorldOptions {
  /** Give `jsFallback`, for `backend: 'js'` and for hosts that refuse WebAssembly. Default: none, and those throw. */
  fallback?: Fallback;
}

/**
 * Bodies that move and meet, one fixed step at a time, with their contacts, events and sleep. Each other feature is a
 * function or a class that takes the world, so a bundle holds only those that it imports.
 */
export class World extends Printable {
  /** @internal */
  readonly worldCore: WorldCore;
  private readonly sim: State;

  constructor(options?: CoreWorldOptions);
  /** @internal With its own fallback, it takes none as an option. */
  constructor(options: WorldOptions, ownFallback: Fallback);
  constructor(options: CoreWorldOptions = {}, ownFallback?: Fallback) {
    super();
    const settings = new Settings(options, ownFallback ? KEYS : [...KEYS, 'fallback']);
    const { fallback = ownFallback } = options;
    if (fallback !== undefined && !fallback?.instantiate) refuse(fallback, 'fallback', 'jsFallback');
    this.worldCore = new WorldCore(settings, getSharedKernel(settings.backend, fallback));
    this.sim = this.worldCore.state;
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
}

/** @internal Checks the argument `world`, and returns its core. */
export function coreOf(world: World): WorldCore {
  if (!(world instanceof World)) refuse(world, 'world', 'a World');
  return world.worldCore;
}
