import { createChain } from 'carom';
import { describe, expect, it } from 'vitest';
import { closeTo } from '../../close-to.js';
import { recordContacts } from '../event-log.js';
import { addBall, addBody, addBox, addFloor, addWall, makeWorld, run } from '../rigs.js';

const oneWay = [0, 1];
const rough = { friction: 0.8 };

describe.each(['one box', 'tiles', 'a chain'])('a one-way platform of %s', (kind) => {
  function build() {
    const world = makeWorld(10);
    addFloor(world);
    if (kind === 'one box') addWall(world, 4, 0.2, [0, 3], { oneWay });
    else if (kind === 'tiles') for (let x = -1.5; x < 2; x++) addWall(world, 1, 0.2, [x, 3], { oneWay });
    else
      addBody(world, createChain([-2, -1, 0, 1, 2].map((x) => [x, 0])), [0, 3.1], { type: 'static', oneWay });
    return world;
  }

  it('lets a short jump in and out again, and catches a full one', () => {
    const world = build();
    const box = addBox(world, 1, 1, [0, 0.5], { fixedRotation: true, velocity: [0, 7] });
    const log = recordContacts(world);
    let peak = 0;
    run(world, 2, () => (peak = Math.max(peak, box.y)));
    expect(Math.abs(peak - 2.95)).toBeLessThan(0.07);
    expect(box.y).toBeCloseTo(0.5, 2);
    expect(log.filter(({ bodyA }) => bodyA.y > 0)).toEqual([]);
    box.velocity = [0, 9];
    run(world, 2);
    expect(Math.abs(box.y - 3.6)).toBeLessThan(0.02);
  });

  it('catches a jump of any height only if it clears the top, and never pushes it sideways', () => {
    for (let rise = 2; rise < 3.5; rise += 0.047) {
      const world = build();
      const options = { fixedRotation: true, velocity: [0, Math.sqrt(20 * rise)], group: -1 };
      const bodies = [addBox(world, 1, 1, [0.49, 0.5], options), addBall(world, 0.5, [0.2, 0.5], options)];
      run(world, 2.5);
      if (Math.abs(rise - 3.1) < 0.07) continue;
      const y = rise > 3.1 ? 3.6 : 0.5;
      expect(
        bodies.map(({ position }) => position),
        `rise ${rise}`,
      ).toEqual(
        closeTo(
          [
            [0.49, y],
            [0.2, y],
          ],
          2,
        ),
      );
    }
  });

  it('stops a bullet from above, and none from below or from the side', () => {
    const world = build();
    const shoot = (position, velocity) =>
      addBall(world, 0.05, position, { velocity, bullet: true, gravityScale: 0 });
    const shots = [shoot([-1, 9], [0, -500]), shoot([1, 1], [0, 500]), shoot([-9, 3], [500, 0])];
    run(world, 0.1);
    expect(shots.map(({ position }) => position)).toEqual(
      closeTo(
        [
          [-1, 3.15],
          [1, 51],
          [41, 3],
        ],
        2,
      ),
    );
  });

  it('lets a box coast across, and drop when shouldCollide says so', () => {
    const world = build();
    const box = addBox(world, 1, 1, [-1.5, 3.6], { velocity: [3, 0] });
    run(world, 0.8, () => expect(box.velocity).toEqual(closeTo([3, 0], 1)));
    world.shouldCollide = (a) => !a.oneWay;
    run(world, 0.15);
    world.shouldCollide = undefined;
    run(world, 1);
    expect(box.y).toBeCloseTo(0.5, 2);
  });
});

