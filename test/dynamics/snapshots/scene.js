// One scene with a little of everything. It imports nothing, so that any JavaScript engine can run it.

/** Numbers from 0 to 1 that are the same on every engine. */
export function seededRandom(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) || 1;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 0x1_0000_0000;
  };
}

/** A pile, bullets, joints, sensors and sleepers, on tiles. `carom` is the package. */
export function buildScene(carom, options = {}) {
  const { World, Circle, Rectangle, Capsule, Polygon, regularPolygonVertices, createChain } = carom;
  const world = new World({ gravity: [0, -10], ...options });
  const random = seededRandom(1);
  const box = (width, height) => new Rectangle({ width, height });
  const fixed = (shape, position, more) => world.createBody({ type: 'static', shape, position, ...more });

  // `drive` finds these three by id.
  world.createBody({ type: 'kinematic', shape: box(3, 0.2), position: [-3, 2.6], angularVelocity: 1.5 });
  world.createBody({ type: 'kinematic', shape: box(2, 0.3), position: [6, 3.4] });
  world.createBody({ shape: new Circle({ radius: 0.4 }), position: [3, 5], restitution: 0.9 });

  for (let x = -11; x < 20; x += 2) fixed(box(2, 1), [x, -0.5], { surfaceSpeed: x === 1 ? 1 : 0 });
  fixed(
    createChain([
      [-12, 0],
      [-12, 14],
      [20, 14],
      [20, 0],
    ]),
    [0, 0],
  );
  fixed(box(0.1, 7), [10, 3.5]);
  fixed(box(3, 0.2), [3, 3], { oneWay: [0, 1] });
  fixed(box(4, 1), [-3, 4], { sensor: true });
  fixed(box(0.1, 12), [-8, 6], { sensor: true });

  const shapes = [
    box(0.6, 0.6),
    new Circle({ radius: 0.3 }),
    new Capsule({ length: 0.4, radius: 0.2 }),
    new Polygon({ vertices: regularPolygonVertices(5, 0.35) }),
    [box(0.7, 0.2), new Circle({ radius: 0.15, position: [0.3, 0.2] })],
  ];
  for (let i = 0; i < 40; i++) {
    world.createBody({
      shape: shapes[i % shapes.length],
      position: [-6 + (i % 8) + 0.1 * random(), 3 + (i >> 3)],
      rotation: random(),
      restitution: i % 3 === 0 ? 0.5 : 0,
      rollingResistance: i % 2 ? 0.05 : 0,
      linearDamping: i % 7 === 0 ? 0.2 : 0,
    });
  }
  // Behind the wall, these fall asleep until a bullet comes.
  for (let i = 0; i < 8; i++)
    world.createBody({ shape: box(1, 1), position: [13 + 3 * (i & 1), 0.5 + (i >> 1)] });
  addMachines(carom, world);
  new carom.CharacterController(world, {
    shape: new Capsule({ length: 0.8, radius: 0.3 }),
    position: [-10, 0.8],
  });
  return world;
}

/** A joint of every type, under the roof, and one that breaks. */
function addMachines({ Rectangle }, world) {
  const frame = world.createBody({ type: 'static' });
  const part = (x, y) =>
    world.createBody({ shape: new Rectangle({ width: 0.8, height: 0.3 }), position: [x, y] });
  const join = (type, bodyA, bodyB, more) => world.createJoint({ type, bodyA, bodyB, ...more });
  let link = frame;
  for (let i = 0; i < 4; i++) {
    const limit = i === 2 ? [-0.5, 0.5] : null;
    link = join('revolute', link, part(-7.5 + i, 13), { anchor: [-8 + i, 13], limit }).bodyB;
  }
  join('weld', link, part(-3.6, 13), { breakForce: 9 });
  const jointA = join('revolute', frame, part(0, 12), { motor: { speed: 1, maxTorque: 5 } });
  const jointB = join('prismatic', frame, part(2, 12), { axis: [1, 0], limit: [-1, 1] });
  world.createJoint({ type: 'gear', jointA, jointB, ratio: 2 });
  join('distance', frame, part(5, 12), { anchorA: [4, 13], spring: { frequency: 2 } });
  join('wheel', frame, part(7, 12), { axis: [0, 1] });
  join('motor', frame, part(9, 12), { maxForce: 20, maxTorque: 5 });
  join('pulley', part(12, 11), part(14, 11), { groundAnchorA: [12, 13], groundAnchorB: [14, 13] });
  world.createJoint({ type: 'mouse', body: part(17, 11), target: [17, 12] });
}

/** The players' inputs before the world's next step. They depend on nothing but the world. */
export function drive(carom, world) {
  const step = world.stepCount;
  const random = seededRandom(step);
  world.getBody(2).moveTo([6, 1.4 + Math.abs((step % 120) - 60) / 30]);
  world.characters[0].move([step % 160 < 80 ? 0.05 : -0.05, -0.1]);
  if (step % 10 < 3) world.getBody(3).applyForce([-3, 4]);
  if (step % 15 === 0) {
    const isAtSleepers = step % 105 === 90;
    world.createBody({
      shape: new carom.Circle({ radius: 0.06 }),
      position: isAtSleepers ? [19, 3.4] : [-11, 0.5 + 3 * random()],
      velocity: isAtSleepers ? [-120, 0] : [150, 10 * random()],
      bullet: true,
      density: 20,
      restitution: 0.3,
    });
  }
  if (step % 30 === 20) world.bodies.find((body) => body.bullet).remove();
}

/** Drives and steps. */
export function run(carom, world, steps) {
  for (let i = 0; i < steps; i++) {
    drive(carom, world);
    world.step();
  }
  return world;
}

/** The hash after every 50th of 400 steps. The second half runs in a new world, from a snapshot. */
export function traceHashes(carom, options) {
  let world = buildScene(carom, options);
  return Array.from({ length: 8 }, (_, i) => {
    if (i === 4) world = carom.World.fromSnapshot(world.snapshot(), options);
    return run(carom, world, 50).hash();
  });
}
