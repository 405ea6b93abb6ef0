import { Capsule, Circle, Rectangle, World } from 'carom';

/**
 * A world that is built and read in metres, whatever its `unitsPerMeter`. With `reloads`, it is restored from a copy
 * of its own snapshot before every step.
 */
export function scaledScene(g, { unitsPerMeter: m = 1, reloads = false, ...options } = {}) {
  const world = new World({ gravity: [0, -g * m], unitsPerMeter: m, allowSleep: false, ...options });
  const scale = (vector) => vector?.map((value) => value * m);
  const add = (shape, position, { velocity, ...rest } = {}) =>
    world.createBody({ shape, position: scale(position), velocity: scale(velocity), ...rest });
  const box = (width, height, position, rest) =>
    add(new Rectangle({ width: width * m, height: height * m }), position, rest);
  return {
    world,
    m,
    scale,
    ground: world.createBody({ type: 'static' }),
    box,
    ball: (radius, position, rest) => add(new Circle({ radius: radius * m }), position, rest),
    capsule: (length, radius, position, rest) =>
      add(new Capsule({ length: length * m, radius: radius * m }), position, rest),
    floor: (rest) => box(200, 1, [0, -0.5], { type: 'static', ...rest }),
    join(type, bodyA, bodyB, { anchor, anchorA, anchorB, limit, motor, ...rest } = {}) {
      const points = Object.entries({ anchor, anchorA, anchorB }).filter(([, point]) => point);
      return world.createJoint({
        type,
        bodyA,
        bodyB,
        ...Object.fromEntries(points.map(([name, point]) => [name, scale(point)])),
        ...(limit && { limit: type === 'revolute' ? limit : scale(limit) }),
        ...(motor && { motor: { speed: motor.speed, maxTorque: motor.maxTorque * m * m } }),
        ...rest,
      });
    },
    gapOf: ({ anchorA, anchorB }) => Math.hypot(anchorA[0] - anchorB[0], anchorA[1] - anchorB[1]) / m,
    /** Steps for `seconds`, and returns the most that `read` gives after a step. */
    peak(seconds, read = () => 0) {
      let most = -Infinity;
      for (let step = 0; step < Math.round(seconds / world.timeStep); step++) {
        if (reloads) world.restore(world.snapshot().slice());
        world.step();
        most = Math.max(most, read(step));
      }
      return most;
    },
  };
}

/** The options of `scaledScene` under which a result must hold, each with its name. */
export const VARIANTS = [
  ['in metres', {}],
  ['in pixels', { unitsPerMeter: 32 }],
  ['at 30 Hz', { timeStep: 1 / 30 }],
  ['at 144 Hz', { timeStep: 1 / 144 }],
  ['restored before every step', { reloads: true }],
];

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

/** The speed of the fastest of these bodies, in m/s. */
export const fastest = (scene, bodies) =>
  Math.max(...bodies.map((body) => Math.hypot(...body.velocity))) / scene.m;

/** Hinges planks end to end through these points, and to the ground at the first and the last. Returns the planks. */
export function addBridge(scene, points, thickness, options) {
  const planks = points.slice(1).map(([u, v], i) => {
    const [x, y] = points[i];
    const rotation = Math.atan2(v - y, u - x);
    return scene.box(Math.hypot(u - x, v - y), thickness, [(x + u) / 2, (y + v) / 2], {
      rotation,
      ...options,
    });
  });
  points.forEach((anchor, i) =>
    scene.join('revolute', planks[i - 1] ?? scene.ground, planks[i] ?? scene.ground, { anchor }),
  );
  return planks;
}

/** A frictionless 2 × 0.2 box of 2 kg, hinged to the ground at its left end, the origin. */
export function addFlipper(scene, hinge) {
  const flipper = scene.box(2, 0.2, [1, 0], { mass: 2, friction: 0 });
  return { flipper, hinge: scene.join('revolute', scene.ground, flipper, { anchor: [0, 0], ...hinge }) };
}

/** Adds a pyramid of unit boxes that stands on y = 0, and returns them. The top one is last. */
export function addPyramid(scene, rows, { x = 0, ...options } = {}) {
  return Array.from({ length: rows }, (_, row) =>
    Array.from({ length: rows - row }, (_, i) =>
      scene.box(1, 1, [x + i + (row + 1 - rows) / 2, row + 0.5], options),
    ),
  ).flat();
}

export function sinkOf(scene, body, seconds) {
  const start = body.y;
  return scene.peak(seconds, () => (start - body.y) / scene.m);
}

export function widestGap(scene, seconds) {
  const hinges = scene.world.joints.filter(({ type }) => type === 'revolute');
  return scene.peak(seconds, () => Math.max(...hinges.map(scene.gapOf)));
}
