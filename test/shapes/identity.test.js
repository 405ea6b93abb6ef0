import { inspect } from 'node:util';
import * as carom from 'carom';
import { Circle, overlaps, Polygon, regularPolygonVertices, Shape, ShapeIndex, World } from 'carom';
import { expect, test } from 'vitest';
import { anyShape, seeded } from '../reference-geometry.js';

test('a shape has a type, and its JSON holds the options that make it again', () => {
  const random = seeded(1);
  for (let i = 0; i < 50; i++) {
    const shape = anyShape(random);
    shape.userData = { shape };
    new ShapeIndex([shape]);
    const { type, ...options } = JSON.parse(JSON.stringify(shape));
    expect([type, shape instanceof Shape]).toEqual([shape.constructor.name.toLowerCase(), true]);
    expect(new carom[shape.constructor.name](options).computeMass(1)).toEqual(shape.computeMass(1));
  }
});

test('a shape prints in a few lines', () => {
  expect(inspect(new Circle({ radius: 2 }), { breakLength: Infinity })).toBe(
    "Circle { type: 'circle', radius: 2, position: [ 0, 0 ], rotation: 0, scale: [ 1, 1 ] }",
  );
  const text = inspect(new Polygon({ vertices: regularPolygonVertices(1000, 1) }));
  expect(text.split('\n').length).toBeLessThan(20);
});

test('Shape takes no new subclass, but one of the five does', () => {
  class Star extends Shape {}
  expect(() => new Star()).toThrow(/subclass of Shape must be a Circle.*'Star'/);
  class Ball extends Circle {}
  expect(overlaps(new Ball({ radius: 1 }), new Ball({ radius: 2 }))).toBe(true);
});

test.each([
  ['angle', 'rotation'],
  ['isStatic', 'type'],
  ['bodyType', 'type'],
  ['linearVelocity', 'velocity'],
  ['isSensor', 'sensor'],
  ['isBullet', 'bullet'],
  ['bounciness', 'restitution'],
  ['frictionAir', 'linearDamping'],
  ['frictionStatic', 'friction'],
  ['categoryBits', 'category'],
  ['maskBits', 'mask'],
  ['x', 'position'],
])("the error for another engine's option %s names %s", (theirs, ours) => {
  expect(() => new World().createBody({ [theirs]: 1 })).toThrow(`Did you mean '${ours}'`);
});
