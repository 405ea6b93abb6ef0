import { readFileSync } from 'node:fs';
import { Rectangle, World } from 'carom';
import { describe, expect, test } from 'vitest';
import { addBalls, buildLevel, TILE } from './level.js';
import { buildSmallWorld } from './small-world.js';

/** Returns the length of the world's delta, once it is known to hold the whole snapshot. */
function lengthAgainst(world, base) {
  const delta = world.snapshot({ base });
  expect(Buffer.compare(World.fromSnapshot(delta, { base }).snapshot(), world.snapshot())).toBe(0);
  return delta.length;
}

function run(world, steps) {
  for (let i = 0; i < steps; i++) world.step();
}

describe('a snapshot against a base', () => {
  test('of 20 balls on 10,000 tiles is under 10 kB, also once tiles have come, gone and moved', () => {
    const world = buildLevel(10_000);
    const base = world.snapshot();
    addBalls(world, 20);
    run(world, 40);
    expect(lengthAgainst(world, base)).toBeLessThan(10_000);
    for (const id of [1, 700, 5000]) world.getBody(id).remove();
    world.getBody(900).position = [0, 9];
    world.createBody({ type: 'static', shape: TILE, position: [3, 9] });
    expect(lengthAgainst(world, base)).toBeLessThan(10_000);
  });

  test('leaves out sleepers and their contacts, and the shapes of a level on one body', () => {
    const world = new World();
    const shape = Array.from(
      { length: 500 },
      (_, i) => new Rectangle({ width: 1, height: 1, position: [i, 0] }),
    );
    const level = world.createBody({ type: 'static', shape });
    for (let i = 0; i < 250; i++) world.createBody({ shape: TILE, position: [2 * i, 1] });
    run(world, 60);
    const base = world.snapshot();
    level.colliders[3].remove();
    world.getBody(9).velocity = [0, 3];
    run(world, 2);
    expect(lengthAgainst(world, base)).toBeLessThan(3000);
  });

  test('works against any snapshot: an empty one, a larger one, and one of format 1', () => {
    const world = buildSmallWorld();
    const first = readFileSync(new URL('format-1.bin', import.meta.url));
    for (const base of [new World().snapshot(), buildLevel(99).snapshot().buffer, first])
      expect(lengthAgainst(world, base)).toBeLessThan(world.snapshot().length);
  });

  test('revives handles if it is the very array', () => {
    const world = buildSmallWorld();
    const base = world.snapshot();
    const [body] = addBalls(world, 1);
    const delta = world.snapshot({ base });
    body.remove();
    world.restore(delta, { base });
    expect(body.removed).toBe(false);
  });

  test('is refused with no base, a wrong one or a damaged one, and nothing changes', () => {
    const world = buildSmallWorld();
    const base = world.snapshot();
    world.step();
    const wrong = world.snapshot();
    const delta = world.snapshot({ base });
    world.step();
    const hash = world.hash();
    expect(() => world.restore(delta)).toThrow(/base must be given/);
    expect(() => world.restore(delta, { base: wrong })).toThrow(/base must be the snapshot that/);
    expect(() => World.fromSnapshot(delta, { base: wrong })).toThrow(RangeError);
    expect(() => world.restore(delta, { base: base.slice(0, 64) })).toThrow(/^base must be an intact/);
    expect(() => world.snapshot({ base: delta })).toThrow(/base must be a whole snapshot/);
    expect(() => world.snapshot({ base: world.checkpoint() })).toThrow(TypeError);
    expect(() => world.snapshot({ bsae: base })).toThrow(/bsae/);
    expect(world.hash()).toBe(hash);
  });

  test('is not needed: whole bytes restore whatever base is given', () => {
    const world = buildSmallWorld();
    expect(World.fromSnapshot(world.snapshot(), { base: new World().snapshot() }).hash()).toBe(world.hash());
  });
});
