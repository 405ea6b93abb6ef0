import type { Run } from '../../examples/support/scene.js';
import { type Bounce, watchBounces } from './bounces.js';

/** The oldest moments are dropped to stay within both limits. */
const MAX_BYTES = 48 * 2 ** 20;
const MAX_MOMENTS = 900;

/** A large world is recorded less often, so that recording takes about the same time in any scene. */
const BYTES_PER_STEP = 48 * 2 ** 10;
const MIN_INTERVAL = 2;

/** Recent moments of a running scene: each a snapshot of the world, and a copy of the scene's own state. */
export class History {
  readonly #run: Run;
  readonly #maxBytes: number;
  readonly #moments: { step: number; snapshot: Uint8Array; state: object; bounces: Bounce[] }[] = [];
  readonly #readBounces: () => Bounce[];
  #bytes = 0;
  /** The moment last recorded or returned to. */
  index = -1;
  /** After a rewind, the bounces of the step that led to that moment. The world has forgotten them. */
  bounces?: Bounce[];

  constructor(run: Run, { maxBytes = MAX_BYTES } = {}) {
    this.#maxBytes = maxBytes;
    this.#run = run;
    this.#readBounces = watchBounces(run.world);
    this.record();
  }

  get length(): number {
    return this.#moments.length;
  }

  /** Call after stepping. It forgets the future that a rewind left, and records a moment if one is due. */
  update(): void {
    this.bounces = undefined;
    this.#forgetFuture();
    const { step, snapshot } = this.#moments[this.index];
    const interval = Math.max(MIN_INTERVAL, snapshot.length / BYTES_PER_STEP);
    if (this.#run.world.stepCount - step >= interval) this.record();
  }

  /** Records the present as the last moment. Call after changing the scene between steps. */
  record(): void {
    this.#forgetFuture();
    const { world, state } = this.#run;
    const snapshot = world.snapshot();
    const bounces = this.bounces ?? this.#readBounces();
    this.#moments.push({ step: world.stepCount, snapshot, state: structuredClone(state), bounces });
    this.#bytes += snapshot.length;
    while (this.length > MAX_MOMENTS || (this.#bytes > this.#maxBytes && this.length > 1)) {
      this.#bytes -= this.#moments.shift()!.snapshot.length;
    }
    this.index = this.length - 1;
  }

  /** Returns to a moment, from 0 for the oldest. The present is kept, so that it can be returned to. */
  seek(index: number): void {
    if (this.#moments[this.index].step !== this.#run.world.stepCount) this.record();
    this.index = Math.min(index, this.length - 1);
    const { snapshot, state, bounces } = this.#moments[this.index];
    this.bounces = bounces;
    this.#run.world.restore(snapshot);
    Object.assign(this.#run.state, structuredClone(state));
  }

  #forgetFuture(): void {
    for (const { snapshot } of this.#moments.splice(this.index + 1)) this.#bytes -= snapshot.length;
  }
}
