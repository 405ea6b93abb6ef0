import { type Body, Circle, Polygon, type Vec2, type World } from 'carom';
import { putAt } from './bodies.js';
import { CORAL, IVORY } from './palette.js';

/** Of each wheel's motor, in N m, for each kg/m² of the car's density. */
const TORQUE = 5;

const AXLES: Vec2[] = [
  [-0.95, -0.5],
  [0.95, -0.5],
];
// prettier-ignore
const CHASSIS = [
  new Polygon({ vertices: [[-1.5, -0.3], [1.5, -0.3], [1.5, 0.1], [0.8, 0.3], [-1.5, 0.3]] }),
  new Polygon({ vertices: [[-1.2, 0.3], [0.7, 0.3], [0.2, 0.85], [-0.9, 0.85]] }),
];

/** A chassis on two sprung, driven wheels. */
export interface Car {
  chassis: Body;
  wheels: Body[];
  /** The chassis and the wheels. */
  bodies: Body[];
  /** Goes right at so many radians a second. At 0 it brakes, with the share `brake` of its torque. */
  drive(speed: number, brake: number): void;
  /** Puts the chassis at a position, upright and at rest, with its wheels under it. */
  putAt(position: Readonly<Vec2>): void;
}

/** Makes a car 3 m long, which faces right. It weighs about 3.7 kg at the default `density` of 1 kg/m². */
export function createCar(world: World, position: Vec2, density = 1): Car {
  const chassis = world.createBody({ shape: CHASSIS, position, density, userData: { color: CORAL } });
  const tyre = { shape: new Circle({ radius: 0.42 }), density, friction: 1.2, userData: { color: IVORY } };
  const axles = AXLES.map((axle) =>
    world.createJoint({
      type: 'wheel',
      bodyA: chassis,
      bodyB: world.createBody({ ...tyre, position: chassis.toWorld(axle) }),
      axis: [0, 1],
      spring: { frequency: 5, dampingRatio: 0.7 },
      limit: [-0.2, 0.2],
    }),
  );
  const wheels = axles.map(({ bodyB }) => bodyB);
  return {
    chassis,
    wheels,
    bodies: [chassis, ...wheels],
    drive(speed, brake) {
      const motor = { speed: -speed, maxTorque: TORQUE * density * (speed ? 1 : brake) };
      for (const axle of axles) axle.motor = motor;
    },
    putAt(place) {
      putAt(chassis, place);
      wheels.forEach((wheel, i) => putAt(wheel, chassis.toWorld(AXLES[i])));
    },
  };
}
