/** Making, reading, saving and walking among bodies. */
import { box, times } from '../../scenes/parts.js';
import { complete } from '../../simulation.js';
import { field, scatter, tallyOf, worldOf } from './field.js';

const CALLS = 100;
const STRIDE = 0.1;
const FALL = -0.01;

/** A job that is the same for both engines, through their adapters. */
const alike = (what, calls, prepare) => ({ what, calls, carom: prepare, 'rapier-simd': prepare });

function createAndRemove(engine, size) {
  const world = field(engine, size, { type: 'static' });
  const bodies = scatter(CALLS).map((body) => complete({ ...body, y: -5 - body.y }));
  return () => {
    const handles = bodies.map(world.add);
    world.step();
    const count = world.countBodies();
    handles.forEach(world.remove);
    return count;
  };
}

function read(engine, size) {
  const world = field(engine, size, { vx: 1 });
  return tallyOf(world.handles.slice(0, CALLS), (handle) => world.read(handle).vx);
}

function saveAndRestore(engine, size) {
  const world = field(engine, size, { vx: 1 });
  return () => {
    world.restore(world.snapshot());
    return world.countBodies();
  };
}

/** A floor of unit tiles, of which every fourth is a step of 10 cm. */
const tiles = (size) =>
  times(size, (index) => ({
    type: 'static',
    shape: box(1, 1),
    x: index - size / 2,
    y: index % 4 === 2 ? -0.4 : -0.5,
  }));

/** Out and back. `move` takes a stride, and gives how far it went. */
const STRIDES = times(CALLS, (index) => (index < CALLS / 2 ? STRIDE : -STRIDE));

function caromWalker(engine, size) {
  const { Capsule, CharacterController } = engine.library;
  const shape = new Capsule({ length: 1, radius: 0.4 });
  const options = { shape, position: [0, 1], stepHeight: 0.2 };
  const hero = new CharacterController(worldOf(engine, tiles(size), [0, -10]).native, options);
  return () => {
    hero.position = [0, 1];
    return tallyOf(STRIDES, (stride) => Math.abs(hero.move([stride, FALL]).translation[0]))();
  };
}

function rapierWalker(engine, size) {
  const world = worldOf(engine, tiles(size), [0, -10]).native;
  const collider = world.createCollider(engine.library.ColliderDesc.capsule(0.5, 0.4));
  const controller = world.createCharacterController(0.01);
  controller.enableAutostep(0.2, 0.1, false);
  controller.enableSnapToGround(0.2);
  function move(stride) {
    controller.computeColliderMovement(collider, { x: stride, y: FALL });
    const [from, by] = [collider.translation(), controller.computedMovement()];
    collider.setTranslation({ x: from.x + by.x, y: from.y + by.y });
    return Math.abs(by.x);
  }
  return () => {
    collider.setTranslation({ x: 0, y: 1.01 });
    return tallyOf(STRIDES, move)();
  };
}

export const bodyJobs = [
  alike('`createBody`, a share of one step, and `remove`', CALLS, createAndRemove),
  alike("Reading a body's pose and velocity", CALLS, read),
  alike('`snapshot` and `restore`', 1, saveAndRestore),
  {
    what: "A character's `move` over tiles with steps",
    calls: CALLS,
    tolerance: 0.2,
    carom: caromWalker,
    'rapier-simd': rapierWalker,
  },
];
