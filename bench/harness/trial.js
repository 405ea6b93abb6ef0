import { engines } from '../engines/index.js';
import { scenes } from '../scenes/index.js';
import { Simulation, Unsupported } from '../simulation.js';

const REHEARSAL_SCALE = 0.1;
const SLICES = 30;
/**
 * A scene of one size is cut by steps instead, since its length runs from 40 steps to 1,000. One with brief steps
 * is not: slices so short would time the caches filling again after each change of thread.
 */
const STEPS_A_SLICE = 5;

const wallClock = () => performance.now();

/** One engine's run of one scene, a slice at a time. It lives in that engine's own thread. */
export class Trial {
  times = [];
  simulations = [];

  /** @param cpuClock Reads this thread's CPU time in milliseconds, on a host that can. */
  constructor(cpuClock = wallClock) {
    this.cpuClock = cpuClock;
  }

  /** Builds the scene and warms it up. Returns the ticks to time, the slices to cut them into, and the runs. */
  async prepare({
    engine: engineName,
    scene: sceneName,
    scale = 1,
    full = false,
    stages = false,
    soft = false,
  }) {
    const { load, threaded } = engines[engineName];
    const { create, fixedSize } = scenes[sceneName];
    this.engine = await load({ soft });
    this.soft = soft;
    // A small run from start to end, so that code which only the later steps reach is compiled too.
    if (!fixedSize)
      new Simulation(create(REHEARSAL_SCALE * Math.min(scale, 1)), this.engine).run().world.free?.();

    this.scene = fixedSize ? create({ full }) : create(scale);
    this.clock = threaded || this.scene.briefSteps ? wallClock : this.cpuClock;
    this.isCarom = engineName === 'carom';
    this.stages = stages && this.isCarom;
    this.build();
    const { steps, runs = 1, briefSteps } = this.simulations[0].scene;
    return { steps, runs, slices: fixedSize && !briefSteps ? Math.ceil(steps / STEPS_A_SLICE) : SLICES };
  }

  /** Begins a run, and takes its untimed ticks. */
  build() {
    for (const { world } of this.simulations) world.free?.();
    const start = this.clock();
    this.simulations = Array.from(
      { length: this.scene.copies ?? 1 },
      () => new Simulation(this.scene, this.engine),
    );
    const [first] = this.simulations;
    for (let tick = 0; tick < first.scene.warmUp; tick++) {
      for (const simulation of this.simulations) simulation.tick();
    }
    this.setUpTime = this.clock() - start;

    this.timedTicks = 0;
    this.scriptTime = 0;
    this.stageTotals = {};
    this.carom = this.isCarom ? first.world.native : undefined;
    if (this.stages) this.carom.profiling = true;
  }

  run(ticks) {
    for (let tick = 0; tick < ticks; tick++) {
      if (this.scene.script) this.scriptTime += this.timeEach((simulation) => simulation.runScript());
      const time = this.timeEach((simulation) => simulation.advance());
      const index = this.timedTicks++;
      this.times[index] = Math.min(time, this.times[index] ?? Infinity);
      if (this.stages) this.addStageTimes();
    }
  }

  timeEach(work) {
    const start = this.clock();
    for (const simulation of this.simulations) work(simulation);
    return this.clock() - start;
  }

  addStageTimes() {
    for (const [stage, time] of Object.entries(this.carom.stats.times)) {
      this.stageTotals[stage] = (this.stageTotals[stage] ?? 0) + time;
    }
  }

  /** Times in milliseconds. `fault` voids them; `remark` is a strict check that does not bind this engine. */
  finish() {
    const firstFault = (check) => this.simulations.map(check).find(Boolean);
    const fault = firstFault((simulation) => simulation.check());
    const strictFault = firstFault((simulation) => simulation.strictCheck());
    // With `soft`, carom yields under load as its peers do, and so is judged as they are.
    const isStrict = this.carom && !this.soft;
    const sorted = Float64Array.from(this.times).sort();
    const total = sorted.reduce((sum, time) => sum + time);
    return {
      mean: total / sorted.length,
      worst: sorted.at(-1),
      worstStep: this.simulations[0].scene.warmUp + this.times.indexOf(sorted.at(-1)),
      script: this.scene.script && this.scriptTime / sorted.length,
      builtAndRun: this.setUpTime + total,
      fault: isStrict ? (fault ?? strictFault) : fault,
      remark: isStrict ? undefined : strictFault,
      hash: this.carom?.hash?.(),
      stageTimes: Object.entries(this.stageTotals).map(([stage, time]) => [stage, time / sorted.length]),
    };
  }

  /** Runs a method named in a message. What it throws comes back as `failure`. */
  async answer({ method, argument }) {
    try {
      return { value: await this[method](argument) };
    } catch (error) {
      const failure =
        error instanceof Unsupported ? { unsupported: error.message } : { fault: `threw ${error}` };
      return { failure };
    }
  }
}
