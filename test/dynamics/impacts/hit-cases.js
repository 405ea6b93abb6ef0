// Hits that pass through other bodies and joints. Each case is its name, the gravity, a function that returns a
// figure, and the range in which that must lie.
import { createChain } from 'carom';
import { addFlipper } from '../solver/scaled-scene.js';

const near = (value, share) => [value - Math.abs(value) * share, value + Math.abs(value) * share];
const under = (bound) => [-Infinity, bound];
const speedOf = (body) => Math.hypot(...body.velocity);

function addStack(scene, count, mass) {
  scene.floor();
  for (let i = 0; i < count; i++) scene.box(1, 1, [0, i + 0.5], { mass });
}

function ballOnCrates(count, isAsleep = false) {
  return (scene) => {
    addStack(scene, count, 0.5);
    scene.peak(0.5);
    if (isAsleep) scene.world.bodies.at(-1).awake = false;
    const ball = scene.ball(0.25, [0, count + 5.25], { mass: 1, restitution: 0.8 });
    scene.peak(1.1);
    return scene.peak(1, () => ball.y / scene.m - count - 0.25);
  };
}

function boxOnBoxes(count, mass) {
  return (scene) => {
    addStack(scene, count, 1);
    const box = scene.box(1, 1, [0, count + 5.5], { mass });
    return scene.peak(2, () => box.velocity[1] / scene.m);
  };
}

/** Sends a frictionless ball down at 10 onto whatever is at `x`, and returns its upward speed afterwards. */
function drop(scene, x, options) {
  const ball = scene.ball(0.1, [x, 0.57], { velocity: [0, -10], friction: 0, restitution: 0.8, ...options });
  scene.peak(4 / 60);
  return ball.velocity[1] / scene.m;
}

function elasticPlate(scene, backing) {
  const plate = scene.box(0.2, 2, [0, 0], { mass: 1, friction: 0 });
  scene.join('weld', backing, plate);
  const ball = scene.ball(0.1, [-1.03, 0], { mass: 1, velocity: [10, 0], restitution: 1, friction: 0 });
  scene.peak(0.3);
  return ball.velocity[0] / scene.m;
}

function cradle(scene) {
  const balls = [0, 1, 2, 3, 4].map((i) => {
    const pivot = [0.801 * i, 0];
    const ball = scene.ball(0.4, i ? [pivot[0], -3] : [-2.4, -1.8], { restitution: 1, friction: 0 });
    scene.join('distance', scene.ground, ball, { anchorA: pivot });
    return ball;
  });
  scene.peak(60);
  const energyOf = (ball) => (speedOf(ball) / scene.m) ** 2 / 2 + 9.81 * (ball.y / scene.m + 3);
  return balls.reduce((sum, ball) => sum + energyOf(ball), 0) / (9.81 * 1.2);
}

function chainOnPost(scene, speed, offset) {
  scene.ball(0.2, [3, offset], { type: 'static' });
  const links = Array.from({ length: 12 }, (_, i) =>
    scene.box(0.1, 0.3, [0, 0.3 * (i - 5.5)], { velocity: [speed, 0], group: -1 }),
  );
  const hinges = links
    .slice(1)
    .map((link, i) => scene.join('revolute', links[i], link, { anchor: [0, 0.3 * (i - 5)] }));
  return scene.peak(0.5, () => Math.max(...hinges.map(scene.gapOf)));
}

function ballOnPaddle(scene) {
  let deepest = 0;
  for (let i = 0; i < 20; i++) {
    const paddle = scene.box(6, 0.4, [0, 0], {
      type: 'kinematic',
      angularVelocity: 10,
      rotation: (i * Math.PI) / 20,
    });
    const ball = scene.ball(0.25, [i % 2 ? 1 : 0.3, 3.5]);
    const depth = scene.peak(2, () => {
      const [x, y] = paddle.toLocal(ball.position).map((value) => Math.abs(value) / scene.m);
      return 0.25 - Math.hypot(Math.max(x - 3, 0), Math.max(y - 0.2, 0));
    });
    deepest = Math.max(deepest, depth);
    for (const body of [paddle, ball]) body.remove();
  }
  return deepest;
}

function weakWeld(speed) {
  return (scene) => {
    const plank = scene.box(0.2, 2, [0, 0], { mass: 2.5, friction: 0 });
    const weld = scene.join('weld', scene.ground, plank, { breakForce: scene.m });
    const ball = scene.ball(0.3, [-2, 0], { mass: 8, velocity: [speed, 0], friction: 0 });
    scene.peak(0.5);
    return weld.removed ? ball.velocity[0] / scene.m : NaN;
  };
}

function halfPipe(count) {
  return (scene) => {
    const { m } = scene;
    const arc = Array.from({ length: count + 1 }, (_, i) => [
      Math.sin((Math.PI * i) / count),
      -Math.cos((Math.PI * i) / count),
    ]);
    const points = [[-3, -2.4], ...arc.map(([x, y]) => [2.4 * x, 2.4 * y]), [-30, 2.4]];
    scene.world.createBody({
      type: 'static',
      friction: 0,
      shape: createChain(points.map(([x, y]) => [x * m, y * m])),
    });
    const ball = scene.ball(0.1, [-1, -2.3], { velocity: [15, 0], friction: 0 });
    scene.peak(1);
    return speedOf(ball) / (15 * m);
  };
}