describe('a one-way platform', () => {
  it('turns with its body', () => {
    const world = makeWorld();
    addWall(world, 4, 0.2, [0, 0], { oneWay, rotation: Math.PI / 2 });
    const balls = [-1, 1].map((side) => addBall(world, 0.2, [3 * side, side], { velocity: [-5 * side, 0] }));
    run(world, 1);
    expect(balls.map(({ x }) => x)).toEqual(closeTo([-0.3, -2], 2));
  });

  it('holds a heavy landing on a light box', () => {
    const world = makeWorld(10);
    addWall(world, 4, 0.2, [0, -0.1], { oneWay, ...rough });
    const light = addBox(world, 1, 1, [0, 0.5], rough);
    addBox(world, 1, 1, [0, 8], { mass: 30, ...rough });
    run(world, 3);
    expect(light.y).toBeCloseTo(0.5, 1);
  });

  it('picks up a box as it rises, and leaves one behind as it sinks through the floor', () => {
    const world = makeWorld(10);
    addFloor(world);
    const lift = addBox(world, 4, 0.2, [0, -1.1], { type: 'kinematic', oneWay });
    const box = addBox(world, 1, 1, [0, 0.5]);
    run(world, 1);
    lift.velocity = [0, 3];
    run(world, 1);
    expect(box.y).toBeCloseTo(2.5, 1);
    lift.velocity = [0, -3];
    run(world, 2);
    expect(box.y).toBeCloseTo(0.5, 2);
  });
});

describe('a moving platform', () => {
  it.each(['velocity', 'moveTo'])('carries a stack when it is driven by %s', (way) => {
    const world = makeWorld(10);
    const platform = addBox(world, 6, 1, [0, -0.5], { type: 'kinematic', ...rough });
    const boxes = [0.5, 1.5].map((y) => addBox(world, 2, 1, [0, y], rough));
    run(world, 1);
    world.on('beforeStep', () => {
      const swing = 1 - Math.cos(world.time + world.timeStep - 1);
      const [x, y] = [2 * swing, swing - 0.5];
      if (way === 'moveTo') platform.moveTo([x, y]);
      else platform.velocity = [(x - platform.x) * 60, (y - platform.y) * 60];
    });
    run(world, 9);
    expect(platform.x).toBeGreaterThan(3);
    expect(boxes.map((box) => platform.toLocal(box.position))).toEqual(
      closeTo(
        [
          [0, 1],
          [0, 2],
        ],
        1,
      ),
    );
  });

  it('keeps its load awake however slowly it moves', () => {
    const world = makeWorld(10);
    addBox(world, 6, 1, [0, -0.5], { type: 'kinematic', velocity: [0.01, 0], ...rough });
    const box = addBox(world, 1, 1, [0, 0.5], rough);
    run(world, 10);
    expect(box.x).toBeCloseTo(0.1, 2);
  });

  it('arrives exactly where moveTo sends it, and stops', () => {
    const world = makeWorld(10);
    const platform = addBox(world, 6, 1, [0, 0], { type: 'kinematic' });
    platform.moveTo([0.1, 0.7], 0.3);
    run(world, 0.1);
    expect([platform.position, platform.rotation, platform.velocity]).toEqual([[0.1, 0.7], 0.3, [0, 0]]);
    expect(() => addWall(world, 1, 1, [9, 9]).moveTo([0, 0])).toThrow(/kinematic/);
  });
});

describe('a conveyor', () => {
  it.each([2, -2])('brings a box to %i m/s at the rate that friction allows', (surfaceSpeed) => {
    const world = makeWorld(10);
    addFloor(world, { surfaceSpeed, friction: 0.2 });
    const box = addBox(world, 1, 1, [0, 0.5], { friction: 0.2 });
    run(world, 0.5);
    expect(box.velocity[0]).toBeCloseTo(surfaceSpeed / 2, 1);
    run(world, 2);
    expect(box.velocity[0]).toBeCloseTo(surfaceSpeed, 3);
  });

  it('runs the other way along its underside', () => {
    const world = makeWorld(-10);
    addFloor(world, { surfaceSpeed: 2, ...rough });
    const box = addBox(world, 1, 1, [0, -1.5], rough);
    run(world, 1);
    expect(box.velocity[0]).toBeCloseTo(-2, 3);
  });

  it('wakes its load when it starts, and moves it however slowly it runs', () => {
    const world = makeWorld(10);
    const belt = addFloor(world, rough);
    const box = addBox(world, 1, 1, [0, 0.5], rough);
    run(world, 1);
    belt.colliders[0].surfaceSpeed = 0.02;
    run(world, 5);
    expect(box.x).toBeCloseTo(0.1, 2);
  });
});
