// Heavy loads. Each case is its name, the gravity, a function that returns how far the scene gave, and the bound on that.
import { seeded } from '../rigs.js';
import { addFlipper, addPyramid, sinkOf, widestGap } from './scaled-scene.js';

function heavyOnLight(ratio) {
  return (scene) => {
    scene.floor();
    scene.box(1, 1, [0, 0.5], { mass: 1 });
    return sinkOf(scene, scene.box(1, 1, [0, 1.5], { mass: ratio }), 3);
  };
}

function column(count, side) {
  return (scene) => {
    const random = seeded(count);
    scene.floor();
    const boxes = Array.from({ length: count }, (_, i) =>
      scene.box(side, side, [random(-0.01, 0.01) * side, (i + 0.5) * side]),
    );
    scene.peak(4);
    return scene.peak(1, () => (count - 0.5) * side - boxes.at(-1).y / scene.m);
  };
}

/** Drops a heavy box onto a pyramid of 55 unit boxes. */
export function dropOnPyramid(scene, height = 1, mass = 300) {
  scene.floor();
  addPyramid(scene, 10);
  return scene.box(1, 1, [0, 10.5 + height], { mass });
}

function rope(load) {
  return (scene) => {
    let last = scene.ground;
    const ropes = Array.from({ length: 20 }, (_, i) => {
      const ball = scene.ball(0.05, [0.25 * (i + 1), 0], { mass: i === 19 ? load : 1, group: -1 });
      const joint = scene.join('distance', last, ball, { limit: [0, 0.25] });
      last = ball;
      return joint;
    });
    return scene.peak(
      6,
      () => ropes.reduce((sum, joint) => sum + joint.currentLength, 0) / (5 * scene.m) - 1,
    );
  };
}

function cart(type) {
  return (scene) => {
    const body = scene.box(1.5, 0.4, [0, 0], { mass: 1.5, fixedRotation: type === 'wheel' });
    const joint = scene.join(type, scene.ground, body, { axis: [0, 1], limit: [-0.25, 0.25] });
    scene.box(1, 1, [0, 2.7], { mass: 150 });
    return scene.peak(3, () => -joint.translation / scene.m - 0.25);
  };
}

function carIntoKerb(scene) {
  scene.floor();
  scene.box(4, 0.6, [6, 0.3], { type: 'static' });
  const chassis = scene.box(2.4, 0.3, [0, 1], { mass: 150, velocity: [5, 0] });
  const axles = [-1, 1].map((x) => {
    const wheel = scene.ball(0.4, [x, 0.4], { mass: 1.5, velocity: [5, 0], angularVelocity: -12.5 });
    return scene.join('wheel', chassis, wheel, {
      limit: [-0.2, 0.2],
      spring: { frequency: 15, dampingRatio: 0.7 },
    });
  });
  const offAxis = ({ anchorA, anchorB, axis }) =>
    Math.abs((anchorB[0] - anchorA[0]) * axis[1] - (anchorB[1] - anchorA[1]) * axis[0]);
  return scene.peak(3, () => Math.max(...axles.map(offAxis)) / scene.m);
}

function telescope(scene) {
  let last = scene.ground;
  for (let i = 0; i < 10; i++) {
    const box = scene.box(1, 0.2, [i + 0.5, 0], { mass: 1 });
    scene.join('prismatic', last, box, { anchor: [i, 0], axis: [1, 0], limit: [-0.1, 0.1] });
    last = box;
  }
  return scene.peak(4, () => Math.abs(last.rotation));
}

function motorAtLimit(maxTorque, period = Infinity) {
  return (scene) => {
    const { hinge } = addFlipper(scene, { limit: [0, 0.8], motor: { speed: 10, maxTorque } });
    return scene.peak(2, (step) => {
      if ((step + 1) % period === 0) hinge.motor = { ...hinge.motor, speed: -hinge.motor.speed };
      return Math.max(hinge.angle - 0.8, -hinge.angle);
    });
  };
}

function pinballShot(scene) {
  const flipper = scene.box(0.8, 0.1, [0.4, 0], { mass: 1 });
  const hinge = scene.join('revolute', scene.ground, flipper, { anchor: [0, 0], limit: [0, 1] });
  scene.ball(0.05, [0.6, 0.1], { mass: 0.08 });
  scene.peak(0.2);
  hinge.motor = { speed: 30, maxTorque: 500 * scene.m ** 2 };
  return widestGap(scene, 0.5);
}

