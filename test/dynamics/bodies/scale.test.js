import { CharacterController, Circle, Rectangle, World } from 'carom';
import { fromScene, toScene } from 'carom/scene';
import { describe, expect, it } from 'vitest';
import { closeTo } from '../../close-to.js';
import { ALL_KINDS, box, POLYGONAL, randomShape, seeded, TRIALS } from '../../reference-geometry.js';
import { addBall, addBox, addFloor, addWall, makeWorld, run } from '../rigs.js';

const shapesOf = (body) => body.colliders.map((collider) => collider.getShape().toJSON());

describe("a body's scale", () => {
  it.each(Array.from({ length: 20 * TRIALS }, (_, seed) => seed))(
    'maps its points, and 1 gives them back: seed %i',
    (seed) => {
      const random = seeded(seed + 1);
      const isEven = seed % 2 === 0;
      const factor = () => (random() < 0.5 ? -1 : 1) * (0.3 + 2 * random());
      const x = factor();
      const scale = [x, isEven ? Math.sign(factor()) * x : factor()];
      const shape = [0, 1, 2].map(() => randomShape(random, { kinds: isEven ? ALL_KINDS : POLYGONAL }));
      const options = { shape, position: [3, -2], rotation: 6 * random() };
      const world = makeWorld();
      const body = world.createBody(options);
      const [first, mass] = [shapesOf(body), body.mass];
      body.scale = 1.7;
      body.scale = scale;

      const [cos, sin] = [Math.cos(options.rotation), Math.sin(options.rotation)];
      for (let i = 0; i < 200; i++) {
        const local = [6 * random() - 3, 6 * random() - 3];
        const [u, v] = [local[0] * scale[0], local[1] * scale[1]];
        const point = [3 + cos * u - sin * v, -2 + sin * u + cos * v];
        expect(world.queryPoint(point).length).toBe(shape.filter((each) => each.containsPoint(local)).length);
        if (i === 0) expect([body.toWorld(local), body.toLocal(point)]).toEqual(closeTo([point, local]));
      }
      expect(body.getMatrix([])).toEqual(
        closeTo([cos * scale[0], sin * scale[0], -sin * scale[1], cos * scale[1], 3, -2]),
      );
      if (shape.some(({ type }) => type !== 'segment'))
        expect(body.mass).toBeCloseTo(mass * Math.abs(scale[0] * scale[1]), 9);
      expect(shapesOf(makeWorld().createBody({ ...options, scale }))).toEqual(closeTo(shapesOf(body)));

      for (const each of [body, World.fromSnapshot(world.snapshot()).bodies[0]]) {
        expect(each.scale).toEqual(scale);
        each.scale = [1, 1];
        expect(each.colliders.map((collider) => collider.getLocalShape().toJSON())).toEqual(
          shape.map((given) => given.toJSON()),
        );
        expect([each.mass, shapesOf(each)]).toEqual([mass, closeTo(first, 12)]);
      }
    },
  );

  it('turns a fighter round with his sword and his eyes', () => {
    const world = makeWorld();
    const [east, west] = [9, -9].map((x) => addWall(world, 1, 40, [x, 0]));
    const fighter = addBox(world, 1, 2, [0, 0]);
    const eyes = world.createRaycaster(fighter, { maxDistance: 20, offset: [0.4, 0.8], rotation: 0.5 });
    const lamp = addBall(world, 0.1, [1, 3]);
    const strap = world.createJoint({ type: 'distance', bodyA: fighter, bodyB: lamp, anchorA: [0.5, 1] });
    expect(eyes.hit.body).toBe(east);

    fighter.scale = [-1, 1];
    const sword = fighter.addCollider(box(2, 0.1, 1.5), { sensor: true });
    expect(eyes.hit.body).toBe(west);
    expect([eyes.origin, eyes.direction]).toEqual(
      closeTo([
        [-0.4, 0.8],
        [-Math.cos(0.5), Math.sin(0.5)],
      ]),
    );
    expect([sword.getShape().position, strap.anchorA]).toEqual(
      closeTo([
        [-1.5, 0],
        [-0.5, 1],
      ]),
    );
    const late = world.createJoint({ type: 'revolute', bodyA: fighter, bodyB: lamp, anchor: [-0.3, 0.2] });
    fighter.scale = 1;
    expect([sword.getShape().position, late.anchorA]).toEqual(
      closeTo([
        [1.5, 0],
        [0.3, 0.2],
      ]),
    );
  });

  const BELT = { friction: 1, surfaceSpeed: 2, oneWay: [0, 1] };
  /** Each makes a conveyor that runs to the right on top, and gives it a scale. */
  const MIRRORINGS = {
    afterwards: (world, scale) => (addWall(world, 40, 1, [0, 0], BELT).scale = scale),
    'as it is made': (world, scale) => addWall(world, 40, 1, [0, 0], { ...BELT, scale }),
    'before it has a collider': (world, scale) =>
      world.createBody({ type: 'static', scale }).addCollider(box(40, 1), BELT),
    'before they are set': (world, scale) => Object.assign(addWall(world, 40, 1, [0, 0], { scale }), BELT),
    'and then cut': (world, scale) =>
      addWall(world, 40, 1, [0, 0], { ...BELT, scale }).split([9, 0], [9, -1]),
  };

  it.each(Object.keys(MIRRORINGS))('mirrors oneWay and surfaceSpeed if it is mirrored %s', (when) => {
    for (const [x, y] of [
      [-1, 1],
      [1, -1],
      [-1, -1],
    ]) {
      const made = makeWorld(10 * y);
      MIRRORINGS[when](made, [x, y]);
      for (const world of [fromScene(toScene(made)), made]) {
        for (const belt of world.bodies) expect(belt).toMatchObject(BELT);
        const crate = addBox(world, 1, 1, [0, 1.2 * y], { friction: 1 });
        run(world, 1);
        expect([crate.velocity[0], crate.y]).toEqual(closeTo([2 * x, y], 2));
      }
    }
  });

  it('carries set mass data as it would the material, and leaves a given mass', () => {
    const world = makeWorld();
    const shape = box(2, 1, 1, 0.5);
    const [plain, custom, given] = [{}, {}, { mass: 7 }].map((options) =>
      world.createBody({ shape, ...options }),
    );
    custom.setMassData(shape.computeMass(1));
    for (const body of world.bodies) body.scale = [-3, 3];
    const read = ({ mass, inertia, centerOfMass }) => [mass, inertia, centerOfMass];
    expect(read(plain)).toEqual(closeTo([18, (18 * 45) / 12, [-3, 1.5]]));
    expect(read(custom)).toEqual(closeTo(read(plain)));
    expect(read(given)).toEqual(closeTo([7, (7 * 45) / 12, [-3, 1.5]]));
  });

  it('grows a sleeping fruit, and drops what slept on a shelf that shrinks', () => {
    const world = makeWorld(10);
    addFloor(world);
    const fruit = addBall(world, 0.5, [0, 0.5]);
    const shelf = addWall(world, 4, 0.2, [10, 3]);
    const jar = addBox(world, 0.5, 0.5, [11.5, 3.35]);
    run(world, 2);
    shelf.scale = [0.25, 1];
    for (let i = 1; i <= 60; i++) {
      fruit.scale = 1 + i / 60;
      world.step();
    }
    run(world, 2);
    expect([fruit.y, jar.y]).toEqual(closeTo([1, 0.25], 1));
  });

  it('shrinks a character under a low roof', () => {
    const world = makeWorld(10);
    addFloor(world);
    addWall(world, 4, 1, [4, 1.7]);
    const hero = new CharacterController(world, {
      shape: new Rectangle({ width: 1, height: 2 }),
      position: [0, 1.01],
    });
    hero.body.scale = [1, 0.5];
    run(world, 2, () => hero.move([0.05, -0.1]));
    expect(hero.body.position).toEqual(closeTo([6, 0.5], 1));
  });

  it('goes back with a checkpoint', () => {
    const world = makeWorld(10);
    addFloor(world);
    const crate = addBox(world, 1, 1, [0, 2], { scale: [2, 1], rotation: 0.3 });
    const saved = world.checkpoint();
    const play = () => {
      run(world, 0.5);
      crate.scale = [-crate.scale[0], 1.5];
      run(world, 1);
      return world.hash();
    };
    const hash = play();
    world.restore(saved);
    expect([crate.scale, crate.mass, play()]).toEqual([[2, 1], 2, hash]);
  });

  it.each([
    [[2, 1], /equal size on both axes for a shape with a radius/],
    [0, /scale/],
    [[1, NaN], /scale/],
    ['2', /scale/],
    [1e-11, /scale/],
  ])('refuses %j, and changes nothing', (scale, message) => {
    const world = makeWorld();
    const shape = [box(1, 1), new Circle({ radius: 1 })];
    const body = world.createBody({ shape });
    const hash = world.hash();
    expect(() => (body.scale = scale)).toThrow(message);
    expect(() => world.createBody({ shape, scale })).toThrow(message);
    expect([world.hash(), body.scale]).toEqual([hash, [1, 1]]);
  });
});
