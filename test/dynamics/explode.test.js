import { Circle, Rectangle, World } from 'carom';
import { describe, expect, it } from 'vitest';
import { closeTo } from '../close-to.js';
import { addBall, addBody, addBox, addWall, makeWorld } from './rigs.js';

const blast = { position: [0, 0], radius: 10, impulse: 20 };

describe('an explosion', () => {
  it('pushes away, less and less with the distance to the nearest point', () => {
    const world = makeWorld();
    const balls = [
      [3, 4],
      [0, -8.5],
      [11, 0],
      [8, 8],
    ].map((position) => addBall(world, 1, position, { mass: 2 }));
    world.explode(blast);
    expect(balls.map(({ velocity }) => velocity)).toEqual(
      closeTo([
        [3.6, 4.8],
        [0, -2.5],
        [0, 0],
        [0, 0],
      ]),
    );
  });

  it('spins a body that it meets off centre', () => {
    const world = makeWorld();
    const plank = addBox(world, 6, 1, [2, 5.5]);
    world.explode(blast);
    expect([plank.velocity, plank.angularVelocity]).toEqual(closeTo([[0, 10 / 6], -20 / plank.inertia]));
  });

  it('pushes a body of several colliders once, by the nearest solid one', () => {
    const world = makeWorld();
    const body = addBody(
      world,
      [8, 3, 5].map((x) => new Circle({ radius: 1, position: [x, 0] })),
      [0, 0],
      { mass: 1 },
    );
    body.addCollider(new Circle({ radius: 1, position: [1.5, 0] }), { sensor: true });
    world.explode(blast);
    expect(body.velocity).toEqual(closeTo([16, 0]));
  });

  it('wakes sleepers, and leaves alone what is not dynamic or not enabled', () => {
    const world = makeWorld();
    const sleeper = Object.assign(addBall(world, 1, [3, 0]), { awake: false });
    const others = [
      addBall(world, 1, [0, 3], { type: 'kinematic' }),
      Object.assign(addBall(world, 1, [-3, 0]), { enabled: false }),
    ];
    world.explode(blast);
    expect(sleeper.awake).toBe(true);
    expect(others.map(({ velocity }) => velocity)).toEqual([
      [0, 0],
      [0, 0],
    ]);
  });

  it('gives a body that holds it the full impulse, through the centre of mass, or none at that very point', () => {
    const world = makeWorld();
    const boxes = [
      [0.3, -0.4],
      [0, 0],
    ].map((position) => addBox(world, 2, 2, position));
    world.explode(blast);
    expect(boxes.map((box) => [...box.velocity, box.angularVelocity])).toEqual(
      closeTo([
        [3, -4, 0],
        [0, 0, 0],
      ]),
    );
  });

  it('pulls with a negative impulse, and works in pixels', () => {
    const world = new World({ unitsPerMeter: 32 });
    const box = world.createBody({ shape: new Rectangle({ width: 32, height: 32 }), position: [176, 0] });
    world.explode({ position: [0, 0], radius: 320, impulse: -64 });
    expect(box.velocity).toEqual(closeTo([-32, 0]));
  });

  it('returns the bodies that it reached and that its mask allows, oldest first', () => {
    const world = makeWorld();
    const [far, near] = [addBall(world, 1, [0, -6]), addBox(world, 2, 2, [3, 0])];
    const spared = addBall(world, 1, [-3, 0], { category: 2 });
    const hits = world.explode({ ...blast, mask: 1 });
    expect(hits.map(({ body, collider }) => [body.id, collider.body.id])).toEqual(
      [far, near].map(({ id }) => [id, id]),
    );
    expect(hits).toMatchObject(
      closeTo([
        { point: [0, -5], direction: [0, -1], impulse: 10 },
        { point: [2, 0], direction: [1, 0], impulse: 16 },
      ]),
    );
    expect(spared.velocity).toEqual([0, 0]);
  });

  it('scales with the width that faces it, counting once what lies behind', () => {
    const world = makeWorld();
    const pair = (x, y) => [-1, 1].map((side) => new Circle({ radius: 1, position: [side * x, side * y] }));
    const bodies = [
      addBall(world, 0.5, [5.5, 0]),
      addBox(world, 6, 1, [0, 5.5]),
      addBox(world, 6, 1, [-8, 0]),
      addBody(world, pair(0, 1), [0, -7]),
    ];
    const hits = world.explode({ position: [0, 0], radius: 10, impulsePerLength: 4 });
    expect(hits.map(({ impulse }) => impulse)).toEqual(closeTo([2, 12, 2, 4]));
    expect(bodies.map(({ mass, velocity }) => mass * Math.hypot(...velocity))).toEqual(
      closeTo([2, 12, 2, 4]),
    );
  });

  it('with shelter, is blocked by solid static bodies alone, as far as they cover', () => {
    const world = makeWorld();
    addWall(world, 0.2, 4, [2, 0]);
    addWall(world, 0.2, 4, [-2, 0], { sensor: true });
    addWall(world, 0.2, 4, [-3, 0], { type: 'kinematic' });
    addWall(world, 1.6, 0.2, [0.7, 3]);
    const [hidden, open, half] = [
      [5.5, 0],
      [-5.5, 0],
      [-0.2, 5.5],
    ].map((position) => addBox(world, 1, 1, position));
    const hits = world.explode({ position: [0, 0], radius: 10, impulsePerLength: 4, shelter: true });
    expect(hits.map(({ body }) => body.id)).toEqual([open.id, half.id]);
    expect(hits.map(({ impulse }) => impulse)).toEqual([expect.closeTo(2, 9), expect.closeTo(1.07, 1)]);
    expect(hits[1].point).toEqual(closeTo([-0.18, 5], 1));
    expect(hidden.velocity).toEqual([0, 0]);
  });

  it.each([0, -0.004])('with shelter, reaches along a tiled floor from %d over it, and not below', (y) => {
    const world = makeWorld();
    for (let x = -5; x <= 5; x++) addWall(world, 1, 1, [x, -0.5]);
    const [crate] = [addBox(world, 1, 1, [3, 0.499]), addBall(world, 0.5, [0, -3])];
    const hits = world.explode({ position: [0.5, y], radius: 10, impulsePerLength: 10, shelter: true });
    expect(hits.map(({ body, impulse }) => [body.id, impulse])).toEqual([[crate.id, expect.closeTo(8, 1)]]);
  });

  it('refuses bad input before it pushes anything', () => {
    const world = makeWorld();
    const ball = addBall(world, 1, [3, 0]);
    addBall(world, 1, [-3, 0], { mass: 1e-12 });
    expect(() => world.explode(blast)).toThrow(/impulse/);
    expect(() => world.explode({ ...blast, radius: 0 })).toThrow(/radius/);
    expect(() => world.explode({ ...blast, position: [NaN, 0] })).toThrow(/position/);
    expect(() => world.explode({ ...blast, force: 1 })).toThrow(/unknown key/);
    expect(() => world.explode({ ...blast, impulsePerLength: 1 })).toThrow(/impulse must be left out/);
    expect(() => world.explode({ ...blast, impulse: undefined })).toThrow(/impulse must be a number/);
    expect(() => world.explode({ ...blast, mask: 0.5 })).toThrow(/mask/);
    expect(() => world.explode({ ...blast, shelter: 1 })).toThrow(/shelter/);
    expect(ball.velocity).toEqual([0, 0]);
  });
});