function ropeBridge(scene) {
  let last = scene.ground;
  for (let i = 0; i <= 16; i++) {
    const plank = i < 16 ? scene.box(0.5, 0.1, [0.5 * i + 0.25, 0], { mass: 0.5 }) : scene.ground;
    scene.join('revolute', last, plank, { anchor: [0.5 * i, 0] });
    last = plank;
  }
  scene.box(1, 1, [3.1, 1.5], { mass: 200 });
  return widestGap(scene, 4);
}

/** A light strut, hinged at each end to a pin. */
function addStrut(scene, from, to) {
  const [x, y] = [to.x - from.x, to.y - from.y].map((value) => value / scene.m);
  const center = [from.x / scene.m + x / 2, from.y / scene.m + y / 2];
  const strut = scene.box(Math.hypot(x, y), 0.05, center, { rotation: Math.atan2(y, x), mass: 1, group: -1 });
  for (const pin of [from, to]) scene.join('revolute', strut, pin);
}

const addPin = (scene, position, rest) => scene.ball(0.1, position, { mass: 1, group: -1, ...rest });

function truss(scene) {
  const pins = Array.from({ length: 13 }, (_, i) =>
    addPin(scene, [i, (i % 2) * 1.5], {
      type: i % 12 === 0 ? 'static' : 'dynamic',
      mass: i === 6 ? 2000 : 1,
    }),
  );
  pins.forEach((pin, i) => pins.slice(i + 1, i + 3).forEach((other) => addStrut(scene, pin, other)));
  return widestGap(scene, 3);
}

function crane(scene) {
  const [foot, stay] = [0, -3].map((x) => addPin(scene, [x, 0], { type: 'static' }));
  const [top, tip] = [addPin(scene, [0, 6]), addPin(scene, [5, 7])];
  for (const [from, to] of [
    [foot, top],
    [stay, top],
    [foot, tip],
    [top, tip],
  ])
    addStrut(scene, from, to);
  let last = tip;
  for (let i = 1; i <= 4; i++) {
    const pin = addPin(scene, [5 + 0.6 * i, 7 - 0.8 * i], { mass: i === 4 ? 500 : 1 });
    addStrut(scene, last, pin);
    last = pin;
  }
  return widestGap(scene, 4);
}

export const LOAD_CASES = [
  ['a box on one a thousandth of its mass does not sink', 10, heavyOnLight(1000), 0.005],
  ['a box on one 100,000 times lighter does not sink', 10, heavyOnLight(100_000), 0.005],
  [
    'a slab on two small props does not sink',
    10,
    (scene) => {
      scene.floor();
      for (const x of [-3, 3]) scene.box(0.2, 0.2, [x, 0.1]);
      return sinkOf(scene, scene.box(8, 1, [0, 0.7], { density: 10 }), 3);
    },
    0.005,
  ],
  ['a column of 30 boxes keeps its height', 10, column(30, 1), 0.01],
  ['a column of 100 boxes keeps its height', 10, column(100, 1), 0.03],
  ['a column of ten 2 cm boxes keeps its height', 10, column(10, 0.02), 0.002],
  [
    'a heavy box that is dropped on a pyramid does not sink in',
    10,
    (scene) => sinkOf(scene, dropOnPyramid(scene), 2) - 1,
    0.01,
  ],
  [
    'a pyramid holds a tonne that is set down on it',
    10,
    (scene) => sinkOf(scene, dropOnPyramid(scene, 0, 1000), 0.5),
    0.01,
  ],
  ['a rope with 100 times its links’ mass keeps its length', 10, rope(100), 0.01],
  ['a rope with 5,000 times its links’ mass keeps its length', 10, rope(5000), 0.01],
  ['a slider holds at its stop when a heavy box falls on it', 10, cart('prismatic'), 0.03],
  ['a wheel joint holds at its stop when a heavy box falls on it', 10, cart('wheel'), 0.03],
  ['the wheels of a heavy car stay on their axes at a kerb', 10, carIntoKerb, 0.02],
  ['ten sliders reach out level from a wall', 10, telescope, 0.035],
  ['a limit wins over a strong motor', 0, motorAtLimit(1e5), 0.05],
  ['a limit wins over an infinite motor', 0, motorAtLimit(Infinity), 0.05],
  ['a limit wins over a motor that keeps reversing', 0, motorAtLimit(1e5, 15), 0.05],
  ['a flipper’s hinge stays shut as it throws a ball and meets its stop', 12, pinballShot, 0.005],
  ['a rope bridge stays joined under a heavy crate', 10, ropeBridge, 0.02],
  ['a truss stays joined under two tonnes', 10, truss, 0.02],
  ['a crane stays joined as its load swings', 10, crane, 0.02],
];
