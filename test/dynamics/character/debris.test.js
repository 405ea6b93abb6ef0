// Characters among loose bodies.
import { Capsule, CharacterController, Circle, Rectangle, World } from 'carom';
import { describe, expect, it } from 'vitest';
import { randomShape, seeded } from '../rigs.js';
import { DT, Stage, VARIANTS } from './stage.js';

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
/** In the last three, he meets the steep edge of the thing that he stands on. */
const SEEDS = [...times(4 * Number(process.env.CAROM_TRIALS ?? 1), (seed) => seed), 103, 134, 257];
const DYNAMIC = { type: 'dynamic' };

describe.each(VARIANTS)('a $figure, at $unit units a metre,', (variant) => {
  it.each(SEEDS)('keeps its pace and stays down as it walks at random over debris (seed %i)', (seed) => {
    const random = seeded(seed);
    const stage = new Stage(variant);
    stage.floor();
    times(14, (i) => {
      const size = random(0.05, 0.35);
      const position = stage.toWorld([(i % 2 ? 1 : -1) * (1 + i / 2), size]);
      const shape = randomShape(random, size * stage.unit);
      stage.world.createBody({ shape, position, mass: 10 ** random(-1, 1), rotation: random(0, 3) });
    });
    stage.spawn(0, 0, { mass: 80 });
    stage.play(0.7, 0);
    for (let leg = 0; leg < 6; leg++) {
      const [start] = stage.foot;
      const speed = random(1, 7) * (start > 0 ? -1 : 1);
      let last = start;
      stage.play(1, speed, () => {
        expect(Math.abs(stage.foot[0] - last) / DT).toBeLessThan(Math.abs(speed) + 1.5);
        expect(stage.foot[1]).toBeLessThan(1);
        [last] = stage.foot;
      });
      expect((last - start) / speed).toBeGreaterThan(0.7);
    }
  });

  it.each([80, undefined])('of mass %s topples a plank over a kerb, and walks on', (mass) => {
    const stage = new Stage(variant);
    stage.floor();
    stage.block(2.1, 0, 2.6, 0.1);
    stage.block(1.9, 0, 2.1, 3, { ...DYNAMIC, mass: 5 });
    stage.spawn(0, 0, { mass });
    stage.play(5, 2);
    expect(stage.foot[0]).toBeGreaterThan(7);
  });

  it.each([80, undefined])('of mass %s walks through a hanging flap', (mass) => {
    const stage = new Stage(variant);
    const bodyA = stage.floor();
    const bodyB = stage.block(1.95, 0.1, 2.05, 2.5, { ...DYNAMIC, mass: 1 });
    stage.world.createJoint({ type: 'revolute', bodyA, bodyB, anchor: stage.toWorld([2, 2.5]) });
    stage.spawn(0, 0, { mass });
    stage.play(5, 2);
    expect(stage.foot[0]).toBeGreaterThan(9);
  });

  it.each([80, undefined])('of mass %s runs over a pebble without gaining speed', (mass) => {
    const stage = new Stage(variant);
    stage.floor();
    const shape = new Circle({ radius: 0.1 * stage.unit });
    stage.world.createBody({ shape, position: stage.toWorld([2, 0.1]), mass: 2 });
    stage.spawn(0, 0, { mass });
    stage.play(3, 7);
    expect(stage.foot[0]).toBeCloseTo(21, 0);
  });

  it.each([80, undefined])('of mass %s pushes at its own pace what it has the strength for', (mass) => {
    for (const loads of [[10], [60], [120], [20, 20, 20]]) {
      const stage = new Stage(variant);
      stage.floor();
      loads.forEach((load, i) => stage.block(0.5 + i, 0, 1.5 + i, 1, { ...DYNAMIC, mass: load }));
      stage.spawn(0, 0, { mass });
      stage.play(3, 2);
      const [start] = stage.foot;
      stage.play(1, 2);
      expect(Math.abs(stage.foot[0] - start - 2)).toBeLessThan(0.02);
    }
  });
});

describe.each([80, undefined])('a hero of mass %s, who is as tall as a crate,', (mass) => {
  function makeGame(places) {
    const world = new World({ unitsPerMeter: 32, gravity: [0, 1400] });
    const add = (width, height, position, type) =>
      world.createBody({ shape: new Rectangle({ width, height }), position, type });
    add(2000, 32, [0, 16], 'static');
    add(32, 200, [600, -100], 'static');
    const crates = places.map((position) => add(32, 32, position, 'dynamic'));
    const hero = new CharacterController(world, {
      shape: new Capsule({ length: 10, radius: 11 }),
      position: [0, -16],
      mass,
    });
    function play(steps, speed, each) {
      for (let i = 0; i < steps; i++) {
        hero.move([speed * DT, 0.4]);
        world.step();
        each?.();
      }
    }
    return { hero, crates, play };
  }

  it('lifts no crate of a row that he pushes against a wall', () => {
    const { hero, crates, play } = makeGame([
      [50, -16],
      [82, -16],
      [130, -16],
    ]);
    play(600, 200, () => crates.forEach(({ y }) => expect(y).toBeGreaterThan(-17)));
    expect(hero.position[0]).toBeCloseTo(584 - 96 - 11, -0.5);
  });

  it.each([0, 8, 14])('slides a stack on whose top crate overhangs him by %i pixels', (overhang) => {
    const { hero, play } = makeGame([
      [-60, -16],
      [-60 + overhang, -48],
    ]);
    play(60, 0);
    play(120, -200);
    expect(hero.position[0]).toBeLessThan(-360);
  });
});
