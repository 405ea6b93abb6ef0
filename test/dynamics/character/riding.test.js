import { World } from 'carom';
import { describe, expect, it } from 'vitest';
import { closeTo } from '../../close-to.js';
import { namesOf, openPairs, recordSensors } from '../event-log.js';
import { run } from '../rigs.js';
import { DT, Stage, VARIANTS } from './stage.js';

const kinematic = { type: 'kinematic' };
const standing = (move) => expect(move).toMatchObject({ grounded: true, crushed: false });

describe.each(VARIANTS)('a $figure character at $unit units a metre', (variant) => {
  it.each([
    [3, 0, false],
    [-2, 9, true],
    [1, -12, true],
    [0, 40, false],
  ])('rides a platform at (%i, %i), with moves or none', (x, y, oneWay) => {
    const stage = new Stage(variant);
    stage.block(-2, -0.2, 2, 0, { ...kinematic, velocity: [x, y], oneWay });
    stage.spawn(0, 0);
    run(stage.world, 0.5);
    stage.play(0.5, 1, standing);
    expect(stage.foot).toEqual(closeTo([x + 0.5, y], 5));
    expect(stage.last.groundVelocity).toEqual(closeTo(stage.toWorld([x, y])));
  });

  it('rides a platform that moveTo drives', () => {
    const stage = new Stage(variant);
    const platform = stage.block(-2, -0.5, 2, 0.5, kinematic);
    stage.spawn(1, 0.5);
    const at = (time) => [3 * Math.sin(4 * time), 2 * Math.sin(5 * time)];
    stage.world.on('beforeStep', () => platform.moveTo(stage.toWorld(at(stage.world.time + DT))));
    stage.play(2, 0, standing);
    expect(stage.foot).toEqual(closeTo([at(2)[0] + 1, at(2)[1] + 0.5], 5));
    const velocity = [0, 1].map((axis) => (at(2)[axis] - at(2 - DT)[axis]) / DT);
    expect(stage.move([0, 0]).groundVelocity).toEqual(closeTo(stage.toWorld(velocity), 5));
  });

  it.each([false, true])('keeps its place on a platform that rocks (one-way: %s)', (oneWay) => {
    const stage = new Stage(variant);
    const platform = stage.block(-4, -0.2, 4, 0.2, { ...kinematic, oneWay });
    stage.spawn(2, 0.2);
    stage.world.on('beforeStep', () =>
      platform.moveTo([0, 0], 0.5 * Math.sin(Math.PI * (stage.world.time + DT))),
    );
    stage.play(2, 0, standing);
    expect(stage.foot[0]).toBeCloseTo(2, 1);
    expect(stage.foot[1]).toBeCloseTo(0.2, 5);
  });

  it('is carried by a conveyor the way a crate is, as far as a wall', () => {
    const stage = new Stage(variant);
    stage.floor({ surfaceSpeed: 2 * variant.unit * variant.flip });
    stage.block(3, 0, 4, 3);
    const crate = stage.block(-9, 0, -8, 1, { type: 'dynamic' });
    stage.spawn(0, 0);
    stage.play(1, 0, standing);
    expect(stage.foot).toEqual(closeTo([2, 0], 5));
    expect(stage.last.groundVelocity).toEqual(closeTo(crate.velocity, 1));
    stage.play(1, 0, standing);
    expect(stage.foot).toEqual(closeTo([2.6, 0], 5));
  });

  it.each([2, 300])('is pushed by a thin kinematic wall at %i m/s', (speed) => {
    const stage = new Stage(variant);
    stage.block(-50, -1, 500, 0);
    stage.block(-1.05, 0, -1, 3, { ...kinematic, velocity: [speed, 0] });
    stage.spawn(0, 0);
    run(stage.world, 1);
    expect(stage.foot).toEqual(closeTo([speed - 0.6, 0], 5));
  });

  it('is caught by a one-way platform that rises fast to meet it', () => {
    const stage = new Stage(variant);
    stage.block(-2, -0.1, 2, 0, { ...kinematic, velocity: [0, 20], oneWay: true });
    stage.spawn(0, 3);
    stage.play(1, 0);
    expect(stage.foot).toEqual(closeTo([0, 20], 5));
  });

  it.each([
    ['down', [-2, 2.5, 2, 3.5], [0, -1]],
    ['sideways', [-2.1, 0, -1.1, 3], [1, 0]],
  ])('reports a press that comes %s, and is not forced through a thin wall', (_, box, velocity) => {
    const stage = new Stage(variant);
    stage.chain([
      [-9, 0],
      [0.4, 0],
      [0.4, 9],
    ]);
    const press = stage.block(...box, { ...kinematic, velocity });
    stage.spawn(0, 0);
    const meets = velocity[0] ? 0.7 : 2.5 - 2 * stage.figure.half;
    stage.play(meets - 0.05, 0, standing);
    stage.play(0.25, 0);
    expect(stage.last.crushed).toBe(true);
    expect(stage.foot).toEqual(closeTo([0, 0], 5));
    press.remove();
    stage.play(0.1, 0, standing);
  });

  it.each([1, 4])(
    'pushes a crate at its own speed, with %i moves a step, until a wall stops both',
    (moves) => {
      const stage = new Stage(variant);
      stage.floor();
      stage.block(6, 0, 6.05, 3);
      const crate = stage.block(1, 0, 2, 1, { type: 'dynamic' });
      stage.spawn(0, 0);
      run(stage.world, 1);
      expect(crate.awake).toBe(false);
      stage.world.on('beforeStep', () => {
        for (let i = 0; i < moves; i++) standing(stage.move([(2 * DT) / moves, -0.01]));
      });
      run(stage.world, 1.5);
      expect(stage.foot[0]).toBeGreaterThan(2.8);
      expect(stage.fromWorld(crate.position)[0] - stage.foot[0]).toBeCloseTo(0.9, 1);
      run(stage.world, 2);
      expect(stage.fromWorld(crate.position)).toEqual(closeTo([5.5, 0.5], 2));
      expect(stage.foot).toEqual(closeTo([4.6, 0], 2));
      expect(crate.rotation).toBeCloseTo(0, 2);
    },
  );

  it('stands on a crate on a lift, with another on its head', () => {
    const stage = new Stage(variant);
    const lift = stage.block(-2, -1, 2, 0, kinematic);
    const under = stage.block(-0.5, 0, 0.5, 1, { type: 'dynamic' });
    const top = 1 + 2 * stage.figure.half;
    const over = stage.block(-0.3, top, 0.3, top + 0.2, { type: 'dynamic', fixedRotation: true });
    stage.spawn(0, 1);
    stage.play(1, 0, standing);
    lift.velocity = stage.toWorld([0, 1]);
    stage.play(2, 0, standing);
    expect(stage.last.groundBody).toBe(under);
    expect(stage.foot).toEqual(closeTo([0, 3], 1));
    expect(stage.fromWorld(over.position)).toEqual(closeTo([0, top + 2.1], 1));
  });
});

