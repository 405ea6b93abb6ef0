import { Capsule, Circle, Rectangle } from 'carom';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { addBall, addFloor, makeWorld, run } from '../rigs.js';

const square = (x, userData) => new Rectangle({ width: 1, height: 1, position: [x, 0], userData });
const spyOnWarnings = () => vi.spyOn(console, 'warn').mockImplementation(() => {});

afterEach(() => vi.restoreAllMocks());

describe('the option colliders', () => {
  it('gives shapes options of their own, over those of the body', () => {
    const body = makeWorld().createBody({
      shape: square(0),
      density: 2,
      friction: 0.1,
      velocity: [1, 0],
      angularVelocity: 3,
      colliders: [
        { shape: [square(1), square(2)], density: 1 },
        { shape: square(9), sensor: true, friction: 0.6 },
      ],
    });
    expect(body.colliders.map(({ density, friction, sensor }) => [density, friction, sensor])).toEqual([
      [2, 0.1, false],
      [1, 0.1, false],
      [1, 0.1, false],
      [2, 0.6, true],
    ]);
    expect([body.mass, body.centerOfMass, body.velocity]).toEqual([4, [expect.closeTo(0.75, 12), 0], [1, 0]]);
  });

  it.each([
    [square(0), /colliders must be an array/],
    [[square(0)], /colliders\[0\] must be \{ shape/],
    [[{ shape: square(0) }, {}], /colliders\[1\]\.shape must be a Circle/],
    [[{ shape: [square(0), 1] }], /colliders\[0\]\.shape\[1\] must be/],
    [
      [{ shape: square(0), frction: 1 }],
      /colliders\[0\] has an unknown key 'frction'. Did you mean 'friction'/,
    ],
    [[{ shape: square(0), friction: -1 }], /friction must be/],
    [[{ shape: square(0), density: 1e-20 }], /density must be such that/],
  ])('refuses a bad list, and makes nothing (%#)', (colliders, message) => {
    const world = makeWorld();
    expect(() => world.createBody({ shape: square(0), colliders })).toThrow(message);
    expect(world.hash()).toBe(makeWorld().hash());
  });
});

describe('a collider', () => {
  it('starts with the userData of its shape, unless it is given its own', () => {
    const body = makeWorld().createBody({
      userData: 'body',
      shape: [square(0, 'a'), square(1)],
      colliders: [{ shape: square(2, 'b') }, { shape: square(3, 'lost'), userData: null }],
    });
    body.addCollider(square(4, 'c'));
    body.addCollider(square(5, 'lost'), { userData: 'd' }).setShape(square(6, 'lost'));
    expect(body.colliders.map(({ userData }) => userData)).toEqual(['a', undefined, 'b', null, 'c', 'd']);
  });

  it('gives back the shape that it was given, wherever its body is', () => {
    const shape = new Capsule({
      length: 2,
      radius: 0.3,
      position: [1, 2],
      rotation: 0.4,
      scale: -2,
      userData: 7,
    });
    const body = makeWorld().createBody({ shape, position: [10, 20], rotation: 1 });
    const [collider] = body.colliders;
    collider.getLocalShape().position = [9, 9];
    body.remove();
    expect(collider.getLocalShape().toJSON()).toEqual(shape.toJSON());
    expect(collider.getLocalShape().userData).toBe(7);
  });
});

describe('an option of colliders, assigned to a body', () => {
  it('is set on all of them', () => {
    const world = makeWorld(10);
    addFloor(world);
    const ball = addBall(world, 0.5, [0, 5.5]);
    ball.addCollider(new Circle({ radius: 0.1 }));
    Object.assign(ball, { restitution: 1, friction: 0.25, density: 100 });
    expect(ball.colliders.map(({ friction }) => friction)).toEqual([0.25, 0.25]);
    expect([ball.friction, ball.mass]).toEqual([0.25, expect.closeTo(26 * Math.PI, 9)]);
    run(world, 2);
    expect(ball.y).toBeCloseTo(5.5, 3);
  });

  it('warns once if it cannot be, and changes none of them', () => {
    const warn = spyOnWarnings();
    const world = makeWorld();
    const [body, other] = [0, 1].map(() =>
      world.createBody({ shape: [square(0), new Circle({ radius: 1e-6 })] }),
    );
    const hash = world.hash();
    body.group = other.group = 'enemies';
    body.density = 1e-6;
    expect([body.group, world.hash()]).toEqual([0, hash]);
    expect(warn.mock.calls.flat()).toEqual([
      expect.stringMatching(/body.group was not set.*group must be/),
      expect.stringMatching(/body.density was not set/),
    ]);
    body.group = 3;
    expect(body.colliders[1].group).toBe(3);
    body.remove();
    body.friction = 0;
    expect(warn).toHaveBeenLastCalledWith(expect.stringMatching(/has been removed/));
  });
});

describe('an argument to step', () => {
  it('gives one warning, unless it is the time step', () => {
    const warn = spyOnWarnings();
    const world = makeWorld();
    world.step(1 / 60);
    expect(warn).not.toHaveBeenCalled();
    for (let i = 0; i < 3; i++) world.step(1 / 30);
    expect(warn.mock.calls.flat()).toEqual([expect.stringMatching(/ignores its argument.*advance/)]);
    expect(world.time).toBeCloseTo(4 / 60, 12);
  });
});
