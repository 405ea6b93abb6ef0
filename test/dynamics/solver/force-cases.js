// Things that push without limit, in the form of load-cases.js: kinematic bodies, characters with no mass, strong motors.
import { Capsule, CharacterController } from 'carom';
import { energyOf, seeded } from '../rigs.js';
import { addBridge, fastest, times } from './scaled-scene.js';

/** Each has its parent, its length, radius and mass, the heights of its centre and of its hinge, and the hinge's limit. */
const LIMBS = [
  [undefined, 0.1, 0.12, 12, 0],
  [0, 0.25, 0.13, 22, 0.3, 0.1, [-0.6, 0.3]],
  [1, 0.05, 0.1, 5, 0.68, 0.55, [-0.6, 0.4]],
  ...[3, 7].flatMap((first) => [
    [0, 0.3, 0.07, 8, -0.28, -0.08, [-0.3, 1.3]],
    [first, 0.35, 0.05, 4, -0.72, -0.5, [-1.6, 0]],
    [1, 0.22, 0.045, 2, 0.3, 0.45, [-0.5, 2.5]],
    [first + 2, 0.22, 0.04, 1.5, 0, 0.15, [0, 2]],
  ]),
];

/** A ragdoll of 70 kg with its hips at a point. */
export function addRagdoll(scene, [x, y], { rotation = 0, group = -1, velocity } = {}) {
  const at = (height) => [x - height * Math.sin(rotation), y + height * Math.cos(rotation)];
  const limbs = [];
  for (const [parent, length, radius, mass, center, hinge, limit] of LIMBS) {
    limbs.push(scene.capsule(length, radius, at(center), { rotation, mass, group, velocity }));
    if (limit) scene.join('revolute', limbs[parent], limbs.at(-1), { anchor: at(hinge), limit });
  }
  return limbs;
}

/** A floor at y = 0, and walls at x = ±8. Returns whether a body's centre is between them. */
export function addYard(scene) {
  scene.floor();
  for (const x of [-8.5, 8.5]) scene.box(1, 200, [x, 99], { type: 'static' });
  return ({ x, y }) => y > 0 && Math.abs(x) < 8 * scene.m;
}

/** The greatest speed of these bodies, or Infinity if one goes where it may not. `drive` is called after each step. */
export function speedWithin(scene, seconds, bodies, isInside, drive) {
  return scene.peak(seconds, (step) => {
    drive?.((step + 1) * scene.world.timeStep);
    return bodies.every(isInside) ? fastest(scene, bodies) : Infinity;
  });
}

/** Makes a character with no mass, and returns a function that moves it for one step. */
function addCharacter(scene, position, velocity) {
  const shape = new Capsule({ length: scene.m, radius: 0.4 * scene.m });
  const hero = new CharacterController(scene.world, { shape, position: scene.scale(position) });
  return () => hero.move(scene.scale(velocity).map((speed) => speed * scene.world.timeStep));
}

function underBridge(addPusher) {
  return (scene) => {
    const points = times(11, (i) => [i / 2 - 2.5, 0]);
    const planks = addBridge(scene, points, 0.1, { mass: 1 });
    const isNear = ({ x, y }) => Math.hypot(x, y) < 5 * scene.m;
    return speedWithin(scene, 2, planks, isNear, addPusher(scene));
  };
}

function addLift(scene) {
  scene.box(1, 0.4, [0.3, -1], { type: 'kinematic', velocity: [0, 1] });
}

function blockIntoRagdoll(scene) {
  const isInside = addYard(scene);
  const limbs = addRagdoll(scene, [6, 0.83], { rotation: -Math.PI / 2 });
  const block = scene.box(1, 2, [4, 1], { type: 'kinematic', velocity: [5, 0] });
  // It stops 0.1 m short of the wall, which is less than the trunk is wide.
  return speedWithin(scene, 2, limbs, isInside, (time) =>
    block.moveTo(scene.scale([Math.min(4 + 5 * (time + scene.world.timeStep), 7.4), 1])),
  );
}

function pressOnRagdoll(scene) {
  const isInside = addYard(scene);
  const limbs = addRagdoll(scene, [-0.29, 0.71], { rotation: -Math.PI / 2 });
  const press = scene.box(2.3, 1, [0, 2.5], { type: 'kinematic', velocity: [0, -2] });
  return speedWithin(scene, 3, limbs, isInside, (time) => {
    if (time > 0.999) press.velocity = [0, 0];
  });
}

