import { Capsule, CharacterController, Circle, Rectangle, World } from 'carom';
import { describe, expect, it } from 'vitest';
import { closeTo } from '../../close-to.js';
import { seeded } from '../rigs.js';
import { DT, Stage, VARIANTS } from './stage.js';

const DYNAMIC = { type: 'dynamic' };

const hinge = (stage, bodyA, bodyB, anchor, options) =>
  stage.world.createJoint({ type: 'revolute', bodyA, bodyB, anchor: stage.toWorld(anchor), ...options });

const addBoulder = (stage, position, velocity, options) =>
  stage.world.createBody({
    shape: new Circle({ radius: 0.9 * stage.unit }),
    position: stage.toWorld(position),
    velocity: stage.toWorld(velocity),
    friction: 0,
    ...options,
  });

/** Twelve planks of 1 kg that hang in a shallow V between banks at x = -3 and 3. Returns the planks and the hinges. */
function addBridge(stage) {
  const pointAt = (i) => [i / 2 - 3, -0.1 - 0.05 * (6 - Math.abs(i - 6))];
  const banks = [stage.block(-9, -1, -3, 0), stage.block(3, -1, 9, 0)];
  const planks = Array.from({ length: 12 }, (_, i) => {
    const [from, to] = [pointAt(i), pointAt(i + 1)].map((point) => stage.toWorld(point));
    return stage.world.createBody({
      shape: new Rectangle({ width: 0.5 * stage.unit, height: 0.2 * stage.unit }),
      position: [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2],
      rotation: Math.atan2(to[1] - from[1], to[0] - from[0]),
      mass: 1,
      linearDamping: 0.5,
    });
  });
  const chain = [banks[0], ...planks, banks[1]];
  return { planks, hinges: chain.slice(1).map((body, i) => hinge(stage, chain[i], body, pointAt(i))) };
}

