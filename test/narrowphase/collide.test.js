import { Capsule, Polygon, Rectangle, regularPolygonVertices, Segment } from 'carom';
import { describe, expect, test } from 'vitest';
import { collide } from '../../src/narrowphase/collide.ts';
import { Manifold } from '../../src/narrowphase/manifold.ts';
import {
  add,
  demand,
  gapAlong,
  outlineOf,
  pointOutline,
  randomShape,
  seeded,
  signedDistance,
  TRIALS,
} from '../reference-geometry.js';

const SOURCE_CLASSES = {
  capsule: (await import('../../src/shapes/capsule.ts')).Capsule,
  circle: (await import('../../src/shapes/circle.ts')).Circle,
  polygon: (await import('../../src/shapes/polygon.ts')).Polygon,
  rectangle: (await import('../../src/shapes/rectangle.ts')).Rectangle,
  segment: (await import('../../src/shapes/segment.ts')).Segment,
};

/** The core of a copy made from the sources, since the build gives internal properties other names. */
function convexOf(shape) {
  const { type, ...options } = shape.toJSON();
  return new SOURCE_CLASSES[type](options).convex;
}

function manifoldOf(a, b, inputs) {
  const manifold = Object.assign(new Manifold(), inputs);
  collide(convexOf(a), convexOf(b), manifold);
  const points = Array.from({ length: manifold.count }, (_, i) => {
    const [x, y, separation, id] = manifold.points.subarray(4 * i);
    return { at: [x, y], separation, id };
  });
  return { normal: [manifold.normalX + 0, manifold.normalY + 0], separation: manifold.separation, points };
}

function demandExact(a, b) {
  const near = (x, y) => Math.abs(x - y) < 1e-9;
  const { normal, separation, points } = manifoldOf(a, b);
  const [p, q] = [outlineOf(a), outlineOf(b)];
  demand(near(separation, signedDistance(p, q)), 'separation', a, b);
  demand(near(gapAlong(p, q, normal), separation), 'normal', a, b);
  const [deepest] = points.sort((s, t) => s.separation - t.separation);
  demand(near(deepest.separation, separation), 'deepest point', a, b);
  demand(
    near(signedDistance(p, pointOutline(add(deepest.at, normal, -separation / 2))), 0),
    'point on A',
    a,
    b,
  );
  demand(
    near(signedDistance(q, pointOutline(add(deepest.at, normal, separation / 2))), 0),
    'point on B',
    a,
    b,
  );
  demand(manifoldOf(a, b, { margin: Math.max(0, separation) + 1e-9 }).points.length > 0, 'margin', a, b);
}

describe('collide', () => {
  test('gives the exact separation, normal and nearest point of any pair, near or far', () => {
    const random = seeded(1);
    for (let i = 0; i < 6000 * TRIALS; i++) {
      demandExact(randomShape(random, { spread: 1 }), randomShape(random, { spread: i % 4 ? 1 : 30 }));
    }
  });

  test('is exact for polygons of 200 sides', () => {
    const random = seeded(2);
    const vertices = regularPolygonVertices(200, 1);
    const oval = () =>
      new Polygon({ vertices, scale: [2, 0.5], rotation: random() * 7, position: [random() * 3, random()] });
    for (let i = 0; i < 30; i++) demandExact(oval(), i % 2 ? oval() : randomShape(random));
  });

  test('clips a box on a ledge to two points, midway between the surfaces', () => {
    const ledge = new Rectangle({ width: 4, height: 2 });
    const { normal, points } = manifoldOf(ledge, new Rectangle({ width: 2, height: 2, position: [2, 1.5] }));
    expect(normal).toEqual([0, 1]);
    expect(points).toMatchObject([
      { at: [2, 0.75], separation: -0.5 },
      { at: [1, 0.75], separation: -0.5 },
    ]);
  });

  test('gives two points for capsules and segments that lie on each other', () => {
    const capsule = (x, rotation = 0) => new Capsule({ length: 2, radius: 0.5, position: [x, 0], rotation });
    const segment = (x) => new Segment({ from: [x, -1], to: [x, 1] });
    expect(manifoldOf(capsule(0), capsule(1)).points).toHaveLength(2);
    expect(manifoldOf(capsule(0), capsule(1, 0.001)).points).toHaveLength(2);
    expect(manifoldOf(segment(0), segment(1)).points).toHaveLength(2);
  });

  test('keeps the ids and the order of points when the other shape gives the face', () => {
    const box = (width, y, rotation) => new Rectangle({ width, height: 1, position: [0, y], rotation });
    const ids = (width) => manifoldOf(box(1, 0, 0), box(width, 0.99, 0.001)).points.map(({ id }) => id);
    expect(ids(0.9)).toEqual(ids(1.1));
    expect(new Set(ids(0.9)).size).toBe(2);
  });

  test("keeps A's face while B's is better by less than the bias", () => {
    const a = new Rectangle({ width: 1, height: 1 });
    const b = new Rectangle({ width: 1.1, height: 1, position: [0, 0.99], rotation: 0.001 });
    expect(manifoldOf(a, b).normal[0]).not.toBe(0);
    expect(manifoldOf(a, b, { bias: 0.001 }).normal).toEqual([0, 1]);
  });

  test('gives up beyond the margin', () => {
    const box = (x) => new Rectangle({ width: 1, height: 1, position: [x, 0] });
    expect(manifoldOf(box(0), box(2), { margin: 0.5 }).points).toEqual([]);
  });
});
