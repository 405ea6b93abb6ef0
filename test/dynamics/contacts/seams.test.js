import { Capsule, Circle, createChain, Rectangle, World } from 'carom';
import { describe, expect, it } from 'vitest';
import { closeTo } from '../../close-to.js';
import { addBall, addBody, addBox, addWall, makeWorld, run, seeded } from '../rigs.js';

/** Each stands with its centre 0.5 above the surface. */
const RIDERS = {
  box: (unit) => ({ shape: new Rectangle({ width: unit, height: unit }) }),
  'locked box': (unit) => ({ shape: new Rectangle({ width: unit, height: unit }), fixedRotation: true }),
  'locked capsule': (unit) => ({
    shape: new Capsule({ length: 0.4 * unit, radius: 0.3 * unit }),
    fixedRotation: true,
  }),
  ball: (unit) => ({ shape: new Circle({ radius: 0.5 * unit }) }),
};

const TILES = 200;
const square = (unit, position) => new Rectangle({ width: unit, height: unit, position });
const row = (make, count = TILES) => Array.from({ length: count }, (_, i) => make(i));

/** Each makes a surface that runs from x = 0 to TILES along y = 0, in a turned frame. */
const TERRAINS = {
  slab: (add, unit) => add(new Rectangle({ width: TILES * unit, height: unit }), [TILES / 2, -0.5]),
  tiles: (add, unit) => row((i) => add(square(unit), [i + 0.5, -0.5])),
  'two rows of tiles': (add, unit) =>
    row((i) => add(square(unit), [(i >> 1) + 0.5, -0.5 - (i & 1)]), 2 * TILES),
  'tiles of one body': (add, unit) =>
    add(
      row((i) => square(unit, [(i + 0.5) * unit, -0.5 * unit])),
      [0, 0],
    ),
  'a chain': (add, unit) => add(createChain(row((i) => [i * unit, 0], TILES + 1)), [0, 0]),
  'tiles that were removed and put back': (add, unit, world) => {
    const tiles = TERRAINS.tiles(add, unit);
    world.step();
    for (let i = 0; i < TILES; i += 3) tiles[i].remove();
    world.step();
    for (let i = 0; i < TILES; i += 3) add(square(unit), [i + 0.5, -0.5]);
  },
};

/** The velocity along and off the surface after each step, in m/s, of a rider from each of some offsets. */
function coast(
  terrain,
  rider,
  { rotation = 0, unit = 1, speed = 5, seconds = 2, gravity = [0, -10], offsets = 3 },
) {
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  const turned = ([x, y]) => [(cos * x - sin * y) * unit, (sin * x + cos * y) * unit];
  const world = new World({ gravity: turned(gravity), unitsPerMeter: unit });
  const add = (shape, at) => addBody(world, shape, turned(at), { type: 'static', rotation });
  TERRAINS[terrain](add, unit, world);
  const options = { ...RIDERS[rider](unit), rotation, velocity: turned([speed, 0]), group: -1 };
  const bodies = row((i) => addBody(world, undefined, turned([1 + i / offsets, 0.5]), options), offsets);
  const velocities = [];
  run(world, seconds, () => {
    for (const {
      velocity: [x, y],
    } of bodies)
      velocities.push([(cos * x + sin * y) / unit, (cos * y - sin * x) / unit]);
  });
  return velocities;
}

function expectSmooth(terrain, rider, options) {
  const smooth = coast('slab', rider, options);
  const seamed = coast(terrain, rider, options);
  const worst = (measure) =>
    seamed.reduce((most, velocity, i) => Math.max(most, Math.abs(measure(velocity, i))), 0);
  expect(worst(([along], i) => along - smooth[i][0])).toBeLessThan(0.05);
  expect(worst(([, off]) => off)).toBeLessThan(0.05);
}