describe('a character', () => {
  it('does not push what is heavier than maxPushMass', () => {
    const stage = new Stage();
    stage.floor();
    const crate = stage.block(1, 0, 2, 1, { type: 'dynamic', mass: 51 });
    stage.spawn(0, 0, { maxPushMass: 50 });
    stage.play(1, 3);
    expect([stage.foot[0], crate.x]).toEqual(closeTo([0.6, 1.5], 2));
  });

  it('does not hold back a crate that rides behind it, or leave a sensor that rides with it', () => {
    const stage = new Stage({ figure: 'box' });
    const velocity = [6, 0];
    stage.block(-4, -1, 4, 0, { ...kinematic, velocity });
    stage.block(0.2, 0.5, 0.35, 1, { ...kinematic, velocity, sensor: true });
    const crate = stage.block(-1.6, 0, -0.6, 1, { type: 'dynamic', velocity });
    const log = recordSensors(stage.spawn(0, 0).body);
    stage.play(2, 0);
    expect(crate.x - stage.foot[0]).toBeCloseTo(-1.1, 2);
    expect(namesOf(log)).toEqual(['sensorBegin']);
  });

  it('lets what it stands on, and what rests on it, fall asleep', () => {
    const stage = new Stage({ figure: 'box' });
    stage.floor();
    const crates = [0, 2.8].map((y) => stage.block(-0.5, y, 0.5, y + 1, { type: 'dynamic' }));
    stage.spawn(0, 1);
    stage.play(2, 0);
    expect(crates.map(({ awake }) => awake)).toEqual([false, false]);
    stage.move([3, 0]);
    stage.play(2, 0);
    expect(crates[1].y).toBeCloseTo(1.5, 1);
  });

  it('trips the sensors that it passes within one move, in order, and stays in the last', () => {
    const stage = new Stage();
    stage.floor();
    const sensors = [6, 2, 4, 9.9].map((x) => stage.block(x, 0, x + 0.01, 1, { sensor: true }));
    stage.block(3, -1, 5, 0, { sensor: true });
    stage.block(3, 0, 5, 1, { sensor: true, mask: 2 });
    const log = recordSensors(stage.spawn(0, 0).body);
    stage.move([10, -1]);
    run(stage.world, 0.1);
    const begun = log.filter(({ name }) => name === 'sensorBegin');
    expect(begun.map(({ sensor }) => sensors.indexOf(sensor.body))).toEqual([1, 2, 0, 3]);
    expect(openPairs(log)).toHaveLength(1);
    stage.hero.remove();
    stage.world.step();
    expect(openPairs(log)).toEqual([]);
  });

  it('keeps sensor events paired when a handler moves it and removes the sensor', () => {
    const stage = new Stage();
    const coin = stage.block(2, 0, 3, 1, { sensor: true });
    const log = recordSensors(stage.world);
    stage.spawn(0, 0);
    stage.world.on('afterStep', () => {
      stage.move([5, 0]);
      coin.remove();
    });
    run(stage.world, 0.1);
    expect(namesOf(log)).toEqual(['sensorBegin', 'sensorEnd']);
  });

  it('trips nothing by teleporting', () => {
    const stage = new Stage();
    stage.block(2, 0, 3, 1, { sensor: true });
    const log = recordSensors(stage.world);
    stage.spawn(0, 0).position = [5, 0.9];
    run(stage.world, 0.1);
    expect(log).toEqual([]);
  });

  it('shows in queries and interpolation straight after a move between steps', () => {
    const stage = new Stage();
    const { body } = stage.spawn(0, 0);
    stage.world.advance(1.25 * DT);
    stage.move([5, 0]);
    expect(stage.world.castRay([5, 9], [0, -1], 20).body).toBe(body);
    expect(stage.world.queryPoint([0, 1])).toEqual([]);
    expect(body.getInterpolatedTransform().position).toEqual(closeTo([5, 0.9]));
  });

  it('is interpolated along a move in beforeStep and its ride together', () => {
    const stage = new Stage();
    stage.block(-9, -1, 9, 0, { ...kinematic, velocity: [6, 0] });
    const { body } = stage.spawn(0, 0);
    stage.world.on('beforeStep', () => stage.move([0.2, 0]));
    stage.world.advance(3.25 * DT);
    expect(body.x).toBeCloseTo(0.9, 9);
    expect(body.getInterpolatedTransform().position).toEqual(closeTo([0.3 * 2.25, 0.9]));
  });

  it('goes on the same from a snapshot taken between a move and a step', () => {
    const stage = new Stage();
    stage.floor({ ...kinematic, velocity: [1, 0.5] });
    stage.block(1, 0, 2, 1, { type: 'dynamic' });
    stage.block(-3, 0, -2.9, 2, { sensor: true });
    stage.spawn(-5, 0);
    stage.move([9, 0]);
    const futures = [World.fromSnapshot(stage.world.snapshot()), stage.world].map((world) => {
      const log = recordSensors(world.characters[0].body);
      for (let i = 0; i < 30; i++) {
        world.characters[0].move([0.05, -0.01]);
        world.step();
      }
      return [namesOf(log), world.hash()];
    });
    expect(futures[0]).toEqual(futures[1]);
    expect(futures[0][0]).toEqual(['sensorBegin', 'sensorEnd']);
  });

  it('tumbles as any body does once its body is made dynamic', () => {
    const stage = new Stage({ figure: 'circle' });
    stage.floor();
    stage.spawn(0, 3).body.type = 'dynamic';
    run(stage.world, 2);
    expect(stage.foot).toEqual(closeTo([0, 0], 2));
    expect(() => stage.move([1, 0])).toThrow(/kinematic/);
  });
});
