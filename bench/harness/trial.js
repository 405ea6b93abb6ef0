import { engines } from '../engines/index.js';
import { scenes } from '../scenes/index.js';
import { Simulation, Unsupported } from '../simulation.js';

const REHEARSAL_SCALE = 0.1;

/** One engine's run of one scene, a slice at a time. It lives in that engine's own thread. */
export class Trial {
  times = [];
  stageTotals = {};

  /** Builds the scene and warms it up. Returns the number of ticks to time. */
  async prepare({ engine: engineName, scene: sceneName, scale = 1, stages = false }) {
    const engine = await engines[engineName].load();
    const { create } = scenes[sceneName];
    // A small run from start to end, so that code which only the later steps reach is compiled too.
    new Simulation(create(REHEARSAL_SCALE * Math.min(scale, 1)), engine).run().world.free?.();

    const scene = create(scale);
    const start = performance.now();
    this.simulations = Array.from({ length: scene.copies ?? 1 }, () => new Simulation(scene, engine));
    const [first] = this.simulations;
    for (let tick = 0; tick < first.scene.warmUp; tick++) this.tick();
    this.setUpTime = performance.now() - start;

    this.carom = first.world.native;
    this.stages = stages && this.carom !== undefined;
    if (this.stages) this.carom.profiling = true;
    return first.scene.steps;
  }

  tick() {
    for (const simulation of this.simulations) simulation.tick();
  }

  run(ticks) {
    for (let tick = 0; tick < ticks; tick++) {
      const start = performance.now();
      this.tick();
      this.times.push(performance.now() - start);
      if (this.stages) this.addStageTimes();
    }
  }

  addStageTimes() {
    for (const [stage, time] of Object.entries(this.carom.stats.times)) {
      this.stageTotals[stage] = (this.stageTotals[stage] ?? 0) + time;
    }
  }

  /** Times in milliseconds. `fault` voids them; `remark` is a strict check that a peer failed. */
  finish() {
    const firstFault = (check) => this.simulations.map(check).find(Boolean);
    const fault = firstFault((simulation) => simulation.check());
    const strictFault = firstFault((simulation) => simulation.strictCheck());
    const sorted = Float64Array.from(this.times).sort();
    const total = sorted.reduce((sum, time) => sum + time);
    return {
      mean: total / sorted.length,
      p99: sorted[Math.ceil(0.99 * sorted.length) - 1],
      builtAndRun: this.setUpTime + total,
      fault: this.carom ? (fault ?? strictFault) : fault,
      remark: this.carom ? undefined : strictFault,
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
