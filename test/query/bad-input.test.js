// Every entry point that needs no world, with every kind of bad value in every place.
import { inspect } from 'node:util';
import * as carom from 'carom';
import { Circle, Polygon, Ray, ShapeIndex } from 'carom';
import { expect, test } from 'vitest';
import {
  amount,
  callback,
  count,
  direction,
  flag,
  isClear,
  JUNK,
  Kind,
  limitless,
  methods,
  number,
  options,
  positive,
  setters,
  settersOf,
  vector,
} from '../kinds.js';

// prettier-ignore
const TRIANGLE = [[0, 0], [4, 0], [0, 4]];
// prettier-ignore
const [LINE, DART, BOW_TIE] = [
  [[0, 0], [1, 1], [2, 2]],
  [[0, 0], [6, 2], [0, 4], [1, 2]],
  [[0, 0], [4, 2], [4, 0], [0, 3]],
];

const also = ({ good, bad }, ...more) => new Kind(good, [...bad, ...more]);
const required = (kind) => also(kind, undefined);
const size = also(positive, undefined, 1e-10);
const points = new Kind(TRIANGLE, [
  ...JUNK,
  null,
  undefined,
  new Array(3),
  new Array(100_001),
  [0, 0, 4, 0, 0, 4],
  ...vector.bad.map((point) => [...TRIANGLE, point]),
]);
const outline = also(points, LINE, TRIANGLE.slice(1));
const scale = new Kind(2, [...JUNK, null, NaN, Infinity, 0, [0, 1], [NaN, 1], 1e-10]);
const PLACEMENT = { position: vector, rotation: number, scale };
const ROUND = { ...PLACEMENT, scale: also(scale, [1, 2]), radius: size };
const SHAPES = {
  Circle: ROUND,
  Capsule: { ...ROUND, length: size },
  Rectangle: { ...ROUND, radius: amount, width: size, height: size },
  Polygon: { ...ROUND, radius: amount, vertices: also(outline, DART, BOW_TIE) },
  Segment: {
    ...PLACEMENT,
    from: also(vector, undefined, [0, 3]),
    to: new Kind([0, 3], [...vector.bad, undefined, vector.good]),
  },
};
const samples = Object.entries(SHAPES).map(([name, table]) => new carom[name](options(table).good));
const index = new ShapeIndex(samples);
const ray = new Ray([0, 0], [1, 0]);

const NOT_SHAPES = ['1', {}, null, 1, Circle, ray];
const inList = (value) => [samples[0], value];
const shape = new Kind(new Circle({ radius: 1 }), [...NOT_SHAPES, undefined, samples]);
const shapeOrList = new Kind(shape.good, [...NOT_SHAPES, ...NOT_SHAPES.map(inList)]);
const list = new Kind(samples, [...NOT_SHAPES, shape.good, ...NOT_SHAPES.map(inList), new Set([1])]);
const targets = required(list);
const FILTER = { ignore: shapeOrList, test: callback };
const filter = options(FILTER);
const [point, heading, range] = [vector, direction, limitless].map(required);
const view = options({
  origin: point,
  range: required(positive),
  direction,
  fieldOfView: also(positive, 7),
  tolerance: also(limitless, 0),
});

const motion = also(
  options({ translation: vector, rotation: also(number, 1001) }),
  undefined,
  [NaN, 0],
  { velocity: 1 },
  { angularVelocity: '1' },
  { translation: [1, 0], velocity: [1, 0] },
);

const ENTRY_POINTS = [
  ...Object.entries(SHAPES).flatMap(([name, table], i) => [
    [`new ${name}`, (given) => new carom[name](given), [required(options(table))]],
    ...setters(name, samples[i], table),
    ...methods(name, samples[i], {
      // A scene node may have any other keys.
      setTransform: [
        new Kind(
          {},
          options({ ...PLACEMENT, scale: table.scale }).bad.filter((node) => !node?.unheardOf),
        ),
      ],
      computeMass: [required(amount)],
      containsPoint: [point],
    }),
  ]),
  ...methods('Polygon', Polygon, { hull: [outline, options(PLACEMENT)] }),
  ...methods('carom', carom, {
    regularPolygonVertices: [new Kind(5, [...count.bad, undefined, 2, 1025]), size],
    decomposePolygon: [
      also(outline, BOW_TIE),
      new Kind([], ['1', {}, null, TRIANGLE, [TRIANGLE], ...outline.bad.map((hole) => [hole])]),
    ],
    createChain: [also(points, [vector.good, vector.good]), options({ loop: flag })],
    overlaps: [shape, shape],
    getCollisionInfo: [shape, shape],
    closestPoints: [shape, shape],
    findOverlaps: [shape, targets, filter],
    sweepShape: [required(shapeOrList), point, targets, options({ ...FILTER, ignoreInitialOverlap: flag })],
    timeOfImpact: [shape, motion, shape, motion],
    findNearest: [point, range, targets, filter],
    castRay: [point, heading, range, targets, filter],
    castRayAll: [point, heading, range, targets, filter],
    hasLineOfSight: [point, point, targets, filter],
    visibilityPolygon: [required(view), targets, filter],
  }),
  ['new Ray', (...args) => new Ray(...args), [point, heading]],
  ...setters('Ray', ray, { origin: point, direction: heading }),
  ...methods('Ray', ray, {
    intersect: [shape],
    cast: [targets, new Kind(1, ['1', null, true, NaN, -1, [], { unheardOf: 1 }]), filter],
  }),
  ['new ShapeIndex', (shapes) => new ShapeIndex(shapes), [list]],
  ...methods('ShapeIndex', index, { add: [shape] }),
];

/** All that can be read of the shapes, the ray and the index. */
function observe() {
  const values = [...samples, ray].map((each) => settersOf(each).map((key) => each[key]));
  return JSON.stringify([values, samples.map((each) => each.getAABB()), index.size]);
}

test.each(ENTRY_POINTS)('%s refuses bad values, says why and changes nothing', (_, call, kinds) => {
  const good = kinds.map((kind) => kind.good);
  const before = observe();
  kinds.forEach(({ bad }, place) => {
    for (const value of bad) {
      const attempt = expect(() => call(...good.with(place, value)), inspect(value, { depth: 1 }));
      attempt.toThrow(expect.toSatisfy(isClear));
    }
  });
  expect(observe()).toBe(before);
  call(...good);
});

test('the table has every setter', () => {
  const listed = new Set(ENTRY_POINTS.map(([name]) => name));
  const all = [...samples, ray].flatMap((each) =>
    settersOf(each).map((key) => `${each.constructor.name}.${key}`),
  );
  expect(all.filter((name) => !listed.has(name))).toEqual([]);
});