describe.each(VARIANTS)('a $figure with mass, at $unit units a metre,', (variant) => {
  it('balances a seesaw by its torque, and tips it with the inertia of both', () => {
    for (const x of [1, 2]) {
      const stage = new Stage(variant);
      const plank = stage.block(-3, -0.1, 3, 0, { ...DYNAMIC, mass: 20 });
      hinge(stage, stage.block(-0.1, -9, 0.1, -8), plank, [0, -0.05]);
      stage.block(-2.2, 0, -1.8, 0.1, { ...DYNAMIC, mass: 40 });
      stage.spawn(x, 0, { mass: 80 });
      stage.play(0.2, 0);
      // A box stands on its inner corner once the plank tips.
      const arm = variant.figure === 'box' && x > 1 ? x - 0.4 : x;
      const pull = (10 * (80 * arm - 40 * 2)) / (60 + 40 * 4 + 80 * arm * arm);
      expect((-plank.angularVelocity * stage.flip) / 0.2).toBeCloseTo(pull, 0.7);
    }
  });

  it('crosses a bridge of light planks, and loads it with its weight', () => {
    const stage = new Stage(variant);
    const { planks, hinges } = addBridge(stage);
    stage.spawn(-4, 0, { mass: 80 });
    const check = () => {
      for (const { velocity } of planks) expect(Math.hypot(...velocity) / stage.unit).toBeLessThan(8);
    };
    stage.play(2, 2, check);
    stage.play(2, 0, check);
    let load = 0;
    stage.play(2, 0, ({ groundBody }) => {
      expect(planks).toContain(groundBody);
      load += (Math.abs(hinges[0].reactionForce[1]) + Math.abs(hinges[12].reactionForce[1])) / 120;
    });
    expect(load / stage.unit / (10 * (80 + 12))).toBeCloseTo(1, 1);
    stage.play(3, 2, check);
    expect(stage.foot[0]).toBeGreaterThan(5.5);
    expect(stage.foot[1]).toBeCloseTo(0, 5);
  });

  it('lands on a hanging platform with its momentum', () => {
    const stage = new Stage(variant);
    const platform = stage.block(-2, -1, 2, 0, { ...DYNAMIC, mass: 120, gravityScale: 0 });
    stage.spawn(0, 1.25, { mass: 80 });
    stage.play(0.7, 0);
    expect(200 * stage.fromWorld(platform.velocity)[1]).toBeCloseTo(-80 * 10 * 0.7, -1.7);
  });

  it('pushes with the force of its weight, and so not what friction holds harder', () => {
    const [light, heavy, stuck] = [5, 200, 2000].map((mass) => {
      const stage = new Stage(variant);
      stage.floor({ friction: 0.2 });
      const crate = stage.block(0.4, 0, 2.4, 1.5, { ...DYNAMIC, mass, friction: 0.2 });
      stage.spawn(0, 0, { mass: 80 });
      stage.play(1, 4);
      return stage.fromWorld(crate.velocity)[0];
    });
    expect(light).toBeCloseTo(4, 0.8);
    expect(heavy).toBeCloseTo((80 * 4 + 800 - 400) / 280, 0.8);
    expect(stuck).toBeCloseTo(0, 2);
  });

  it('is thrown back by a boulder, says so, and skids to a stop', () => {
    const stage = new Stage(variant);
    stage.floor();
    stage.spawn(0, 0, { mass: 80 });
    stage.play(1, 0);
    const boulder = addBoulder(stage, [-3, stage.figure.half], [8, 0], {
      mass: 240,
      gravityScale: 0,
      mask: 2,
    });
    stage.hero.body.colliders[0].category = 2;
    const shoves = [];
    stage.play(4, 0, ({ shove, hits }) => {
      if (hits.some(({ body }) => body === boulder)) shoves.push(stage.fromWorld(shove)[0]);
    });
    // They share the momentum, and then its feet take 800 N from the two.
    expect(shoves[0]).toBeCloseTo(6, 0.6);
    expect(stage.foot).toEqual([expect.closeTo(6 ** 2 / (2 * 2.5), 0), expect.closeTo(0, 5)]);
    expect(stage.last.shove).toEqual([0, 0]);
  });

  it('is never driven into a wall', () => {
    for (const speed of [5, 30, 200]) {
      const stage = new Stage(variant);
      stage.floor();
      stage.block(2, 0, 2.05, 9);
      stage.spawn(0, 0, { mass: 80 });
      addBoulder(stage, [-3, 0.9], [speed, 0], { mass: 5000, bullet: true });
      stage.play(1.5, 0, () => {
        expect(stage.foot[0]).toBeLessThan(1.6 + 1e-5);
        expect(stage.foot[1]).toBeGreaterThan(-1e-5);
      });
      expect(stage.foot[0]).toBeGreaterThan(1.5);
    }
  });

  it('flies on a parabola from an explosion, and stays down when it lands', () => {
    const stage = new Stage(variant);
    stage.floor();
    stage.spawn(0, 0, { mass: 80 });
    stage.hero.body.applyImpulse(stage.toWorld([240, 400]));
    let highest = 0;
    stage.play(2, 0, () => (highest = Math.max(highest, stage.foot[1])));
    expect(highest).toBeCloseTo(1.25, 0.5);
    expect(stage.foot).toEqual([expect.closeTo(3 + 0.45, 0.3), expect.closeTo(0, 5)]);
  });

  it('walks, climbs and rides as one with no mass does', () => {
    const [plain, heavy] = [undefined, 80].map((mass) => {
      const stage = new Stage(variant);
      for (let x = -2; x < 6; x++) stage.block(x, -1, x + 1, x < 1 ? 0 : 0.25);
      stage.polygon([2, 0.25], [5, 0.25], [5, 2.25]);
      const lift = stage.block(5, 2, 15, 2.25, { type: 'kinematic' });
      stage.spawn(-1, 1, { mass });
      const path = [];
      const play = (seconds, speed) => stage.play(seconds, speed, () => path.push(stage.foot));
      play(1.5, 3);
      play(1, 0);
      play(1.5, 3);
      for (const velocity of [
        [3, 2],
        [-4, -3],
        [0, 0],
      ]) {
        lift.velocity = stage.toWorld(velocity);
        play(0.3, 0);
      }
      return path;
    });
    expect(heavy).toEqual(closeTo(plain, 7));
  });
});

