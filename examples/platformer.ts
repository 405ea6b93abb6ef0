import { type BodyOptions, Capsule, CharacterController, Circle, Polygon, Rectangle, type Vec2 } from 'carom';
import { bringBackFallen } from './support/bodies.js';
import { AMBER, CORAL, IVORY, MINT, SKY, VIOLET } from './support/palette.js';
import type { Input, Scene } from './support/scene.js';

// # tile   / \ slopes   - one-way platform   = moving platform
// c crate   o coin   @ start   F flag
const LEVEL = String.raw`
#                                      #
#                                      #
#                                      #
#     o o                           o  #
#    -----             o           --- #
#                                      #
#        o     o o                     #
#       ---   /###             o  ---  #
#            /#### =          ##       #
# @  o  c   /#####          ####\  c oF#
##################          ############
##################          ############`
  .split('\n')
  .reverse();

const [RUN, JUMP, GRAVITY] = [7, 14.5, 30];
const DEPTH = -4; // what falls below this height comes back
const COYOTE_STEPS = 6; // a jump still counts this long after running off a ledge

const TILE = new Rectangle({ width: 1, height: 1 });
const plank = (width: number) => new Rectangle({ width, height: 0.25, position: [0, 0.375] });
// prettier-ignore
const slope = (side: number) => new Polygon({ vertices: [[-0.5, -0.5], [0.5, -0.5], [side / 2, 0.5]] });
const PIECES: Record<string, BodyOptions> = {
  '#': { type: 'static', shape: TILE },
  '/': { type: 'static', shape: slope(1) },
  '\\': { type: 'static', shape: slope(-1) },
  '-': { type: 'static', shape: plank(1), oneWay: [0, 1], userData: { color: SKY } },
  '=': { type: 'kinematic', shape: plank(2.6), userData: { color: VIOLET } },
  c: { shape: new Rectangle({ width: 0.9, height: 0.9 }), userData: { color: CORAL } },
  o: { type: 'static', shape: new Circle({ radius: 0.25 }), sensor: true, userData: { color: AMBER } },
  F: {
    type: 'static',
    shape: new Rectangle({ width: 0.06, height: 2, position: [0, 0.5] }),
    sensor: true,
    userData: { color: IVORY },
  },
};

export default {
  title: 'Platformer',
  summary:
    'A character controller on separate tiles, with slopes, crates, one-way planks and a moving platform.',
  hint: 'Reach the flag. Arrows run, Space jumps, Down drops through a plank.',
  view: { min: [-0.5, -0.5], max: [39.5, 12] },
  buttons: ['left', 'right', 'down', 'jump'],
  options: { gravity: [0, -GRAVITY] },

  build(world, input) {
    const cells = LEVEL.flatMap((row, y) =>
      [...row].map((symbol, x) => ({ symbol, position: [x, y] as Vec2 })),
    );
    const place = (symbols: string) =>
      cells
        .filter(({ symbol }) => symbols.includes(symbol))
        .map(({ symbol, position }) => world.createBody({ ...PIECES[symbol], position }));
    place('#/\\-');
    bringBackFallen(world, place('c'), DEPTH);
    const [coins, [ferry], [flag]] = [place('o'), place('='), place('F')];

    const [{ position: start }] = cells.filter(({ symbol }) => symbol === '@');
    const hero = new CharacterController(world, {
      shape: new Capsule({ length: 0.36, radius: 0.3 }),
      position: start,
      maxSlope: 0.9,
    });
    hero.body.userData = { color: MINT };

    const state = { velocity: [0, 0], airborne: 0, jumpWasHeld: false, coins: 0, falls: 0, ending: '' };

    world.on('beforeStep', () => {
      if (ferry.x < 19.1) ferry.velocity = [2.5, 0];
      if (ferry.x > 26) ferry.velocity = [-2.5, 0];

      const pressed: Partial<Input> = state.ending ? {} : input;
      const { left = false, right = false, down = false, jump = false } = pressed;
      let [vx, vy] = state.velocity;
      vx += (RUN * (Number(right) - Number(left)) - vx) * 0.25;
      // Letting go early makes a shorter jump.
      vy -= GRAVITY * world.timeStep * (vy > 0 && !jump ? 2.5 : 1);
      if (jump && !state.jumpWasHeld && state.airborne < COYOTE_STEPS) {
        vy = JUMP;
        state.airborne = COYOTE_STEPS;
      }

      const translation: Vec2 = [vx * world.timeStep, vy * world.timeStep];
      const { grounded, hits } = hero.move(translation, { dropThrough: down });
      const hasLanded = grounded && vy <= 0;
      if (hasLanded || (vy > 0 && hits.some(({ normal }) => normal[1] < -0.7))) vy = 0;
      state.airborne = hasLanded ? 0 : state.airborne + 1;
      state.velocity = [vx, vy];
      state.jumpWasHeld = jump;

      if (hero.position[1] < DEPTH) {
        hero.position = start;
        state.velocity = [0, 0];
        state.falls++;
      }
    });

    world.on('sensorBegin', ({ sensor, body }) => {
      if (body !== hero.body || state.ending) return;
      if (sensor.body === flag) {
        const tally = `${state.coins} of ${coins.length} coins`;
        state.ending = `You made it in ${world.time.toFixed(1)} s, with ${tally}. Reset to play again.`;
      } else {
        sensor.body.remove();
        state.coins++;
      }
    });

    return {
      state,
      focus: hero.body,
      readout: () => ({ Coins: `${state.coins} of ${coins.length}`, Falls: state.falls }),
      notice: () => state.ending || undefined,
      draw(pen) {
        const [x, y] = flag.position;
        // prettier-ignore
        pen.polygon([[x, y + 1.5], [x - 0.9, y + 1.2], [x, y + 0.9]], state.ending ? MINT : CORAL, true);
        // Sensors are drawn as outlines. This fills the coins in.
        for (const coin of coins) if (!coin.removed) pen.circle([coin.x, coin.y], 0.25, AMBER, true);
      },
    };
  },
} satisfies Scene;
