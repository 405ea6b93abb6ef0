// Small builders and measures for the tests of the solver and the impact stage.
import { Capsule, Circle, Polygon, Rectangle, regularPolygonVertices, World } from 'carom';

/** A world with y up and gravity `g`, which is none by default. */
export const makeWorld = (g = 0, options = {}) => new World({ gravity: [0, -g], ...options });

/** A body with no friction and no bounce, unless the options say otherwise. */
export const addBody = (world, shape, position, options = {}) =>
  world.createBody({ shape, position, friction: 0, ...options });

export const addBox = (world, width, height, position, options) =>
  addBody(world, new Rectangle({ width, height }), position, options);

export const addBall = (world, radius, position, options) =>
  addBody(world, new Circle({ radius }), position, options);

export const addWall = (world, width, height, position, options) =>
  addBox(world, width, height, position, { type: 'static', ...options });

/** A floor whose top is at y = 0. */
export const addFloor = (world, options, x = 0) => addWall(world, 200, 1, [x, -0.5], options);

/** Four walls around a square of side `size`, centred on the origin. */
export function addRoom(world, size, thickness, options) {
  const offset = (size + thickness) / 2;
  const length = size + 2 * thickness;
  for (const side of [-1, 1]) {
    addWall(world, thickness, length, [side * offset, 0], options);
    addWall(world, length, thickness, [0, side * offset], options);
  }
}

/** Steps for `seconds`, and calls `each` after every step. */
export function run(world, seconds, each) {
  for (let i = Math.round(seconds / world.timeStep); i > 0; i--) {
    world.step();
    each?.();
  }
}

export const speedOf = (body) => Math.hypot(...body.velocity);

const sum = (bodies, measure) => bodies.reduce((total, body) => total + measure(body), 0);

/** Kinetic energy, plus potential energy under gravity `g`. */
export const energyOf = (bodies, g = 0) =>
  sum(
    bodies,
    (body) =>
      body.mass * (speedOf(body) ** 2 / 2 + g * body.centerOfMass[1]) +
      (body.inertia * body.angularVelocity ** 2) / 2,
  );

export const momentumOf = (bodies) =>
  [0, 1].map((axis) => sum(bodies, (body) => body.mass * body.velocity[axis]));

export const angularMomentumOf = (bodies) =>
  sum(
    bodies,
    ({ mass, inertia, angularVelocity, centerOfMass: [x, y], velocity: [vx, vy] }) =>
      inertia * angularVelocity + mass * (x * vy - y * vx),
  );

/** A seeded source of numbers from `min` to `max`. */
export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) >>> 0;
  return (min = 0, max = 1) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    const mixed = Math.imul(state ^ (state >>> 15), 0x85ebca6b) >>> 0;
    return min + ((max - min) * mixed) / 2 ** 32;
  };
}

/** A circle, box, capsule or regular polygon that fits within `radius` of its centre. */
export function randomShape(random, radius) {
  const kind = Math.floor(random(0, 4));
  if (kind === 0) return new Circle({ radius });
  if (kind === 1) return new Rectangle({ width: 1.4 * radius, height: random(0.3, 1.4) * radius });
  if (kind === 2) return new Capsule({ length: radius, radius: random(0.2, 0.5) * radius });
  return new Polygon({ vertices: regularPolygonVertices(Math.floor(random(3, 9)), radius) });
}