describe.each(Object.keys(RIDERS))('a %s', (rider) => {
  it('coasts over 200 tiles as over one slab, from ten offsets', () => {
    expectSmooth('tiles', rider, { seconds: 39, offsets: 10 });
  });

  it.each(Object.keys(TERRAINS).slice(1))('coasts over %s, slowly, fast and in pixels', (terrain) => {
    expectSmooth(terrain, rider, { offsets: 10 });
    expectSmooth(terrain, rider, { speed: 0.4 });
    expectSmooth(terrain, rider, { speed: 170, seconds: 1 });
    expectSmooth(terrain, rider, { unit: 32 });
  });

  it.each(['tiles', 'a chain'])('coasts over %s at any angle', (terrain) => {
    for (const rotation of [0.01, 0.3, Math.PI / 4, 1.2, 2.5, Math.PI, -0.7]) {
      expectSmooth(terrain, rider, { rotation, gravity: [3, -10] });
    }
  });

  it.each(['tiles', 'two rows of tiles', 'a chain'])('falls while pressed to a wall of %s', (terrain) => {
    expectSmooth(terrain, rider, { rotation: -Math.PI / 2, speed: 0, gravity: [10, -30], seconds: 3 });
  });

  it.each([
    ['a wall on the floor', 3, 5],
    ['a wall on the floor', 3, 100],
    ['a step', 0.6, 2],
  ])('is still stopped by %s, %f high, at %i m/s', (_, height, speed) => {
    for (const isChain of [false, true]) {
      const world = makeWorld(10);
      if (isChain) {
        const points = [...row((i) => [i, 0], 5), [4, height], [8, height]];
        addBody(world, createChain(points), [0, 0], { type: 'static' });
      } else {
        row((i) => addWall(world, 1, 1, [i + 0.5, -0.5]), 8);
        for (let top = height; top > 0; top--) addWall(world, 1, 1, [4.5, top - 0.5]);
      }
      const options = RIDERS[rider](1);
      const body = addBody(world, undefined, [1, 0.5], { ...options, velocity: [speed, 0] });
      run(world, 2, () => {
        body.applyForce([2 * body.mass, 0]);
        expect(body.x + options.shape.getAABB().max[0]).toBeLessThan(4.02);
      });
      expect(body.y).toBeCloseTo(0.5, 1);
    }
  });
});

describe('real corners of tiles', () => {
  it('stop a locked box at a lip of 3 cm', () => {
    const world = makeWorld(10);
    row((i) => addWall(world, 1, 1, [i + 0.5, i < 4 ? -0.5 : -0.47]), 8);
    const box = addBox(world, 1, 1, [1, 0.5], { velocity: [5, 0], fixedRotation: true });
    run(world, 1);
    expect(box.x).toBeCloseTo(3.5, 1);
  });

  it('deflect a ball as those of one slab do', () => {
    const ends = [1, 4].map((width) => {
      const world = makeWorld(10);
      for (let x = 0; x < 4; x += width) addWall(world, width, 1, [x + width / 2, -0.5]);
      const ball = addBall(world, 0.5, [4.3, 2], { restitution: 0.5 });
      run(world, 1);
      return ball.velocity;
    });
    expect(ends[0][0]).toBeGreaterThan(2);
    expect(ends[0]).toEqual(closeTo(ends[1], 5));
  });

  it('appear when a neighbour is removed', () => {
    const world = makeWorld(10);
    const tiles = row((i) => addWall(world, 1, 1, [i + 0.5, -0.5]), 4);
    const ball = addBall(world, 0.3, [2.1, 0.3]);
    run(world, 1);
    tiles[2].remove();
    run(world, 1.5, () => expect(ball.y > -0.1 || ball.y < -1 || ball.x > 2.28).toBe(true));
    expect(ball.y).toBeLessThan(-0.5);
  });

  it('hold a ball in a valley, and turn one at the crest of a roof', () => {
    const world = makeWorld(10);
    addBody(
      world,
      createChain([
        [-3, 3],
        [0, 0],
        [3, 3],
        [6, 0],
      ]),
      [0, 0],
      { type: 'static' },
    );
    const held = addBall(world, 0.5, [0, 3]);
    const turned = addBall(world, 0.5, [3, 6], { restitution: 0.5 });
    run(world, 0.8);
    expect(turned.velocity[1]).toBeGreaterThan(2);
    turned.remove();
    run(world, 2);
    expect(held.position).toEqual(closeTo([0, Math.SQRT1_2], 2));
  });

  it('are not hidden by a neighbour that shouldCollide refuses', () => {
    const world = makeWorld();
    addWall(world, 1, 3, [0.5, 0]);
    const ghost = addWall(world, 1, 3, [-0.5, 0]);
    world.shouldCollide = (a) => a.body !== ghost;
    const ball = addBall(world, 0.5, [-3, 0], { velocity: [5, 0], restitution: 1 });
    run(world, 1);
    expect(ball.position).toEqual(closeTo([-3, 0], 3));
  });
});

