import {
  type Body,
  Capsule,
  Circle,
  createChain,
  Polygon,
  Rectangle,
  Segment,
  type Vec2,
  type World,
} from 'carom';
import { vec2 } from 'gl-matrix';
import { isHeld, putAt } from './support/bodies.js';
import { AMBER, CORAL, fade, IVORY, MINT, SKY, VIOLET } from './support/palette.js';
import type { Scene } from './support/scene.js';

const BALLS = 3;
const BALL = { shape: new Circle({ radius: 0.17 }), mass: 0.08, restitution: 0.3, friction: 0.05 };
const FLIPPER = { length: 1.1, droop: 0.5, swing: 1, speed: 16, maxTorque: 600 };
const LANE_X = 3.27; // the middle of the plunger's lane
const SERVE: Vec2 = [LANE_X, 1.3];
const GLOW_STEPS = 14; // how long a kicker shines after a hit

const ARCH = Array.from({ length: 33 }, (_, i): Vec2 => {
  const angle = (Math.PI * i) / 32;
  return [0.25 + 3.25 * Math.cos(angle), 8 + 3.25 * Math.sin(angle)];
});
// prettier-ignore
const OUTLINE: Vec2[] = [[3.5, -0.4], ...ARCH, [-3, 7.7], [-2.9, 7.3], [-2.65, 7], [-2.25, 6.85], [-3, 5.9], [-3, -0.4]];
// prettier-ignore
const GUIDES: Vec2[][] = [
  [[3, -0.4], [3.04, -0.4], [3.04, 7.6], [3, 7.6]],
  ...[-1, 1].map((side): Vec2[] => [[3 * side, 2.35], [1.45 * side, 1.24], [1.45 * side, -0.4], [3 * side, -0.4]]),
];
/** Lights that the ball rolls over. All three earn a bonus. */
const ROLLOVERS: Vec2[] = [[-1.2, 9.7], [0.25, 10.85], [1.7, 9.7]]; // prettier-ignore

/** Bumpers and slingshots: each kicks the ball away by so many metres a second, and scores. */
// prettier-ignore
const KICKERS = [
  ...[[-1, 8.3], [1.4, 8.3], [0.2, 6.4]].map(([x, y]) => (
    { shape: new Circle({ radius: 0.5, position: [x, y] }), kick: 6, points: 100, color: CORAL }
  )),
  ...[-1, 1].map((side) => (
    { shape: new Polygon({ vertices: [[2.35 * side, 4.1], [2.35 * side, 2.65], [1.65 * side, 2.15]] }), kick: 4, points: 10, color: VIOLET }
  )),
];

/** A bat on a hinge, which rests at angle 0. `side` is -1 on the left and 1 on the right. */
function createFlipper(world: World, table: Body, side: number) {
  const { length, droop, swing } = FLIPPER;
  const bat = world.createBody({
    shape: new Capsule({ length, radius: 0.12, position: [(-side * length) / 2, 0], rotation: Math.PI / 2 }),
    position: [1.42 * side, 1.08],
    rotation: side * droop,
    mass: 1,
    userData: { color: AMBER },
  });
  const limit: Vec2 = side < 0 ? [0, swing] : [-swing, 0];
  return world.createJoint({ type: 'revolute', bodyA: table, bodyB: bat, limit });
}

/** A block on a slider. A motor draws it back, and a spring throws it forward against its limit. */
function createPlunger(world: World, table: Body) {
  const block = world.createBody({
    shape: new Rectangle({ width: 0.4, height: 0.4 }),
    position: [LANE_X, 0.8],
    mass: 1,
    userData: { color: MINT },
  });
  const spring = { frequency: 4.2, dampingRatio: 0.1 };
  return world.createJoint({
    type: 'prismatic',
    bodyA: table,
    bodyB: block,
    axis: [0, 1],
    limit: [-0.8, 0],
    spring,
  });
}