function leaningBounce(height) {
  return (scene) => {
    scene.world.gravity = [-scene.m, -10 * scene.m];
    scene.floor({ friction: 0 });
    scene.box(1, 100, [-1, 0], { type: 'static', friction: 0 });
    const ball = scene.ball(0.5, [0, height + 0.5], { restitution: 1, friction: 0 });
    scene.peak(20);
    return (ball.y / scene.m - 0.5 + (ball.velocity[1] / scene.m) ** 2 / 20) / height;
  };
}

export const HIT_CASES = [
  ['a ball bounces off a crate as off the floor under it', 10, ballOnCrates(1), near(3.2, 0.02)],
  ['a ball bounces off a stack of crates likewise', 10, ballOnCrates(6), near(3.2, 0.02)],
  ['a ball bounces off a sleeping crate likewise', 10, ballOnCrates(1, true), near(3.2, 0.02)],
  ...[3, 10, 30, 1000].flatMap((mass) => [
    [`a box of ${mass} kg does not rebound from one of 1 kg`, 10, boxOnBoxes(1, mass), under(0.1)],
    [`a box of ${mass} kg does not rebound from a stack`, 10, boxOnBoxes(5, mass), under(0.1)],
  ]),
  ...[0.2, 5].map((mass) => [
    `a ball of ${mass} kg bounces off a flipper that lies on its stop`,
    0,
    (scene) => addFlipper(scene, { limit: [0, 0.8] }) && drop(scene, 1.5, { mass }),
    near(8, 0.01),
  ]),
  [
    'a ball meets the effective mass of a free flipper',
    0,
    (scene) => addFlipper(scene) && drop(scene, 0.4, { mass: 0.5 }),
    near(7.477, 0.01),
  ],
  [
    'a flipper with an infinite motor throws a ball as a kinematic one would',
    0,
    (scene) => {
      const { flipper, hinge } = addFlipper(scene);
      flipper.rotation = -0.6;
      flipper.position = [Math.cos(0.6) * scene.m, -Math.sin(0.6) * scene.m];
      hinge.motor = { speed: 15, maxTorque: Infinity };
      const ball = scene.ball(0.1, [1.5, 0.2], { mass: 0.25, restitution: 0.5, friction: 0 });
      scene.peak(5 / 60);
      return speedOf(ball) / scene.m;
    },
    near(33.75, 0.02),
  ],
  [
    'an elastic ball bounces off a plate that is welded to 99 kg',
    0,
    (scene) => elasticPlate(scene, scene.box(1, 1, [0.6, 0], { mass: 99 })),
    near(-990 / 101, 1e-4),
  ],
  [
    'an elastic ball bounces off a plate that is welded to the ground',
    0,
    (scene) => elasticPlate(scene, scene.ground),
    near(-10, 1e-4),
  ],
  [
    'a heavy bullet does not open the hinge of a flipper on its stop',
    0,
    (scene) => {
      const { hinge } = addFlipper(scene, { limit: [0, 0.8] });
      scene.ball(0.1, [0.2, 2], { mass: 2, velocity: [0, -100], bullet: true, friction: 0 });
      return scene.peak(0.3, () => scene.gapOf(hinge));
    },
    under(0.02),
  ],
  ['a cradle keeps its energy for a minute', 9.81, cradle, [0.995, 1.005]],
  ...[
    [120, 0.07],
    [60, 0.07],
    [100, 0.31],
    [140, 0.07],
  ].map(([speed, offset]) => [
    `a chain at ${speed} m/s stays joined as it catches on a post`,
    0,
    (scene) => chainOnPost(scene, speed, offset),
    under(0.1),
  ]),
  ['a ball does not sink into a spinning paddle', 10, ballOnPaddle, under(0.03)],
  ['a ball at 25 m/s goes on through a weak weld', 0, weakWeld(25), near(19.05, 0.01)],
  ['a ball at 5 m/s goes on through a weak weld', 0, weakWeld(5), near(3.81, 0.01)],
  ...[32, 128, 512].map((count) => [
    `a ball keeps its speed round a half pipe of ${count} segments`,
    0,
    halfPipe(count),
    near(Math.cos(Math.PI / count) ** count, 0.01),
  ]),
  ...[1, 5].map((height) => [
    `an elastic ball that leans on a wall keeps a height of ${height} m`,
    0,
    leaningBounce(height),
    near(1, 0.01),
  ]),
  [
    'a stone that lands on a supported plank reports its whole impulse',
    9.81,
    (scene) => {
      addStack(scene, 1, 1);
      scene.box(3, 0.2, [0, 1.1], { mass: 0.6 });
      const stone = scene.ball(0.3, [0, 1.5 + 15.8 ** 2 / (2 * 9.81)], { mass: 20 });
      const impulses = [];
      stone.on('contactBegin', ({ impulse }) => impulses.push(impulse / scene.m));
      scene.peak(2);
      return impulses[0];
    },
    near(316, 0.02),
  ],
];
