// Drives a world at random beside a twin, which is forever being disturbed and restored, and must still agree with it.
import assert from 'node:assert/strict';
import { castRayAll, findOverlaps, World } from 'carom';
import { act, addRoom, dice } from './actions.js';
import { followBodies, motionOf, recordEvents } from './observe.js';

const ANSWERS = [
  true,
  false,
  { friction: 0.05 },
  { restitution: 0.7 },
  { restitution: 0, friction: 1, stop: true },
];

/** A world with a log of its events, a handler that changes it, and a `preSolve`. */
function watched(world) {
  const log = recordEvents(world);
  world.preSolve = ({ colliderA, colliderB }) =>
    ANSWERS[(colliderA.id + colliderB.id + world.stepCount) % ANSWERS.length];
  world.on('afterStep', () => world.stepCount % 23 === 0 && act(world, world.stepCount));
  return { world, log, checkTold: followBodies(world) };
}

/** The model of events: `open` holds each pair that has begun and not ended. */
function pairUp(open, log) {
  for (const line of log) {
    const [, kind, change] = /^(contact|sensor)(Begin|End)/.exec(line) ?? [];
    if (!kind) continue;
    const key = kind + line.match(/(collider[AB]?|sensor)=\d+/g);
    assert.equal(open.has(key), change === 'End', `unpaired: ${line}`);
    open[change === 'End' ? 'delete' : 'add'](key);
  }
}

/** The model of queries: the same ones with no world, on a copy of every shape. */
export function checkQueries(world, roll) {
  const colliders = world.bodies.flatMap((body) => (body.enabled ? body.colliders : []));
  const shapes = colliders.map((collider) => Object.assign(collider.getShape(), { userData: collider }));
  const ids = (found) => found.map((each) => (each.userData ?? each).id).sort((a, b) => a - b);
  const probe = roll.solid({ position: roll.point(), scale: 2 });
  const point = roll.point();
  const direction = roll.vector(1);
  assert.deepEqual(ids(world.queryShape(probe, { sensors: true })), ids(findOverlaps(probe, shapes)));
  assert.deepEqual(
    ids(world.queryPoint(point, { sensors: true })),
    ids(shapes.filter((shape) => shape.containsPoint(point))),
  );
  const hits = world.castRayAll(point, direction, 9, { sensors: true, test: (collider) => !collider.oneWay });
  const expected = castRayAll(
    point,
    direction,
    9,
    shapes.filter(({ userData }) => !userData.oneWay),
  );
  assert.deepEqual(ids(hits.map((hit) => hit.collider)), ids(expected.map((hit) => hit.shape)));
  hits.forEach((hit, i) => assert.ok(Math.abs(hit.distance - expected[i].distance) < 1e-6));
}

/** Runs one random history, and throws at the first thing that is wrong. Returns how many events it had. */
export function runHistory(seed, turns) {
  const roll = dice(seed);
  const main = watched(addRoom(new World({ gravity: [0, -10] })));
  let twin = watched(addRoom(new World({ gravity: [0, -10] })));
  let open = new Set();
  let saved;
  let events = 0;
  for (let turn = 0; turn < turns; turn++) {
    const choice = roll.between(0, 1);
    const turnSeed = seed * 10_007 + turn;
    const both = (action) => [main, twin].forEach(({ world }) => action(world));
    if (choice < 0.6) both((world) => act(world, turnSeed));
    else if (choice < 0.8) {
      const seconds = roll.pick([0.02, 0.05, 0.13]);
      for (let i = roll.chance(0.1) ? 6 : 1; i > 0; i--) both((world) => world.advance(seconds));
    } else if (choice < 0.86) checkQueries(roll.pick([main, twin]).world, roll);
    else if (choice < 0.9)
      twin = watched(World.fromSnapshot(main.world.snapshot(), { backend: roll.pick(['js', 'simd']) }));
    else if (choice < 0.97) {
      const [bytes, checkpoint] = [twin.world.snapshot(), twin.world.checkpoint()];
      const base = saved?.bytes ?? bytes;
      const delta = twin.world.snapshot({ base });
      for (let i = 0; i < 8; i++) act(twin.world, ~turnSeed * 8 + i);
      twin.world.step();
      if (roll.chance(0.5)) twin.world.restore(checkpoint);
      else twin.world.restore(roll.pick([bytes, bytes.slice(), delta, delta.slice().buffer]), { base });
      twin.log.length = 0;
    } else if (choice < 0.99 || !saved)
      saved = { bytes: main.world.snapshot(), checkpoint: main.world.checkpoint(), open: new Set(open) };
    else {
      main.world.restore(saved.checkpoint, { keepClock: false });
      twin.world.restore(saved.bytes);
      open = new Set(saved.open);
    }

    const where = `seed ${seed}, turn ${turn}`;
    assert.ok(motionOf(main.world).every(Number.isFinite), `not finite at ${where}`);
    assert.equal(twin.world.hash(), main.world.hash(), `the twin differs at ${where}`);
    assert.equal(twin.log.splice(0).join('\n'), main.log.join('\n'), `the twin's events differ at ${where}`);
    assert.deepEqual(twin.world.stats, main.world.stats, `the twin's stats differ at ${where}`);
    for (const { checkTold } of [main, twin]) checkTold();
    events += main.log.length;
    pairUp(open, main.log.splice(0));
  }

  for (const body of main.world.bodies) body.remove();
  main.world.step();
  pairUp(open, main.log);
  assert.deepEqual([...open], [], `touches that never ended, at seed ${seed}`);
  return events;
}
