// Rolls a world of hundreds of bodies back and forth. At this size a step keeps most of its boxes, and checkpoints share most records.
import assert from 'node:assert/strict';
import { Circle, Rectangle, World } from 'carom';
import { act, dice } from './actions.js';
import { checkQueries } from './model.js';
import { buildTown, playTown } from './level.js';
import { followBodies, handlesOf, recordEvents } from './observe.js';

/** A pile that has nearly settled, under a chain. With an odd seed, parts of it fall asleep. */
function buildCrowd(seed) {
  const roll = dice(seed);
  const world = new World({ gravity: [0, -10], allowSleep: seed % 2 === 1 });
  const tiles = Array.from(
    { length: 80 },
    (_, i) => new Rectangle({ width: 2, height: 1, position: [2 * i - 80, -0.5] }),
  );
  let link = world.createBody({ type: 'static', shape: tiles });
  for (let i = 0; i < 12; i++) {
    const bodyB = world.createBody({
      shape: new Rectangle({ width: 0.5, height: 0.1 }),
      position: [0.25 + i / 2, 9],
    });
    world.createJoint({ type: 'revolute', bodyA: link, bodyB, anchor: [i / 2, 9] });
    link = bodyB;
  }
  for (let i = 0; i < 300; i++) {
    const shape = i % 7 === 0 ? roll.solid({}) : new Rectangle({ width: 1, height: 0.6 });
    world.createBody({
      shape,
      position: [1.3 * (i % 100) - 65, 0.5 + Math.floor(i / 100)],
      allowSleep: i % 2 === 0,
    });
  }
  for (let i = 0; i < 60; i++) world.step();
  return world;
}

/** One step, after inputs that depend only on the seed and the world. */
function playCrowd(world, seed) {
  const turn = seed * 10_007 + world.stepCount;
  const roll = dice(~turn);
  if (roll.chance(0.6)) act(world, turn);
  if (roll.chance(0.15)) {
    const shape = new Circle({ radius: 0.1 });
    world.createBody({
      shape,
      position: [roll.between(-60, 60), 5],
      velocity: roll.vector(60),
      bullet: true,
    });
  }
  world.step();
}

const SCENES = { crowd: [buildCrowd, playCrowd], town: [buildTown, playTown] };

function save(world) {
  return {
    checkpoint: world.checkpoint(),
    bytes: world.snapshot(),
    handles: handlesOf(world),
    stats: world.stats,
  };
}

/** Throws unless every way of going back, or forward, leads to the hashes and events of the unbroken run. */
export function rollScene(name, seed, jumps) {
  const STEPS = 60;
  const [build, play] = SCENES[name];
  const roll = dice(seed);
  const unbroken = build(seed);
  const start = unbroken.stepCount;
  const base = unbroken.snapshot();
  const heard = recordEvents(unbroken);
  const expected = Array.from({ length: STEPS }, () => {
    play(unbroken, seed);
    return [unbroken.hash(), heard.splice(0).join('\n')];
  });

  let world = build(seed);
  let log = recordEvents(world);
  let checkTold = followBodies(world);
  let saves = [save(world)];
  for (let jump = 0; jump < jumps; jump++) {
    const where = `seed ${seed}, jump ${jump}`;
    for (let left = roll.pick([1, 3, 7]); left > 0 && world.stepCount < start + STEPS; left--) {
      if (roll.chance(0.7)) saves.push(save(world));
      if (roll.chance(0.2)) unbroken.step();
      const step = world.stepCount - start;
      play(world, seed);
      assert.deepEqual([world.hash(), log.splice(0).join('\n')], expected[step], `${where}, step ${step}`);
    }
    const { checkpoint, bytes, handles, stats } = roll.pick(saves.slice(-roll.pick([1, 2, 4, 12, 50])));
    // A wrong guess at the inputs, which the restore must undo.
    for (let i = roll.pick([0, 0, 6]); i > 0; i--) {
      play(world, ~jump);
      if (roll.chance(0.3)) world.checkpoint();
    }
    const before = handlesOf(world);
    const way = roll.between(0, 1);
    if (way < 0.03) {
      world = World.fromSnapshot(bytes, { backend: roll.pick(['js', 'simd']) });
      log = recordEvents(world);
      checkTold = followBodies(world);
      saves = [save(world)];
    } else if (way < 0.08) world.restore(bytes.slice());
    else if (way < 0.13) world.restore(World.fromSnapshot(bytes).snapshot({ base }), { base });
    else {
      world.restore(way < 0.2 ? bytes : checkpoint);
      const live = new Set(handlesOf(world));
      assert.ok(live.size === handles.length && handles.every((handle) => live.has(handle)), where);
      assert.ok(
        [...before, ...live].every((handle) => handle.removed !== live.has(handle)),
        where,
      );
    }
    log.length = 0;
    checkTold();
    assert.deepEqual(world.stats, stats, where);
    assert.equal(Buffer.compare(world.snapshot(), bytes), 0, `the bytes differ at ${where}`);
    if (roll.chance(0.3)) checkQueries(world, roll);
  }
}
