import { oncePerShape } from './adapter.js';

/** Takes the package as an argument, so that tests and the playground can pass their own import of it. */
export function caromEngine({ World, Circle, Rectangle, Polygon }, worldOptions = {}) {
  const toShape = oncePerShape((shape) => {
    if (Array.isArray(shape)) return shape.map(toShape);
    if (shape.kind === 'circle') return new Circle({ radius: shape.radius });
    if (shape.kind === 'polygon') return new Polygon({ vertices: shape.vertices });
    return new Rectangle({ width: shape.width, height: shape.height, position: [shape.x, shape.y] });
  });
  const toProbe = oncePerShape(({ width, height }) => new Rectangle({ width, height }));

  function createWorld({ gravity, sleep }) {
    const world = new World({ gravity, allowSleep: sleep, ...worldOptions });
    return {
      native: world,
      add: (body) =>
        world.createBody({
          type: body.type,
          shape: toShape(body.shape),
          position: [body.x, body.y],
          rotation: body.rotation,
          velocity: [body.vx, body.vy],
          angularVelocity: body.spin,
          density: body.density,
          friction: body.friction,
          restitution: body.restitution,
          bullet: body.bullet,
        }),
      remove: (body) => body.remove(),
      hinge: (bodyA, bodyB, x, y) => world.createJoint({ type: 'revolute', bodyA, bodyB, anchor: [x, y] }),
      step: () => world.step(),
      read: ({ x, y, rotation, velocity: [vx, vy], awake }) => ({ x, y, rotation, vx, vy, awake }),
      countBodies: () => world.bodies.length,
      castRay: ({ x, y, dx, dy, length }) => world.castRay([x, y], [dx, dy], length)?.distance ?? Infinity,
      sweep(box, { x, y, dx, dy, length }) {
        const probe = toProbe(box);
        probe.position = [x, y];
        return world.sweepShape(probe, [dx * length, dy * length])?.distance ?? Infinity;
      },
      snapshot: () => world.snapshot(),
      restore: (bytes) => world.restore(bytes),
    };
  }
  return { createWorld };
}
