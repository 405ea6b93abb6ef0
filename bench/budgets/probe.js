/** Measurements that need a process to themselves: `node --expose-gc probe.js NAME [SCENE]` prints one number. */
import { GCProfiler, getHeapStatistics } from 'node:v8';
import { caromEngine } from '../engines/carom.js';
import { median, sum } from '../scenes/checks.js';
import { scenes } from '../scenes/index.js';
import { times } from '../scenes/parts.js';
import { Simulation } from '../simulation.js';

const importCarom = () => import('../../dist/index.js');

/** Bytes in use, typed arrays and WebAssembly memory included. The second collection frees dead buffers. */
function bytesInUse() {
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

/** Bytes of heap that `work` allocates: what it leaves, and what was collected while it ran. */
function bytesAllocated(work) {
  const profiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics().used_heap_size;
  work();
  const after = getHeapStatistics().used_heap_size;
  const collected = sum(
    profiler.stop().statistics,
    ({ beforeGC, afterGC }) => beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize,
  );
  return after - before + collected;
}

const probes = {
  /** Bytes a body in a pile of 40,000. */
  async memory() {
    const engine = caromEngine(await importCarom());
    // Built in a function of its own, so that the scene's data is garbage and only the world is counted.
    const pileUp = () => new Simulation(scenes.pile.create(10), engine).run(240).world.native;
    const before = bytesInUse();
    const world = pileUp();
    return (bytesInUse() - before) / world.bodies.length;
  },

  /** Bytes a step, once the scene has run its course. The median of five stretches leaves out late compiling. */
  async garbage(name) {
    const STEPS = 200;
    const simulation = new Simulation(scenes[name].create(0.25), caromEngine(await importCarom()));
    simulation.run(1500);
    const stretches = times(5, () => bytesAllocated(() => simulation.run(STEPS)) / STEPS);
    return median(stretches);
  },

  /** Milliseconds from the import to the end of a first step, which has a contact to solve. */
  async startUp() {
    const start = performance.now();
    const { World, Rectangle } = await importCarom();
    const world = new World();
    world.createBody({ type: 'static', shape: new Rectangle({ width: 10, height: 1 }) });
    world.createBody({ shape: new Rectangle({ width: 1, height: 1 }), position: [0, 1] });
    world.step();
    return performance.now() - start;
  },
};

const [probe, scene] = process.argv.slice(2);
console.log(await probes[probe](scene));