export default {
  title: 'Pinball',
  summary:
    'The flippers are hinges with motors and limits, the plunger is a sprung slider, and the ball is a bullet.',
  hint: 'Hold Down to draw the plunger, and let go. Left and Right flip.',
  view: { min: [-3.2, -0.5], max: [3.7, 11.4] },
  buttons: ['left', 'down', 'right'],
  options: { gravity: [0, -9] },

  build(world, input) {
    const shape = [...createChain(OUTLINE), ...GUIDES.map((vertices) => new Polygon({ vertices }))];
    const table = world.createBody({ type: 'static', shape, friction: 0.05, userData: { color: SKY } });
    // A gate lets the ball out of the lane, and not back in.
    table.addCollider(new Segment({ from: [3.02, 7.6], to: [3.5, 7.95] }), { oneWay: [-0.6, 0.8] });
    const flippers = [-1, 1].map((side) => createFlipper(world, table, side));
    const plunger = createPlunger(world, table);
    const ball = world.createBody({ ...BALL, position: SERVE, bullet: true, userData: { color: IVORY } });

    const state = {
      score: 0,
      balls: BALLS,
      downWasHeld: false,
      lit: ROLLOVERS.map(() => false),
      hitAt: KICKERS.map(() => -GLOW_STEPS),
    };

    KICKERS.forEach(({ shape, kick, points, color }, i) => {
      const kicker = world.createBody({ type: 'static', shape, userData: { color } });
      kicker.on('contactBegin', ({ bodyB, normal, speed }) => {
        if (bodyB !== ball || speed < 1) return;
        ball.applyImpulse(vec2.scale([0, 0], normal, kick * ball.mass));
        state.score += points;
        state.hitAt[i] = world.stepCount;
      });
    });

    ROLLOVERS.forEach((position, i) => {
      const shape = new Circle({ radius: 0.3, position });
      const light = world.createBody({ type: 'static', shape, sensor: true, userData: { color: MINT } });
      light.on('sensorBegin', () => {
        state.lit[i] = true;
        state.score += 50;
        if (state.lit.includes(false)) return;
        state.lit.fill(false);
        state.score += 1000;
      });
    });

    world.on('beforeStep', () => {
      const { speed, maxTorque } = FLIPPER;
      flippers[0].motor = { speed: input.left ? speed : -speed, maxTorque };
      flippers[1].motor = { speed: input.right ? -speed : speed, maxTorque };
      plunger.motor = input.down ? { speed: -1.5, maxForce: 1000 } : null;
      // Only a fresh press starts a game, or a key that is held as the last ball drains would wipe the score.
      if (input.down && !state.downWasHeld && state.balls === 0) {
        Object.assign(state, { score: 0, balls: BALLS, lit: state.lit.map(() => false) });
        ball.enabled = true;
      }
      state.downWasHeld = input.down;
    });

    world.on('afterStep', () => {
      if (ball.y > -0.8 || isHeld(world, [ball])) return;
      putAt(ball, SERVE);
      ball.enabled = --state.balls > 0;
    });

    return {
      state,
      readout: () => ({ Score: state.score, Balls: state.balls }),
      notice: () =>
        state.balls === 0 ? `Game over, with ${state.score} points. Down starts another.` : undefined,
      draw(pen, poseOf) {
        pen.polygon(OUTLINE, fade(SKY, 0.1), true);
        pen.text(state.score, [0, 4.7], fade(IVORY, 0.3), 0.8);
        ROLLOVERS.forEach((position, i) =>
          pen.circle(position, 0.3, fade(MINT, state.lit[i] ? 1 : 0.15), true),
        );
        KICKERS.forEach(({ shape }, i) => {
          const glow = 1 - (world.stepCount - state.hitAt[i]) / GLOW_STEPS;
          if (glow <= 0) return;
          if (shape instanceof Polygon) pen.polygon(shape.getVertices(), fade(IVORY, glow), true);
          else pen.circle(shape.position, 0.7, fade(AMBER, glow), true);
        });
        const top = poseOf(plunger.bodyB).position[1] - 0.2;
        const coil = (i: number): Vec2 => [LANE_X + (i % 2 ? 0.14 : -0.14), top - ((top + 0.4) * i) / 10];
        for (let i = 0; i < 10; i++) pen.line(coil(i), coil(i + 1), MINT);
      },
    };
  },
} satisfies Scene;
