// The property tests of queries draw rounded shapes too.
import { castRay, debugDraw, Polygon, Rectangle, regularPolygonVertices, World } from 'carom';
import { expect, test } from 'vitest';
import { closeTo } from '../close-to.js';
import { add, areaOf, box, outlineOf, anyShape, seeded } from '../reference-geometry.js';

const pill = (more) => new Rectangle({ width: 4, height: 2, radius: 0.5, ...more });

test('a radius grows the outline and rounds its corners', () => {
  const shape = pill();
  expect(shape.getAABB()).toEqual({ min: [-2.5, -1.5], max: [2.5, 1.5] });
  expect(shape.computeMass(2).mass).toBeCloseTo(2 * (8 + 12 * 0.5 + Math.PI / 4), 13);
  expect([shape.containsPoint([2.3, 1.4]), shape.containsPoint([2.4, 1.4])]).toEqual([true, false]);
  expect(castRay([5, 5], [-3, -4], 9, [shape]).distance).toBeCloseTo(4.5, 14);
  shape.radius = 0;
  expect(shape.getAABB().max).toEqual([2, 1]);
});

test('a shape that is stretched cannot be rounded, and stays as it was', () => {
  const shape = pill({ radius: 0, scale: [1, 2] });
  expect(() => (shape.radius = 1)).toThrow(/scale must be of equal size/);
  expect(shape.radius).toBe(0);
});

test('the mass is that of a fine polygon around the same outline', () => {
  const random = seeded(1);
  for (let i = 0; i < 30; i++) {
    const shape = anyShape(random, { kinds: ['rounded'] });
    const { points, radius } = outlineOf(shape);
    const disc = regularPolygonVertices(500, radius);
    const fine = Polygon.hull(points.flatMap((point) => disc.map((offset) => add(point, offset))));
    const [exact, near] = [shape.computeMass(3), fine.computeMass(3)];
    expect(exact.mass / near.mass).toBeCloseTo(1, 4);
    expect(exact.inertia / near.inertia).toBeCloseTo(1, 3.8);
    expect(exact.centroid).toEqual(near.centroid.map((value) => expect.closeTo(value, 4)));
  }
});

test('it is drawn as one round outline', () => {
  const shape = pill({ rotation: 1, scale: [-1, 1] });
  const outlines = [];
  debugDraw(shape, { polygon: (points) => outlines.push(points), circle() {}, line() {}, point() {} });
  expect(outlines.map(areaOf)).toEqual([expect.closeTo(shape.computeMass(1).mass, 1.9)]);
});

test('rounded bodies stack on their grown faces, and a snapshot keeps them', () => {
  const world = new World();
  world.createBody({ type: 'static', shape: box(40, 2, 0, -1) });
  const wedge = new Polygon({ vertices: regularPolygonVertices(4, 1), radius: 0.25, rotation: Math.PI / 4 });
  const bodies = [pill(), wedge].map((shape, i) => world.createBody({ shape, position: [0, 2 + 3 * i] }));
  for (let i = 0; i < 20; i++) world.step();
  const copy = World.fromSnapshot(world.snapshot());
  for (let i = 0; i < 200; i++) for (const each of [world, copy]) each.step();
  expect(bodies.map(({ y }) => y)).toEqual(closeTo([1.5, 3.25 + Math.SQRT1_2], 2));
  expect(copy.snapshot()).toEqual(world.snapshot());
  expect(copy.bodies.map((body) => body.colliders[0].getShape().radius)).toEqual([0, 0.5, 0.25]);
});
