// Random uses of the public API. An action depends only on its seed and on the state of the world.
import {
  Capsule,
  CharacterController,
  Circle,
  Polygon,
  Rectangle,
  regularPolygonVertices,
  Segment,
} from 'carom';
import { seededRandom } from './scene.js';

/** Ways to draw values from one seed. */
export function dice(seed) {
  const random = seededRandom(seed);
  // The first few of neighbouring seeds are alike.
  for (let i = 0; i < 3; i++) random();
  const between = (low, high) => low + (high - low) * random();
  const chance = (share) => random() < share;
  const pick = (list) => list[Math.floor(random() * list.length)];
  const vector = (size) => [between(-size, size), between(-size, size)];
  const point = () => [between(-4, 4), between(0, 4)];
  const size = () => between(0.2, 1.2);
  const solid = (placement = chance(0.3) ? { position: vector(0.5), rotation: random() } : {}) =>
    pick([
      () => new Circle({ radius: size() / 2, ...placement }),
      () => new Rectangle({ width: 1, height: 1, ...placement }),
      () => new Rectangle({ width: size(), height: size(), ...placement }),
      () => new Rectangle({ width: size(), height: size(), radius: 0.1, ...placement }),
      () => new Capsule({ length: size(), radius: size() / 3, ...placement }),
      () => new Polygon({ vertices: regularPolygonVertices(pick([3, 5, 8]), size() / 2), ...placement }),
    ])();
  const shape = () => (chance(0.08) ? new Segment({ from: [-1, 0], to: [size(), size()] }) : solid());
  /** Each of the options, with this chance. */
  const some = (options, share) =>
    Object.fromEntries(
      Object.entries(options).flatMap(([key, draw]) => (chance(share) ? [[key, draw()]] : [])),
    );
  return { between, chance, pick, vector, point, size, solid, shape, some };
}

const RULES = ['geometric', 'average', 'min', 'multiply', 'max'];

const colliderOptions = ({ between, chance, pick }) => ({
  density: () => between(0.5, 3),
  friction: () => between(0, 1),
  restitution: () => between(0, 1),
  frictionRule: () => pick(RULES),
  restitutionRule: () => pick(['geometric', 'average', 'min', 'multiply']),
  rollingResistance: () => between(0, 0.2),
  surfaceSpeed: () => between(-1, 1),
  sensor: () => chance(0.5),
  oneWay: () => (chance(0.5) ? [0, 1] : null),
  category: () => pick([1, 3, 0x8000_0001]),
  mask: () => pick([1, 3, -1]),
  hitThreshold: () => pick([0, 0.5, Infinity]),
  preSolve: () => chance(0.8),
  group: () => pick([-1, 0, 1]),
  tag: () => pick([1, -2, 0xffff_ffff]),
});

const bodyOptions = ({ between, chance, pick, vector, point }) => ({
  type: () => pick(['dynamic', 'dynamic', 'static', 'kinematic']),
  position: point,
  rotation: () => between(-4, 4),
  velocity: () => vector(pick([1, 5, 40])),
  angularVelocity: () => between(-5, 5),
  linearDamping: () => between(0, 2),
  angularDamping: () => between(0, 2),
  gravityScale: () => between(0, 2),
  groundFriction: () => between(0, 2),
  mass: () => between(0.2, 5),
  fixedRotation: () => chance(0.5),
  lockX: () => chance(0.5),
  lockY: () => chance(0.5),
  allowSleep: () => chance(0.8),
  bullet: () => chance(0.5),
  stopAtImpact: () => chance(0.3),
  sleepSpeed: () => between(0, 0.3),
  tag: () => pick([1, 2]),
});

function createJoint(world, roll, bodyB) {
  const { between, chance, pick, point, some } = roll;
  const bodyA = pick(world.bodies);
  const drive = (strength) => ({
    limit: () => [0, between(0.5, 3)],
    motor: () => ({ speed: between(-1, 1), [strength]: 5 }),
    spring: () => ({ frequency: between(1, 4), dampingRatio: 0.5 }),
  });
  const pair = { bodyA, bodyB, ...some({ collideConnected: () => chance(0.5), breakForce: () => 30 }, 0.4) };
  const [jointA, jointB] = world.joints.filter(
    ({ type, bodyA }) => type === 'revolute' && bodyA.type === 'static',
  );
  const options = pick([
    { type: 'revolute', ...pair, ...some(drive('maxTorque'), 0.3) },
    { type: 'prismatic', axis: [1, 1], ...pair, ...some(drive('maxForce'), 0.3) },
    { type: 'distance', ...pair, ...some(drive('maxForce'), 0.3) },
    { type: 'wheel', ...pair, ...some(drive('maxTorque'), 0.3) },
    { type: 'weld', ...pair },
    { type: 'motor', ...pair, maxForce: 20, maxTorque: 5 },
    { type: 'pulley', ...pair, groundAnchorA: [-2, 9], groundAnchorB: [2, 9] },
    { type: 'mouse', body: bodyB, target: point() },
    ...(jointB && jointA.bodyB !== jointB.bodyB ? [{ type: 'gear', jointA, jointB }] : []),
  ]);
  if (bodyA !== bodyB) world.createJoint(options);
}

