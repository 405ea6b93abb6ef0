// Meetings that a search could miss or misplace, against closed forms.
import { Circle, Rectangle, Segment } from 'carom';
import { describe, expect, it } from 'vitest';
import { addBall, addBox, addFloor, makeWorld, run, speedOf } from '../rigs.js';

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

describe('a sensor', () => {
  it.each([0, 0.3, 0.6])('on a long arm of a dynamic body sees a bullet cross it (phase %f)', (phase) => {
    const world = makeWorld();
    const body = addBall(world, 0.2, [0, 0]);
    const shape = new Rectangle({ width: 0.1, height: 1, position: [0, 5] });
    let seen = 0;
    body.addCollider(shape, { sensor: true });
    body.on('sensorBegin', () => seen++);
    addBall(world, 0.05, [-4 - 2 * phase, 5], { velocity: [120, 0], bullet: true });
    run(world, 0.1);
    expect(seen).toBe(1);
  });

  it('that is round sees a lob whose top alone reaches it', () => {
    for (let i = 1; i < 10; i++) {
      const world = makeWorld(1000, { timeStep: 0.1 });
      // The top, 1.25 m up, comes 0.05 s after the throw.
      const start = 0.01 * i;
      const velocity = [0, 1000 * start];
      const ball = addBall(world, 0.05, [0, 1.25 - 500 * start * start], { velocity });
      let seen = 0;
      addBall(world, 0.5, [0, 1.78], { type: 'static', sensor: true }).on('sensorBegin', () => seen++);
      run(world, 0.2);
      expect([seen, ball.y < 0]).toEqual([1, true]);
    }
  });
});

it('bounces each of 40 pellets off a resting crate as off the floor under it', () => {
  const world = makeWorld(10, { allowSleep: false });
  addFloor(world);
  addBox(world, 4, 1, [0, 0.5], { mass: 1 });
  run(world, 0.5);
  const options = { mass: 0.1, velocity: [0, -30], restitution: 0.8, bullet: true };
  const pellets = times(40, (i) => addBall(world, 0.02, [0.09 * i - 1.8, 1.1 + 0.008 * i], options));
  world.step();
  for (const pellet of pellets) expect(pellet.velocity[1] / 24).toBeCloseTo(1, 1);
});

it('keeps a ball at the bottom of a pocket that turns', () => {
  const world = makeWorld(0, { allowSleep: false });
  const shape = [-1, 1].map(
    (side) => new Rectangle({ width: 2, height: 0.2, position: [3, 0.6 * side], rotation: -0.8 * side }),
  );
  const carousel = world.createBody({ type: 'kinematic', shape, angularVelocity: 2 });
  const ball = world.createBody({ shape: new Circle({ radius: 0.2 }), position: [3.1, 0], velocity: [0, 6] });
  run(world, 3);
  const bottom = 3 + 0.6 / Math.tan(0.8) - 0.3 / Math.sin(0.8);
  run(world, 2, () => expect(Math.abs(carousel.toLocal(ball.position)[0] - bottom)).toBeLessThan(0.01));
});

it('lets a ball keep its speed round a loop of 300 facets', () => {
  const world = makeWorld();
  const corner = (i) => [5 * Math.cos((Math.PI * i) / 150), 5 * Math.sin((Math.PI * i) / 150)];
  const shape = times(300, (i) => new Segment({ from: corner(i), to: corner(i + 1) }));
  world.createBody({ type: 'static', shape, friction: 0 });
  const ball = addBall(world, 0.2, [4.79, 0], { velocity: [0, 30] });
  run(world, 1);
  // Each corner keeps the cosine of its angle.
  expect(speedOf(ball) / 30).toBeGreaterThan(0.98 * Math.cos(Math.PI / 150) ** 300);
});
