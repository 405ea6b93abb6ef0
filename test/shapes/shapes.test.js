import {
  Capsule,
  castRay,
  Circle,
  createChain,
  overlaps,
  Polygon,
  Rectangle,
  regularPolygonVertices,
  Segment,
} from 'carom';
import { describe, expect, test } from 'vitest';
import { closeTo } from '../close-to.js';
import {
  areaOf,
  box,
  demand,
  outlineOf,
  pointOutline,
  anyShape,
  seeded,
  signedDistance,
} from '../reference-geometry.js';

const TRIANGLE = [
  [0, 0],
  [3, 0],
  [0, 3],
];
const SQUARE = [
  [0, 0],
  [2, 0],
  [2, 2],
  [0, 2],
];

describe('placement', () => {
  test('scales, then rotates, then moves, and a flip keeps the winding', () => {
    const shape = new Polygon({
      vertices: TRIANGLE,
      scale: [-2, 1],
      rotation: Math.PI / 2,
      position: [10, 10],
    });
    expect(shape.getAABB()).toEqual({ min: [7, 4], max: [10, 10] });
    expect(shape.computeMass(2)).toMatchObject(closeTo({ mass: 18, centroid: [9, 8] }));
    expect(areaOf(shape.getVertices())).toBe(9);
    expect(shape.vertices).toEqual(TRIANGLE);
  });

  test('right angles give exact corners, which touch a neighbour without overlapping', () => {
    for (let k = -4; k <= 5; k++) {
      const turned = box(32, 16, 0, 0, (k * Math.PI) / 2);
      const [x, y] = k % 2 ? [8, 16] : [16, 8];
      expect(turned.getVertices().sort()).toEqual(
        [
          [-x, -y],
          [x, -y],
          [x, y],
          [-x, y],
        ].sort(),
      );
      expect(overlaps(turned, box(2, 2, x + 1))).toBe(false);
      expect(overlaps(turned, box(2, 2, x + 1 - 1e-9))).toBe(true);
    }
  });

  test('setters take effect at once', () => {
    const bounds = (shape, changes) => Object.values(Object.assign(shape, changes).getAABB()).flat();
    expect(bounds(box(1, 1), { width: 4, height: 2, position: { x: 1, y: 0 } })).toEqual([-1, -1, 3, 1]);
    expect(bounds(new Circle({ radius: 1 }), { radius: 2, scale: -2 })).toEqual([-4, -4, 4, 4]);
    expect(
      bounds(new Capsule({ length: 1, radius: 2 }), { length: 4, radius: 1, rotation: Math.PI / 2 }),
    ).toEqual([-3, -1, 3, 1]);
    expect(bounds(new Segment({ from: [0, 0], to: [1, 0] }), { from: [2, 2], to: [3, 5] })).toEqual([
      2, 2, 3, 5,
    ]);
    expect(bounds(new Polygon({ vertices: SQUARE }), { vertices: TRIANGLE })).toEqual([0, 0, 3, 3]);
  });

  test('setTransform follows a scene node, and keeps what the node lacks', () => {
    const shape = new Rectangle({ width: 2, height: 2, rotation: 1, userData: 'mine' });
    expect(shape.setTransform({ position: { x: 1, y: 2, z: 3 }, scale: 2, alpha: 1, userData: 'node' })).toBe(
      shape,
    );
    expect([shape.position, shape.rotation, shape.scale, shape.userData]).toEqual([
      [1, 2],
      1,
      [2, 2],
      'mine',
    ]);
  });

  test('no argument is kept, and no result is shared', () => {
    const options = { vertices: structuredClone(SQUARE).reverse(), position: [1, 1] };
    const shape = new Polygon(options);
    expect(options.vertices[0]).toEqual([0, 2]);
    options.position[0] = options.vertices[0][0] = shape.position[0] = shape.vertices[0][0] = 9;
    expect([shape.position, shape.vertices]).toEqual([[1, 1], SQUARE]);
  });

  test('containsPoint agrees with the distance to the outline, and the boundary counts', () => {
    const random = seeded(3);
    for (let i = 0; i < 4000; i++) {
      const shape = anyShape(random, { spread: 0.5 });
      const point = [random.quarters(-1, 1), random.quarters(-1, 1)];
      demand(
        shape.containsPoint(point) === signedDistance(outlineOf(shape), pointOutline(point)) < 1e-12,
        'contains',
        shape,
        point,
      );
    }
  });
});

describe('mass', () => {
  test('matches the closed forms', () => {
    expect(new Circle({ radius: 3 }).computeMass(2)).toEqual(
      closeTo({ mass: 18 * Math.PI, inertia: 81 * Math.PI, centroid: [0, 0] }),
    );
    for (const shape of [box(4, 6), new Polygon({ vertices: box(4, 6).getVertices() })]) {
      expect(shape.computeMass(2)).toEqual(closeTo({ mass: 48, inertia: 208, centroid: [0, 0] }));
    }
    expect(new Polygon({ vertices: TRIANGLE }).computeMass(2)).toEqual(
      closeTo({ mass: 9, inertia: 9, centroid: [1, 1] }),
    );
    expect(new Segment({ from: [0, 0], to: [2, 4] }).computeMass(2)).toEqual({
      mass: 0,
      inertia: 0,
      centroid: [1, 2],
    });
  });

  test('of a capsule is that of a fine polygon around it', () => {
    const outline = regularPolygonVertices(1000, 0.5).flatMap(([x, y]) => [
      [x, y - 1],
      [x, y + 1],
    ]);
    expect(new Capsule({ length: 2, radius: 0.5 }).computeMass(3)).toEqual(
      closeTo(Polygon.hull(outline).computeMass(3), 3),
    );
  });

  test('is accurate far from the origin', () => {
    const vertices = TRIANGLE.map(([x, y]) => [x + 1e8, y - 1e8]);
    expect(new Polygon({ vertices }).computeMass(2)).toEqual({
      mass: 9,
      inertia: 9,
      centroid: [1e8 + 1, 1 - 1e8],
    });
  });
});

