import { Circle, Rectangle, World } from 'carom';

/** A world that stays awake, with a static body at the origin to hang things from. */
export function rig(g = 0, options = {}) {
  const world = new World({ gravity: [0, -g], allowSleep: false, ...options });
  return { world, ground: world.createBody({ type: 'static' }) };
}

export const box = (width = 1, height = 1) => new Rectangle({ width, height });
export const ball = (radius = 0.5) => new Circle({ radius });
export const between = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const gapOf = (joint) => between(joint.anchorA, joint.anchorB);

/** Steps for `seconds`, and returns what `read` gives after each step. */
export function run(world, seconds, read = () => 0) {
  return Array.from({ length: Math.round(seconds / world.timeStep) }, () => {
    world.step();
    return read();
  });
}

/** The mean time between the upward zero crossings of samples taken at 60 Hz. */
export function periodOf(samples) {
  const crossings = samples.flatMap((value, i) =>
    samples[i - 1] < 0 && value >= 0 ? [i - value / (value - samples[i - 1])] : [],
  );
  return (crossings.at(-1) - crossings[0]) / (crossings.length - 1) / 60;
}

export const peakOf = (samples) => Math.max(...samples.map(Math.abs));

/** Hinges unit links end to end from the origin, at `rotation`. The last is `weight` times as heavy as the rest. */
export function chain({ world, ground }, count, { weight = 1, rotation = 0, ...joint } = {}) {
  const along = (distance) => [distance * Math.cos(rotation), distance * Math.sin(rotation)];
  const links = [];
  for (let i = 0; i < count; i++) {
    const mass = i === count - 1 ? weight : 1;
    links.push(world.createBody({ shape: box(1, 0.25), position: along(i + 0.5), rotation, mass }));
    world.createJoint({
      type: 'revolute',
      bodyA: links[i - 1] ?? ground,
      bodyB: links[i],
      anchor: along(i),
      ...joint,
    });
  }
  return links;
}
