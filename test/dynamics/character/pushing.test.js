import { CharacterController, Circle, Rectangle, World } from 'carom';
import { describe, expect, it } from 'vitest';
import { DT, Stage, VARIANTS } from './stage.js';

const DYNAMIC = { type: 'dynamic' };

describe('a character in whole pixels', () => {
  it.each([0, 314])('pushes a crate from every start, at every speed, under gravity %d', (gravity) => {
    const square = new Rectangle({ width: 32, height: 32 });
    for (const mass of [undefined, 80])
      for (const speed of [1, 2, 4, -2])
        for (let start = 0; start <= 16; start++) {
          const way = Math.sign(speed);
          const world = new World({ unitsPerMeter: 32, gravity: [0, gravity] });
          world.createBody({
            type: 'static',
            shape: new Rectangle({ width: 999, height: 32 }),
            position: [0, 32],
          });
          const crate = world.createBody({ shape: square, position: [48 * way, 0] });
          const hero = new CharacterController(world, { shape: square, position: [start * way, 0], mass });
          for (let i = 0; i < 40; i++) {
            hero.move([speed, 0]);
            world.step();
          }
          expect(hero.position[0] * way).toBeGreaterThan(start + 34 * speed * way);
          expect((crate.x - hero.position[0]) * way).toBeGreaterThan(31.9);
        }
  });

  it('does not wedge a crate into a wall', () => {
    const stage = new Stage({ figure: 'box' });
    stage.floor();
    stage.block(3, 0, 4, 5);
    const crate = stage.block(1, 0, 2, 1, DYNAMIC);
    stage.spawn(0, 0);
    stage.play(2, 4);
    expect([crate.x, stage.foot[0]]).toEqual([expect.closeTo(2.5, 1), expect.closeTo(1.6, 1)]);
    expect(Math.hypot(...crate.velocity)).toBeLessThan(0.01);
  });
});

describe.each(VARIANTS)('a $figure, at $unit units a metre,', (variant) => {
  /** Jumps at 5 m/s, as a game does: a ceiling ends the jump. Returns the greatest height. */
  function jump(stage, speed = 0, each) {
    let highest = 0;
    stage.fall = 5 + 5 * DT;
    stage.play(0.6, speed, ({ hits }) => {
      if (hits.some(({ normal }) => normal[1] * stage.flip < -0.5)) stage.fall = Math.min(stage.fall, 0);
      highest = Math.max(highest, stage.foot[1]);
      each?.();
    });
    return highest;
  }

  function makeStage(count, options, load = { mass: 0.001 }) {
    const stage = new Stage(variant);
    const head = 2 * stage.figure.half;
    stage.floor();
    stage.spawn(0, 0, options);
    const boxes = Array.from({ length: count }, (_, i) =>
      stage.block(-0.2, head + 0.2 * i, 0.2, head + 0.2 * (i + 1), { ...DYNAMIC, ...load }),
    );
    return { stage, head, boxes };
  }

  it.each([undefined, 80])(
    'of mass %s jumps to its full height with boxes on its head, awake or asleep',
    (mass) => {
      for (const [count, wait] of [
        [1, 0],
        [1, 0.2],
        [1, 2],
        [3, 2],
      ]) {
        const { stage, head, boxes } = makeStage(count, { mass });
        stage.play(wait, 0);
        const clearance = () => stage.fromWorld(boxes[0].position)[1] - 0.1 - head - stage.foot[1];
        expect(jump(stage, 0, () => expect(clearance()).toBeGreaterThan(-0.01))).toBeCloseTo(1.25, 1);
      }
    },
  );

  it('lifts a box only as far as the ceiling, and not one that is too heavy', () => {
    const { stage, head, boxes } = makeStage(1);
    stage.block(-5, head + 0.25, 5, head + 1);
    const highest = jump(stage, 0, () =>
      expect(stage.fromWorld(boxes[0].position)[1]).toBeLessThan(head + 0.156),
    );
    expect(highest).toBeCloseTo(0.05, 2);
    expect(jump(makeStage(1, { maxPushMass: 5 }, { mass: 6 }).stage)).toBeLessThan(0.005);
    expect(jump(makeStage(1, { mass: 80 }, { mass: 500 }).stage)).toBeLessThan(0.05);
  });

  it('shares the momentum of its jump with its load, if it has mass', () => {
    expect(jump(makeStage(1, { mass: 80 }, { mass: 20 }).stage)).toBeCloseTo(4 ** 2 / 20, 0.8);
  });

  it('goes on through a pebble that it meets in a running jump', () => {
    const { stage, head } = makeStage(0);
    const shape = new Circle({ radius: 0.05 * stage.unit });
    stage.world.createBody({ shape, position: stage.toWorld([0.3, head + 0.5]), gravityScale: 0 });
    expect(jump(stage, 3)).toBeCloseTo(1.25, 1);
  });

  it.each([undefined, 80])(
    'of mass %s leaves and enters sensors in the step in which it is carried',
    (mass) => {
      const stage = new Stage(variant);
      const platform = stage.floor({ type: 'kinematic' });
      stage.spawn(0, 0, { mass });
      const zones = [
        stage.block(-2, 0.1, -0.35, 1, { sensor: true }),
        stage.block(0.45, 0.1, 2, 1, { sensor: true }),
      ];
      const log = [];
      for (const name of ['sensorBegin', 'sensorEnd'])
        stage.world.on(name, ({ sensor }) => log.push([name, zones.indexOf(sensor.body)]));
      stage.play(0.1, 0);
      expect(log.splice(0)).toEqual([['sensorBegin', 0]]);
      platform.velocity = stage.toWorld([12, 0]);
      stage.world.step();
      expect(log.splice(0)).toEqual([
        ['sensorEnd', 0],
        ['sensorBegin', 1],
      ]);
      platform.velocity = [0, 0];
      stage.play(0.1, 0);
      expect(log).toEqual([]);
    },
  );
});
