// A level of many static tiles, with a few bodies on it. Most of it is at rest, as checkpoints and deltas expect.
import { Circle, Rectangle, World } from 'carom';
import { act, dice } from './actions.js';

export const TILE = new Rectangle({ width: 1, height: 1 });

/** `count` tiles in rows of 50, whose top is at y = 0. */
export function buildLevel(count, options) {
  const world = new World({ gravity: [0, -10], ...options });
  for (let i = 0; i < count; i++)
    world.createBody({ type: 'static', shape: TILE, position: [(i % 50) - 25, -0.5 - Math.floor(i / 50)] });
  return world;
}

/** Drops balls that roll. */
export function addBalls(world, count) {
  const shape = new Circle({ radius: 0.4 });
  return Array.from({ length: count }, (_, i) =>
    world.createBody({ shape, position: [i - 12, 0.5 + (i % 3) / 4], velocity: [1 + (i % 2), 0] }),
  );
}

/** A level with sleeping stacks, hanging weights and one static body of many colliders. */
export function buildTown(seed) {
  const roll = dice(seed);
  const world = buildLevel(150, { backend: roll.pick(['js', 'simd']) });
  const bricks = Array.from(
    { length: 40 },
    (_, i) => new Rectangle({ width: 1, height: 1, position: [i - 20, 8] }),
  );
  const roof = world.createBody({ type: 'static', shape: bricks });
  for (let i = 0; i < 80; i++) {
    const shape = new Rectangle({ width: 0.7, height: 0.5 });
    world.createBody({ shape, position: [(i >> 1) - 20.5, 0.25 + (i & 1) / 2] });
  }
  for (let i = 0; i < 50; i++) {
    const bodyB = world.createBody({ shape: new Circle({ radius: 0.2 }), position: [0.8 * i - 20, 6] });
    world.createJoint({ type: 'revolute', bodyA: roof, bodyB, anchor: [0.8 * i - 20, 7] });
  }
  for (let i = 0; i < 50; i++) world.step();
  return world;
}

/** Changes the town at random, its static bodies most of all, and steps. It depends only on the seed and the world. */
export function playTown(world, seed) {
  const turn = seed * 10_007 + world.stepCount;
  const roll = dice(~turn);
  const spot = () => [roll.between(-20, 20), roll.between(-1, 7)];
  const fixed = world.bodies.filter(({ type }) => type === 'static');
  const roof = fixed.find(({ colliders }) => colliders.length > 9);
  const many = (change) => Array.from({ length: roll.pick([1, 1, 2, 45]) }, change);
  const live = () => roll.pick(fixed.filter((body) => !body.removed && body !== roof));
  roll.pick([
    () =>
      many(() =>
        world.createBody({ type: 'static', shape: TILE, position: [spot()[0], -4 - spot()[1] / 2] }),
      ),
    () =>
      world.createBody({ type: 'static', shape: roll.shape(), position: spot(), sensor: roll.chance(0.3) }),
    () => fixed.length > 100 && many(() => live().remove()),
    () => (live().position = spot()),
    () => many(() => (live().tag = turn)),
    () => roof?.addCollider(roll.solid({ position: spot() })),
    () => roof && roll.pick(roof.colliders).remove(),
    () => world.createBody({ shape: roll.solid({}), position: spot(), velocity: roll.vector(30) }),
    () => roll.pick(world.joints)?.bodyB.applyImpulse(roll.vector(0.1)),
    ...Array(6).fill(() => act(world, turn)),
    ...Array(6).fill(() => {}),
  ])();
  world.step();
}
