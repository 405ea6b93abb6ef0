import { Capsule, CharacterController, Circle, Polygon, Rectangle, Segment, World } from 'carom';

/** A small world that gives every table of the format a row. */
export function buildSmallWorld() {
  const world = new World({ gravity: [0, -10], subSteps: 5, timeStep: 0.02 });
  const box = (width, height) => new Rectangle({ width, height });
  const floor = world.createBody({ type: 'static', shape: box(40, 1), position: [0, -0.5], friction: 0.9 });
  const sleeper = world.createBody({ shape: box(1, 1), position: [-8, 0.5], density: 3 });
  const crate = world.createBody({
    shape: box(1, 1),
    position: [-5, 0.5],
    allowSleep: false,
    fixedRotation: true,
    preSolve: true,
    hitThreshold: 4,
  });
  const doomed = world.createBody({ shape: box(1, 1), position: [-2, 0.5], allowSleep: false });
  const bob = world.createBody({
    shape: new Circle({ radius: 0.25 }),
    position: [2, 5],
    bullet: true,
    mass: 2,
  });
  const wedge = new Polygon({
    vertices: [
      [0, 0],
      [1, 0],
      [0, 1],
    ],
  });
  const lift = world.createBody({
    type: 'kinematic',
    shape: wedge,
    position: [8, 1],
    lockX: true,
    category: 4,
    group: -2,
  });
  world.createBody({ shape: box(1, 2), position: [0, 20], linearDamping: 0.5 }).enabled = false;
  floor.addCollider(new Segment({ from: [4, 3], to: [6, 3] }), { oneWay: [0, 1] });
  floor.addCollider(new Circle({ radius: 2, position: [-5, 1] }), { sensor: true });
  world.createJoint({ type: 'revolute', bodyA: floor, bodyB: bob, anchor: [0, 5], breakForce: 500 });
  world.createJoint({
    type: 'distance',
    bodyA: floor,
    bodyB: crate,
    anchorA: [-5, 4],
    limit: [0, 6],
    collideConnected: true,
  });
  const shape = new Capsule({ length: 1, radius: 0.5 });
  new CharacterController(world, { shape, position: [12, 1], stepHeight: 0.4, filter: { ignore: bob } });
  world.createRaycaster(sleeper, { maxDistance: 9, filter: { mask: 1 } });
  addMachines(world);
  world.preSolve = () => ({ friction: 0.3, restitution: 0.1 });
  for (let i = 0; i < 50; i++) world.step();
  world.preSolve = undefined;

  doomed.remove();
  lift.moveTo([8, 1.1]);
  crate.applyForce([1, 0]);
  return world;
}

/** The other types of joint, on bodies with no shape, far from the rest. */
function addMachines(world) {
  const frame = world.createBody({ type: 'static', position: [0, 30] });
  const part = (x) => world.createBody({ position: [x, 30], mass: 1, allowSleep: false });
  const join = (type, x, more) => world.createJoint({ type, bodyA: frame, bodyB: part(x), ...more });
  const jointA = join('revolute', 0, { anchor: [0, 30], motor: { speed: 1, maxTorque: 50 } });
  jointA.bodyB.setMassData({ mass: 1, inertia: 1, centroid: [0, 0] });
  const jointB = join('prismatic', 2, { axis: [1, 0], limit: [-9, 9] });
  world.createJoint({ type: 'gear', jointA, jointB, ratio: 2 });
  join('weld', 4);
  join('wheel', 6, { axis: [0, 1], spring: { frequency: 3, dampingRatio: 0.8 } });
  join('motor', 8, { maxForce: 20, maxTorque: 5 });
  join('pulley', 12, { bodyA: part(10), groundAnchorA: [10, 33], groundAnchorB: [12, 33] });
  world.createJoint({ type: 'mouse', body: part(14), target: [14, 30], maxForce: 70 });
}
