import { Circle, Rectangle, World } from 'carom';
import { describe, expect, it } from 'vitest';
import { addBall, addBox, makeWorld, run } from '../rigs.js';

const tile = (x, y = -0.5) => new Rectangle({ width: 1, height: 1, position: [x, y] });

/** Forty tiles on one body, with crates asleep on the sixth and on the last. */
function makeLevel() {
  const world = makeWorld(10);
  const map = world.createBody({ type: 'static' });
  const tiles = Array.from({ length: 40 }, (_, x) => map.addCollider(tile(x)));
  const [near, far] = [5, 39].map((x) => addBox(world, 0.5, 0.5, [x, 0.25]));
  run(world, 1);
  return { world, map, tiles, near, far };
}

describe('a static body that holds a tile map', () => {
  it.each([
    ['removed', (collider) => collider.remove()],
    ['moved away', (collider) => collider.setShape(tile(5, 60))],
    ['filtered away', (collider) => (collider.mask = 0)],
    ['made a sensor', (collider) => (collider.sensor = true)],
  ])('drops only what sleeps on a tile that is %s', (_, change) => {
    const { world, tiles, near, far } = makeLevel();
    change(tiles[5]);
    run(world, 1, () => expect(far.awake).toBe(false));
    expect(near.y).toBeCloseTo(0.25 - 5, 1);
  });

  it('gives a changed tile its new material at once', () => {
    const { world, tiles, near, far } = makeLevel();
    tiles[5].restitution = 1;
    near.velocity = [0, -5];
    world.step();
    expect(near.velocity[1]).toBeGreaterThan(4);
    expect(far.awake).toBe(false);
  });

  it('leaves a list of colliders that was read before a change as it was', () => {
    const { map, tiles } = makeLevel();
    const before = map.colliders;
    const added = map.addCollider(tile(40));
    tiles[0].remove();
    expect(before.map(({ id }) => id)).toEqual(tiles.map(({ id }) => id));
    expect(map.colliders.map(({ id }) => id)).toEqual([...tiles.slice(1), added].map(({ id }) => id));
  });

  it('goes on like its snapshot as its outermost tiles go, down to one centred circle', () => {
    const { world, map, tiles } = makeLevel();
    map.addCollider(new Circle({ radius: 1 }));
    addBall(world, 0.5, [0, 1.5]);
    for (const collider of tiles.toReversed()) {
      collider.remove();
      const copy = World.fromSnapshot(world.snapshot());
      world.step();
      copy.step();
      expect(copy.hash()).toBe(world.hash());
    }
  });
});