function characterIntoRagdoll(scene) {
  const isInside = addYard(scene);
  const limbs = addRagdoll(scene, [7, 0.96]);
  return speedWithin(scene, 3, limbs, isInside, addCharacter(scene, [5.5, 0.91], [5, -1]));
}

function characterOnRagdoll(scene) {
  const isInside = addYard(scene);
  const limbs = addRagdoll(scene, [0, 0.14], { rotation: -Math.PI / 2 });
  return speedWithin(scene, 2, limbs, isInside, addCharacter(scene, [0.2, 2], [0, -5]));
}

/** The energy of these bodies in joules, under a gravity of 10. */
const joulesOf = (scene, bodies) => energyOf(bodies, 10 * scene.m) / scene.m ** 2;

/** The most energy that four ragdolls have after they are thrown at stairs, over what they start with. */
function ragdollsOnStairs(scene) {
  const random = seeded(1);
  addYard(scene);
  for (let i = 0; i < 6; i++) scene.box(1, 0.3 * (i + 1), [-i / 2, 0.15 * i], { type: 'static' });
  const limbs = times(4, (i) =>
    addRagdoll(scene, [random(-2, 1), 3 + 2 * i], {
      group: -1 - i,
      velocity: [random(-18, 18), random(-18, -5)],
    }),
  ).flat();
  const start = joulesOf(scene, limbs);
  return scene.peak(3, () => joulesOf(scene, limbs) / start);
}

/** A heavy ball lands on a light one, which a character nudges. Returns the most energy, over that at the start. */
function nudgedWedge(scene) {
  scene.floor();
  const balls = [scene.ball(0.25, [0, 0.25], { mass: 14 }), scene.ball(0.5, [0.05, 1.7], { mass: 93 })];
  const nudge = addCharacter(scene, [-3.2, 0.91], [7, 0]);
  // A blow at 7 m/s from a body that does not slow down can give each ball twice that speed.
  const allowed = joulesOf(scene, balls) + (107 * 14 ** 2) / 2;
  return scene.peak(1, () => (nudge(), joulesOf(scene, balls) / allowed));
}

/** The most energy that a paddle and the marble under it have, over that at the start plus the motor's work. */
function jammedMarble(maxTorque, friction) {
  return (scene) => {
    scene.floor();
    const paddle = scene.box(2, 0.1, [1, 0.4], { mass: 2, friction });
    const motor = { speed: -5, maxTorque };
    const hinge = scene.join('revolute', scene.ground, paddle, { anchor: [0, 0.4], motor });
    const marble = scene.ball(0.05, [1.5, 0.05], { mass: 0.02, friction });
    let given = joulesOf(scene, [paddle, marble]);
    let angle = 0;
    return scene.peak(2, () => {
      given += Math.abs((hinge.reactionTorque / scene.m ** 2) * (hinge.angle - angle));
      angle = hinge.angle;
      return marble.y > 0 || Math.abs(marble.x) > 100 * scene.m
        ? joulesOf(scene, [paddle, marble]) / given
        : Infinity;
    });
  };
}

export const FORCE_CASES = [
  ['a lift that rises into a bridge flings no plank', 10, underBridge(addLift), 100],
  [
    'a character that rises into a bridge flings no plank',
    10,
    underBridge((scene) => addCharacter(scene, [0.3, -1.7], [0, 1])),
    100,
  ],
  ['a block does not shoot a ragdoll out, or push it through a wall', 10, blockIntoRagdoll, 100],
  ['a press does not shoot a ragdoll out, or push it through the floor', 10, pressOnRagdoll, 100],
  ['a character does not shoot a ragdoll out, or push it through a wall', 10, characterIntoRagdoll, 100],
  ['a character does not tread a ragdoll through the floor', 10, characterOnRagdoll, 100],
  ['ragdolls that are thrown at stairs gain no energy', 10, ragdollsOnStairs, 1.001],
  ['a ball that is nudged from under a heavy one gains only what the nudge gives', 10, nudgedWedge, 1],
  ...[1e3, 1e6].flatMap((torque) =>
    [0, 0.6].map((friction) => [
      `a marble with friction ${friction} under a paddle of ${torque} N m gains only the motor's work`,
      10,
      jammedMarble(torque, friction),
      1.02,
    ]),
  ),
];
