// Sleep, locks and bodies that cannot turn, in the form of load-cases.js. A fifth item holds the world's options.
import { Rectangle } from 'carom';
import { angularMomentumOf } from '../rigs.js';
import { addBridge, fastest, times } from './scaled-scene.js';

/** The seconds until every body sleeps, or Infinity after two minutes. */
function timeToSleep(scene) {
  const { world } = scene;
  do scene.peak(world.timeStep);
  while (world.stats.awakeBodies > 0 && world.time < 120);
  return world.stats.awakeBodies > 0 ? Infinity : world.time;
}

/** In about half of all starts, a crate is left rocking on a wheel. */
function brakedTruck(scene, speed = 10.433289) {
  const velocity = [speed, 0];
  const y = 0.847918;
  const part = (width, height, at) =>
    new Rectangle({ width: width * scene.m, height: height * scene.m, position: scene.scale(at) });
  scene.floor();
  const bed = scene.world.createBody({
    shape: [part(4, 0.3, [0, 0]), part(0.2, 1, [-1.9, 0.5]), part(0.2, 1, [1.9, 0.5])],
    position: scene.scale([-10, y + 0.5]),
    velocity: scene.scale(velocity),
    density: 152.466994,
  });
  for (const [x, density, frequency] of [
    [-11.4, 32.997479, 8.112587],
    [-8.6, 10.727109, 4.453278],
  ]) {
    scene.join('wheel', bed, scene.ball(0.45, [x, y], { density, velocity, friction: 0.9 }), {
      anchor: [x, y],
      limit: [-0.25, 0.25],
      motor: { speed: 0, maxTorque: 81.31573 },
      spring: { frequency, dampingRatio: 0.7 },
    });
  }
  [334.252817, 14.20724, 41.623453, 254.734303].forEach((density, i) =>
    scene.box(0.5, 0.5, [0.7 * i - 11.4, y + 1], { density, velocity }),
  );
  scene.box(1, 10, [30.5, 5], { type: 'static' });
  return timeToSleep(scene);
}

function loadedBridge(sag, mass) {
  return (scene) => {
    const points = times(21, (i) => [i / 2 - 5, (-sag * i * (20 - i)) / 100]);
    addBridge(scene, points, 0.2, { mass: 1 });
    const crate = scene.box(1, 1, [0, 0.7 - sag], { mass });
    const time = timeToSleep(scene);
    return crate.y > -2 * scene.m ? time : Infinity;
  };
}

/** The share of its spin that a car loses to a sensor that is welded to it. */
function carWithSensor(scene) {
  const car = scene.box(2, 1, [0, 0], { mass: 1000, angularVelocity: 3 });
  scene.join('weld', car, scene.ball(2, [0, 0], { sensor: true }));
  return scene.peak(1, () => Math.abs(car.angularVelocity / 3 - 1));
}

/** A player who cannot turn holds a gun, on which a sight slides. The game turns the player round. */
function turnPlayer(scene, sightOptions) {
  scene.floor();
  const player = scene.box(1, 2, [0, 1], { mass: 80, fixedRotation: true });
  const gun = scene.box(1, 0.2, [1, 1.5], { mass: 2 });
  const sight = scene.ball(0.5, [2, 1.5], { sensor: true, ...sightOptions });
  scene.join('weld', player, gun);
  scene.join('prismatic', gun, sight, { axis: [1, 0] });
  scene.peak(0.1);
  player.rotation = Math.PI;
  return { player, gun, sight };
}

function sightFollows(scene) {
  const { player, sight } = turnPlayer(scene);
  scene.peak(5);
  return Math.hypot(sight.x, sight.y) < 10 * scene.m ? Math.abs(sight.rotation - player.rotation) : Infinity;
}

/** The sight cannot turn either, so the joints contradict each other. Gravity would slide it off the gun. Returns the greatest speed after a second. */
function sightResists(scene) {
  const bodies = Object.values(turnPlayer(scene, { fixedRotation: true }));
  scene.peak(1);
  return scene.peak(4, () => fastest(scene, bodies));
}

/** Rods of 1 m hold a ball to two posts that are 3 m apart. Returns its greatest speed after a second. */
function shortRods(scene) {
  const ball = scene.ball(0.1, [0.2, 0], { mass: 1 });
  for (const x of [-1.5, 1.5])
    scene.join('distance', scene.ground, ball, { anchorA: [x, 0], length: scene.m });
  scene.peak(1);
  return scene.peak(4, () => fastest(scene, [ball]));
}

