// Feeds the snapshot reader cut and altered bytes: whole snapshots, deltas and bases. As a command: node fuzz.js [inputs] [first seed]
import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { Circle, World } from 'carom';
import { pack, seal, unpack } from './container.js';
import { motionOf } from './observe.js';
import { seededRandom } from './scene.js';
import { buildSmallWorld } from './small-world.js';

const AWKWARD = [
  NaN,
  Infinity,
  -Infinity,
  0,
  -0,
  1,
  -1,
  2,
  3,
  0.5,
  7,
  255,
  1e-300,
  1e-9,
  1e9,
  -1e12,
  1e15,
  1e30,
  1e99,
  1e300,
  2 ** 31,
];

function damage(original, random) {
  const below = (count) => Math.floor(random() * count);
  const pick = (list) => list[below(list.length)];
  const choice = random();
  if (choice < 0.05) return original.slice(0, below(original.length));
  if (choice < 0.45) {
    const bytes = original.slice();
    for (let i = below(4); i >= 0; i--) bytes[below(bytes.length)] ^= 1 << below(8);
    return choice < 0.1 ? bytes : seal(bytes);
  }
  const tables = unpack(original);
  for (let i = below(3); i >= 0; i--) {
    const name = pick(Object.keys(tables));
    // A delta has few tables, and all may have been deleted.
    if (!name) break;
    const { columns } = tables[name];
    const key = pick(Object.keys(columns));
    const values = columns[key];
    const kind = random();
    if (!values || kind < 0.05) delete tables[name];
    else if (kind < 0.15) delete columns[key];
    else if (kind < 0.2) tables[name].rows = pick(AWKWARD);
    else if (kind < 0.35) values[below(values.length)] = pick(values);
    else if (kind < 0.5 && values instanceof Int32Array) values[below(values.length)] ^= 1 << below(20);
    else values[below(values.length)] = pick(AWKWARD);
  }
  return pack(tables);
}

/** A sound world steps, answers, stays finite, can be saved again, and can be emptied. */
function checkSound(world) {
  assert.equal(World.fromSnapshot(world.snapshot()).hash(), world.hash());
  for (let i = 0; i < 3; i++) world.step();
  world.castRayAll([-20, 0.5], [1, 0], 40);
  for (const character of world.characters) {
    if (character.body.type === 'kinematic' && character.body.colliders.length > 0)
      character.move([0.1, -0.1]);
  }
  assert.ok(motionOf(world).every(Number.isFinite), 'a value is not finite');
  assert.equal(World.fromSnapshot(world.snapshot()).hash(), world.hash());
  for (const body of world.bodies) body.remove();
  world.step();
  const { bodies, awakeBodies, colliders, pairs } = world.stats;
  assert.equal(bodies + awakeBodies + colliders + pairs + world.joints.length, 0);
}

/** The small world, with locked bodies, a pair in the middle of passing, and a listener that checks each hit. */
function buildWorld() {
  const world = buildSmallWorld();
  const shape = new Circle({ radius: 0.5 });
  const ghost = world.createBody({ shape, position: [16, 0.2], lockY: true, preSolve: true });
  world.createBody({ shape, position: [16, 1.2], lockX: true, hitThreshold: 0 });
  world.preSolve = ({ bodyB }) => (bodyB === ghost ? false : { friction: 0.2, restitution: 0.1 });
  world.on('hit', ({ impulse, point }) => assert.ok([impulse, ...point].every(Number.isFinite)));
  world.step();
  // These steps use up what was pending, so it leaves a new end event, target and force.
  world.createBody({ shape, position: [18, 0.45] });
  world.step();
  world.bodies.at(-1).remove();
  world.bodies.find(({ type, lockX }) => type === 'kinematic' && lockX).moveTo([8, 1.2]);
  ghost.applyForce([1, 0]);
  return world;
}

/** Throws at the first input that gives neither a clear error and an untouched world, nor a sound world. */
export function fuzz(firstSeed, inputs) {
  const world = buildWorld();
  const original = world.snapshot();
  const hash = world.hash();
  const checkpoint = world.checkpoint();
  const later = World.fromSnapshot(original);
  later.getBody(2).remove();
  later.createBody({ shape: new Circle({ radius: 1 }), position: [3, 1], tag: 9 });
  later.step();
  const delta = later.snapshot({ base: original });
  const counts = { refused: 0, opened: 0 };
  for (let seed = firstSeed; seed < firstSeed + inputs; seed++) {
    try {
      const random = seededRandom(seed);
      const error = attempt(() => {
        if (seed % 3 === 0) return world.restore(damage(delta, random), { base: original });
        const bytes = damage(original, random);
        if (seed % 3 === 1) return world.restore(bytes);
        // The damaged bytes as a base must be refused, or give the world back.
        const remade = attempt(() =>
          assert.equal(World.fromSnapshot(world.snapshot({ base: bytes }), { base: bytes }).hash(), hash),
        );
        if (remade) assert.match(remade.message, /^base must be/, remade);
        world.restore(bytes.buffer);
      });
      counts[error ? 'refused' : 'opened']++;
      if (error) {
        assert.match(
          error.message,
          /^(bytes must be an intact snapshot|base must be the snapshot that)/,
          error,
        );
        assert.doesNotMatch(error.message, /Cannot read|is not (a function|iterable)|Invalid/, error);
      } else {
        checkSound(world);
        world.restore(seed % 2 === 0 ? original : checkpoint);
      }
      assert.equal(world.hash(), hash);
    } catch (cause) {
      throw new Error(`Seed ${seed}: ${cause.message}`, { cause });
    }
  }
  return counts;
}

function attempt(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [inputs = 100_000, firstSeed = 1] = process.argv.slice(2).map(Number);
  console.log(fuzz(firstSeed, inputs));
}
