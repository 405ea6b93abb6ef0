/**
 * Jobs whose cost should be linear in their size. Each takes a scale, 1 or 10, and does its untimed set-up.
 * It returns `work`, which is timed, and `check`, which says what is wrong afterwards, if anything.
 */
import { Circle, hasLineOfSight, Rectangle, ShapeIndex, World } from '../../dist/index.js';
import { within } from '../scenes/checks.js';
import { grid, table, times } from '../scenes/parts.js';

const exactly = (name, value, expected) => within(name, value, expected, expected);

const weightless = () => new World({ gravity: [0, 0] });

function stepper(world, steps) {
  return () => {
    for (let step = 0; step < steps; step++) world.step();
  };
}

/** A world of `side` × `side` static unit tiles, centred on the origin, that has already stepped. */
function tiledWorld(side) {
  const world = weightless();
  const shape = new Rectangle({ width: 1, height: 1 });
  const centres = table(side, side, (column, row) => [column - (side - 1) / 2, row - (side - 1) / 2]);
  for (const position of centres) world.createBody({ type: 'static', shape, position });
  world.step();
  return world;
}

function droppedIndexes(scale) {
  const frames = 100 * scale;
  const shapes = grid(200, 20, 3).map(({ x, y }) => new Circle({ radius: 1, position: [x, y] }));
  let blocked = 0;
  return {
    work() {
      for (let frame = 0; frame < frames; frame++) {
        shapes[0].rotation = frame;
        if (!hasLineOfSight([-50, 1.5], [50, 1.5], new ShapeIndex(shapes))) blocked++;
      }
    },
    check: () => exactly('lines blocked', blocked, frames),
  };
}

function collidersOnOneBody(scale) {
  const count = 500 * scale;
  const body = weightless().createBody({});
  const shapes = grid(count, 50, 1).map(
    ({ x, y }) => new Rectangle({ width: 1, height: 1, position: [x, y] }),
  );
  let mass;
  return {
    work() {
      const colliders = shapes.map((shape) => body.addCollider(shape));
      for (const collider of colliders) collider.density = 2;
      mass = body.mass;
      for (const collider of colliders) collider.remove();
    },
    check: () =>
      exactly('mass', Math.round(mass), 2 * count) ?? exactly('colliders left', body.colliders.length, 0),
  };
}

function handlers(scale) {
  const count = 2000 * scale;
  const world = weightless();
  let calls = 0;
  return {
    work() {
      const removers = times(count, () => world.on('afterStep', () => calls++));
      world.step();
      for (const remove of removers) remove();
      world.step();
    },
    check: () => exactly('calls', calls, count),
  };
}

function boxInTiles(scale) {
  const world = tiledWorld(50);
  const side = 35 * Math.sqrt(scale / 10);
  const body = world.createBody({
    shape: new Rectangle({ width: side, height: side }),
    position: [0.3, 0.2],
  });
  return { work: stepper(world, 3), check: () => within('x of the box', body.x, -100, 100) };
}

/** Every circle of one body overlaps every circle of the other, so pairs grow as the square of the circles. */
function clustersOnOneSpot(scale) {
  const world = weightless();
  const cells = grid(400 * Math.sqrt(scale / 10), 20, 0.02);
  const shape = cells.map(({ x, y }) => new Circle({ radius: 0.5, position: [x, y] }));
  const bodies = times(2, () => world.createBody({ shape }));
  return { work: stepper(world, 1), check: () => within('x of a body', bodies[0].x, -100, 100) };
}

function sensorsOverTiles(scale) {
  const SENSORS = 20;
  const STEPS = 3;
  const world = tiledWorld(150);
  const speed = 300 * scale;
  const shape = new Circle({ radius: 0.1 });
  const velocity = [speed * Math.SQRT1_2, speed * Math.SQRT1_2];
  for (let index = 0; index < SENSORS; index++) {
    world.createBody({ shape, sensor: true, position: [index - 70, -69.5], velocity });
  }
  let entered = 0;
  world.on('sensorBegin', () => entered++);
  // A diagonal path enters √2 tiles a metre.
  const expected = (SENSORS * Math.SQRT2 * speed * STEPS) / 60;
  return {
    work: stepper(world, STEPS),
    check: () => within('tiles entered', entered, 0.9 * expected, 1.3 * expected),
  };
}

/** The answer is always near, so the size of the world should hardly count. */
function nearestAtAnyRange(scale) {
  const QUERIES = 2000;
  const world = tiledWorld(Math.round(300 * Math.sqrt(scale / 10)));
  let found = 0;
  return {
    work() {
      for (let query = 0; query < QUERIES; query++)
        if (world.findNearest([(query % 80) - 40, query / 50], Infinity)) found++;
    },
    check: () => exactly('colliders found', found, QUERIES),
  };
}

/** Each job by its title, which states the larger size and the smaller. */
export const linearJobs = {
  'A new `ShapeIndex` of 200 shapes in each of 1,000 frames, against 100': droppedIndexes,
  '5,000 colliders added to one body, changed and removed, against 500': collidersOnOneBody,
  '20,000 handlers added, called and removed, against 2,000': handlers,
  'A box made inside 1,225 static tiles, against a tenth of the area': boxInTiles,
  'Two bodies of 400 circles on one spot, against a tenth of the pairs': clustersOnOneSpot,
  '20 sensors cross 22,500 tiles diagonally at 3,000 m/s, against 300': sensorsOverTiles,
  '2,000 calls of `findNearest` with no limit among 90,000 tiles, against 9,000': nearestAtAnyRange,
};
