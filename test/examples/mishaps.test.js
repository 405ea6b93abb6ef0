import { describe, expect, test } from 'vitest';
import { scenes } from '../../examples/index.js';
import { Grab } from '../../examples/support/grab.js';
import { play, startScene } from '../../examples/support/scene.js';

const dynamicBodies = ({ world }) => world.bodies.filter(({ type }) => type === 'dynamic');
const widestJoint = ({ world }) =>
  Math.max(...world.joints.map(({ anchorA: a, anchorB: b }) => Math.hypot(a[0] - b[0], a[1] - b[1])));

/** Moves bodies as one, so that their joints stay closed. */
function shift(bodies, [dx, dy]) {
  for (const body of bodies) body.position = [body.x + dx, body.y + dy];
}

const carOf = ({ world, focus }) => [
  focus,
  ...world.joints.filter(({ bodyA }) => bodyA === focus).map(({ bodyB }) => bodyB),
];

describe('a scene that is played roughly', () => {
  test.each([
    ['by the floor', [7, 0.2]],
    ['under the floor', [5, -0.4]],
    ['in the stairs', [0.5, 1]],
    ['at the upper right', [9.7, 6.7]],
    ['far outside', [-40, 3]],
  ])('places a ragdoll clear when tapped %s, and it lands whole', (_where, point) => {
    const run = startScene(scenes.ragdolls);
    run.tap(point);
    const doll = dynamicBodies(run);
    run.world.step();
    expect(doll.flatMap((body) => body.getContacts()).filter(({ bodyB }) => bodyB.type === 'static')).toEqual(
      [],
    );
    play(run, 20);
    expect(run.readout()).toMatchObject({ Ragdolls: 7, Asleep: 7 });
    expect(doll.every(({ y, removed }) => y > 0 && !removed)).toBe(true);
    expect(widestJoint(run)).toBeLessThan(0.03);
  });

  test('stops counting a ragdoll that goes over the wall', () => {
    const run = play(startScene(scenes.ragdolls), 5);
    shift(
      run.state.dolls[0].map((id) => run.world.getBody(id)),
      [20, 0],
    );
    expect(play(run, 3).readout()).toMatchObject({ Ragdolls: 6, Joints: 60 });
  });

  test.each(['platformer', 'car'])('brings back a crate that falls out of the %s scene', (name) => {
    const run = startScene(scenes[name]);
    const crate = dynamicBodies(run).at(-1);
    const { x } = crate;
    shift([crate], [100, 0]);
    play(run, 3);
    expect(crate.x).toBeCloseTo(x, 0);
    expect(crate.y).toBeGreaterThan(0);
  });

  test('brings back a car that falls off the road', () => {
    const run = startScene(scenes.car);
    shift(carOf(run), [100, 0]);
    play(run, 3);
    expect(Math.abs(run.focus.x)).toBeLessThan(20);
    expect(run.focus.y).toBeGreaterThan(-2);
  });

  test('says that the car is overturned, and puts it back on its wheels', () => {
    const run = startScene(scenes.car);
    for (const body of carOf(run)) {
      body.position = [-17 - (body.x + 4), 2.2 - body.y];
      body.rotation = Math.PI;
    }
    expect(play(run, 1.5).notice()).toMatch(/Overturned/);
    expect(play(run, 1.5).notice()).toBeUndefined();
    expect(Math.cos(run.focus.rotation)).toBeGreaterThan(0.9);
  });

  test.each([-17, 8, 33])('takes the car off a crate that it is stranded on at x = %d', (x) => {
    const run = startScene(scenes.car);
    const crates = dynamicBodies(run).slice(-3);
    for (const crate of crates.slice(1)) crate.enabled = false;
    crates[0].position = [x, 0.5];
    shift(carOf(run), [x + 4, 0.15]);
    run.state.byHand = true;
    expect(play(run, 1.5).notice()).toMatch(/Stranded/);
    expect(play(run, 2).notice()).toBeUndefined();
    expect(Math.abs(run.focus.x - crates[0].x)).toBeGreaterThan(2);
    expect(run.focus.y).toBeLessThan(1.7);
  });

  test('leaves a car alone that is parked on the road', () => {
    const run = startScene(scenes.car);
    run.state.byHand = true;
    for (let i = 0; i < 10; i++) expect(play(run, 0.5).notice()).toBeUndefined();
  });

  test('never leaves the car on its roof while Right is held', () => {
    const run = startScene(scenes.car);
    run.input.right = true;
    let secondsOnRoof = 0;
    for (let second = 0; second < 40; second++) {
      secondsOnRoof = Math.cos(play(run, 1).focus.rotation) < 0 ? secondsOnRoof + 1 : 0;
      expect(secondsOnRoof).toBeLessThan(4);
      expect(run.focus.y).toBeGreaterThan(-8);
    }
  });

  test('reports the highest box of the pyramid once its tip is gone', () => {
    const run = startScene(scenes.pyramid);
    shift([run.world.bodies.at(-1)], [200, -150]);
    expect(run.readout()['Top box']).toBe('98.5 m');
    expect(play(run, 0.5).readout().Boxes).toBe(5049);
  });

  test("counts the cradle's energy from when a ball is let go", () => {
    const run = startScene(scenes.cradle);
    const grab = new Grab(run.world);
    grab.take(dynamicBodies(run)[0].position, 0.1);
    grab.moveTo([-4.6, -0.2]);
    play(run, 1);
    grab.release();
    expect(Math.abs(parseFloat(play(run, 1).readout().Energy) - 100)).toBeLessThan(5);
  });
});
