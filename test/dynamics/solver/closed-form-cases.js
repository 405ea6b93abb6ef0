// Loads whose motion has a closed form, and which the correction must neither brake nor drive. Each returns its error.
import { Circle } from 'carom';
import { times } from './scaled-scene.js';

/** 500 kg hangs from a light carriage whose brake bears `maxForce`. */
const slippingBrake = (maxForce) => (scene) => {
  const load = scene.box(1, 1, [0, -6], { mass: 500 });
  const carriage = scene.box(1, 1, [0, -4], { mass: 1 });
  scene.join('distance', carriage, load, { limit: [0, 2] });
  const brake = scene.join('prismatic', scene.ground, carriage, { axis: [0, 1] });
  brake.motor = { speed: 0, maxForce: maxForce * scene.m };
  scene.peak(2);
  return Math.abs((-6 - load.y / scene.m) / (2 * (10 - maxForce / 501)) - 1);
};

/** A light lift raises a tonne on five boxes at a steady speed. */
function liftForce(scene) {
  const lift = scene.box(3, 0.2, [0, -0.1], { mass: 1 });
  const slider = scene.join('prismatic', scene.ground, lift, { axis: [0, 1] });
  slider.motor = { speed: scene.m, maxForce: 2e4 * scene.m };
  times(6, (i) => scene.box(1, 1, [0, i + 0.5], { mass: i < 5 ? 1 : 1000 }));
  scene.peak(2);
  return scene.peak(1, () => Math.abs(slider.motorLoad / scene.m / 10060 - 1));
}

/** 500 kg on a light sledge, with friction 0.5, on a slope of 0.55. */
function sledge(scene) {
  const angle = Math.atan(0.55);
  scene.world.gravity = scene.scale([10 * Math.sin(angle), -10 * Math.cos(angle)]);
  scene.floor({ friction: 0.5 });
  scene.box(3, 0.3, [0, 0.15], { mass: 1, friction: 0.5 });
  const load = scene.box(2, 0.5, [0, 0.55], { mass: 500, friction: 2 });
  scene.peak(0.5);
  const [start] = load.velocity;
  scene.peak(1);
  return Math.abs(
    (load.velocity[0] - start) / scene.m / (10 * (Math.sin(angle) - 0.5 * Math.cos(angle))) - 1,
  );
}

/** A tonne on two light rods is let go level. Returns how far short of that it turns, half a minute on. */
function heavyPendulum(scene) {
  const knot = scene.ball(0.05, [1.5, 0], { mass: 1 });
  const bob = scene.ball(0.3, [3, 0], { mass: 1000 });
  scene.join('distance', scene.ground, knot);
  scene.join('distance', knot, bob);
  scene.peak(26);
  return Math.abs(scene.peak(4, () => bob.y / scene.m));
}

/** A lamp on a chain is put aside, a tenth further than the chain reaches. Returns how far it swings past the middle. */
function movedLamp(scene) {
  let last = scene.ground;
  for (let i = 0; i <= 10; i++) {
    const next =
      i < 10
        ? scene.box(0.1, 0.5, [0, -0.5 * i - 0.25], { mass: 1 })
        : scene.box(1, 1, [0, -5.5], { mass: 200 });
    scene.join('revolute', last, next, { anchor: [0, -0.5 * i] });
    last = next;
  }
  scene.peak(0.3);
  last.position = scene.scale([3.63, -4.84]);
  return Math.abs(scene.peak(3, () => -last.x / scene.m) / 3.3 - 1);
}

/** 300 kg on eight boxes, each made `depth` deep in the next. Returns how far from its place it rises. */
const overlappingColumn = (depth) => (scene) => {
  scene.floor();
  const boxes = times(9, (i) =>
    scene.box(1, 1, [0, i * (1 - depth) + 0.5 - depth], { mass: i < 8 ? 1 : 300 }),
  );
  return Math.abs(scene.peak(2, () => boxes[8].y / scene.m) - 8.5);
};

/** A ball on four hinged links is nudged. Returns the greatest pull on the hook in 15 s, over the weight, less 1. */
const nudgedChain = (mass) => (scene) => {
  let last = scene.ground;
  const [hook] = times(5, (i) => {
    const next =
      i < 4 ? scene.box(0.1, 0.5, [0, -0.5 * i - 0.25], { mass: 1 }) : scene.ball(0.3, [0, -2.3], { mass });
    return scene.join('revolute', last, (last = next), { anchor: [0, -0.5 * i] });
  });
  scene.peak(1);
  last.velocity = scene.scale([1, 0]);
  return scene.peak(15, () => Math.hypot(...hook.reactionForce) / scene.m / (10 * (mass + 4)) - 1);
};

/** A ball that is weighted a little off its centre rolls over tiles. Returns the fastest that it rises or falls. */
function rollOnTiles(scene) {
  times(20, (i) => scene.box(0.5, 0.5, [0.5 * i, -0.25], { type: 'static' }));
  const ball = scene.ball(0.5, [0, 0.5], { velocity: [1, 0], angularVelocity: -2 });
  ball.addCollider(new Circle({ radius: 0.05 * scene.m, position: scene.scale([0, -0.2]) }));
  scene.peak(0.2);
  return scene.peak(6, () => Math.abs(ball.velocity[1] / scene.m));
}

/** The greatest spin of a rocking body after half a minute, over that in its first seconds. */
const rocking = (addRocker) => (scene) => {
  const rocker = addRocker(scene);
  const spin = () => Math.abs(rocker.angularVelocity);
  const first = scene.peak(5, spin);
  scene.peak(20);
  return scene.peak(5, spin) / first;
};

function addPlankOnBoulder(scene) {
  scene.ball(1, [0, -1], { type: 'static', friction: 0.9 });
  return scene.box(1, 0.5, [0, 0.25], { friction: 0.9, angularVelocity: 0.3, velocity: [-0.075, 0] });
}

function addWeightedBall(scene) {
  scene.floor();
  const ball = scene.ball(0.5, [0, 0.5], { angularVelocity: 0.5, velocity: [-0.15, 0] });
  ball.addCollider(new Circle({ radius: 0.1 * scene.m, position: scene.scale([0, -0.3]) }), { density: 50 });
  return ball;
}

export const CLOSED_FORM_CASES = [
  ...[2500, 4500].map((force) => [
    `a brake of ${force} N slips under 500 kg`,
    10,
    slippingBrake(force),
    0.03,
  ]),
  ['a lift bears the weight of its load', 10, liftForce, 0.01],
  ['a light sledge gathers speed under a heavy load', 10, sledge, 0.03],
  ['a tonne on light rods keeps its swing', 10, heavyPendulum, 0.06],
  ['a lamp that is put beyond its chain swings back', 10, movedLamp, 0.2, { allowSleep: true }],
  ...[0.02, 0.05, 0.3].map((depth) => [
    `a column that overlaps by ${depth} m does not throw its load`,
    10,
    overlappingColumn(depth),
    0.03,
  ]),
  ...[20, 100].map((mass) => [`a nudged chain with ${mass} kg swings calmly`, 10, nudgedChain(mass), 0.5]),
  ['a weighted ball rolls smoothly over tiles', 10, rollOnTiles, 0.02],
  ['a plank on a boulder rocks no harder', 10, rocking(addPlankOnBoulder), 1],
  ['a weighted ball rocks no harder', 10, rocking(addWeightedBall), 1],
];
