// Large and loaded structures, in the form of load-cases.js.
import { addPyramid, fastest, times, widestGap } from './scaled-scene.js';

const stretchOf = (rods) =>
  rods.reduce((sum, rod) => sum + rod.currentLength / rod.length, 0) / rods.length - 1;

/** The most that any of so many loaded pyramids sinks against its floor, which may move. */
function loadedPyramids({ count = 1, rows, mass, speed = 0, seconds = 2 }) {
  return (scene) => {
    const velocity = [speed, 0];
    scene.box(20 * count + 20, 1, [10 * count - 10, -0.5], {
      type: speed ? 'kinematic' : 'static',
      velocity,
    });
    const tops = times(count, (i) => addPyramid(scene, rows, { x: 20 * i, velocity }).at(-1));
    for (const top of tops) top.mass = mass;
    return scene.peak(seconds, () => Math.max(...tops.map((top) => rows - 0.5 - top.y / scene.m)));
  };
}

function slabColumn(scene) {
  scene.floor();
  const slabs = times(500, (i) => scene.box(5, 0.4, [0.01 * Math.sin(i * i), 0.2 + 0.4 * i], { mass: 1 }));
  scene.peak(5);
  return Math.hypot(slabs[499].x / scene.m, slabs[499].y / scene.m - 199.8);
}

function cloth(scene) {
  const knots = times(41, (row) =>
    times(20, (i) =>
      scene.ball(0.01, [0.05 * i, -0.05 * row], { type: row ? 'dynamic' : 'static', mass: 1, group: -1 }),
    ),
  );
  for (let row = 1; row <= 40; row++) {
    knots[row].forEach((knot, i) => {
      scene.join('distance', knots[row - 1][i], knot);
      if (i) scene.join('distance', knots[row][i - 1], knot);
    });
  }
  return scene.peak(1.5, () => -knots[40][10].y / (2 * scene.m) - 1);
}

const addNode = (scene, position, mass) =>
  scene.ball(0.1, position, { type: mass ? 'dynamic' : 'static', mass: mass || 1, group: -1 });

/** A Warren truss with a deck of planks, which a car of a tonne crosses. Returns the fastest node's speed. */
function trussBridge(bays) {
  return (scene) => {
    const low = times(bays + 1, (i) => addNode(scene, [2 * i, -0.1], i % bays ? 20 : 0));
    const high = times(bays, (i) => addNode(scene, [2 * i + 1, bays / 10], 20));
    for (const node of [...low, ...high]) node.colliders[0].mask = 0;
    high.forEach((node, i) => {
      const plank = scene.box(2, 0.2, [2 * i + 1, -0.1], { mass: 40, group: -1 });
      for (const end of [low[i], low[i + 1]]) {
        scene.join('revolute', plank, end);
        scene.join('distance', end, node);
      }
      if (i) scene.join('distance', high[i - 1], node);
    });
    const x = bays - 10;
    const car = scene.box(3, 0.5, [x, 0.9], { mass: 900, velocity: [5, 0] });
    for (const side of [-1, 1]) {
      const wheel = scene.ball(0.4, [x + side, 0.4], { mass: 50, velocity: [5, 0], angularVelocity: -12.5 });
      scene.join('revolute', car, wheel, { motor: { speed: -12.5, maxTorque: 2000 } });
    }
    const speed = scene.peak(4, () => fastest(scene, [...low, ...high]));
    return car.x / scene.m > x + 15 ? speed : Infinity;
  };
}

/** The greatest force in a truss that is let go, over the greatest once it rests. */
function trussForces(bays, isCrossed) {
  return (scene) => {
    const low = times(bays + 1, (i) => addNode(scene, [2 * i, 0], i % bays ? 40 : 0));
    const high = times(bays + +isCrossed, (i) => addNode(scene, [2 * i + +!isCrossed, 2], 40));
    const rods = high.flatMap((node, i) =>
      [low[i], low[i + 1], high[i + 1], isCrossed && low[i - 1]]
        .filter(Boolean)
        .map((other) => scene.join('distance', node, other)),
    );
    for (let i = 0; i < bays; i++) rods.push(scene.join('distance', low[i], low[i + 1]));
    const force = () => Math.max(...rods.map((rod) => Math.abs(rod.tension)));
    return scene.peak(4, force) / force();
  };
}

