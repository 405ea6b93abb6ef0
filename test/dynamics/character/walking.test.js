import { CharacterController, Circle, getCollisionInfo, Rectangle, Segment, World } from 'carom';
import { describe, expect, it } from 'vitest';
import { closeTo } from '../../close-to.js';
import { addWall, makeWorld, randomShape, seeded } from '../rigs.js';
import { DT, Stage, VARIANTS } from './stage.js';

const grounded = (move) => expect(move.grounded).toBe(true);
const tan = (degrees) => Math.tan((degrees * Math.PI) / 180);

describe.each(VARIANTS)('a $figure character at $unit units a metre', (variant) => {
  it('lands exactly on the floor, and says what it stands on', () => {
    const stage = new Stage(variant);
    const floor = stage.floor();
    stage.spawn(0, 2);
    expect(stage.move([0, -1])).toMatchObject({
      grounded: false,
      groundBody: null,
      groundNormal: null,
      hits: [],
    });
    const move = stage.move([0, -100]);
    expect(move).toMatchObject(
      closeTo({ translation: stage.toWorld([0, -1]), groundNormal: [0, variant.flip] }),
    );
    expect(move.groundBody).toBe(floor);
    expect(move.hits).toHaveLength(1);
    expect(move.hits[0]).toMatchObject(closeTo({ point: [0, 0], distance: variant.unit, fraction: 0.01 }));
    expect(stage.move([0, 0]).grounded).toBe(true);
    expect(stage.move([0, 0.05]).grounded).toBe(false);
  });

  it.each([0, 17, -33, 45])('keeps its speed across tiles and a chain that slope by %i°', (degrees) => {
    for (const isChain of [false, true]) {
      const stage = new Stage(variant);
      const at = (i) => [i * 0.7, i * 0.7 * tan(degrees)];
      const points = Array.from({ length: 30 }, (_, i) => at(i - 5));
      if (isChain) stage.chain(points);
      else
        for (let i = -5; i < 25; i++) stage.polygon(at(i), at(i + 1), [at(i + 1)[0], -40], [at(i)[0], -40]);
      stage.spawn(0, 1, { stepHeight: 0 });
      stage.move([0, -3]);
      const [x, y] = stage.foot;
      expect(x).toBeCloseTo(0, 9);
      stage.play(2, 6, grounded);
      expect(stage.foot).toEqual(closeTo([12, y + 12 * tan(degrees)], 5));
      stage.play(0.5, 0, grounded);
      expect(stage.foot[0]).toBeCloseTo(12, 5);
    }
  });

  it.each([0, 1e7])('crosses tiles that are laid unevenly, at x = %f', (start) => {
    const random = seeded(1);
    const stage = new Stage(variant);
    for (let x = start - 2; x < start + 14; x++)
      stage.block(x, -1, x + 1 - random(0, 1e-3), random(-1e-4, 0));
    stage.spawn(start, 0, { stepHeight: 0 });
    stage.play(2, 5, grounded);
    expect(stage.foot).toEqual(closeTo([start + 10, 0], 3));
  });

  it('follows hills alike in one long move and in many short ones', () => {
    const ends = [1, 300].map((moves) => {
      const stage = new Stage(variant);
      stage.chain(Array.from({ length: 60 }, (_, i) => [i / 2 - 5, 0.8 * Math.sin(i / 2)]));
      stage.spawn(0, 2);
      stage.move([0, -5]);
      for (let i = 0; i < moves; i++) grounded(stage.move([12 / moves, 0]));
      return stage.foot;
    });
    expect(ends[0][0]).toBeCloseTo(12, 5);
    expect(ends[0]).toEqual(closeTo(ends[1], 4));
  });

  it('falls freely while it presses against a tiled wall', () => {
    const stage = new Stage(variant);
    for (let y = -30; y < 3; y++) stage.block(1, y, 2, y + 1);
    stage.spawn(0, 0);
    for (let i = 0; i < 200; i++) expect(stage.move([0.07, -0.1]).grounded).toBe(false);
    expect(stage.foot).toEqual(closeTo([0.6, -20], 5));
  });

  it('cannot climb a slope past its limit, and slides down one even when pressing into it', () => {
    const stage = new Stage(variant);
    stage.floor();
    stage.polygon([1, 0], [6, 0], [6, 5 * tan(55)]);
    stage.spawn(0, 0);
    stage.play(1, 5, grounded);
    expect(stage.foot[1]).toBeCloseTo(0, 5);
    stage.hero.position = stage.toWorld([4, 7]);
    stage.play(3, 0.5);
    expect(stage.foot[1]).toBeCloseTo(0, 5);

    stage.spawn(-2, 0, { maxSlope: 1 });
    stage.world.characters[0].remove();
    stage.play(1.2, 5, grounded);
    expect(stage.foot[1]).toBeGreaterThan(4);
  });

  it.each([0.3, 4])('walks up and down stairs at %f m/s', (speed) => {
    const stage = new Stage(variant);
    stage.floor();
    for (let i = 0; i < 4; i++) stage.block(1 + 0.3 * i, 0.3 * i, 4, 0.3 * i + 0.3);
    stage.spawn(0, 0);
    stage.play(3 / speed, speed, grounded);
    expect(stage.foot).toEqual(closeTo([3, 1.2], 4));
    stage.play(3 / speed, -speed, grounded);
    expect(stage.foot).toEqual(closeTo([0, 0], 4));
  });

  it('stops at a ledge that is too high, or has no room above it', () => {
    for (const [height, hasRoof] of [
      [0.32, false],
      [0.25, true],
    ]) {
      const stage = new Stage(variant);
      stage.floor();
      stage.block(1, 0, 4, height);
      if (hasRoof) stage.block(-5, 2 * stage.figure.half + 0.05, 5, 3);
      stage.spawn(0, 0);
      stage.play(1, 4);
      expect(stage.foot[0]).toBeLessThan(0.7);
    }
  });

  it('falls from a ledge that is higher than it snaps', () => {
    const stage = new Stage(variant);
    stage.floor();
    stage.block(-3, 0, 1, 1);
    stage.spawn(0, 1);
    let airborne = 0;
    stage.play(1, 4, (move) => (airborne += !move.grounded));
    expect(airborne).toBeGreaterThan(18);
    expect(stage.foot).toEqual(closeTo([4, 0], 1));
  });

  it.each([
    [
      'a wall',
      [
        [2, 0],
        [3, 0],
        [3, 4],
        [2, 4],
      ],
    ],
    [
      'a steep slope',
      [
        [2, 0],
        [4, 0],
        [4, 5],
      ],
    ],
    [
      'a roof that comes down',
      [
        [-2, 3],
        [6, 0],
        [6, 3],
      ],
    ],
  ])('comes to a dead stop in the corner under %s', (_, points) => {
    const stage = new Stage(variant);
    stage.floor();
    stage.polygon(...points);
    stage.spawn(-1, 0);
    stage.play(2, 5);
    const { foot } = stage;
    stage.play(0.5, 5, (move) => {
      expect(move).toMatchObject({ grounded: true, crushed: false });
      expect(stage.foot).toEqual(closeTo(foot, 9));
    });
    stage.play(0.5, -2);
    expect(stage.foot[0]).toBeCloseTo(foot[0] - 1, 6);
  });

  it('stands still between two steep slopes, and can jump out', () => {
    const stage = new Stage(variant);
    stage.chain([
      [-2, 5],
      [0, 0],
      [2, 4],
    ]);
    stage.spawn(0.3, 4);
    stage.play(2, 0);
    const { foot } = stage;
    stage.play(0.2, 1, grounded);
    expect(stage.foot).toEqual(closeTo(foot, 9));
    expect(stage.move([0, 0.5]).translation).toEqual(closeTo(stage.toWorld([0, 0.5])));
  });

  it('passes along a tiled corridor of exactly its height', () => {
    const stage = new Stage(variant);
    const height = 2 * stage.figure.half;
    for (let x = -2; x < 12; x++) {
      stage.block(x, -1, x + 1, 0);
      stage.block(x, height, x + 1, height + 1);
    }
    stage.spawn(0, 0);
    stage.play(2, 5, (move) => expect(move.crushed).toBe(false));
    expect(stage.foot).toEqual(closeTo([10, 0], 5));
  });

  it('rises out of tiles that it starts inside', () => {
    const stage = new Stage(variant);
    for (let x = -2; x < 2; x++) stage.block(x, -1, x + 1, 0);
    stage.spawn(0.38, -0.15);
    expect(stage.move([0, 0])).toMatchObject({ grounded: true, crushed: false });
    expect(stage.foot).toEqual(closeTo([0.38, 0], 5));
  });

  it('jumps up through one-way tiles, stands on them, and drops through with one short move', () => {
    for (const x of [0.05, 0.15, 0.39, 0.5]) {
      const stage = new Stage(variant);
      stage.floor();
      for (let left = -3; left < 3; left++) stage.block(left, 1.8, left + 1, 2, { oneWay: true });
      stage.spawn(x, 0);
      stage.fall = 6;
      stage.play(2, 0);
      expect(stage.foot).toEqual(closeTo([x, 0], 5));
      stage.fall = 7.5;
      stage.play(2, 0);
      expect(stage.foot).toEqual(closeTo([x, 2], 5));
      stage.play(0.5, -2, grounded);
      expect(stage.move([0, -10 * DT * DT], { dropThrough: true }).grounded).toBe(false);
      stage.play(1, 0);
      expect(stage.foot).toEqual(closeTo([x - 1, 0], 5));
      grounded(stage.move([0, -1], { dropThrough: true }));
    }
  });
});

