import { type Body, createChain, Rectangle, type Vec2, type World } from 'carom';
import { vec2 } from 'gl-matrix';
import { bringBackFallen, isHeld } from './support/bodies.js';
import { clamp } from './support/clamp.js';
import { AMBER, fade, MINT, SKY } from './support/palette.js';
import type { Scene } from './support/scene.js';
import { createCar } from './support/vehicle.js';

const PLANKS = 16; // each 1 m long, from x = 0
const WHEEL_SPEED = 16; // radians a second
const BRAKE = 0.1; // a share of the motors' torque
const START: Vec2 = [-4, 1.2];
const [WEST, EAST, DEPTH] = [-21, 37, -7]; // the ends of the road, and the height below which things are lost
const RESCUE_STEPS = 120; // how long the car stays stuck

// prettier-ignore
const BANKS: Vec2[][] = [
  [[-22, -4], [-22, 3], [-21.5, 3], [-21, 0], [-13, 0], [-10, 0.6], [-8, 0.7], [-6, 0.5], [-3, 0], [0, 0], [-1.5, -4]],
  [[17.5, -4], [16, 0], [19, 0], [22, 0.8], [24, 1], [26, 0.7], [29, 0], [37, 0], [37.5, 3], [38, 3], [38, -4]],
];

/** Returns the planks. */
function createBridge(world: World, ground: Body): Body[] {
  const shape = new Rectangle({ width: 1, height: 0.2 });
  const planks = Array.from({ length: PLANKS }, (_, i) =>
    world.createBody({
      shape,
      position: [i + 0.5, -0.1],
      density: 6,
      angularDamping: 2,
      userData: { color: AMBER },
    }),
  );
  const links = [ground, ...planks, ground];
  links.slice(1).forEach((bodyB, i) => {
    world.createJoint({ type: 'revolute', bodyA: links[i], bodyB, anchor: [i, -0.1] });
  });
  return planks;
}

export default {
  title: 'Car on a bridge',
  summary: 'Two wheel joints with springs and motors, on a chain of hills and a bridge of hinged planks.',
  hint: 'It drives itself until you press left or right.',
  view: { min: [-22, -4], max: [38, 6.5] },
  buttons: ['left', 'right'],

  build(world, input) {
    const shape = BANKS.flatMap((bank) => createChain(bank, { loop: true }));
    const ground = world.createBody({ type: 'static', shape, userData: { color: MINT } });
    const road = [ground, ...createBridge(world, ground)];
    const car = createCar(world, START);
    const { chassis } = car;
    const crate = new Rectangle({ width: 1, height: 1 });
    const crates = [0.5, 1.5, 2.5].map((y) =>
      world.createBody({ shape: crate, position: [32, y], density: 0.15, userData: { color: SKY } }),
    );
    bringBackFallen(world, crates, DEPTH);

    const state = {
      heading: 1,
      byHand: false,
      stuckSteps: 0,
      stuckAt: START[0],
      isEast: false,
      crossings: 0,
    };
    world.on('beforeStep', () => {
      state.byHand ||= input.left || input.right;
      if (state.byHand) state.heading = Number(input.right) - Number(input.left);
      else if (chassis.x > 27) state.heading = -1;
      else if (chassis.x < -12) state.heading = 1;
      car.drive(WHEEL_SPEED * state.heading, BRAKE);
    });

    /** Lowers the car, upright, onto the nearest clear stretch of road between it and the bridge. */
    function rescue(): void {
      const from = chassis.y < DEPTH ? START[0] : clamp(chassis.x, WEST + 3, EAST - 3);
      state.stuckSteps = 0;
      if (chassis.y < DEPTH) state.isEast = false;
      for (let x = from; x > WEST && x < EAST; x += from > PLANKS / 2 ? -1 : 1) {
        const outline = new Rectangle({ width: 3.2, height: 2, position: [x, 20] });
        const hit = world.sweepShape(outline, [0, -30], { ignore: car.bodies });
        if (hit && road.includes(hit.body)) return car.putAt([x, 20.1 - hit.distance]);
      }
    }

    const isOverturned = () => Math.cos(chassis.rotation) < 0.4;
    const grips = (wheel: Body) => wheel.getContacts().some(({ bodyB }) => road.includes(bodyB));

    // A car is stuck if it gets nowhere with a wheel off the road: on its roof, say, or on a crate.
    world.on('afterStep', () => {
      const isGoing = !isOverturned() && Math.abs(chassis.x - state.stuckAt) > 1;
      const isFree = !isHeld(world, car.bodies);
      if (isFree && !isGoing && !car.wheels.every(grips)) state.stuckSteps++;
      else Object.assign(state, { stuckSteps: 0, stuckAt: chassis.x });
      if ((isFree && chassis.y < DEPTH) || state.stuckSteps > RESCUE_STEPS) rescue();
    });

    world.on('afterStep', () => {
      const isOver = state.isEast ? chassis.x < 0 : chassis.x > PLANKS;
      if (!isOver || !car.wheels.every(grips)) return;
      state.isEast = !state.isEast;
      state.crossings++;
    });

    return {
      state,
      focus: chassis,
      notice() {
        if (state.stuckSteps <= RESCUE_STEPS / 2) return undefined;
        return `${isOverturned() ? 'Overturned' : 'Stranded'}. Back on the road in a moment.`;
      },
      readout: () => ({
        Crossings: state.crossings,
        Speed: `${vec2.length(chassis.velocity).toFixed(1)} m/s`,
      }),
      draw(pen) {
        for (const bank of BANKS) pen.polygon(bank, fade(MINT, 0.2), true);
      },
    };
  },
} satisfies Scene;
