/** What rollback costs. Both sides of a comparison take turns in this thread, and each counts its own garbage collection. */
import * as carom from '../../dist/index.js';
import { caromEngine } from '../engines/carom.js';
import { figure } from '../harness/markdown.js';
import { settled, tiledLevel } from '../scenes/servers.js';
import { Simulation } from '../simulation.js';
import { multiple } from './comparisons.js';

const FRAMES = 8;
const SLICES = 20;
const MAX_CORRECTION_BYTES = 10_000;

const build = (scene) => new Simulation(scene, caromEngine(carom));

/** Mean milliseconds a call of each job's `work`, after as many calls again to warm up. `check` names a fault. */
function takeTurns(jobs, callsPerSlice) {
  const totals = jobs.map(() => 0);
  for (let slice = -SLICES; slice < SLICES; slice++) {
    jobs.forEach(({ work }, index) => {
      const start = performance.now();
      for (let call = 0; call < callsPerSlice; call++) work();
      if (slice >= 0) totals[index] += performance.now() - start;
    });
  }
  return jobs.map(({ check }, index) => ({
    engine: 'carom',
    mean: totals[index] / (SLICES * callsPerSlice),
    fault: check(),
  }));
}

/** In each frame, goes back eight steps and runs nine, with a checkpoint before each. */
function rollingBack(tiles) {
  const [world, unbroken] = [0, 1].map(() => build(tiledLevel(tiles)).world.native);
  const ring = [];
  const step = () => {
    ring[world.stepCount % FRAMES] = world.checkpoint();
    world.step();
  };
  for (let frame = 0; frame < FRAMES; frame++) step();
  return {
    work() {
      world.restore(ring[world.stepCount % FRAMES]);
      for (let frame = 0; frame <= FRAMES; frame++) step();
    },
    check() {
      while (unbroken.stepCount < world.stepCount) unbroken.step();
      return world.hash() === unbroken.hash() ? undefined : 'the rolled-back world has another hash';
    },
  };
}

/** A checkpoint, and a restore of the one before, which is of another step. */
function swapping() {
  const world = build(settled()).world.native;
  const hashes = new Map([[world.stepCount, world.hash()]]);
  let saved = world.checkpoint();
  world.step();
  hashes.set(world.stepCount, world.hash());
  return {
    work() {
      const current = world.checkpoint();
      world.restore(saved);
      saved = current;
    },
    check: () => (world.hash() === hashes.get(world.stepCount) ? undefined : 'the pile has another hash'),
  };
}

function stepping() {
  const simulation = build(settled());
  return { work: () => simulation.tick(), check: () => simulation.check() };
}

/** The largest of a correction every ten steps, against the tiles alone. */
function correction() {
  const scene = tiledLevel(10_000);
  const isTile = ({ type }) => type === 'static';
  const simulation = build({ ...scene, bodies: scene.bodies.filter(isTile) });
  const world = simulation.world.native;
  const base = world.snapshot();
  simulation.spawn({ bodies: scene.bodies.filter((body) => !isTile(body)) });
  let bytes;
  let most = 0;
  for (let i = 0; i < 30; i++) {
    simulation.run(10);
    most = Math.max(most, (bytes = world.snapshot({ base })).length);
  }
  const isRight = carom.World.fromSnapshot(bytes, { base }).hash() === world.hash();
  return {
    what: 'A snapshot of 20 balls on 10,000 tiles, against the level as `base`',
    measured: isRight
      ? `${figure(most / 1000)} kB (the level is ${figure(base.length / 1000)})`
      : 'wrong, another hash',
    budget: `under ${MAX_CORRECTION_BYTES / 1000} kB`,
    isMet: isRight && most < MAX_CORRECTION_BYTES,
  };
}

export function* checkpoints() {
  const timeOf = ({ mean }) => mean;
  const levels = takeTurns([rollingBack(10_000), rollingBack(100)], 50);
  yield multiple('An 8-frame rollback of 20 balls on 10,000 tiles, against 100', levels, timeOf, 1.5);
  const piles = takeTurns([swapping(), stepping()], 25);
  yield multiple('Checkpoint and restore of 1,000 piled bodies, against a step', piles, timeOf, 1);
  yield correction();
}