describe('a character with no up', () => {
  it('slides alike along a wall at any angle, and has no ground', () => {
    for (let rotation = 0; rotation < 6.3; rotation += 0.45) {
      const turned = ([x, y]) => [
        x * Math.cos(rotation) - y * Math.sin(rotation),
        x * Math.sin(rotation) + y * Math.cos(rotation),
      ];
      const world = makeWorld();
      for (let i = -2; i < 8; i++) addWall(world, 1, 1, turned([i, -1.5]), { rotation });
      const hero = new CharacterController(world, { shape: new Circle({ radius: 0.5 }) });
      expect(hero.move(turned([5, -3])).grounded).toBe(false);
      expect(hero.position).toEqual(closeTo(turned([5, -0.5]), 6));
    }
  });
});

describe('a character among random obstacles', () => {
  it('never ends inside one, or outside its room', () => {
    for (let seed = 0; seed < 12; seed++) {
      const random = seeded(seed);
      const stage = new Stage(VARIANTS[2 * (seed % 3)]);
      const { world } = stage;
      stage.chain([
        [-6, -6],
        [6, -6],
        [6, 6],
        [-6, 6],
        [-6, -6],
      ]);
      for (let i = 0; i < 25; i++) {
        const position = [random(-6, 6), random(-6, 2)];
        world.createBody({
          type: 'static',
          shape: randomShape(random, random(0.2, 1)),
          position,
          rotation: random(0, 6),
        });
      }
      const hero = stage.spawn(0, 4);
      for (let i = 0; i < 250; i++) {
        const size = i % 25 === 0 ? 30 : 0.4;
        expect(stage.move([random(-size, size), random(-size, size / 2)]).crushed).toBe(false);
        const shape = hero.body.colliders[0].getShape();
        for (const other of world.queryShape(shape, { ignore: hero.body })) {
          expect(getCollisionInfo(shape, other.getShape()).depth).toBeLessThan(1e-3);
        }
        expect(Math.max(...hero.position.map(Math.abs))).toBeLessThan(6);
      }
    }
  });
});