describe.each([{ impulse: 5 }, { impulsePerLength: 5 }])(
  'a blast of %o on the mirror axis of an arch',
  (strength) => {
    it.each([
      ['below it', [0, -2], false],
      ['between its legs', [0, -0.7], false],
      ['behind a pillar above it', [0, 4], true],
    ])('gives it no spin and no sideways speed from %s', (_, position, shelter) => {
      const world = new World({ gravity: [0, 0] });
      const part = (width, height, x, y) => new Rectangle({ width, height, position: [x, y] });
      const arch = world.createBody({
        shape: [part(0.5, 2, -1, 0), part(0.5, 2, 1, 0), part(2.5, 0.5, 0, 1.25)],
      });
      world.createBody({ type: 'static', shape: part(0.3, 0.3, 0, 3) });
      const [hit] = world.explode({ position, radius: 8, shelter, ...strength });
      expect([arch.velocity[0], arch.angularVelocity]).toEqual([expect.closeTo(0, 9), expect.closeTo(0, 9)]);
      expect(Math.sign(arch.velocity[1])).toBe(-Math.sign(Math.round(position[1] / 3)) + 0);
      expect(arch.velocity[1] * arch.mass).toBeCloseTo(hit.impulse * hit.direction[1], 9);
    });
  },
);
