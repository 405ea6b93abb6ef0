import { Circle, Rectangle, World } from 'carom';
import { describe, expect, it } from 'vitest';
import { closeTo } from '../close-to.js';
import { addBall, addBody, addBox, makeWorld } from './rigs.js';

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

  it('refuses bad input before it pushes anything', () => {
    const world = makeWorld();
    const ball = addBall(world, 1, [3, 0]);
    addBall(world, 1, [-3, 0], { mass: 1e-12 });
    expect(() => world.explode(blast)).toThrow(/impulse/);
    expect(() => world.explode({ ...blast, radius: 0 })).toThrow(/radius/);
    expect(() => world.explode({ ...blast, position: [NaN, 0] })).toThrow(/position/);
    expect(() => world.explode({ ...blast, force: 1 })).toThrow(/unknown key/);
    expect(ball.velocity).toEqual([0, 0]);
  });
});