describe('polygon input', () => {
  const midpoints = (points) =>
    points.flatMap((p, i) => [p, p.map((value, k) => (value + points[(i + 1) % points.length][k]) / 2)]);

  describe.each([[SQUARE], [regularPolygonVertices(200, 3)]])('outline %#', (clean) => {
    test.each([
      ['clockwise', [...clean].reverse()],
      ['closed', [...clean, clean[0]]],
      ['doubled', clean.flatMap((point) => [point, point])],
      ['with collinear points', midpoints(clean)],
      ['as objects', clean.map(([x, y]) => ({ x, y }))],
      ['as 32-bit floats', midpoints(clean).map((point) => new Float32Array(point))],
    ])('%s is the same as clean', (_, vertices) => {
      const [messy, tidy] = [new Polygon({ vertices }), new Polygon({ vertices: clean })];
      const hit = (shape) => castRay([-9, 0.7], [1, 0], 20, [shape]).distance;
      expect(messy.getVertices()).toEqual(closeTo(clean, 6));
      expect(messy.computeMass(1)).toEqual(closeTo(tidy.computeMass(1), 4));
      expect(hit(messy)).toBeCloseTo(hit(tidy), 6);
    });
  });

  test('a long thin polygon keeps its corners', () => {
    expect(new Polygon({ vertices: box(1e6, 0.01).getVertices() }).vertices).toHaveLength(4);
  });

  test('a hull keeps only the outer points', () => {
    const hull = Polygon.hull([[1, 1], [2, 2], [1, 0], ...SQUARE], { position: [5, 0] });
    expect([hull.vertices, hull.position]).toEqual([SQUARE, [5, 0]]);
  });

  test('a regular polygon starts on +x', () => {
    expect(regularPolygonVertices(4, 2)).toEqual([
      [2, 0],
      [0, 2],
      [-2, 0],
      [0, -2],
    ]);
  });
});

test('a chain joins its points, skips repeats and may close', () => {
  const ends = (chain) => chain.map(({ from, to }) => [from, to]);
  const [a, b, c] = TRIANGLE;
  expect(ends(createChain([a, b, b, c]))).toEqual([
    [a, b],
    [b, c],
  ]);
  for (const points of [
    [a, b, c],
    [a, b, c, a],
  ])
    expect(ends(createChain(points, { loop: true }))).toEqual([
      [a, b],
      [b, c],
      [c, a],
    ]);
});

describe('bad input', () => {
  const star = [0, 2, 4, 1, 3].map((i) => regularPolygonVertices(5, 1)[i]);
  test.each([
    [() => new Circle(), TypeError, /options.*undefined/],
    [() => new Circle({ radius: 0 }), RangeError, /radius.*but is 0/],
    [() => new Circle({ radius: '1' }), TypeError, /radius.*'1'/],
    [() => new Circle({ radius: 1, postion: [0, 0] }), TypeError, /'postion'.*mean 'position'/],
    [() => new Circle({ radius: 1, scale: [1, 2] }), RangeError, /scale.*equal/],
    [() => new Capsule({ radius: 1, length: -1 }), RangeError, /length.*-1/],
    [() => box(1, Infinity), RangeError, /height.*Infinity/],
    [() => box(1, 1, NaN), RangeError, /position.*NaN/],
    [() => box(1, 1, 0, 0, NaN), RangeError, /rotation.*NaN/],
    [() => new Rectangle({ width: 1, height: 1, position: [1] }), TypeError, /position.*\[1\]/],
    [() => new Rectangle({ width: 1, height: 1, scale: 0 }), RangeError, /scale/],
    [() => new Segment({ from: [1, 1], to: [1, 1] }), RangeError, /to.*from/],
    [() => new Polygon({ vertices: SQUARE.slice(2) }), RangeError, /vertices.length.*2/],
    [
      () =>
        new Polygon({
          vertices: [
            [0, 0],
            [1, 1],
            [2, 2],
          ],
        }),
      RangeError,
      /vertices.*area/,
    ],
    [
      () =>
        new Polygon({
          vertices: [
            [0, 0],
            [1, NaN],
            [2, 2],
          ],
        }),
      RangeError,
      /vertices\[1\]/,
    ],
    [() => new Polygon({ vertices: star }), RangeError, /convex/],
    [() => new Polygon({ vertices: [...SQUARE, ...SQUARE] }), RangeError, /convex/],
    [
      () =>
        Polygon.hull([
          [1, 1],
          [1, 1],
          [1, 1],
        ]),
      RangeError,
      /points.*area/,
    ],
    [() => regularPolygonVertices(3.5, 1), RangeError, /sides.*3.5/],
    [
      () =>
        createChain([
          [1, 1],
          [1, 1],
        ]),
      RangeError,
      /vertices.*distinct/,
    ],
    [() => box(1, 1).computeMass(-1), RangeError, /density/],
  ])('%s throws', (call, Type, message) => {
    expect(call).toThrow(Type);
    expect(call).toThrow(message);
  });

  test('a refused change changes nothing', () => {
    const shape = new Capsule({ length: 2, radius: 1 });
    expect(() => shape.setTransform({ position: [5, 5], scale: [1, 2] })).toThrow(/scale/);
    expect(() => (shape.radius = -1)).toThrow(/radius/);
    expect([shape.position, shape.scale, shape.radius, shape.getAABB().max]).toEqual([
      [0, 0],
      [1, 1],
      1,
      [1, 2],
    ]);
  });
});
