import { type Body, Circle, Polygon, Rectangle, type Vec2 } from 'carom';
import { vec2 } from 'gl-matrix';
import { putAt } from './support/bodies.js';
import { bright, FELT, IVORY } from './support/palette.js';
import type { Scene } from './support/scene.js';

// A nine-foot table, in metres.
const [LENGTH, WIDTH, RADIUS, POCKET] = [2.54, 1.27, 0.0286, 0.065];
const POWER = 5; // metres a second, for each metre to the tap
const [RAIL, HOLE] = ['#2c8a6e', '#020505'];
const HEAD_SPOT: Vec2 = [-LENGTH / 4, 0];
const POCKETS = [-1, 1].flatMap((y) =>
  [-1, 0, 1].map((x): Vec2 => [x * (LENGTH / 2 + 0.015), y * (WIDTH / 2 + (x ? 0.015 : 0.05))]),
);

/** A cushion whose face is centred on `position`, with its ends cut back toward the pockets. */
function cushion(length: number, position: Vec2, rotation: number): Polygon {
  const [face, back] = [length / 2 - 0.08, length / 2 - 0.04];
  // prettier-ignore
  return new Polygon({ vertices: [[-face, 0], [face, 0], [back, 0.06], [-back, 0.06]], position, rotation });
}

const CUSHIONS = [-1, 1].flatMap((side) => [
  cushion(WIDTH, [(side * LENGTH) / 2, 0], (-side * Math.PI) / 2),
  cushion(LENGTH / 2, [(side * LENGTH) / 4, WIDTH / 2], 0),
  cushion(LENGTH / 2, [(side * LENGTH) / 4, -WIDTH / 2], Math.PI),
]);
const CLOTH = new Rectangle({ width: LENGTH + 0.26, height: WIDTH + 0.26 });

export default {
  title: 'Billiards',
  summary:
    'A table seen from above, at its real size. The cloth is ground friction and the pockets are sensors.',
  hint: 'Tap where the white ball should go: the farther, the harder.',
  view: { min: [-1.42, -0.8], max: [1.42, 0.8] },
  options: { gravity: [0, 0] },

  build(world) {
    const rail = {
      restitution: 0.8,
      restitutionRule: 'min',
      friction: 0.1,
      userData: { color: RAIL },
    } as const;
    world.createBody({ type: 'static', shape: CUSHIONS, ...rail });
    const pockets = POCKETS.map((position) => new Circle({ radius: POCKET - RADIUS / 2, position }));
    world.createBody({ type: 'static', shape: pockets, sensor: true, userData: { color: HOLE } });

    const createBall = (position: Vec2, color: string) =>
      world.createBody({
        shape: new Circle({ radius: RADIUS }),
        position,
        mass: 0.17,
        restitution: 0.95,
        friction: 0.03,
        groundFriction: 0.3,
        angularDamping: 2,
        bullet: true,
        userData: { color },
      });
    const white = createBall(HEAD_SPOT, IVORY);
    const rack: Body[] = [];
    for (let row = 0; row < 5; row++) {
      for (let i = 0; i <= row; i++) {
        const position: Vec2 = [LENGTH / 4 + row * Math.sqrt(3) * RADIUS, (2 * i - row) * RADIUS];
        rack.push(createBall(position, bright(rack.length)));
      }
    }

    const state = { shots: 0, potted: 0 };

    world.on('sensorBegin', ({ body }) => {
      if (body === white) putAt(white, HEAD_SPOT);
      else if (rack.includes(body) && !body.removed) {
        body.remove();
        state.potted++;
      }
    });

    return {
      state,
      readout: () => ({ Shots: state.shots, Potted: state.potted }),
      notice() {
        if (state.potted === rack.length) return `The table is clear. Shots: ${state.shots}.`;
        return state.shots === 0 ? 'Your break: tap the rack.' : undefined;
      },
      tap(point) {
        const aim = vec2.subtract([0, 0], point, white.position);
        white.velocity = vec2.scale(aim, aim, POWER);
        state.shots++;
      },
      draw(pen) {
        pen.polygon(CLOTH.getVertices(), FELT, true);
        for (const pocket of POCKETS) pen.circle(pocket, POCKET, HOLE, true);
      },
    };
  },
} satisfies Scene;
