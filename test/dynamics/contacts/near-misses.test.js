import { Capsule, Circle, Rectangle, Segment, World } from 'carom';
import { describe, expect, test } from 'vitest';

const SPARE = 0.0005;

/** Shapes whose rightmost point is at the origin, or whose right side ends there. */
const OBSTACLES = {
  'the corner of a box': () => new Rectangle({ width: 1, height: 0.2, position: [-0.5, -0.1] }),
  'the end of a segment': () => new Segment({ from: [-1, 0], to: [0, 0] }),
  'a round post': () => new Circle({ radius: 0.05, position: [-0.05, 0] }),
  'the tip of a diamond': () =>
    new Rectangle({ width: Math.SQRT2, height: Math.SQRT2, position: [-1, 0], rotation: Math.PI / 4 }),
};

/** Each with half its width. */
const MOVERS = {
  'a small ball': [() => new Circle({ radius: 0.0135 }), 0.0135],
  'a large ball': [() => new Circle({ radius: 0.3 }), 0.3],
  'a box': [() => new Rectangle({ width: 0.2, height: 0.1 }), 0.1],
  'a capsule': [() => new Capsule({ radius: 0.02, length: 0.1 }), 0.02],
};

/** Drops a body past an obstacle from 40 heights, with `spare` between them. Returns how often it was deflected. */
function countDeflections(obstacle, [shape, halfWidth], type, spare) {
  let count = 0;
  for (let i = 1; i <= 40; i++) {
    const world = new World({ gravity: [0, -9.81] });
    world.createBody({ type, shape: obstacle(), gravityScale: 0 });
    const body = world.createBody({ shape: shape(), position: [halfWidth + spare, halfWidth + i / 40] });
    for (let step = 0; step < 45; step++) world.step();
    if (body.x !== halfWidth + spare || body.angularVelocity !== 0) count++;
  }
  return count;
}

describe.each(Object.entries(MOVERS))('%s that falls', (_, mover) => {
  test.each(Object.entries(OBSTACLES))('half a millimetre clear of %s is never deflected', (_, obstacle) => {
    for (const type of ['static', 'kinematic', 'dynamic'])
      expect(countDeflections(obstacle, mover, type, SPARE), type).toBe(0);
  });

  test('half a millimetre too near a post always is', () => {
    expect(countDeflections(OBSTACLES['a round post'], mover, 'static', -SPARE)).toBe(40);
  });
});

test('a ball that drifts past a corner, at any speed and in any direction, keeps its velocity', () => {
  for (const speed of [0.1, 0.3, 1, 3, 10]) {
    for (let angle = 0.05; angle < Math.PI / 2; angle += 0.1) {
      const [x, y] = [Math.cos(angle), Math.sin(angle)];
      const world = new World({ gravity: [0, 0] });
      world.createBody({ type: 'static', shape: OBSTACLES['the corner of a box']() });
      const [offset, run] = [0.01 + SPARE, 0.26 * speed];
      const velocity = [speed * y, -speed * x];
      const position = [offset * x - run * y, offset * y + run * x];
      const ball = world.createBody({ shape: new Circle({ radius: 0.01 }), position, velocity });
      for (let step = 0; step < 30; step++) world.step();
      expect(ball.velocity).toEqual(velocity);
    }
  }
});
