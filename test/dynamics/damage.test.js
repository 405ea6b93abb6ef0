import { Circle, Rectangle, World } from 'carom';
import { describe, expect, it } from 'vitest';

const box = (width = 1, height = 1) => new Rectangle({ width, height });
const ball = (radius = 0.25) => new Circle({ radius });
const addFloor = (world, options) =>
  world.createBody({ type: 'static', shape: box(200, 1), position: [0, -0.5], ...options });
const total = (events) => events.reduce((sum, { impulse }) => sum + impulse, 0);

function run(world, steps) {
  for (let i = 0; i < steps; i++) world.step();
}

function record(source, name) {
  const events = [];
  source.on(name, (event) => events.push(event));
  return events;
}

describe('hit', () => {
  it.each([0, 0.5, 1])(
    'gives the impulse and the velocities of a collision at restitution %d',
    (restitution) => {
      // The gaps put the collision in every part of a step.
      for (let gap = 1; gap < 1.1; gap += 0.007) {
        const world = new World({ gravity: [0, 0] });
        world.createBody({ shape: ball(), mass: 2, velocity: [4, 0], restitution, hitThreshold: 1 });
        const target = world.createBody({ shape: ball(), mass: 6, position: [gap, 0], velocity: [-2, 0] });
        const [hits, begins] = [record(target, 'hit'), record(target, 'contactBegin')];
        run(world, 30);
        expect(hits).toHaveLength(1);
        expect(hits[0].impulse / ((1 + restitution) * 1.5 * 6)).toBeCloseTo(1, 1);
        for (const event of [hits[0], begins[0]]) {
          expect(event).toMatchObject({
            bodyA: { id: target.id },
            velocityA: [-2, 0],
            velocityB: [4, 0],
            normal: [-1, 0],
          });
          expect(event.speed).toBeCloseTo(6, 5);
        }
      }
    },
  );

  it.each([
    [1, 0],
    [1, 0.3],
    [500, 0],
    [500, 0.3],
  ])('tells a pig under a plank of a stone of %d kg with restitution %d', (mass, restitution) => {
    const world = new World({ gravity: [0, -10] });
    addFloor(world);
    const pig = world.createBody({ shape: box(), position: [0, 0.5], hitThreshold: mass });
    const plank = world.createBody({ shape: box(3, 0.2), position: [0, 1.1] });
    const hits = record(pig, 'hit');
    run(world, 60);
    expect(hits).toEqual([]);
    const stone = world.createBody({
      shape: ball(),
      mass,
      restitution,
      position: [0, 2],
      velocity: [0, -10],
    });
    run(world, 8);
    const taken = mass * (stone.velocity[1] + 10 + (10 * 8) / 60);
    const fromAbove = total(hits.filter(({ bodyB }) => bodyB === plank));
    expect(fromAbove).toBeGreaterThan(0.75 * taken);
    expect(fromAbove).toBeLessThan(1.2 * taken);
  });

  it.each([1, 1000])('reports a weight of %d kg in each step until it sleeps', (mass) => {
    const world = new World({ gravity: [0, -10] });
    addFloor(world, { hitThreshold: 0 });
    world.createBody({ shape: box(), position: [0, 0.5], mass: 1 });
    const top = world.createBody({ shape: box(), position: [0, 1.5], mass });
    run(world, 20);
    const hits = record(world, 'hit');
    run(world, 5);
    expect(hits).toHaveLength(5);
    expect(total(hits) / (((mass + 1) * 10 * 5) / 60)).toBeCloseTo(1, 1);
    run(world, 120);
    hits.length = 0;
    run(world, 5);
    expect([top.awake, hits]).toEqual([false, []]);
  });

  it.each([0.001, 0.003, 0.0045])('counts all of a blow across a gap of %d in an old touch', (gap) => {
    for (let speed = 0.1; speed < 3; speed *= 1.2) {
      const world = new World({ gravity: [0, 0], allowSleep: false });
      addFloor(world, { hitThreshold: 0.01 });
      const crate = world.createBody({ shape: box(), mass: 10, position: [0, 0.51], velocity: [0, -0.2] });
      run(world, 10);
      crate.velocity = [0, 60 * (0.5 + gap - crate.y)];
      world.step();
      crate.velocity = [0, -speed];
      const [hits, begins] = [record(world, 'hit'), record(world, 'contactBegin')];
      run(world, 10);
      expect(begins).toEqual([]);
      expect(hits[0].impulse / (10 * speed)).toBeCloseTo(1, 1);
      expect(total(hits) / (10 * speed)).toBeCloseTo(1, 1);
    }
  });

  it('sums the bounces of one step into one event', () => {
    const world = new World({ gravity: [0, 0] });
    const wall = world.createBody({ type: 'static', shape: box(1, 9), position: [1, 0], hitThreshold: 300 });
    world.createBody({ type: 'static', shape: box(1, 9), position: [-1, 0] });
    world.createBody({ shape: ball(), mass: 1, restitution: 1, velocity: [120, 0] });
    const [hits, begins] = [record(world, 'hit'), record(wall, 'contactBegin')];
    world.step();
    expect([begins.length, hits.length]).toEqual([2, 1]);
    expect(hits[0].impulse).toBeCloseTo(480, 3);
  });

  it('changes no motion', () => {
    const [plain, heard] = [Infinity, 0].map((hitThreshold) => {
      const world = new World();
      addFloor(world);
      for (let i = 0; i < 12; i++)
        world.createBody({
          shape: i % 2 ? box() : ball(),
          position: [i / 9, 1 + 1.2 * i],
          restitution: i / 20,
          hitThreshold,
        });
      if (hitThreshold === 0) record(world, 'hit');
      run(world, 150);
      return world.bodies.map(({ position }) => [...position]);
    });
    expect(heard).toEqual(plain);
  });

  it.each([-1, NaN, '1'])('refuses the threshold %o', (hitThreshold) => {
    expect(() => new World().createBody({ shape: ball(), hitThreshold })).toThrow(/hitThreshold/);
  });
});

