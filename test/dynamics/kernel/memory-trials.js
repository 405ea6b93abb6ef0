// Run by memory.js in a process of its own, as `memory-trials.js NAME`. Prints what the trial returns, as JSON.
import { setImmediate } from 'node:timers/promises';
import { Circle, Rectangle, World } from 'carom';
import { addBox, makeWorld } from '../rigs.js';
import { buildHeap, makeHeap } from './heaps.js';
import { rationMemory } from './stingy-host.js';

/** Calls that make every store grow, between steps and within them. */
function* buildMachine(world) {
  yield* buildHeap(world, 20, 2);
  const [floor, ...boxes] = world.bodies;
  for (let i = 0; i < 10; i++) {
    yield () => boxes[i].addCollider(new Circle({ radius: 0.3 + i / 50 }));
    yield () => world.createJoint({ type: 'revolute', bodyA: boxes[i], bodyB: boxes[i + 1] });
    yield () => boxes[20 + i].remove();
  }
  const shape = Array.from(
    { length: 30 },
    (_, x) => new Rectangle({ width: 1, height: 1, position: [x, 0] }),
  );
  yield () => world.createBody({ type: 'static', shape, position: [-15, 2] });
  yield () => floor.addCollider(new Circle({ radius: 1 }));
  for (let step = 0; step < 3; step++) yield () => world.step();
}

/** Builds a world on a host that refuses all memory from the `first` request until a call has ended. */
function runOutOfMemory(build, kinds, first) {
  const world = makeWorld(10);
  const outcome = { requests: 0, errors: [], changed: 0 };
  let [isInCall, isOut] = [false, false];
  const restore = rationMemory(kinds, () => isInCall && (isOut ||= outcome.requests++ === first));
  for (const call of build(world)) {
    const before = first >= outcome.requests && world.hash();
    try {
      isInCall = true;
      call();
    } catch (error) {
      isInCall = false;
      outcome.errors.push(String(error));
      outcome.changed += world.hash() !== before;
      call();
    }
    isInCall = isOut = false;
  }
  restore();
  return { ...outcome, hash: world.hash() };
}

async function collect() {
  for (let round = 0; round < 3; round++) {
    await setImmediate();
    globalThis.gc();
  }
}

const trials = {
  async refuseEachMemory(kind) {
    const runs = [];
    for (let first = 0, isRefused = true; isRefused; first++) {
      await collect();
      let requests = 0;
      const restore = rationMemory([kind], () => requests++ >= first);
      const world = makeHeap(2500, 5);
      restore();
      runs.push({ backend: world.backend, hash: world.hash() });
      isRefused = requests > first;
    }
    return runs;
  },

  refuseEachAllocation() {
    const kinds = ['wasm', 'buffer', 'array'];
    const expected = runOutOfMemory(buildMachine, kinds, -1);
    return Array.from({ length: expected.requests + 1 }, (_, i) =>
      runOutOfMemory(buildMachine, kinds, i - 1),
    );
  },

  async refuseEachKernel() {
    const build = function* (world) {
      for (let wave = 0; wave < 3; wave++) {
        yield () => {
          for (let i = 0; i < 2000; i++) addBox(world, 1, 1, [i % 100, 20 * wave + Math.floor(i / 100)]);
        };
        for (let step = 0; step < 2; step++) yield () => world.step();
      }
    };
    const runs = [runOutOfMemory(build, ['wasm', 'buffer'], -1)];
    for (let first = 0; first < runs[0].requests; first++) {
      await collect();
      runs.push(runOutOfMemory(build, ['wasm', 'buffer'], first));
    }
    return runs;
  },

  outgrowTheHeadroom() {
    const before = makeHeap(40, 1).hash();
    const world = makeWorld();
    const shape = Array.from({ length: 300 }, (_, i) => new Circle({ radius: 1, position: [i / 1000, 0] }));
    world.createBody({ type: 'static', shape });
    const body = world.createBody({ shape, position: [10, 0] });
    world.step();
    body.position = [1.9, 0];
    const restore = rationMemory(['wasm', 'buffer'], () => true);
    const errors = [];
    for (const afterwards of [restore, () => {}]) {
      try {
        world.step();
      } catch (error) {
        errors.push(error.message);
      }
      afterwards();
    }
    return { errors, hashes: [before, makeHeap(40, 1).hash()] };
  },

  comeBack() {
    const restore = rationMemory(['wasm'], () => true);
    const world = new World({ backend: 'simd' });
    const ball = world.createBody({ shape: new Circle({ radius: 1 }) });
    world.step();
    restore();
    const first = world.backend;
    while (world.time < 100) world.step();
    return { backends: [first, world.backend], y: ball.y / world.time ** 2 };
  },

  manyWorlds(count) {
    let memories = 0;
    rationMemory(['wasm'], () => void memories++);
    const worlds = Array.from({ length: count }, () => makeHeap(400, 1));
    for (const world of worlds) world.step();
    return { memories, hashes: [...new Set(worlds.map((world) => world.hash()))] };
  },
};

const [name, argument] = process.argv.slice(2);
console.log(JSON.stringify(await trials[name](argument)));