describe('a character', () => {
  it('follows gravity for its up, unless it is given one', () => {
    const world = makeWorld(10);
    const shape = new Circle({ radius: 0.5 });
    const free = new CharacterController(world, { shape });
    const fixed = new CharacterController(world, { shape, position: [0, 5], up: [0, 3] });
    addWall(world, 1, 20, [2, 0]);
    world.gravity = [4, 0];
    expect([free.up, fixed.up]).toEqual([
      [-1, 0],
      [0, 1],
    ]);
    expect([free.move([3, 0]).grounded, fixed.move([3, 0]).grounded]).toEqual([true, false]);
  });

  it('obeys its filter, the filters of its collider, and shouldCollide', () => {
    const stage = new Stage();
    const walls = [2, 4, 6, 8, 10, 12].map((x, i) => stage.block(x, -5, x + 1, 5, { category: 1 << i }));
    const filter = { mask: ~1, ignore: walls[1], test: ({ body }) => body !== walls[2] };
    stage.spawn(0, 0, { filter }).body.colliders[0].mask = ~8;
    stage.world.shouldCollide = (a) => a.body !== walls[4];
    expect(stage.move([20, 0]).hits.map(({ body }) => body.id)).toEqual([walls[5].id]);
    expect(stage.foot[0]).toBeCloseTo(11.6);
  });

  it('crouches when its collider takes a new shape', () => {
    const stage = new Stage({ figure: 'box' });
    stage.floor();
    stage.block(1, 1.2, 3, 4);
    const hero = stage.spawn(0, 0);
    stage.move([4, 0]);
    expect(stage.foot[0]).toBeCloseTo(0.6);
    hero.body.colliders[0].setShape(new Rectangle({ width: 0.8, height: 1, position: [0, -0.4] }));
    stage.move([4, 0]);
    expect(stage.foot).toEqual(closeTo([4.6, 0]));
  });

  it('is stopped by another', () => {
    const stage = new Stage();
    const other = stage.spawn(3, 0);
    stage.spawn(0, 0);
    expect(stage.move([5, 0]).hits[0].body).toBe(other.body);
    stage.world.step();
    expect([stage.foot[0], other.position[0]]).toEqual(closeTo([2.2, 3]));
  });

  it('refuses bad input, and changes nothing', () => {
    const world = new World();
    const shape = new Circle({ radius: 1 });
    const make = (options) => () => new CharacterController(world, { shape, ...options });
    expect(() => new CharacterController({}, { shape })).toThrow(/world must be a World/);
    expect(make({ shape: new Segment({ from: [0, 0], to: [1, 0] }) })).toThrow(/shape/);
    expect(make({ up: [0, 0] })).toThrow(/up/);
    expect(make({ maxSlope: 45 })).toThrow(/maxSlope/);
    expect(make({ stepHeight: -1 })).toThrow(/stepHeight/);
    expect(make({ position: [NaN, 0] })).toThrow(/position/);
    expect(make({ stepHieght: 1 })).toThrow(/Did you mean 'stepHeight'/);
    expect(make({ filter: { ignore: new World().createBody() } })).toThrow(/another/);
    expect([world.bodies, world.characters]).toEqual([[], []]);

    const hero = make({ filter: { test: () => world.createBody() } })();
    addWall(world, 1, 1, [3, 0]);
    expect(() => hero.move([Infinity, 0])).toThrow(/translation/);
    expect(() => hero.move([5, 0])).toThrow(/cannot be changed/);
    expect(hero.position).toEqual([0, 0]);
    hero.remove();
    hero.remove();
    expect([hero.removed, hero.position, world.characters]).toEqual([true, [0, 0], []]);
    expect(() => hero.move([1, 0])).toThrow(/removed/);
  });
});
