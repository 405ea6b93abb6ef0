import { type Body, Circle, createChain, Polygon, Rectangle, type Vec2, type World } from 'carom';
import { vec2 } from 'gl-matrix';
import { bringBackFallen, isHeld, putAt } from './support/bodies.js';
import { clamp } from './support/clamp.js';
import { AMBER, CORAL, fade, IVORY, MINT, SKY } from './support/palette.js';
import type { Scene } from './support/scene.js';

const PLANKS = 16; // each 1 m long, from x = 0
const WHEEL_SPEED = 16; // radians a second
const TORQUE = 5;
const START: Vec2 = [-4, 1.2];
const AXLES: Vec2[] = [
  [-0.95, -0.5],
  [0.95, -0.5],
];
const [WEST, EAST, DEPTH] = [-21, 37, -7]; // the ends of the road, and the height below which things are lost
const RESCUE_STEPS = 120; // how long the car lies overturned

// prettier-ignore
const BANKS: Vec2[][] = [
  [[-22, -4], [-22, 3], [-21.5, 3], [-21, 0], [-13, 0], [-10, 0.6], [-8, 0.7], [-6, 0.5], [-3, 0], [0, 0], [-1.5, -4]],
  [[17.5, -4], [16, 0], [19, 0], [22, 0.8], [24, 1], [26, 0.7], [29, 0], [37, 0], [37.5, 3], [38, 3], [38, -4]],
];
// prettier-ignore
const CHASSIS = [
  new Polygon({ vertices: [[-1.5, -0.3], [1.5, -0.3], [1.5, 0.1], [0.8, 0.3], [-1.5, 0.3]] }),
  new Polygon({ vertices: [[-1.2, 0.3], [0.7, 0.3], [0.2, 0.85], [-0.9, 0.85]] }),
];

function createBridge(world: World, ground: Body) {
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
  return links
    .slice(1)
    .map((bodyB, i) => world.createJoint({ type: 'revolute', bodyA: links[i], bodyB, anchor: [i, -0.1] }));
}

function createCar(world: World, [x, y]: Vec2) {
  const chassis = world.createBody({ shape: CHASSIS, position: [x, y], userData: { color: CORAL } });
  const axles = AXLES.map((axle) => {
    const anchor = chassis.toWorld(axle);
    const shape = new Circle({ radius: 0.42 });
    const wheel = world.createBody({ shape, position: anchor, friction: 1.2, userData: { color: IVORY } });
    return world.createJoint({
      type: 'wheel',
      bodyA: chassis,
      bodyB: wheel,
      anchor,
      axis: [0, 1],
      spring: { frequency: 5, dampingRatio: 0.7 },
      limit: [-0.2, 0.2],
    });
  });
  return { chassis, axles };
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
    const hinges = createBridge(world, ground);
    const { chassis, axles } = createCar(world, START);
    const car = [chassis, ...axles.map(({ bodyB }) => bodyB)];
    const crate = new Rectangle({ width: 1, height: 1 });
    const crates = [0.5, 1.5, 2.5].map((y) =>
      world.createBody({ shape: crate, position: [32, y], density: 0.15, userData: { color: SKY } }),
    );
    bringBackFallen(world, crates, DEPTH);

    const state = { heading: 1, byHand: false, overturned: 0 };
    world.on('beforeStep', () => {
      state.byHand ||= input.left || input.right;
      if (state.byHand) state.heading = Number(input.right) - Number(input.left);
      else if (chassis.x > 27) state.heading = -1;
      else if (chassis.x < -12) state.heading = 1;
      const motor = { speed: -WHEEL_SPEED * state.heading, maxTorque: state.heading ? TORQUE : TORQUE / 10 };
      for (const axle of axles) axle.motor = motor;
    });

    /** Lowers the car, upright, onto whatever lies highest at this place along the road. */
    function rescue(x: number): void {
      const outline = new Rectangle({ width: 3.2, height: 2, position: [x, 20] });
      const hit = world.sweepShape(outline, [0, -30], { ignore: car });
      putAt(chassis, hit ? [x, 20.1 - hit.distance] : START);
      axles.forEach(({ bodyB: wheel }, i) => putAt(wheel, chassis.toWorld(AXLES[i])));
      state.overturned = 0;
    }

    world.on('afterStep', () => {
      const isFree = !isHeld(world, car);
      state.overturned = isFree && Math.cos(chassis.rotation) < 0.4 ? state.overturned + 1 : 0;
      if (isFree && chassis.y < DEPTH) rescue(START[0]);
      else if (state.overturned > RESCUE_STEPS) rescue(clamp(chassis.x, WEST + 3, EAST - 3));
    });

    return {
      state,
      focus: chassis,
      notice: () =>
        state.overturned > RESCUE_STEPS / 4 ? 'Overturned. Back on its wheels in a moment.' : undefined,
      readout: () => ({
        'Pull on the bank': `${vec2.length(hinges[0].reactionForce).toFixed(0)} N`,
        Speed: `${vec2.length(chassis.velocity).toFixed(1)} m/s`,
      }),
      draw(pen) {
        for (const bank of BANKS) pen.polygon(bank, fade(MINT, 0.2), true);
      },
    };
  },
} satisfies Scene;
