import {
  Capsule,
  Circle,
  getCollisionInfo,
  Polygon,
  Rectangle,
  regularPolygonVertices,
  Segment,
  World,
} from 'carom';
import { describe, expect, it } from 'vitest';
import { seeded } from '../../reference-geometry.js';

const polygon = (sides, size, radius = 0) =>
  new Polygon({ vertices: regularPolygonVertices(sides, size), radius });

/** Each fits in a circle of radius 0.5. */
const SHAPES = [
  () => new Circle({ radius: 0.3 }),
  () => new Capsule({ length: 0.4, radius: 0.2 }),
  () => new Rectangle({ width: 0.7, height: 0.4 }),
  () => new Rectangle({ width: 0.5, height: 0.3, radius: 0.1 }),
  () => polygon(3, 0.3, 0.15),
  () => polygon(5, 0.4),
  () => polygon(40, 0.35, 0.05),
];

function pour(backend) {
  const random = seeded(5);
  // Stiff contacts, so that any overlap comes from the manifolds and not from the heap's weight.
  const world = new World({ gravity: [0, -10], backend, subSteps: 8 });
  const corners = [
    [-3, 20],
    [-3, 0],
    [3, 0],
    [3, 20],
  ];
  const walls = corners.slice(1).map((to, i) => new Segment({ from: corners[i], to }));
  world.createBody({ type: 'static', shape: walls });
  const bodies = Array.from({ length: 70 }, (_, i) =>
    world.createBody({
      shape: SHAPES[i % SHAPES.length](),
      position: [(i % 5) * 1.1 - 2.2, 0.6 + Math.floor(i / 5) * 1.1],
      rotation: random.between(-3, 3),
    }),
  );
  for (let step = 0; step < 300; step++) world.step();
  return { world, bodies };
}

/** The shape of one of those bodies, where it is. */
function placed(body, i) {
  return Object.assign(SHAPES[i % SHAPES.length](), { position: body.position, rotation: body.rotation });
}

describe('a heap of sharp, rounded and round shapes', () => {
  it('settles with no overlap that a standalone query can find', () => {
    const shapes = pour('simd').bodies.map(placed);
    const depths = shapes.flatMap((a, i) =>
      shapes.slice(0, i).map((b) => getCollisionInfo(a, b)?.depth ?? 0),
    );
    expect(depths.filter((depth) => depth > 0).length).toBeGreaterThan(50);
    expect(Math.max(...depths)).toBeLessThan(0.006);
  });

  it('has the same bits on both back ends', () => {
    expect(pour('js').world.hash()).toBe(pour('simd').world.hash());
  });
});

it('a body rests on the shape that it was last given, however many others have come and gone', () => {
  const world = new World({ gravity: [0, -10] });
  world.createBody({ type: 'static', shape: new Rectangle({ width: 100, height: 2 }), position: [0, -1] });
  const heights = [0, 0, 0, 0];
  const bodies = heights.map((_, i) => world.createBody({ shape: SHAPES[0](), position: [5 * i, 1] }));
  for (let round = 0; round < 24; round++) {
    const i = round % 4;
    const height = (heights[i] = 0.4 + 0.03 * round);
    const shapes = [
      new Circle({ radius: height / 2 }),
      new Rectangle({ width: 2, height }),
      new Capsule({ length: 1, radius: height / 2, rotation: Math.PI / 2 }),
    ];
    bodies[i].colliders[0].setShape(shapes[round % 3]);
    bodies[i].position = [5 * i, 0.7];
    for (let step = 0; step < 30; step++) world.step();
    heights.forEach((own, j) => own > 0 && expect(bodies[j].y).toBeCloseTo(own / 2, 2));
  }
});

it('a ball that is knocked towards hundreds of new pairs in mid-step is stopped by the first', () => {
  const world = new World({ gravity: [0, 0] });
  for (let i = 0; i < 600; i++)
    world.createBody({
      type: 'static',
      shape: new Rectangle({ width: 0.01, height: 1 }),
      position: [2 + i / 50, 0],
    });
  const ball = { shape: new Circle({ radius: 0.1 }), bullet: true };
  const struck = world.createBody({ ...ball, position: [0, 0], restitution: 0, restitutionRule: 'max' });
  world.createBody({ ...ball, position: [-1, 0], velocity: [1000, 0], restitution: 1, mask: 2 });
  struck.colliders[0].category = 3;
  world.step();
  expect(world.stats.pairs).toBeGreaterThan(500);
  expect(struck.x).toBeCloseTo(1.895, 3);
});
