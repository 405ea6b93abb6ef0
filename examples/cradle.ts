import { type Body, Circle, Rectangle, type Vec2 } from 'carom';
import { vec2 } from 'gl-matrix';
import { isHeld } from './support/bodies.js';
import { bright, fade, IVORY } from './support/palette.js';
import type { Scene } from './support/scene.js';

const RADIUS = 0.4;
const CORD = 3;
const GAP = 0.001;
const AT_REST = 0.01; // joules for each kilogram

export default {
  title: "Newton's cradle",
  summary: 'Impacts are taken one at a time, in order, so the blow runs down the row within a single step.',
  hint: 'Drag one, two or three balls aside and let go.',
  view: { min: [-4.8, -4.2], max: [4.8, 0.9] },

  build(world) {
    const beam = world.createBody({
      type: 'static',
      shape: new Rectangle({ width: 5, height: 0.2, position: [0, 0.1] }),
    });

    const pivots = [-2, -1, 0, 1, 2].map((place): Vec2 => [place * (2 * RADIUS + GAP), 0]);
    const balls = pivots.map((pivot, i) => {
      // The first is lifted along a 3-4-5 triangle.
      const [across, down] = i === 0 ? [-0.8, 0.6] : [0, 1];
      const ball = world.createBody({
        shape: new Circle({ radius: RADIUS }),
        position: [pivot[0] + across * CORD, -down * CORD],
        restitution: 1,
        friction: 0,
        userData: { color: bright(i) },
      });
      world.createJoint({
        type: 'distance',
        bodyA: beam,
        bodyB: ball,
        anchorA: pivot,
        anchorB: ball.position,
      });
      return ball;
    });

    const energyOf = (ball: Body) =>
      vec2.squaredLength(ball.velocity) / 2 - world.gravity[1] * (ball.y + CORD);
    const energy = () => balls.reduce((sum, ball) => sum + energyOf(ball), 0);

    // A hand adds energy, so the count starts again when it lets go.
    const state = { startingEnergy: energy() };
    world.on('afterStep', () => {
      if (isHeld(world, balls)) state.startingEnergy = energy();
    });

    return {
      state,
      readout: () => ({
        Moving: balls.filter((ball) => energyOf(ball) > Math.max(0.01 * state.startingEnergy, AT_REST))
          .length,
        Energy:
          state.startingEnergy > AT_REST
            ? `${((100 * energy()) / state.startingEnergy).toFixed(1)}%`
            : 'none',
      }),
      draw(pen, poseOf) {
        balls.forEach((ball, i) => {
          const end = vec2.lerp([0, 0], pivots[i], poseOf(ball).position, 1 - RADIUS / CORD);
          pen.line(pivots[i], end, fade(IVORY, 0.7));
        });
      },
    };
  },
} satisfies Scene;
