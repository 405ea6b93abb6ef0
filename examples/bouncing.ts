import { Capsule, Circle, Polygon, Rectangle, regularPolygonVertices, type World } from 'carom';
import { vec2 } from 'gl-matrix';
import { isHeld } from './support/bodies.js';
import { bright } from './support/palette.js';
import type { Scene } from './support/scene.js';
import { wallsAround } from './support/walls.js';

const SHAPES = [
  new Circle({ radius: 0.45 }),
  new Rectangle({ width: 0.9, height: 0.65 }),
  new Polygon({ vertices: regularPolygonVertices(3, 0.55) }),
  new Capsule({ length: 0.6, radius: 0.25 }),
  new Polygon({ vertices: regularPolygonVertices(6, 0.45) }),
];
const ELASTIC = { restitution: 1, friction: 0 };

function kineticEnergy(world: World): number {
  let energy = 0;
  for (const { type, mass, inertia, velocity, angularVelocity } of world.bodies) {
    if (type !== 'dynamic') continue;
    energy += (mass * vec2.squaredLength(velocity) + inertia * angularVelocity ** 2) / 2;
  }
  return energy;
}

export default {
  title: 'Bouncing shapes',
  summary:
    'Circles, boxes, capsules and polygons at restitution 1. They trade speed for spin and lose nothing.',
  hint: 'Drag a shape and throw it. Energy counts from the last throw.',
  view: { min: [-8.3, -5.8], max: [8.3, 5.8] },
  options: { gravity: [0, 0] },

  build(world) {
    world.createBody({ type: 'static', shape: wallsAround(16, 11), ...ELASTIC });
    for (let i = 0; i < 48; i++) {
      world.createBody({
        shape: SHAPES[i % SHAPES.length],
        position: [((i % 8) - 3.5) * 1.8, (Math.floor(i / 8) - 2.5) * 1.7],
        velocity: [((i * 5) % 7) - 3, ((i * 4) % 9) - 4],
        angularVelocity: (i % 3) - 1,
        userData: { color: bright(i) },
        ...ELASTIC,
      });
    }

    const state = { bounces: 0, startingEnergy: kineticEnergy(world) };
    world.on('contactBegin', () => state.bounces++);
    world.on('afterStep', () => {
      if (isHeld(world, world.bodies)) state.startingEnergy = kineticEnergy(world);
    });

    return {
      state,
      readout: () => ({
        Bounces: state.bounces,
        Energy: `${((100 * kineticEnergy(world)) / state.startingEnergy).toFixed(2)}%`,
      }),
    };
  },
} satisfies Scene;