function brokenLinks(count) {
  return (scene) => {
    let last = scene.ground;
    const breakForce = 1.25 * 10 * count * scene.m;
    for (let i = 0; i < count; i++) {
      const link = scene.box(0.2, 1, [0, -i - 0.5], { mass: 1 });
      scene.join('revolute', last, link, { anchor: [0, -i], breakForce });
      last = link;
    }
    scene.peak(2);
    return count - scene.world.joints.length;
  };
}

function tank(scene) {
  const [radius, straight] = [0.6, 4];
  const around = 2 * straight + 2 * Math.PI * radius;
  scene.floor({ friction: 1 });
  const hull = scene.box(4, 0.4, [0, 0.68], { mass: 1000, mask: 0 });
  for (const x of [-2, 0, 2]) {
    // The links are chords, so their inner faces are 0.507 from the axle. A larger wheel binds in the track.
    const wheel = scene.ball(0.505, [x, 0.68], { mass: 20, friction: 2 });
    scene.join('revolute', hull, wheel, { motor: { speed: -4, maxTorque: 5000 } });
  }
  const pinAt = (i) => {
    const along = (around * (i % 15)) / 30;
    const side = i % 30 < 15 ? 1 : -1;
    const angle = Math.max(along - straight, 0) / radius;
    const x = Math.min(along, straight) - 2 + radius * Math.sin(angle);
    return [side * x, 0.68 - side * radius * Math.cos(angle)];
  };
  const links = times(30, (i) => {
    const [[x, y], [u, v]] = [pinAt(i), pinAt(i + 1)];
    const options = { rotation: Math.atan2(v - y, u - x), mass: 1, friction: 1, group: -1 };
    return scene.box(Math.hypot(u - x, v - y), 0.12, [(x + u) / 2, (y + v) / 2], options);
  });
  links.forEach((link, i) => scene.join('revolute', link, links[(i + 1) % 30], { anchor: pinAt(i + 1) }));
  const gap = widestGap(scene, 5);
  return hull.x / scene.m > 8 ? gap : Infinity;
}

function scarf(scene) {
  const hand = scene.ball(0.01, [0, 0], { type: 'kinematic', group: -1 });
  let last = hand;
  const rods = times(20, (i) => {
    const knot = scene.ball(0.01, [0, -0.05 * (i + 1)], { mass: 0.01, group: -1 });
    return scene.join('distance', last, (last = knot));
  });
  return scene.peak(4, (step) => {
    hand.velocity = [(Math.floor(2 * step * scene.world.timeStep) % 2 ? -8 : 8) * scene.m, 0];
    return stretchOf(rods);
  });
}

export const STRUCTURE_CASES = [
  [
    'fifty pyramids each hold a tonne',
    10,
    loadedPyramids({ count: 50, rows: 6, mass: 1000, seconds: 0.5 }),
    0.01,
  ],
  ...[0, 8.1, 50].map((speed) => [
    `a loaded pyramid holds on a platform at ${speed} m/s`,
    10,
    loadedPyramids({ rows: 10, mass: 300, speed }),
    0.01,
  ]),
  ['a pyramid of 136 holds a tonne', 10, loadedPyramids({ rows: 16, mass: 1000 }), 0.05],
  ['a column of 500 slabs stands', 10, slabColumn, 0.5],
  ['a cloth of 20 by 40 rods keeps its length', 10, cloth, 0.03],
  ...[48, 200].map((bays) => [`a truss of ${bays} bays is calm under a car`, 10, trussBridge(bays), 4]),
  ...[6, 16, 30].flatMap((bays) => [
    [`no force in a pinned truss of ${bays} bays overshoots`, 10, trussForces(bays, false), 3],
    [`no force in a cross-braced truss of ${bays} bays overshoots`, 10, trussForces(bays, true), 3],
  ]),
  ...[3, 10].map((count) => [
    `a chain of ${count} that can bear its weight does not break`,
    10,
    brokenLinks(count),
    1,
  ]),
  ['a tank of a tonne drives on a light track', 10, tank, 0.02],
  ['a scarf keeps its length as it is whipped to and fro', 10, scarf, 0.05],
];
