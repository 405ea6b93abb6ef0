import { CharacterController, Circle, Polygon, Rectangle, World } from 'carom';
import { describe, expect, it } from 'vitest';
import { addBall, addFloor, makeWorld } from './rigs.js';

const box = (width = 1, height = 1) => new Rectangle({ width, height });
const ball = (radius = 0.5) => new Circle({ radius });

function run(world, steps) {
  for (let i = 0; i < steps; i++) world.step();
}

describe('lockX and lockY', () => {
  it('take their part out of gravity, forces, impulses, velocities and moveTo', () => {
    const world = new World({ gravity: [3, -10] });
    const body = world.createBody({ shape: ball(), mass: 1, lockX: true, velocity: [1, 2] });
    const lift = world.createBody({ type: 'kinematic', lockY: true });
    body.applyImpulse([5, 1]);
    body.applyForce([9, 0]);
    lift.moveTo([1, 1]);
    expect([...body.velocity]).toEqual([0, 3]);
    run(world, 60);
    expect([body.x, lift.x, lift.y]).toEqual([0, 1, 0]);
    expect(body.y).toBeCloseTo(-2, 9);
    body.lockY = true;
    body.velocity = [1, 1];
    expect([...body.velocity]).toEqual([0, 0]);
    expect(() => (body.lockX = 1)).toThrow(/lockX/);
  });

  it.each([0, 0.5, 1])('hold in an oblique collision at restitution %d', (restitution) => {
    const world = new World({ gravity: [0, 0] });
    const material = { shape: ball(), mass: 1, friction: 0, restitution };
    const bead = world.createBody({ ...material, lockX: true });
    world.createBody({ ...material, position: [-1.6, -1.6], velocity: [3, 3], bullet: true });
    run(world, 40);
    // Along the normal, the bead responds with half its inverse mass.
    expect(bead.velocity[1]).toBeCloseTo(((1 + restitution) * 3) / 1.5, 1);
    expect(bead.x).toBe(0);
  });

  it.each([1, 1000])('bear a crate of %d kg, and sleep', (mass) => {
    const world = new World();
    const shelf = world.createBody({ shape: box(4, 0.2), mass: 1, lockY: true, fixedRotation: true });
    const crate = world.createBody({ shape: box(), mass, position: [0.5, 2] });
    run(world, 180);
    expect(crate.y).toBeCloseTo(0.6, 2);
    expect([shelf.y, shelf.awake, world.joints]).toEqual([0, false, []]);
  });

  it('keep the centre of mass of a cart and its pendulum in place, also after a restore', () => {
    const world = new World({ gravity: [0, -10] });
    const cart = world.createBody({ shape: box(), mass: 3, lockY: true, fixedRotation: true });
    const bob = world.createBody({ shape: ball(0.1), mass: 1, position: [2, 0] });
    world.createJoint({ type: 'distance', bodyA: cart, bodyB: bob });
    run(world, 20);
    const copy = World.fromSnapshot(world.snapshot());
    for (let i = 0; i < 100; i++) {
      world.step();
      copy.step();
      expect(3 * cart.x + bob.x).toBeCloseTo(2, 2);
      expect(Math.hypot(bob.x - cart.x, bob.y)).toBeCloseTo(2, 1);
      expect(cart.y).toBe(0);
    }
    expect(copy.hash()).toBe(world.hash());
  });

  it('let a falling ball drive a wedge aside', () => {
    const world = new World({ gravity: [0, -10] });
    const shape = new Polygon({
      vertices: [
        [-10, 0],
        [10, 0],
        [10, 10],
      ],
    });
    const wedge = world.createBody({ shape, mass: 3, friction: 0, lockY: true, fixedRotation: true });
    world.createBody({ shape: ball(), mass: 2, lockX: true, position: [4, 7 + Math.hypot(1, 0.5) / 2] });
    run(world, 60);
    // On a slope s, the wedge's acceleration is m g s / (M + m s^2).
    expect(wedge.velocity[0]).toBeCloseTo(10 / 3.5, 3);
  });

  it('let a buoy sleep in a current', () => {
    const world = new World();
    const fluid = { density: 2, drag: 2, velocity: [3, 0] };
    world.createBody({ type: 'static', shape: box(10, 10), position: [0, -5], sensor: true, fluid });
    const buoy = world.createBody({ shape: box(), position: [0, 1], lockX: true, fixedRotation: true });
    run(world, 900);
    expect([buoy.x, buoy.y, buoy.awake]).toEqual([0, expect.closeTo(0, 2), false]);
  });

  it.each([
    [{ lockY: true }, 2],
    [{ lockX: true }, 3.6],
  ])('hold against a character that jumps from below: %o', (lock, height) => {
    const world = new World({ gravity: [0, 0] });
    const plate = world.createBody({ shape: box(2, 0.2), position: [0, 2], ...lock });
    const hero = new CharacterController(world, { shape: box(), position: [0, 1], up: [0, 1] });
    for (let i = 0; i < 20; i++) hero.move([0, 0.1]);
    expect([plate.y, hero.position[1]]).toEqual([height, height - 0.6].map((y) => expect.closeTo(y, 3)));
  });

  it('hold in a heap', () => {
    const world = new World();
    world.createBody({
      type: 'static',
      shape: [box(12, 1), ...[-4, 4].map((x) => new Rectangle({ width: 1, height: 60, position: [x, 0] }))],
    });
    const places = Array.from({ length: 40 }, (_, i) => [
      (i % 10) * 0.6 - 2.8 + (i % 7) / 50,
      1 + 0.7 * Math.floor(i / 10),
    ]);
    const bodies = places.map((position, i) =>
      world.createBody({ shape: ball(0.22), position, restitution: 0.4, lockX: i % 9 === 0 }),
    );
    run(world, 150);
    bodies.forEach((body, i) => {
      if (body.lockX) expect(body.x).toBe(places[i][0]);
      expect(body.y).toBeGreaterThan(0.69);
    });
  });
});

it('keeps a locked ball from gaining speed across its lock in a bouncy heap', () => {
  const world = makeWorld(10);
  addFloor(world);
  const balls = Array.from({ length: 120 }, (_, i) =>
    addBall(world, 0.25, [0.5 * (i % 12) + 0.25 * (Math.floor(i / 12) % 2), 0.3 + 0.5 * Math.floor(i / 12)], {
      restitution: 0.8,
      lockX: i % 7 === 0,
    }),
  );
  const locked = balls.filter((ball) => ball.lockX);
  for (let step = 0; step < 120; step++) {
    world.step();
    expect(locked.filter((ball) => ball.velocity[0] !== 0)).toEqual([]);
  }
});

describe('a locked body on a joint', () => {
  it('keeps to its axis when what it holds is struck', () => {
    const world = makeWorld(10);
    const trolley = world.createBody({ shape: ball(0.2), lockY: true });
    const load = world.createBody({ shape: box(), position: [0, -3] });
    world.createJoint({ type: 'distance', bodyA: trolley, bodyB: load });
    addBall(world, 0.1, [-5, -3], { bullet: true, velocity: [110, 0], gravityScale: 0 });
    for (let step = 0; step < 20; step++) {
      world.step();
      expect([trolley.y, trolley.velocity[1]]).toEqual([0, 0]);
    }
    expect(load.x).toBeGreaterThan(0.2);
  });
});
