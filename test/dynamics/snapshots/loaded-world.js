// The world of the files `loaded-format-*.bin`. Commit 83dbb28 wrote that of format 1, and d75bd2c that of format 2.

/** Builds loaded structures with the given build of the package, and lets them come to rest while they stay awake. */
export function buildLoadedWorld({ Rectangle, World }) {
  const world = new World({ gravity: [0, -10], allowSleep: false });
  const box = (position, mass, width = 1) =>
    world.createBody({ shape: new Rectangle({ width, height: 1 }), position, mass });
  const ground = world.createBody({
    type: 'static',
    shape: new Rectangle({ width: 10, height: 1, position: [0, -0.5] }),
  });
  const join = (type, bodyB, options) => world.createJoint({ type, bodyA: ground, bodyB, ...options });

  for (let row = 0; row < 5; row++)
    for (let i = 0; i < 5 - row; i++) box([i + row / 2 - 2, row + 0.5], row === 4 ? 1000 : 1);

  let last = ground;
  for (let i = 0; i < 6; i++) {
    const link = box([10, -i - 0.5], i === 5 ? 500 : 1, 0.2);
    join('revolute', link, { bodyA: last, anchor: [10, -i] });
    last = link;
  }

  /** A box of 1 kg that carries one of 100 kg. */
  function carrier(x) {
    box([x, 1], 100);
    return box([x, 0], 1);
  }

  const [load, knot] = [box([15, 0], 100), box([15, 2], 1)];
  join('distance', knot, { anchorA: [15, 4] });
  join('distance', load, { bodyA: knot });
  join('weld', carrier(20), { anchor: [19, 0] });
  join('prismatic', carrier(25), { axis: [0, 1], limit: [0, 1] });
  join('wheel', box([30, 0], 100), { spring: { frequency: 4, dampingRatio: 1 } });
  join('motor', carrier(35), { maxForce: 5000, maxTorque: 5000 });
  const pulley = join('pulley', carrier(40), {
    bodyA: box([43, 0], 101),
    groundAnchorA: [43, 5],
    groundAnchorB: [40, 5],
  });
  pulley.bodyB.fixedRotation = true;
  const jointA = join('revolute', box([50, 0], 1), { motor: { speed: 0, maxTorque: 5000 } });
  const jointB = join('prismatic', carrier(53), { axis: [0, 1] });
  world.createJoint({ type: 'gear', jointA, jointB, ratio: 2 });
  world.createJoint({ type: 'mouse', body: box([60, 0], 10), target: [60, 0] });

  for (let i = 0; i < 600; i++) world.step();
  return world;
}
