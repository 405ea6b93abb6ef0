import { oncePerShape, shapesOf } from './adapter.js';

function toJointOptions(bodyA, bodyB, { type, at, to, axis, length, limit, motor, spring }) {
  const options = { type, bodyA, bodyB, ...(to ? { anchorA: at, anchorB: to } : { anchor: at }) };
  if (type === 'rope') return { ...options, type: 'distance', limit: [0, length] };
  return {
    ...options,
    ...(axis && { axis }),
    ...(limit && { limit }),
    ...(motor && { motor }),
    ...(spring && { spring }),
  };
}

function read(body) {
  const { x, y, rotation, velocity, angularVelocity, awake } = body;
  return { x, y, rotation, vx: velocity[0], vy: velocity[1], spin: angularVelocity, awake };
}

/** Takes the package as an argument, so that tests and the playground can pass their own import of it. */
export function caromEngine(carom, worldOptions = {}) {
  const { World, Capsule, Circle, Rectangle, Polygon, Segment, createChain } = carom;
  const SHAPES = {
    circle: ({ radius }) => new Circle({ radius }),
    box: ({ width, height, x, y }) => new Rectangle({ width, height, position: [x, y] }),
    polygon: ({ vertices }) => new Polygon({ vertices }),
    hull: ({ points }) => Polygon.hull(points),
    capsule: ({ length, radius, y, rotation }) => new Capsule({ length, radius, position: [0, y], rotation }),
    segment: ({ from, to }) => new Segment({ from, to }),
    chain: ({ points, loop }) => createChain(points, { loop }),
  };
  const toShape = oncePerShape((shape) =>
    Array.isArray(shape) ? shape.filter(({ own }) => !own).flatMap(toShape) : SHAPES[shape.kind](shape),
  );
  const toProbe = oncePerShape(({ width, height }) => new Rectangle({ width, height }));

  function add(world, body) {
    const { density, friction, restitution } = body;
    const options = {
      type: body.type,
      shape: toShape(body.shape),
      position: [body.x, body.y],
      rotation: body.rotation,
      velocity: [body.vx, body.vy],
      angularVelocity: body.spin,
      density,
      friction,
      restitution,
      bullet: body.bullet,
    };
    const created = world.createBody(body.filter ? { ...options, ...body.filter } : options);
    for (const shape of shapesOf(body)) {
      if (!shape.own) continue;
      const { filter = body.filter, ...material } = shape.own;
      created.addCollider(toShape(shape), { density, friction, restitution, ...material, ...filter });
    }
    if (body.damping !== 0) created.linearDamping = body.damping;
    if (!body.allowSleep) created.allowSleep = false;
    if (body.asleep) created.awake = false;
    return created;
  }

  function createWorld({ gravity, sleep }) {
    const world = new World({ gravity, allowSleep: sleep, ...worldOptions });
    return {
      native: world,
      add: (body) => add(world, body),
      remove: (body) => body.remove(),
      join: (a, b, joint) => world.createJoint(toJointOptions(a, b, joint)),
      setVelocity: (body, vx, vy) => (body.velocity = [vx, vy]),
      step: () => world.step(),
      read,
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
  return { createWorld, library: carom };
}
