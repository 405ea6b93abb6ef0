// In violent scenes, sensor events agree with `getOverlaps`, and no impulse above a `hitThreshold` goes unreported.
import { describe, expect, it } from 'vitest';
import { Circle } from 'carom';
import { addBall, addBox, addFloor, addWall, makeWorld, run, seeded } from '../rigs.js';

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const pairOf = (a, b) => `${Math.min(a.id, b.id)} ${Math.max(a.id, b.id)}`;

function addChain(world, position, options) {
  const at = (i) => [position[0], position[1] + 0.4 * i];
  const links = times(6, (i) => addBox(world, 0.1, 0.4, at(i), { mass: 1, ...options }));
  for (let i = 1; i < links.length; i++)
    world.createJoint({ type: 'revolute', bodyA: links[i - 1], bodyB: links[i], anchor: at(i - 0.5) });
  return links;
}

const addHeap = (world, random, options) =>
  times(50, (i) => {
    const position = [0.8 * (i % 10) - 3.6 + random(-0.1, 0.1), 0.5 + 0.9 * Math.floor(i / 10)];
    const own = { mass: random(0.5, 5), velocity: [random(-3, 3), random(-3, 3)], ...options };
    return i % 2 ? addBox(world, 0.5, 0.5, position, own) : addBall(world, 0.3, position, own);
  });

const SCENES = {
  'a load on a stack': (world, random, options) => [
    ...times(6, (i) => addBox(world, 1, 0.5, [random(-0.05, 0.05), 0.25 + 0.5 * i], { mass: 1, ...options })),
    addBox(world, 1, 1, [0, random(3.5, 5)], { mass: random(50, 1000), ...options }),
  ],
  'a heap': addHeap,
  'a bouncy heap': (world, random, options) => addHeap(world, random, { ...options, restitution: 0.6 }),
  'a chain thrown at posts': (world, random, options) => {
    times(4, () => addBall(world, 0.1, [random(-2, 4), random(0.5, 3)], { type: 'static' }));
    return addChain(world, [-3, 0.5], { velocity: [random(5, 60), 0], ...options });
  },
};

/** A scene in a pit, with a bullet. Nothing sleeps, since a sleeper's contacts keep their last impulse. */
function build(name, seed) {
  const random = seeded(seed);
  const world = makeWorld(10, { allowSleep: false });
  const options = { hitThreshold: random(0.5, 4), friction: 0.6 };
  addFloor(world, options);
  for (const x of [-5, 5]) addWall(world, 1, 30, [x, 15], options);
  const bodies = SCENES[name](world, random, options);
  const velocity = [random(30, 150), random(-20, 20)];
  bodies.push(addBall(world, 0.1, [-4.3, 2], { ...options, velocity, mass: 1, bullet: true }));
  return { world, bodies, random, threshold: options.hitThreshold };
}

function expectSensorsToAgree(world, sensors, seconds) {
  const open = new Set();
  world.on('sensorBegin', ({ sensor, collider }) => open.add(`${sensor.id} ${collider.id}`));
  world.on('sensorEnd', ({ sensor, collider }) => open.delete(`${sensor.id} ${collider.id}`));
  run(world, seconds, () => {
    const inside = sensors.flatMap((sensor) => sensor.getOverlaps().map(({ id }) => `${sensor.id} ${id}`));
    expect([...open].sort()).toEqual(inside.sort());
  });
}

describe('sensor events', () => {
  it('agree with getOverlaps when a chain catches on a post', () => {
    const world = makeWorld(9.81);
    addBall(world, 0.1, [1, -0.3], { type: 'static', friction: 0.6 });
    const zone = addWall(world, 1, 1, [1.8, 0.2], { sensor: true });
    addChain(world, [0, -1], { velocity: [37, 0], friction: 0.6 });
    expectSensorsToAgree(world, zone.colliders, 0.25);
  });

  it.each(Object.keys(SCENES))('agree with getOverlaps in %s', (name) => {
    for (let seed = 0; seed < 5; seed++) {
      const { world, bodies, random } = build(name, seed);
      const zones = times(5, () => addWall(world, 1, 1, [random(-4, 4), random(0, 3)], { sensor: true }));
      const carried = bodies
        .slice(-2)
        .map((body) => body.addCollider(new Circle({ radius: 0.4 }), { sensor: true }));
      expectSensorsToAgree(world, [...zones.map((zone) => zone.colliders[0]), ...carried], 1.5);
    }
  });
});

describe('a hit', () => {
  it.each(Object.keys(SCENES))('reports each impulse above the threshold in %s', (name) => {
    const missed = [];
    let passes = 0;
    for (let seed = 0; seed < 5; seed++) {
      const { world, bodies, threshold } = build(name, seed);
      const hits = new Map();
      world.on('hit', ({ colliderA, colliderB, impulse }) => hits.set(pairOf(colliderA, colliderB), impulse));
      // What the last step's hits had beyond its impulses: the rest of a soft landing.
      let countedAhead = new Map();
      run(world, 2, () => {
        const ahead = new Map(hits);
        for (const { colliderA, colliderB, impulse } of bodies.flatMap((body) => body.getContacts())) {
          const pair = pairOf(colliderA, colliderB);
          if (hits.has(pair)) ahead.set(pair, hits.get(pair) - impulse);
          if (impulse - Math.max(countedAhead.get(pair) ?? 0, 0) <= threshold) continue;
          passes++;
          if (!hits.has(pair)) missed.push({ seed, step: world.stepCount, pair, impulse });
        }
        countedAhead = ahead;
        hits.clear();
      });
    }
    expect(passes).toBeGreaterThan(20);
    expect(missed).toEqual([]);
  });

  it.each(['checkpoint', 'snapshot'])('counts a landing once across a restored %s', (save) => {
    for (let gap = 0.1; gap < 0.2; gap += 0.004) {
      const [world, unheard] = times(2, () => {
        const world = makeWorld();
        addFloor(world, { hitThreshold: 0.1 });
        addBox(world, 1, 1, [0, 0.5 + gap], { mass: 10, velocity: [0, -2] });
        return world;
      });
      const hits = [];
      world.on('hit', ({ impulse }) => hits.push(impulse));
      for (let step = 0; step < 10; step++) {
        const [saved, known] = [world[save](), hits.length];
        run(world, 0.05);
        world.restore(saved);
        hits.length = known;
        world.step();
        unheard.step();
        expect(world.hash()).toBe(unheard.hash());
      }
      expect(hits).toHaveLength(1);
      expect(hits[0] / 20).toBeCloseTo(1, 1);
    }
  });
});
