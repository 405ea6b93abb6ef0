import { Circle, Segment, splitShape, World } from 'carom';
import { describe, expect, it } from 'vitest';
import { closeTo } from '../../close-to.js';
import { anyShape, box, cross, seeded, subtract, TRIALS } from '../../reference-geometry.js';
import { addBall, addBox, addFloor, addWall, makeWorld, momentumOf, run } from '../rigs.js';

const SEEDS = Array.from({ length: 30 * TRIALS }, (_, seed) => seed + 1);
const areaOf = (shape) => shape.computeMass(1).mass;
const randomLine = (random) => [0, 1].map(() => [4 * random() - 2, 4 * random() - 2]);

describe('splitShape', () => {
  it.each(SEEDS)('puts each point of a shape in the part on its side: seed %i', (seed) => {
    const random = seeded(seed);
    const shape = anyShape(random, { spread: 0.5 });
    const [a, b] = randomLine(random);
    const parts = splitShape(shape, a, b);
    expect(parts.reduce((sum, part) => sum + areaOf(part), 0)).toBeCloseTo(areaOf(shape), 6);
    if (parts.length === 1) return expect(parts[0]).toBe(shape);
    let wrong = 0;
    for (let i = 0; i < 1000; i++) {
      const point = [4 * random() - 2, 4 * random() - 2];
      const side = +(cross(subtract(b, a), subtract(point, a)) < 0);
      expect(parts[1 - side].containsPoint(point)).toBe(false);
      wrong += parts[side].containsPoint(point) !== shape.containsPoint(point);
    }
    // Chords stray from an arc by a thousandth of its radius.
    expect(wrong).toBeLessThanOrEqual(shape.radius ? 4 : 0);
  });

  it('cuts a cap of the right area from a circle, a box from corner to corner, and a segment', () => {
    const caps = splitShape(new Circle({ radius: 2, userData: 'melon' }), [0, 1], [1, 1]);
    expect(caps.map(areaOf)).toEqual(
      closeTo([(4 * Math.PI) / 3 - Math.sqrt(3), (8 * Math.PI) / 3 + Math.sqrt(3)], 2),
    );
    expect(caps.map(({ userData }) => userData)).toEqual(['melon', 'melon']);
    expect(splitShape(box(2, 2), [-1, -1], [1, 1]).map(({ vertices }) => vertices.length)).toEqual([3, 3]);
    const halves = splitShape(new Segment({ from: [0, 0], to: [4, 0] }), [1, 0], [1, 1]);
    expect(halves.map((half) => half.getVertices().sort())).toEqual([
      [
        [0, 0],
        [1, 0],
      ],
      [
        [1, 0],
        [4, 0],
      ],
    ]);
  });

  it('misses along an edge and through a corner, and refuses a line of one point', () => {
    const square = box(2, 2);
    expect(splitShape(square, [1, 0], [1, 1])).toEqual([square]);
    expect(splitShape(square, [2, 0], [0, 2 - 1e-12])).toEqual([square]);
    expect(splitShape(box(1e-4, 1e-4), [5e-5 - 5e-10, 0], [5e-5 - 5e-10, 1])).toHaveLength(1);
    expect(() => splitShape(square, [1, 1], [1, 1])).toThrow(/b must be a different point than a/);
  });
});

