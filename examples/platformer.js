import { Capsule, CharacterController, Circle, Polygon, Rectangle } from 'carom';
import { AMBER, CORAL, MINT, SKY, VIOLET } from './support/palette.js';

// # tile   / \ slopes   - one-way platform   = moving platform   c crate   o coin   @ start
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
# @  o  c   /#####          ####\  c o #
##################          ############
##################          ############`
  .split('\n')
  .reverse();

const [RUN, JUMP, GRAVITY] = [7, 14.5, 30];
const COYOTE_STEPS = 6; // a jump still counts this long after running off a ledge

const TILE = new Rectangle({ width: 1, height: 1 });
const plank = (width) => new Rectangle({ width, height: 0.25, position: [0, 0.375] });
// prettier-ignore
const slope = (side) => new Polygon({ vertices: [[-0.5, -0.5], [0.5, -0.5], [side / 2, 0.5]] });
const PIECES = {
  '#': { type: 'static', shape: TILE },
  '/': { type: 'static', shape: slope(1) },
  '\\': { type: 'static', shape: slope(-1) },
  '-': { type: 'static', shape: plank(1), oneWay: [0, 1], userData: { color: SKY } },
  '=': { type: 'kinematic', shape: plank(2.6), userData: { color: VIOLET } },
  c: { shape: new Rectangle({ width: 0.9, height: 0.9 }), userData: { color: CORAL } },
  o: { type: 'static', shape: new Circle({ radius: 0.25 }), sensor: true, userData: { color: AMBER } },
};

export default {
  title: 'Platformer',
  summary:
    'A character controller on separate tiles, with slopes, crates, one-way planks and a moving platform.',
  hint: 'Arrows to run, space to jump, down to drop through a plank.',
  view: { min: [-0.5, -0.5], max: [39.5, 12] },
  buttons: ['left', 'right', 'down', 'jump'],
  options: { gravity: [0, -GRAVITY] },

  build(world, input) {
    const cells = LEVEL.flatMap((row, y) => [...row].map((symbol, x) => ({ symbol, position: [x, y] })));
    const place = (symbols) =>
      cells
        .filter(({ symbol }) => symbols.includes(symbol))
        .map(({ symbol, position }) => world.createBody({ ...PIECES[symbol], position }));
    place('#/\\-c');
    const [coins, [ferry]] = [place('o'), place('=')];

    const start = cells.find(({ symbol }) => symbol === '@').position;
    const hero = new CharacterController(world, {
      shape: new Capsule({ length: 0.36, radius: 0.3 }),
      position: start,
      maxSlope: 0.9,
    });
    hero.body.userData = { color: MINT };

    const state = { velocity: [0, 0], airborne: 0, jumpWasHeld: false, coins: 0, falls: 0 };

    world.on('beforeStep', () => {
      if (ferry.x < 19.1) ferry.velocity = [2.5, 0];
      if (ferry.x > 26) ferry.velocity = [-2.5, 0];

      let [vx, vy] = state.velocity;
      vx += (RUN * (input.right - input.left) - vx) * 0.25;
      // Letting go early makes a shorter jump.
      vy -= GRAVITY * world.timeStep * (vy > 0 && !input.jump ? 2.5 : 1);
      if (input.jump && !state.jumpWasHeld && state.airborne < COYOTE_STEPS) {
        vy = JUMP;
        state.airborne = COYOTE_STEPS;
      }

      const translation = [vx * world.timeStep, vy * world.timeStep];
      const { grounded, hits } = hero.move(translation, { dropThrough: input.down });
      const hasLanded = grounded && vy <= 0;
      if (hasLanded || (vy > 0 && hits.some(({ normal }) => normal[1] < -0.7))) vy = 0;
      state.airborne = hasLanded ? 0 : state.airborne + 1;
      state.velocity = [vx, vy];
      state.jumpWasHeld = input.jump;

      if (hero.position[1] < -4) {
        hero.position = start;
        state.velocity = [0, 0];
        state.falls++;
      }
    });

    world.on('sensorBegin', ({ sensor, body }) => {
      if (body !== hero.body) return;
      sensor.body.remove();
      state.coins++;
    });

    return {
      state,
      focus: hero.body,
      readout: () => ({ Coins: `${state.coins} of ${coins.length}`, Falls: state.falls }),
      // Sensors are drawn as outlines. This fills the coins in.
      draw(pen) {
        for (const coin of coins) if (!coin.removed) pen.circle(coin.position, 0.25, AMBER, true);
      },
    };
  },
};
