/** The oldest moments are dropped to stay within both limits. */
const MAX_BYTES = 48 * 2 ** 20;
const MAX_MOMENTS = 900;

/** A large world is recorded less often, so that recording takes about the same time in any scene. */
const BYTES_PER_STEP = 48 * 2 ** 10;
const MIN_INTERVAL = 2;

/** Recent moments of a running scene: each a snapshot of the world, and a copy of the scene's own state. */
export class History {
  #run;
  #maxBytes;
  #moments = [];
  #bytes = 0;
  /** The moment last recorded or returned to. */
  index = -1;

  constructor(run, { maxBytes = MAX_BYTES } = {}) {
    this.#maxBytes = maxBytes;
    this.#run = run;
    this.record();
  }

  get length() {
    return this.#moments.length;
  }

  /** Call after stepping. It forgets the future that a rewind left, and records a moment if one is due. */
  update() {
    for (const { snapshot } of this.#moments.splice(this.index + 1)) this.#bytes -= snapshot.length;
    const { step, snapshot } = this.#moments[this.index];
    const interval = Math.max(MIN_INTERVAL, snapshot.length / BYTES_PER_STEP);
    if (this.#run.world.stepCount - step >= interval) this.record();
  }

  /** Records the present, unless it is a recorded moment already. */
  record() {
    const { world, state } = this.#run;
    if (this.#moments[this.index]?.step === world.stepCount) return;
    const snapshot = world.snapshot();
    this.#moments.push({ step: world.stepCount, snapshot, state: structuredClone(state) });
    this.#bytes += snapshot.length;
    while (this.length > MAX_MOMENTS || (this.#bytes > this.#maxBytes && this.length > 1)) {
      this.#bytes -= this.#moments.shift().snapshot.length;
    }
    this.index = this.length - 1;
  }

  /** Returns to a moment, from 0 for the oldest. */
  seek(index) {
    this.index = Math.min(index, this.length - 1);
    const { snapshot, state } = this.#moments[this.index];
    this.#run.world.restore(snapshot);
    Object.assign(this.#run.state, structuredClone(state));
  }
}