describe('a bounce on a seam', () => {
  const bounce = (width, addMover, g) => {
    const world = makeWorld(g);
    for (let x = -4; x < 4; x += width) addWall(world, width, 1, [x + width / 2, -0.5]);
    const body = addMover(world);
    while (body.velocity[1] <= 0 && world.time < 2) world.step();
    return [...body.position, ...body.velocity, body.angularVelocity];
  };

  it.each([0, 0.2, 0.499, 0.5])('sends a flat box at x = %f back as one slab does', (x) => {
    const drop = (world) => addBox(world, 1, 0.5, [x, 2], { restitution: 0.5 });
    expect(bounce(1, drop, 10)).toEqual(closeTo(bounce(8, drop, 10), 4));
  });

  it.each([0, 0.01, -0.04])('sends a bullet that hits at x = %f back as one slab does', (x) => {
    for (const across of [0, 40, 300, -900]) {
      const options = { restitution: 1, bullet: true, velocity: [across, -300] };
      const shoot = (world) => addBall(world, 0.05, [x - across / 300, 1.05], options);
      expect(bounce(1, shoot, 0)).toEqual(closeTo(bounce(8, shoot, 0), 2));
    }
  });
});

describe.each(['slab', 'tiles', 'a chain'])('a box that lands flat on %s', (terrain) => {
  it.each([
    [3.3, 0, 0],
    [3.3, 5, 0.1],
    [1, 5, 0],
    [1, 5, 0.6],
  ])('stays down, %f wide at %f m/s with friction %f', (width, speed, friction) => {
    const world = makeWorld(10);
    TERRAINS[terrain]((shape, at) => addBody(world, shape, at, { type: 'static', friction }), 1);
    const box = addBox(world, width, 1, [5.37, 3.5], { velocity: [speed, 0], friction });
    run(world, 0.8, () => expect(box.velocity[1]).toBeLessThan(0.05));
    // Friction has taken its share of all the momentum that gravity gave.
    expect(box.velocity).toEqual(closeTo([speed - friction * 8, 0], 1));
  });
});

describe.each([
  ['solid', undefined],
  ['one-way', [0, 1]],
])('a %s chain', (_, oneWay) => {
  it.each([0.05, 0.2, 0.4])(
    'holds the corner of a box that falls on the join in a valley of slope %f',
    (slope) => {
      const random = seeded(3);
      const shape = createChain([-3, 0, 3].map((x) => [x, slope * Math.abs(x)]));
      for (let trial = 0; trial < 40; trial++) {
        const world = makeWorld(10);
        world.createBody({ type: 'static', shape, oneWay });
        const position = [random(-0.003, 0.003), random(0.75, 2)];
        const box = addBox(world, 1, 1, position, { rotation: Math.PI / 4 + random(-0.004, 0.004) });
        run(world, 2, () => expect(box.y).toBeGreaterThan(0.49));
      }
    },
  );
});
