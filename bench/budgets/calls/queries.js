/** A world's queries. `rays` and `sweeps` in the speed table time `castRay` and `sweepShape`. */
import { field, pointsIn, tallyOf } from './field.js';

const CALLS = 200;
const RANGE = 10;
const DIRECTION = { x: 0.6, y: 0.8 };

/** A job from each engine's call, which takes the native world and the library, and then a point. */
function query(what, callOf, tolerance) {
  const prepare = (makeCall) => (engine, size) =>
    tallyOf(pointsIn(size, CALLS), makeCall(field(engine, size).native, engine.library));
  const members = Object.entries(callOf).map(([name, makeCall]) => [name, prepare(makeCall)]);
  return { what, calls: CALLS, tolerance, ...Object.fromEntries(members) };
}

/** Rapier reports to a callback, which returns true to go on. */
function collect(search) {
  const found = [];
  search((item) => found.push(item) > 0);
  return found;
}

export const queryJobs = [
  query('`castRayAll` over 10 m', {
    carom: (world) => (point) => world.castRayAll(point, DIRECTION, RANGE).length,
    'rapier-simd':
      (world, { Ray }) =>
      (point) =>
        collect((add) => world.intersectionsWithRay(new Ray(point, DIRECTION), RANGE, true, add)).length,
  }),
  query('`hasLineOfSight` over 10 m', {
    carom: (world) => (point) => world.hasLineOfSight(point, [point.x + 6, point.y + 8]),
    'rapier-simd':
      (world, { Ray }) =>
      (point) =>
        !world.castRay(new Ray(point, DIRECTION), RANGE, true),
  }),
  query('`queryPoint`', {
    carom: (world) => (point) => world.queryPoint(point).length,
    'rapier-simd': (world) => (point) => collect((add) => world.intersectionsWithPoint(point, add)).length,
  }),
  // Rapier's answer takes in the margins of its boxes.
  query(
    '`queryAABB` of 6 × 6 m',
    {
      carom:
        (world) =>
        ({ x, y }) =>
          world.queryAABB({ min: [x - 3, y - 3], max: [x + 3, y + 3] }).length,
      'rapier-simd': (world) => (point) =>
        collect((add) => world.collidersWithAabbIntersectingAabb(point, { x: 3, y: 3 }, add)).length,
    },
    0.1,
  ),
  query('`queryShape` with a circle of radius 3', {
    carom(world, { Circle }) {
      const circle = new Circle({ radius: 3 });
      return (point) => {
        circle.position = point;
        return world.queryShape(circle).length;
      };
    },
    'rapier-simd'(world, { Ball }) {
      const ball = new Ball(3);
      return (point) => collect((add) => world.intersectionsWithShape(point, 0, ball, add)).length;
    },
  }),
  query('`findNearest`', {
    carom: (world) => (point) => world.findNearest(point, Infinity).distance,
    'rapier-simd': (world) => (point) => {
      const { x, y } = world.projectPoint(point, true).point;
      return Math.hypot(x - point.x, y - point.y);
    },
  }),
  query('`visibilityPolygon` all round, to 10 m', {
    carom: (world) => (origin) => world.visibilityPolygon({ origin, range: RANGE }).length,
  }),
];
