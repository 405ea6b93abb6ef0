// Measures what docs/limits.md calls approximate. Nothing here is timed, so every machine prints the same figures.
import { Circle, Rectangle, World } from '../dist/index.js';
import { printHeader, printRow } from './harness/markdown.js';
import { times } from './scenes/parts.js';

const GRAVITY = 10;
const STEPS = 600;
const UNIT_BOX = new Rectangle({ width: 1, height: 1 });

const addBox = (world, position, mass = 1) => world.createBody({ shape: UNIT_BOX, position, mass });

function addFloor(world) {
  world.createBody({ type: 'static', shape: new Rectangle({ width: 200, height: 1 }), position: [0, -0.5] });
}

function addColumn(world, masses) {
  addFloor(world);
  return masses.map((mass, level) => addBox(world, [0, level + 0.5], mass)).at(-1);
}

/** Links of 1 kg and 1 m, level from a hook at the origin. */
function addChain(world, count, lastMass) {
  const shape = new Rectangle({ width: 1, height: 0.2 });
  let last = world.createBody({ type: 'static' });
  return times(count, (i) => {
    const mass = i === count - 1 ? lastMass : 1;
    const link = world.createBody({ shape, position: [i + 0.5, 0], mass, group: -1 });
    world.createJoint({ type: 'revolute', bodyA: last, bodyB: link, anchor: [i, 0] });
    return (last = link);
  });
}

function sinkingOf(body) {
  const start = body.y;
  return () => start - body.y;
}

const widestGapIn = (world) => () =>
  Math.max(...world.joints.map(({ anchorA: a, anchorB: b }) => Math.hypot(a[0] - b[0], a[1] - b[1])));

// Each scene fills a world, and returns the function that measures it.

const column = (masses) => (world) => sinkingOf(addColumn(world, masses));

const pyramid = (rows, load) => (world) => {
  addFloor(world);
  for (let row = 0; row < rows - 1; row++)
    for (let i = 0; i < rows - row; i++) addBox(world, [i + (row - rows + 1) / 2, row + 0.5]);
  return sinkingOf(addBox(world, [0, rows - 0.5], load));
};

const chain = (lastMass) => (world) => {
  addChain(world, 30, lastMass);
  return widestGapIn(world);
};

const rope = (lastMass) => (world) => {
  const shape = new Circle({ radius: 0.05 });
  let last = world.createBody({ type: 'static' });
  for (let i = 1; i <= 20; i++) {
    const ball = world.createBody({ shape, position: [i / 4, 0], mass: i === 20 ? lastMass : 1, group: -1 });
    world.createJoint({ type: 'distance', bodyA: last, bodyB: ball, limit: [0, 0.25] });
    last = ball;
  }
  return () => world.joints.reduce((sum, joint) => sum + joint.currentLength, -5);
};

/** Balls of 1 kg on rods of 0.5 m, hung from the top row, with a load in the middle of the bottom one. */
const net = (side, load) => (world) => {
  const shape = new Circle({ radius: 0.1 });
  const loaded = side * side + (side >> 1);
  const knots = times(side * (side + 1), (i) =>
    world.createBody({
      type: i < side ? 'static' : 'dynamic',
      shape,
      position: [(i % side) / 2, -Math.floor(i / side) / 2],
      mass: i === loaded ? load : 1,
    }),
  );
  for (let i = side; i < knots.length; i++) {
    world.createJoint({ type: 'distance', bodyA: knots[i - side], bodyB: knots[i] });
    if (i % side > 0) world.createJoint({ type: 'distance', bodyA: knots[i - 1], bodyB: knots[i] });
  }
  return sinkingOf(knots[loaded]);
};

/** The share of a chain's energy that is lost, out of what hanging straight down would free. */
const chainLoss = (lastMass) => (world) => {
  const links = addChain(world, 30, lastMass);
  const sum = (measure) => links.reduce((total, link) => total + measure(link), 0);
  const available = sum(({ mass, x }) => mass * GRAVITY * x);
  const energyOf = ({ mass, inertia, y, velocity, angularVelocity }) =>
    mass * (GRAVITY * y + Math.hypot(...velocity) ** 2 / 2) + (inertia * angularVelocity ** 2) / 2;
  return () => -sum(energyOf) / available;
};

/** How high a ball of restitution 0.8 rises again, after it has fallen 5 m on a column of crates. */
const rebound = (crates) => (world) => {
  const masses = times(crates, () => 0.5);
  addColumn(world, masses);
  const shape = new Circle({ radius: 0.25 });
  const ball = world.createBody({ shape, position: [0, crates + 5.25], mass: 1, restitution: 0.8 });
  return () => (ball.velocity[1] > 0 ? ball.y - crates - 0.25 : 0);
};

const SCENES = {
  'A box on one a thousandth of its mass sinks, m': column([1, 1000]),
  'A box on one 100,000 times lighter sinks, m': column([1, 100_000]),
  'A column of 30 sinks, m': column(times(30, () => 1)),
  'A column of 100 sinks, m': column(times(100, () => 1)),
  'A pyramid of 55 sinks, m': pyramid(10, 1),
  'The same, with 300 kg on top, m': pyramid(10, 300),
  'A pyramid of 820 sinks, m': pyramid(40, 1),
  'The same, with a top of 300 kg, m': pyramid(40, 300),
  'A chain of 30 opens, m': chain(1),
  'The same, with 1,000 kg at its end, m': chain(1000),
  'A rope of 20 with 100 kg stretches, m': rope(100),
  'A net of 100 with 100 kg sags, m': net(10, 100),
  'A net of 625 with 100 kg sags, m': net(25, 100),
  'A chain of 30 loses, of its energy': chainLoss(1),
  'The same, with 100 kg at its end': chainLoss(100),
  'The same, with 1,000 kg at its end': chainLoss(1000),
  'A ball rises from 20 crates, m': rebound(20),
  'A ball rises from 40 crates, m': rebound(40),
};

function measure(scene, subSteps) {
  const world = new World({ gravity: [0, -GRAVITY], allowSleep: false, subSteps });
  const read = scene(world);
  const values = times(STEPS, () => (world.step(), read()));
  const { exactIslands, strainedIslands } = world.stats;
  return [Math.max(...values).toFixed(4), values.at(-1).toFixed(4), `${exactIslands}, ${strainedIslands}`];
}

const subSteps = Number(process.argv[2] ?? 4);
printHeader([`With ${subSteps} sub-steps`, 'At worst', 'After 10 s', 'Corrected and strained islands']);
for (const [title, scene] of Object.entries(SCENES)) printRow([title, ...measure(scene, subSteps)]);