describe('the mass of a character', () => {
  it('keeps the momentum of a blow where there is no ground', () => {
    const world = new World({ gravity: [0, 0] });
    const shape = new Circle({ radius: 0.5, position: [0, 2] });
    const hero = new CharacterController(world, { shape, position: [0, -2], mass: 60 });
    const ball = world.createBody({
      shape: new Circle({ radius: 0.5 }),
      position: [-2, 0],
      velocity: [10, 0],
      mass: 20,
      restitution: 1,
    });
    for (let i = 0; i < 30; i++) world.step();
    expect([hero.move([0, 0]).shove, ball.velocity]).toEqual(
      closeTo(
        [
          [5, 0],
          [-5, 0],
        ],
        3,
      ),
    );
    expect(hero.position).toEqual(closeTo([2, -2], 2));
  });

  it('sinks a raft by its weight', () => {
    const stage = new Stage({ figure: 'circle' });
    stage.block(-20, -9, 20, 0, { sensor: true, fluid: { density: 100, drag: 5 } });
    const raft = stage.block(-2, -0.1, 2, 0.4, { ...DYNAMIC, mass: 40 });
    stage.spawn(0, 0.4, { mass: 80 });
    stage.play(15, 0);
    expect([raft.y, raft.awake]).toEqual([expect.closeTo(0.25 - 0.3, 2), false]);
  });

  it('is shoved through what its filter leaves out', () => {
    const stage = new Stage();
    stage.floor();
    stage.spawn(0, 0, { mass: 80, filter: { ignore: stage.block(1, 0, 2, 3) } });
    stage.hero.body.applyImpulse([800, 0]);
    stage.play(2, 0);
    expect(stage.foot[0]).toBeCloseTo(5, 0.5);
  });

  it('is a checked property', () => {
    const stage = new Stage();
    stage.floor();
    const hero = stage.spawn(0, 0);
    expect(() => stage.spawn(5, 0, { mass: 0 })).toThrow(/mass must be/);
    expect(() => (hero.mass = '80')).toThrow(/mass must be/);
    expect([hero.mass, stage.world.bodies.length]).toEqual([undefined, 2]);
    hero.mass = 70;
    hero.body.colliders[0].setShape(new Capsule({ length: 1, radius: 0.39 }));
    expect([hero.mass, hero.body.type]).toEqual([70, 'dynamic']);
    hero.mass = undefined;
    stage.play(1, 2);
    expect([hero.mass, hero.body.type, stage.foot[0]]).toEqual([
      undefined,
      'kinematic',
      expect.closeTo(2, 9),
    ]);
  });

  it('goes on the same from a snapshot taken at any moment', () => {
    const stage = new Stage();
    const random = seeded(2);
    addBridge(stage);
    stage.block(-3.6, 0, -3.1, 0.5, { ...DYNAMIC, mass: 30 });
    addBoulder(stage, [7, 0.9], [-4, 0], { mass: 60 });
    stage.spawn(-5, 0, { mass: 80 });
    for (let round = 0; round < 12; round++) {
      const move = [random(1, 4) * DT, random(-3, 0.5) * DT];
      stage.move(move);
      const worlds = [stage.world, World.fromSnapshot(stage.world.snapshot())];
      for (const world of worlds)
        for (let i = 0; i < 15; i++) {
          world.step();
          world.characters[0].move(move);
        }
      expect([worlds[1].characters[0].mass, worlds[1].hash()]).toEqual([80, worlds[0].hash()]);
    }
  });
});

it('a rounded rectangle stands on its outline', () => {
  const stage = new Stage();
  stage.floor();
  stage.block(3, 0, 4, 5);
  const hero = stage.spawn(0, 2, { shape: new Rectangle({ width: 0.6, height: 1.6, radius: 0.1 }) });
  stage.play(2, 3);
  expect(hero.position).toEqual(closeTo([2.6, 0.9], 6));
});