describe('body.split', () => {
  it.each(SEEDS)('keeps mass and momentum: seed %i', (seed) => {
    const random = seeded(seed);
    const world = makeWorld();
    const body = world.createBody({
      colliders: [0, 1, 2].map(() => ({ shape: anyShape(random, { spread: 1 }), density: 1 + 5 * random() })),
      rotation: 6 * random(),
      scale: seed % 3 ? 1 : [-1.5, 1.5],
      velocity: [3, -4],
      angularVelocity: 5,
      mass: seed % 4 ? undefined : 11,
    });
    if (seed % 5 === 0) body.setMassData({ mass: 3, inertia: 2, centroid: [0.1, 0] });
    const [a, b] = randomLine(random);
    const whole = body.velocity;
    const totals = (bodies) => [
      bodies.reduce((sum, { mass }) => sum + mass, 0),
      momentumOf(bodies),
      // As seen from a frame that moves with the whole.
      bodies.reduce(
        (sum, { mass, inertia, centerOfMass, velocity, angularVelocity }) =>
          sum + inertia * angularVelocity + mass * cross(centerOfMass, subtract(velocity, whole)),
        0,
      ),
    ];
    const before = totals([body]);
    const parts = body.split(a, b);
    expect(world.bodies).toEqual(parts);
    expect(totals(parts)).toEqual(closeTo(before, 8));
    const sides = parts.map((part) => Math.sign(cross(subtract(b, a), subtract(part.centerOfMass, a))));
    if (parts.length > 1) expect(sides).toEqual([1, -1]);
  });

  it('gives each half of a spinning crate its own velocity, and the materials and options of the whole', () => {
    const world = makeWorld();
    const options = {
      friction: 0.2,
      density: 3,
      category: 4,
      linearDamping: 0.5,
      bullet: true,
      userData: 'crate',
    };
    const crate = addBox(world, 2, 2, [5, 5], { ...options, velocity: [1, 0], angularVelocity: 2 });
    crate.colliders[0].userData = 'wood';
    const added = [];
    world.on('bodyAdded', ({ body }) => added.push(body.mass));
    const parts = crate.split([5, 0], [5, 1]);
    expect(parts[0]).toBe(crate);
    expect(parts.map(({ velocity, angularVelocity }) => [velocity, angularVelocity])).toEqual(
      closeTo([
        [[1, -1], 2],
        [[1, 1], 2],
      ]),
    );
    for (const part of parts) {
      expect(Object.keys(options).map((key) => part[key])).toEqual(Object.values(options));
      expect(part.colliders.map(({ userData }) => userData)).toEqual(['wood']);
    }
    expect(added).toEqual([6]);
  });

  it('misses where the line passes by, or cuts only a sensor', () => {
    const world = makeWorld();
    const crate = addBox(world, 1, 1, [0, 0]);
    crate.addCollider(new Circle({ radius: 5 }), { sensor: true });
    const hash = world.hash();
    expect(crate.split([2, 0], [2, 1])).toEqual([crate]);
    expect(world.hash()).toBe(hash);
  });

  it.each([
    ['a rod', { shape: new Segment({ from: [-2, 0], to: [2, 0] }) }],
    ['a plank with no density', { shape: box(4, 1), density: 0 }],
    ['a plank that is static as yet', { shape: box(4, 1), type: 'static' }],
    ['a plank that would weigh as much anyway', { shape: box(4, 2) }],
  ])('shares the given mass of %s by size, and it stays given', (_, options) => {
    const parts = makeWorld()
      .createBody({ ...options, mass: 8 })
      .split([1, 0], [1, 1]);
    for (const part of parts) Object.assign(part, { type: 'dynamic', scale: 2 });
    expect(parts.map(({ mass }) => mass)).toEqual(closeTo([6, 2]));
  });

  it('stops both parts of a platform where moveTo has sent it', () => {
    const world = makeWorld();
    const platform = addBox(world, 4, 1, [0, 0], { type: 'kinematic' });
    platform.moveTo([0.2, 0], 0.1);
    const parts = platform.split([0, 0], [0, 1]);
    run(world, 1);
    for (const { x, y, rotation } of parts) expect([x, y, rotation]).toEqual(closeTo([0.2, 0, 0.1]));
  });

  it.each(SEEDS)('can be cut again and again next to its corners: seed %i', (seed) => {
    const random = seeded(seed);
    const world = makeWorld();
    let body = world.createBody({ shape: anyShape(random), mass: seed % 2 ? undefined : 0.01 });
    const { mass } = body;
    const pick = (list) => list[Math.floor(list.length * random())];
    for (let cut = 0; cut < 25; cut++) {
      const shape = body.colliders[0].getShape();
      const miss = 1e-9 ** random();
      const corner = pick(shape.getVertices?.() ?? [shape.position]).map((x) => x + miss * (random() - 0.5));
      body = pick(body.split(corner, randomLine(random)[0]));
    }
    expect(world.bodies.reduce((sum, part) => sum + part.mass, 0) / mass).toBeCloseTo(1, 9);
  });

  function hangSign() {
    const world = makeWorld(10);
    addFloor(world);
    const beam = addWall(world, 6, 0.2, [0, 8]);
    const sign = addBox(world, 4, 1, [0, 5]);
    const ropes = [-1, 1].map((x) =>
      world.createJoint({ type: 'distance', bodyA: beam, bodyB: sign, anchorA: [x, 8], anchorB: [x, 5.5] }),
    );
    run(world, 2);
    return { world, sign, ropes };
  }

  it('leaves each joint on the part that has its anchor', () => {
    const { world, sign, ropes } = hangSign();
    const parts = sign.split([0, 0], [0, 1]);
    expect(ropes.map(({ bodyB }) => bodyB)).toEqual(parts);
    const [top, bottom] = parts[1].split([0, 5], [1, 5]);
    run(world, 3);
    expect([ropes[1].bodyB, bottom.centerOfMass[1]]).toEqual([top, closeTo(0.25, 1)]);
    expect(ropes.map(({ tension }) => tension)).toEqual([closeTo(20, 0), closeTo(10, 0)]);
  });

  it('goes back and forth with checkpoints and snapshots', () => {
    const { world, sign, ropes } = hangSign();
    const play = (each) => {
      each.bodies[2].split([0.3, 0], [0, 9]);
      run(each, 1);
      return each.hash();
    };
    const [before, copy] = [world.checkpoint(), World.fromSnapshot(world.snapshot())];
    const hash = play(world);
    const [after, part] = [world.checkpoint(), ropes[1].bodyB];
    world.restore(before);
    expect([ropes[1].bodyB === sign, part.removed, sign.mass]).toEqual([true, true, 4]);
    expect([play(world), play(copy)]).toEqual([hash, hash]);
    world.restore(after);
    expect(ropes[1].bodyB).toBe(part);
    for (const each of [world, copy]) run(each, 1);
    expect(world.hash()).toBe(copy.hash());
  });

  it('cuts scenery, whose loosened part falls with what slept on it', () => {
    const world = makeWorld(10);
    const ledge = addWall(world, 8, 1, [0, 0]);
    const ball = addBall(world, 0.5, [3, 1]);
    run(world, 2);
    ledge.split([0, 0], [0, 1])[1].type = 'dynamic';
    run(world, 1);
    expect(ball.y).toBeLessThan(-3);
  });
});