/** The speed that a box loses as it slides inside the floor, where its lock holds it. */
function lockedSlider(scene, depth = 0.001, fixedRotation = true) {
  scene.floor();
  const box = scene.box(1, 1, [0, 0.5 - depth], { lockY: true, fixedRotation, velocity: [5, 0] });
  return scene.peak(1, () => Math.abs(box.velocity[0] / scene.m - 5));
}

/** The greatest angular momentum of two free boxes, as a motor joint moves one about the other. */
function motorPair(scene) {
  const boxes = [0, 2].map((x) => scene.box(1, 1, [x, 0], { mass: 1 }));
  const joint = scene.join('motor', ...boxes, { linearOffset: scene.scale([1, 2]), angularOffset: 1 });
  const momentum = scene.peak(3, () => Math.abs(angularMomentumOf(boxes)) / scene.m ** 2);
  const [x, y] = joint.bodyA.toLocal(joint.bodyB.position);
  return Math.hypot(x / scene.m - 1, y / scene.m - 2) < 0.01 ? momentum : Infinity;
}

/** 100 kg and 50 kg hang from a chain of 12 kg over a smooth post. Returns the error in their fall after 0.75 s, as a share. */
function chainOverPost(scene) {
  const radius = 1.05;
  scene.ball(1, [0, 0], { type: 'static', friction: 0 });
  const arc = times(13, (i) => [-Math.cos((Math.PI * i) / 12), Math.sin((Math.PI * i) / 12)]);
  const side = (x) => times(9, (i) => [x, -0.26 * (i + 1)]);
  const points = [...side(-1).reverse(), ...arc, ...side(1)].map(([x, y]) => [
    1.01 * radius * x,
    1.01 * radius * y,
  ]);
  const links = points.slice(1).map(([u, v], i) => {
    const [x, y] = points[i];
    const options = { rotation: Math.atan2(v - y, u - x), mass: 0.4, friction: 0, group: -1 };
    return scene.box(Math.hypot(u - x, v - y), 0.1, [(x + u) / 2, (y + v) / 2], options);
  });
  const weights = [100, 50].map((mass, i) => scene.ball(0.3, points.at(-i), { mass, group: -1 }));
  const chain = [weights[0], ...links, weights[1]];
  points.forEach((anchor, i) => scene.join('revolute', chain[i], chain[i + 1], { anchor }));
  const start = weights[0].y - weights[1].y;
  scene.peak(0.75);
  const fall = (start - weights[0].y + weights[1].y) / (2 * scene.m);
  return Math.abs(fall / (0.5 * ((10 * 50) / 162) * 0.75 ** 2) - 1);
}

const SLEEPY = { allowSleep: true };

// Each bound on sleep is twice the time that Box2D v3 takes at 60 Hz.
export const MOTION_CASES = [
  ['a braked truck with four crates falls asleep', 10, brakedTruck, 11.6, SLEEPY],
  ...[10.44, 10.45].map((speed) => [
    `so does one at ${speed} m/s`,
    10,
    (scene) => brakedTruck(scene, speed),
    11.6,
    SLEEPY,
  ]),
  ...[
    [0, 10, 45],
    [0, 200, 79],
    [0.5, 10, 33],
    [0.5, 200, 72],
  ].map(([sag, mass, seconds]) => [
    `a bridge that sags by ${sag} m falls asleep under ${mass} kg`,
    10,
    loadedBridge(sag, mass),
    seconds,
    SLEEPY,
  ]),
  ['a loaded chain runs over a smooth post', 10, chainOverPost, 0.15],
  ['a sensor that is welded to a car lets it turn', 0, carWithSensor, 0.01],
  ['a sensor on a slider turns with what carries it', 10, sightFollows, 0.1],
  ['joints between bodies that cannot turn give, and do not run away', 0, sightResists, 1],
  ['rods that are too short give, and do not run away', 10, shortRods, 1],
  ['a box that cannot turn and is locked 1 mm deep in the floor keeps its speed', 10, lockedSlider, 0.05],
  ['so does one that can turn, and is 0.1 m deep', 10, (scene) => lockedSlider(scene, 0.1, false), 0.05],
  ['two free boxes on a motor joint gain no angular momentum', 0, motorPair, 0.01],
];
