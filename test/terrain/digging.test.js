import { Capsule, Circle, Rectangle, World } from 'carom';
import { Terrain, traceBitmap } from 'carom/terrain';
import { expect, test } from 'vitest';
import {
  demand,
  outlineOf,
  pointOutline,
  randomShape,
  seeded,
  signedDistance,
  TRIALS,
} from '../reference-geometry.js';
import { block, paint } from './ground.js';
import { areaOfPieces, areaOfRegions, isInRegions } from './measure.js';

const seeds = (count) => Array.from({ length: count * TRIALS }, (_, i) => i + 1);

/** Units in a pixel on each axis, units in a metre, and where the map's origin is. */
const FRAMES = [
  { scale: [1, 1], unitsPerMeter: 32, position: [0, 0] },
  { scale: [1 / 20, -1 / 20], unitsPerMeter: 1, position: [-3.3, 2.1] },
  { scale: [1, 1], unitsPerMeter: 1, position: [-60_000, 40_000] },
  { scale: [1, -1], unitsPerMeter: 100, position: [0, 0] },
];

test.each(seeds(4))('has the area and the points of a bitmap that is dug alike, seed %i', (seed) => {
  const random = seeded(seed);
  const { scale, unitsPerMeter, position } = FRAMES[seed % FRAMES.length];
  const [width, height, pixel] = [160, 96, scale[0]];
  const phase = random.between(0, 6);
  const bitmap = paint(
    width,
    height,
    (x, y) => y > 30 + 14 * Math.sin(x / 13 + phase) && Math.sin(x / 7) * Math.sin(y / 9) < 0.7,
  );
  const place = (x, y) => [position[0] + x * scale[0], position[1] + y * scale[1]];
  const world = new World({ unitsPerMeter });
  const terrain = new Terrain(world, traceBitmap(bitmap, { tolerance: 0 }), {
    scale,
    position,
    tolerance: pixel / 100,
  });

  // The bitmap has a border, so that it holds what is filled beyond the map.
  const centres = [];
  for (let y = -30; y < height + 30; y++) {
    for (let x = -30; x < width + 30; x++) {
      const isOnMap = x >= 0 && x < width && y >= 0 && y < height;
      centres.push({
        point: place(x + 0.5, y + 0.5),
        isSolid: isOnMap && bitmap.data[4 * (y * width + x) + 3] > 0,
      });
    }
  }
  let area = centres.filter(({ isSolid }) => isSolid).length * pixel * pixel;
  const edits = [];
  for (let i = 0; i < 30; i++) {
    const shape = randomShape(random, { kinds: ['circle', 'capsule', 'rectangle', 'hull', 'regular'] });
    shape.position = place(random.between(0, width), random.between(0, height));
    shape.scale = shape.scale.map((factor) => factor * 7 * pixel);
    const isFill = random.between(0, 1) < 0.3;
    area += isFill ? terrain.fill(shape) : -terrain.carve(shape);
    edits.push(outlineOf(shape));
    const { min, max } = shape.getAABB();
    for (const centre of centres) {
      const [x, y] = centre.point;
      if (x > min[0] && x < max[0] && y > min[1] && y < max[1] && shape.containsPoint(centre.point))
        centre.isSolid = isFill;
    }
  }

  const { outlines } = terrain;
  const counted = centres.filter(({ isSolid }) => isSolid).length * pixel * pixel;
  expect(areaOfPieces(terrain) / counted).toBeCloseTo(1, 1.7);
  expect(areaOfPieces(terrain) / area).toBeCloseTo(1, 4);
  expect(areaOfRegions(outlines) / area).toBeCloseTo(1, 4);
  const isOnRim = (point) =>
    edits.some((edit) => Math.abs(signedDistance(edit, pointOutline(point))) < 0.06 * pixel);
  centres.forEach(({ point, isSolid }, i) => {
    demand(world.queryPoint(point).length > 0 === isSolid || isOnRim(point), 'a point test', point);
    if (i % 97 === 0)
      demand(isInRegions(outlines, point) === isSolid || isOnRim(point), 'the outlines', point);
  });
});

/** Shapes from a small set, so that edges often lie along each other and corners meet. */
function alignedShape(random) {
  const whole = (least, most) => Math.floor(random.between(least, most + 1));
  const position = [whole(-6, 6) / 2, whole(-4, 4) / 2];
  const rotation = [0, 0, Math.PI / 4, Math.atan2(3, 4)][whole(0, 3)];
  return [
    () => new Rectangle({ width: whole(1, 3), height: whole(1, 2), position, rotation }),
    () => new Circle({ radius: whole(1, 2) / 2, position }),
    () => new Capsule({ length: 2, radius: 0.5, position, rotation }),
  ][whole(0, 2)]();
}

test.each(seeds(4).map((seed) => seed + 40))(
  'stays whole when edges coincide, and leaves no film of ground in the open, seed %i',
  (seed) => {
    const random = seeded(seed);
    const world = new World();
    const terrain = new Terrain(world, [block(-4, -3, 4, 0)]);
    const history = [];
    let area = 24;
    for (let i = 0; i < 80; i++) {
      const isRepeat = i > 0 && random.between(0, 1) < 0.3;
      const shape = isRepeat
        ? history[Math.floor(random.between(0, Math.min(i, 4)))].shape
        : alignedShape(random);
      const isFill = random.between(0, 1) < 0.5;
      area += isFill ? terrain.fill(shape) : -terrain.carve(shape);
      history.unshift({ shape, isFill });
    }
    expect(areaOfPieces(terrain)).toBeCloseTo(area, 2);
    expect(areaOfRegions(terrain.outlines)).toBeCloseTo(area, 2);

    const isSolid = (point) =>
      history.find(({ shape }) => shape.containsPoint(point))?.isFill ??
      (Math.abs(point[0]) < 4 && point[1] < 0 && point[1] > -3);
    const rims = [
      ...history.map(({ shape }) => outlineOf(shape)),
      { points: block(-4, -3, 4, 0).outline, radius: 0 },
    ];
    const gaps = (point) => rims.map((rim) => Math.abs(signedDistance(rim, pointOutline(point))));
    for (let i = 0; i < 300; i++) {
      const point = [random.between(-5, 5), random.between(-4, 4)];
      const found = world.queryPoint(point).length;
      demand(found === +isSolid(point) || Math.min(...gaps(point)) < 0.006, 'a point test', point);
    }

    // Whatever is left, carving each shape that was ever filled takes all of it away.
    for (const { shape, isFill } of history) if (isFill) terrain.carve(shape);
    terrain.carve(new Rectangle({ width: 8, height: 3, position: [0, -1.5] }));
    expect(terrain.body.colliders.map((collider) => collider.getShape().getVertices())).toEqual([]);
  },
);
