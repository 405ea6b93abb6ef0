import { describe, expect, it } from 'vitest';
import { namesOf, record, recordContacts, recordSensors } from '../event-log.js';
import { addBall, addBox, addFloor, addWall, makeWorld, run } from '../rigs.js';

/** Each says whether a mover met a static body. */
const MEETINGS = {
  'resting contact': [{}, { position: [0, 1] }],
  impact: [{}, { position: [0, 3], velocity: [0, -400], restitution: 1 }],
  sensor: [{ sensor: true }, { position: [0, 3], velocity: [0, -400] }],
};

describe.each(Object.keys(MEETINGS))('a %s', (kind) => {
  function meets(first, second, prepare) {
    const world = makeWorld(10);
    const wall = addWall(world, 4, 1, [0, 0], { ...MEETINGS[kind][0], ...first });
    const ball = addBall(world, 0.5, undefined, { ...MEETINGS[kind][1], ...second });
    prepare?.(world, wall.colliders[0], ball.colliders[0]);
    const log = record(world, ['contactBegin', 'sensorBegin']);
    run(world, 0.5);
    expect(ball.y > 0.9).toBe(log.length > 0 && kind !== 'sensor');
    return log.length > 0;
  }

  it.each([
    [{}, {}, true],
    [{ category: 2 }, { mask: 1 }, false],
    [{ mask: 2 }, {}, false],
    [{ category: 2 ** 31 }, { mask: 1 << 31 }, true],
    [{ group: -3 }, { group: -3 }, false],
    [{ group: -3 }, { group: -4 }, true],
    [{ group: 3, mask: 0 }, { group: 3 }, true],
    [{ group: 3, mask: 0 }, { group: 4 }, false],
  ])('of %o and %o happens: %s', (first, second, expected) => {
    expect(meets(first, second)).toBe(expected);
    const assign = (_, a, b) => [Object.assign(a, first), Object.assign(b, second)];
    expect(meets({}, {}, assign)).toBe(expected);
  });

  it.each([true, false])('obeys shouldCollide when it says %s', (answer) => {
    expect(meets({}, {}, (world) => (world.shouldCollide = () => answer))).toBe(answer);
  });
});

describe.each([
  ['a mask', (world, collider, on) => (collider.mask = on ? -1 : 0)],
  ['a category', (world, collider, on) => (collider.category = +on)],
  ['shouldCollide', (world, collider, on) => (world.shouldCollide = on ? null : (a) => a !== collider)],
])('changing %s', (_, change) => {
  it.each([0.2, 2])('drops a box that has rested for %f s, and takes hold of it again', (seconds) => {
    const world = makeWorld(10);
    const floor = addFloor(world).colliders[0];
    const box = addBox(world, 1, 1, [0, 0.5]);
    const log = recordContacts(world);
    run(world, seconds);
    change(world, floor, false);
    run(world, 0.1);
    expect(box.velocity[1]).toBeCloseTo(-1, 2);
    change(world, floor, true);
    run(world, 2);
    expect(box.y).toBeCloseTo(0.5, 2);
    expect(namesOf(log)).toEqual(['contactBegin', 'contactEnd', 'contactBegin']);
  });

  it.each(['static', 'dynamic'])('ends and begins a sensor overlap with a %s body at rest', (type) => {
    const world = makeWorld();
    const zone = addWall(world, 2, 2, [0, 0], { sensor: true }).colliders[0];
    addBall(world, 0.5, [0, 0], { type });
    const log = recordSensors(world);
    for (const on of [true, false, true]) {
      change(world, zone, on);
      run(world, 1);
    }
    expect(namesOf(log)).toEqual(['sensorBegin', 'sensorEnd', 'sensorBegin']);
  });
});

describe('shouldCollide', () => {
  it('is asked about a wall that only a ricochet brings near', () => {
    const world = makeWorld();
    addWall(world, 0.1, 4, [1, 0]);
    const ghost = addWall(world, 0.1, 4, [-2, 0]);
    const ball = addBall(world, 0.05, [0, 0], { velocity: [600, 0], restitution: 1 });
    world.shouldCollide = (a) => a.body !== ghost;
    world.step();
    expect(ball.x).toBeCloseTo(-8.2, 4);
  });

  it.each([
    ['create a body', (world) => world.createBody(), /cannot be changed/],
    ['move one', (_, box) => (box.position = [5, 5]), /cannot be changed/],
    ['remove one', (_, box) => box.remove(), /cannot be changed/],
    ['explode', (world) => world.explode({ position: [0, 0], radius: 5, impulse: 5 }), /cannot be changed/],
    ['step', (world) => world.step(), /inside a step/],
  ])('may not %s, and the world goes on', (_, misuse, message) => {
    const world = makeWorld(10);
    addFloor(world);
    const box = addBox(world, 1, 1, [0, 0.5]);
    world.shouldCollide = () => misuse(world, box);
    expect(() => world.step()).toThrow(message);
    world.shouldCollide = null;
    run(world, 1);
    expect([world.bodies.length, world.stepCount]).toEqual([2, 61]);
    expect(box.y).toBeCloseTo(0.5, 2);
  });
});