function createBody(world, roll) {
  const shape = roll.chance(0.15) ? [roll.shape(), roll.shape()] : roll.shape();
  const options = { ...roll.some(bodyOptions(roll), 0.15), ...roll.some(colliderOptions(roll), 0.15) };
  if (world.bodies.length < 30) world.createBody({ shape, position: roll.point(), ...options });
}

/** Sets one of `options` on `target`, if there is one. */
function setOne(target, options, { pick }) {
  const [key, draw] = pick(Object.entries(options));
  if (target) target[key] = draw();
}

/** Each takes the world, the dice, and a body that is not the room. */
const ACTIONS = [
  ...Array(4).fill(createBody),
  ...Array(3).fill((world, roll, body) => setOne(body, bodyOptions(roll), roll)),
  ...Array(2).fill((world, roll, body) => setOne(roll.pick(body.colliders), colliderOptions(roll), roll)),
  ...Array(2).fill((world, roll, body) => body.remove()),
  createJoint,
  (world, roll, body) => (body.awake = roll.chance(0.3)),
  (world, roll, body) => (body.enabled = roll.chance(0.7)),
  (world, roll, body) => body.applyForce(roll.vector(20), roll.point()),
  (world, roll, body) => body.applyImpulse(roll.vector(1)),
  (world, roll, body) => body[roll.pick(['applyTorque', 'applyAngularImpulse'])](roll.between(-0.05, 0.05)),
  (world, roll, body) =>
    body.setMassData({ mass: roll.size(), inertia: roll.size(), centroid: roll.vector(0.2) }),
  (world, roll, body) => body.type === 'kinematic' && body.moveTo(body.toWorld(roll.vector(0.1))),
  (world, roll, body) => body.addCollider(roll.shape(), roll.some(colliderOptions(roll), 0.15)),
  (world, roll, body) => roll.pick(body.colliders)?.setShape(roll.shape()),
  (world, roll, body) => roll.pick(body.colliders)?.remove(),
  (world, roll) => roll.pick(world.joints)?.remove(),
  (world, roll) =>
    setOne(
      roll.pick(world.joints),
      { collideConnected: () => roll.chance(0.5), breakTorque: roll.size, tag: () => roll.pick([1, 2]) },
      roll,
    ),
  (world, roll) => roll.chance(0.2) && (world.gravity = [roll.between(-1, 1), -10]),
  (world, roll) => world.explode({ position: roll.point(), radius: 2, impulse: 0.5 }),
  (world, roll, body) =>
    world.createRaycaster(body, { maxDistance: 5, filter: { ignore: roll.pick(world.bodies) } }),
  (world, roll) => roll.pick(world.raycasters)?.remove(),
  (world, roll) => {
    const fluid = { density: roll.between(0, 2), drag: roll.size(), velocity: roll.vector(1) };
    world.bodies[0].addCollider(roll.solid({ position: roll.point(), scale: 2 }), { sensor: true, fluid });
  },
  (world, roll) =>
    world.characters.length < 2 &&
    new CharacterController(world, {
      shape: roll.solid({}),
      position: roll.point(),
      ...roll.some({ mass: roll.size }, 0.5),
    }),
  (world, roll) => {
    const character = roll.pick(world.characters);
    if (
      character?.body.type === (character?.mass ? 'dynamic' : 'kinematic') &&
      character.body.colliders.length > 0
    ) {
      character.move(roll.vector(1), { dropThrough: roll.chance(0.2) });
    }
  },
];

/** A floor of tiles with walls, as body 1. */
export function addRoom(world) {
  const tiles = [-4, -2, 0, 2, 4].map((x) => new Rectangle({ width: 2, height: 1, position: [x, -0.5] }));
  const walls = [-5.5, 5.5].map((x) => new Rectangle({ width: 1, height: 20, position: [x, 9] }));
  world.createBody({ type: 'static', shape: [...tiles, ...walls] });
  return world;
}

/** Makes one random change. */
export function act(world, seed) {
  const roll = dice(seed);
  const body = roll.pick(world.bodies.slice(1));
  (body ? roll.pick(ACTIONS) : createBody)(world, roll, body);
}
