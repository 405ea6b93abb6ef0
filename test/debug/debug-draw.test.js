import { Capsule, Circle, closestPoints, debugDraw, Rectangle, Segment, ShapeIndex } from 'carom';
import { expect, test } from 'vitest';
import { record } from './recorder.js';

const box = new Rectangle({ width: 4, height: 2, position: [10, 0], rotation: Math.PI / 2 });
const disc = new Circle({ radius: 2, position: [1, 2], scale: 1.5 });
const line = new Segment({ from: [0, 0], to: [1, 0], position: [0, 5] });

test('draws each shape as placed, with the method that fits it', () => {
  expect(record([box, disc, line], { colors: { awake: 'red' } })).toEqual({
    polygons: [{ vertices: box.getVertices(), color: 'red', filled: true }],
    circles: [{ center: [1, 2], radius: 3, color: 'red', filled: true }],
    lines: [{ from: [0, 5], to: [1, 5], color: 'red' }],
    points: [],
  });
});

test('draws a capsule as an outline on its surface that holds nearly all of its area', () => {
  const placement = { position: [3, 4], rotation: 0.7, scale: [-2, 2] };
  const [{ vertices }] = record(new Capsule({ length: 3, radius: 0.5, ...placement })).polygons;
  const spine = new Segment({ from: [0, -1.5], to: [0, 1.5], ...placement });
  let area = 0;
  vertices.forEach(([x, y], i) => {
    const [nextX, nextY] = vertices[(i + 1) % vertices.length];
    area += (x * nextY - y * nextX) / 2;
    expect(closestPoints(spine, new Circle({ radius: 0.25, position: [x, y] })).distance).toBeCloseTo(
      0.75,
      9,
    );
  });
  expect(area).toBeCloseTo(12 + Math.PI, 1);
});

test('draws bounds as empty boxes, and only for the shapes that the filter chooses', () => {
  const marks = record([box, disc], { shapes: false, bounds: true, filter: (shape) => shape === disc });
  expect(marks.circles).toEqual([]);
  expect(marks.polygons.map(({ vertices, filled }) => [vertices.join(' '), filled])).toEqual([
    ['-2,-1 4,-1 4,5 -2,5', false],
  ]);
});

test('takes a lone shape, an index or any iterable', () => {
  for (const source of [disc, new ShapeIndex([disc]), new Set([disc]).values()])
    expect(record(source)).toEqual(record([disc]));
});

test.each([
  [() => record(null), /source must be a World, a shape or a list/],
  [() => record([box, 5]), /source\[1\] must be a Circle/],
  [() => debugDraw([box], { polygon() {}, circle() {}, line() {} }), /drawer.point must be a function/],
  [() => record([box], { contact: true }), /unknown key 'contact'.*'contacts'/],
  [() => record([box], { bounds: 1 }), /bounds must be true or false/],
  [() => record([box], { colors: { awake: 0xff0000 } }), /colors.awake must be a CSS colour/],
  [() => record([box], { colors: { sleeping: 'red' } }), /colors has an unknown key 'sleeping'/],
  [() => record([box], { normalLength: NaN }), /normalLength must be a positive number/],
])('names a bad argument (%#)', (call, message) => {
  expect(call).toThrow(message);
});
