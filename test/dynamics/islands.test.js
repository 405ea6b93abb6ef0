import { describe, expect, it } from 'vitest';
import { TRIALS } from '../reference-geometry.js';
import { addBall, addBox, makeWorld, run } from './rigs.js';
import { dice } from './snapshots/actions.js';

/** Boxes in rows of three that touch end to end, with no gravity. Each has the number of its place as its tag. */
const PLACES = 15;
const addAt = (world, tag) => addBox(world, 1, 1, [tag % 3, 3 * Math.floor(tag / 3)], { tag });
const areNeighbours = (a, b) =>
  Math.abs(a.tag - b.tag) === 1 && Math.floor(a.tag / 3) === Math.floor(b.tag / 3);
const isFree = (body) => body.type === 'dynamic' && body.enabled;
const tagsOf = (bodies) => [...bodies].map(({ tag }) => tag).sort((a, b) => a - b);

/** A body's island, by a search. `stepped` has the tags of the bodies that have been free since the last step. */
function searchIsland(world, seed, stepped) {
  const found = new Set([seed]);
  for (const body of found) {
    for (const other of world.bodies.filter(isFree)) {
      const touches = areNeighbours(body, other) && stepped.has(body.tag) && stepped.has(other.tag);
      const joins = ({ bodyA, bodyB }) => [bodyA, bodyB].every((end) => end === body || end === other);
      if (touches || world.joints.some(joins)) found.add(other);
    }
  }
  return found;
}

describe('assigning awake', () => {
  it('changes exactly the bodies that are linked, after any edits, steps and restores', () => {
    let largest = 0;
    for (let seed = 0; seed < 30 * TRIALS; seed++) {
      const { pick, chance } = dice(seed);
      const world = makeWorld(0);
      for (let tag = 0; tag < PLACES; tag++) addAt(world, tag);
      let stepped = new Set();
      let saved;
      const join = (bodyA, bodyB = pick(world.bodies)) =>
        bodyA !== bodyB && world.createJoint({ type: 'distance', bodyA, bodyB, collideConnected: true });
      const step = () => {
        run(world, pick([1, 2, 40]) / 60);
        stepped = new Set(tagsOf(world.bodies.filter(isFree)));
      };
      const replace = (body) => {
        body.remove();
        stepped.delete(body.tag);
        addAt(world, body.tag);
      };
      const toggle = (body) => {
        if (!isFree(body)) return;
        const before = world.bodies.filter(({ awake }) => awake === body.awake);
        const island = searchIsland(world, body, stepped);
        body.awake = !body.awake;
        expect(tagsOf(before.filter(({ awake }) => awake === body.awake)), `seed ${seed}`).toEqual(
          tagsOf(island),
        );
        largest = Math.max(island.size, largest);
      };
      const actions = [
        ...[join, join, step, step, replace, toggle, toggle, toggle, toggle],
        () => pick(world.joints)?.remove(),
        (body) => (body.enabled = chance(0.7)),
        (body) => (body.type = pick(['dynamic', 'dynamic', 'kinematic', 'static'])),
        () => (saved = [chance(0.5) ? world.checkpoint() : world.snapshot(), new Set(stepped)]),
        () => {
          if (!saved) return;
          world.restore(saved[0]);
          stepped = new Set(saved[1]);
        },
      ];
      for (let i = 0; i < 200; i++) {
        const body = pick(world.bodies);
        pick(actions)(body);
        if (!body.removed && !isFree(body)) stepped.delete(body.tag);
      }
    }
    expect(largest).toBeGreaterThan(9);
  });
});

describe('a gear', () => {
  it.each(['static', 'kinematic'])(
    'links a wheel whose frame, which the gear holds, has become %s',
    (type) => {
      const world = makeWorld(0);
      const [ground, driver, wheel, frame] = [-9, 0, 3, 9].map((x) => addBall(world, 0.5, [x, 0]));
      const jointA = world.createJoint({ type: 'revolute', bodyA: ground, bodyB: driver, anchor: [0, 0] });
      const jointB = world.createJoint({ type: 'revolute', bodyA: wheel, bodyB: frame, anchor: [3, 0] });
      expect(world.createJoint({ type: 'gear', jointA, jointB }).bodyB).toBe(frame);
      ground.type = frame.type = type;
      run(world, 1);
      expect(world.stats.awakeBodies).toBe(0);
      const copy = makeWorld(0);
      copy.restore(world.snapshot());
      for (const each of [world, copy]) {
        each.bodies[1].angularVelocity = 2;
        run(each, 0.5);
        expect(each.bodies[1].angularVelocity).toBeCloseTo(1, 3);
        expect(each.bodies[2].angularVelocity).toBeCloseTo(1, 3);
      }
    },
  );

  it('turns a sleeping wheel again once the frame of its other wheel is enabled', () => {
    const world = makeWorld(0);
    const [frames, wheels] = [{ type: 'static' }, {}].map((options) =>
      [0, 5].map((x) => addBall(world, 1, [x, 0], options)),
    );
    const [jointA, jointB] = [0, 1].map((i) =>
      world.createJoint({ type: 'revolute', bodyA: frames[i], bodyB: wheels[i] }),
    );
    world.createJoint({ type: 'gear', jointA, jointB, ratio: 1 });
    frames[0].enabled = false;
    run(world, 2);
    expect(world.stats.awakeBodies).toBe(0);
    frames[0].enabled = true;
    wheels[0].angularVelocity = 2;
    run(world, 0.5);
    expect(wheels[0].angularVelocity).toBeCloseTo(1, 3);
    expect(wheels[1].angularVelocity).toBeCloseTo(-1, 3);
  });
});