describe('preSolve', () => {
  function shoot(speed, answer, paneOptions) {
    const world = new World({ gravity: [0, 0] });
    const pane = world.createBody({
      type: 'static',
      shape: box(0.1, 4),
      position: [2, 0],
      preSolve: true,
      ...paneOptions,
    });
    const bird = world.createBody({ shape: ball(), velocity: [speed, 0] });
    const asked = [];
    world.preSolve = (contact) => (asked.push(contact), answer);
    return { world, pane, bird, asked };
  }

  it.each(
    [0.5, 7, 300].flatMap((speed) => [
      [speed, 'static'],
      [speed, 'dynamic'],
    ]),
  )('lets a bird at %d m/s through a %s pane at full speed', (speed, type) => {
    const { world, pane, bird, asked } = shoot(speed, false, { type });
    const begins = record(world, 'contactBegin');
    run(world, 360);
    expect([[...bird.velocity], [...pane.velocity], begins]).toEqual([[speed, 0], [0, 0], []]);
    expect(bird.position[0]).toBeCloseTo(6 * speed, 6);
    expect(asked).toHaveLength(1);
    expect(asked[0]).toMatchObject({
      bodyA: { id: pane.id },
      bodyB: { id: bird.id },
      speed,
      velocityB: [speed, 0],
    });
    expect(asked[0].normal[0]).toBeCloseTo(-1, 9);
    expect(asked[0].point[0]).toBeCloseTo(1.95, 2);
  });

  it('asks again once the pair has parted', () => {
    const { world, bird } = shoot(3, false);
    run(world, 48);
    world.preSolve = () => ({ restitution: 0.5 });
    bird.velocity = [-4, 0];
    run(world, 10);
    expect(bird.velocity[0]).toBeCloseTo(2, 6);
  });

  it('gives each bounce its own restitution', () => {
    const world = new World({ gravity: [0, -10] });
    addFloor(world, { preSolve: true });
    const body = world.createBody({ shape: ball(), position: [0, 5.25] });
    const speeds = [];
    world.preSolve = ({ speed }) => [{ restitution: 0.8 }, { restitution: 0.5 }][speeds.push(speed) - 1];
    run(world, 400);
    expect(speeds.map((speed) => +speed.toFixed(2))).toEqual([10, 8, 4]);
    expect(body.awake).toBe(false);
  });

  it('keeps a friction for the whole touch, also through a restore and a change to the collider', () => {
    const world = new World({ gravity: [0, -10] });
    addFloor(world, { preSolve: true });
    const crate = world.createBody({ shape: box(), position: [0, 0.5], velocity: [5, 0] });
    let asked = 0;
    world.preSolve = () => (asked++, { friction: 0.1, restitution: 0.2 });
    run(world, 30);
    const [checkpoint, copy] = [world.checkpoint(), World.fromSnapshot(world.snapshot())];
    run(world, 30);
    run(copy, 30);
    expect(copy.hash()).toBe(world.hash());
    world.restore(checkpoint);
    run(world, 30);
    expect(world.hash()).toBe(copy.hash());
    crate.friction = 0.9;
    run(world, 60);
    expect(crate.velocity[0]).toBeCloseTo(3, 1);
    expect(asked).toBe(1);
  });

  it('keeps a pair passing in a snapshot', () => {
    const { world } = shoot(2, false);
    run(world, 58);
    const copy = World.fromSnapshot(world.snapshot());
    run(copy, 62);
    expect(copy.bodies[1].position[0]).toBeCloseTo(4, 6);
  });

  it('stops a body at the hit until the step ends', () => {
    const { world, bird } = shoot(300, { stop: true, restitution: 1 });
    world.step();
    expect(bird.position[0]).toBeCloseTo(1.7, 2);
    world.step();
    expect(bird.position[0]).toBeCloseTo(-3.3, 2);
  });

  it('is asked about an overlap, but not about a near miss or other colliders', () => {
    const { world, pane, asked } = shoot(0, false);
    world.createBody({ shape: ball(), position: [0, 2.26], velocity: [9, 0] });
    world.createBody({ shape: ball(), position: [-1, 0], velocity: [1, 0] });
    const inside = world.createBody({ shape: ball(), position: [2, -1] });
    run(world, 60);
    expect(asked.map(({ bodyA, bodyB }) => [bodyA.id, bodyB.id])).toEqual([[pane.id, inside.id]]);
    expect([...inside.position]).toEqual([2, -1]);
  });

  it.each([box(0.3, 0.3), ball(0.15)])('leaves the floor solid under a wall that is passed: %#', (shape) => {
    const world = new World();
    addFloor(world);
    world.createBody({ type: 'static', shape: box(4, 2), position: [0, 1], preSolve: true });
    world.preSolve = () => false;
    const stone = world.createBody({ shape, position: [0, 4] });
    run(world, 180);
    expect(stone.y).toBeCloseTo(0.15, 2);
    expect([stone.awake, stone.getContacts().length]).toEqual([false, 1]);
  });

  it('asks about each of a row of abutting tiles at its own face', () => {
    const world = new World({ gravity: [0, 0] });
    for (const x of [2, 3, 4])
      world.createBody({ type: 'static', shape: box(), position: [x, 0], preSolve: true });
    const bird = world.createBody({ shape: box(0.4, 0.4), velocity: [7, 0] });
    const faces = [];
    world.preSolve = ({ point }) => faces.push(point[0]) === 3;
    run(world, 60);
    [1.5, 2.5, 3.5].forEach((x, i) => expect(faces[i]).toBeCloseTo(x, 2));
    expect(bird.x).toBeCloseTo(3.3, 2);
  });

  it('lets a stack that asks stand and sleep', () => {
    const world = new World();
    addFloor(world);
    const boxes = [0, 1, 2, 3, 4, 5].map((i) =>
      world.createBody({ shape: box(), position: [0, 0.5 + 1.01 * i], preSolve: true }),
    );
    let asked = 0;
    world.preSolve = () => void asked++;
    run(world, 120);
    expect([asked, boxes[5].awake]).toEqual([6, false]);
    expect(boxes[5].position[1]).toBeCloseTo(5.5, 1);
  });

  it.each([
    [() => ({ friction: -1 }), /friction/],
    [() => ({ bounce: 1 }), /bounce/],
    [() => 0, /preSolve/],
    [({ bodyA }) => bodyA.remove(), /preSolve/],
  ])('ends the step as if there were no answer, and then throws: %s', (preSolve, message) => {
    const { world, bird } = shoot(300);
    world.preSolve = preSolve;
    expect(() => world.step()).toThrow(message);
    expect(bird.position[0]).toBeCloseTo(1.7, 2);
    expect(() => (world.preSolve = true)).toThrow(/preSolve/);
  });
});
