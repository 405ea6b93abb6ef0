// For each option of the engine, a value that is not its default, as a scene writes it.

export const WORLD = {
  gravity: [1, -5],
  timeStep: 0.01,
  subSteps: 7,
  unitsPerMeter: 2,
  allowSleep: false,
  restitutionThreshold: 0.25,
  sleepSpeed: 0.125,
  loadTolerance: 0.02,
  maxImpactsPerBody: 5,
  maxStepsPerAdvance: 3,
};

export const BODY = {
  type: 'kinematic',
  position: [0.1, 0.3],
  rotation: 0.7,
  velocity: [1, -2],
  angularVelocity: 3,
  mass: 4,
  linearDamping: 0.1,
  angularDamping: 0.2,
  gravityScale: -0.5,
  groundFriction: 0.3,
  fixedRotation: true,
  lockX: true,
  lockY: true,
  allowSleep: false,
  sleepSpeed: 0.05,
  bullet: true,
  stopAtImpact: true,
  scale: [-2, 2],
  tag: 4_000_000_000,
  userData: { name: 'crate', loot: [1, 2, 3], limit: 'Infinity', owner: null },
};

export const COLLIDER = {
  density: 2,
  friction: 0.1,
  restitution: 0.4,
  rollingResistance: 0.05,
  surfaceSpeed: -1,
  oneWay: [1, 2],
  sensor: true,
  fluid: { density: 2, velocity: [1, 0] },
  frictionRule: 'min',
  restitutionRule: 'average',
  category: 0x8000_0001,
  mask: 5,
  group: -3,
  hitThreshold: 9,
  preSolve: true,
  tag: -7,
  userData: 'lid',
};

export const CHARACTER = {
  up: [1, 3],
  maxSlope: 0.5,
  stepHeight: 0.3,
  snapDistance: 0.05,
  maxPushMass: 20,
  mass: 70,
  filter: { mask: 3 },
};

export const RAYCASTER = { maxDistance: 9, offset: [0.1, 0.2], rotation: 1, filter: { sensors: true } };

export const FILTER = { mask: 0xffff_fffe, sensors: true };

const common = { tag: 3, breakForce: 1e7, breakTorque: 2e7, collideConnected: true, userData: [false] };
const anchor = [0.3, 0.1];
const ends = { anchorA: [0.1, 0.2], anchorB: [2.3, 0.4] };
const spring = { frequency: 2, dampingRatio: 0.5 };
const servo = { limit: [-0.5, 1], spring: { frequency: 2, target: 0.2 } };
const [turning, sliding] = [
  { speed: 1, maxTorque: 5 },
  { speed: -1, maxForce: 5 },
];

export const JOINTS = {
  revolute: { ...common, ...servo, anchor, motor: turning },
  prismatic: { ...common, ...servo, anchor, axis: [1, 1], motor: sliding },
  distance: { ...common, ...ends, length: 1.5, limit: [0.5, 9], motor: sliding, spring },
  weld: { ...common, anchor, spring },
  wheel: { ...common, ...servo, anchor, axis: [1, 0], motor: turning, spring: null },
  motor: {
    ...common,
    linearOffset: [1, 1],
    angularOffset: 0.4,
    maxForce: 30,
    maxTorque: 20,
    correctionFactor: 0.1,
  },
  mouse: { ...common, collideConnected: false, target: [1, 2], anchor, maxForce: 40, spring },
  pulley: {
    ...common,
    ...ends,
    collideConnected: false,
    groundAnchorA: [0, 9],
    groundAnchorB: [2, 9],
    ratio: 2,
    length: 90,
  },
  gear: { ...common, ratio: -2 },
};

/** What each type of joint cannot be made without, beside its bodies. */
export const REQUIRED = {
  prismatic: { axis: [1, 1] },
  pulley: { groundAnchorA: [0, 9], groundAnchorB: [2, 9] },
};

const placement = { position: [0.1, -0.2], rotation: 0.3, scale: -2 };

export const SHAPES = {
  circle: { radius: 0.5, ...placement },
  rectangle: { width: 1, height: 2, radius: 0.1, ...placement },
  polygon: {
    vertices: [
      [0, 0],
      [1, 0],
      [0, 1],
    ],
    radius: 0.1,
    ...placement,
  },
  capsule: { length: 1, radius: 0.25, ...placement },
  segment: { from: [0, 0], to: [1, 2], ...placement, scale: [1, 3] },
};
